"""What mnemonics, modifiers and names mean, from data/descriptions.toml."""

import tomllib
from functools import cache
from importlib import resources
from typing import Any

from sass_lsp.sass import statement as kinds

UNKNOWN = "its meaning is not publicly documented"


@cache
def _sections() -> dict[str, Any]:
    return tomllib.loads(resources.files(__package__).joinpath("data", "descriptions.toml").read_text("utf-8"))


def of_mnemonic(mnemonic: str) -> str:
    return str(_sections()["mnemonics"].get(mnemonic, ""))


def of_token(mnemonic: str, token: str) -> str:
    """A modifier, a decoration of an operand, or a name such as SR_TID.X."""
    text, sections = kinds.token_text(token), _sections()
    if token[0] == ".":
        return str(sections["modifiers_of"].get(mnemonic, {}).get(text) or sections["modifiers"].get(text, ""))
    return str(sections["names" if token[1] == kinds.NAME else "decorations"].get(text, ""))


def short_immediates(mnemonic: str) -> list[str]:
    """What the immediates of up to 8 bits are called, in operand order."""
    return list(_sections()["short_immediates"].get(mnemonic, ()))
