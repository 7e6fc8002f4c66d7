"""What mnemonics, modifiers, names and constants mean, from data/descriptions.toml and data/constants.toml."""

import tomllib
from functools import cache
from importlib import resources
from typing import Any

from sass_lsp.isa.sass.syntax import statement as kinds

UNKNOWN = "its meaning is not publicly documented"


@cache
def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(resources.files("sass_lsp.isa.sass").joinpath("data", f"{name}.toml").read_text("utf-8"))


def of_mnemonic(mnemonic: str) -> str:
    return str(_load("descriptions")["mnemonics"].get(mnemonic, ""))


def of_token(mnemonic: str, token: str) -> str:
    """A modifier, a decoration of an operand, or a name such as SR_TID.X."""
    text, sections = kinds.token_text(token), _load("descriptions")
    if token[0] == ".":
        return str(sections["modifiers_of"].get(mnemonic, {}).get(text) or sections["modifiers"].get(text, ""))
    return str(sections["names" if token[1] == kinds.NAME else "decorations"].get(text, ""))


def short_immediates(mnemonic: str) -> list[str]:
    """What the immediates of up to 8 bits are called, in operand order."""
    return list(_load("descriptions")["short_immediates"].get(mnemonic, ()))


def first_parameter(family: str) -> int | None:
    """Its offset in bank 0."""
    return next((layout["parameters"] for layout in _load("constants")["layouts"] if family in layout["chips"]), None)


def of_constant(family: str, offset: int) -> str:
    """What the driver puts at this offset of bank 0."""
    for layout in _load("constants")["layouts"]:
        if family in layout["chips"]:
            past = offset - layout["parameters"]
            if past >= 0:
                return f"byte {past} of the kernel's parameters" if past else "the first kernel parameter"
            return str(layout["slots"].get(hex(offset), ""))
    return ""
