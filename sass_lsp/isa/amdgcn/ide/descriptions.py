"""What mnemonics, modifiers and named registers mean, from data/descriptions.toml."""

import re
import tomllib
from functools import cache
from importlib import resources
from typing import Any

UNKNOWN = "not described here"
_TYPE = re.compile(r"_((?:bf|[biuf]|fp|iu)\d+)(?=_|$)")
_TYPE_NAMES = {
    "b": "bits",
    "i": "signed",
    "u": "unsigned",
    "f": "float",
    "bf": "bfloat",
    "fp": "float",
    "iu": "integer",
}


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(
        resources.files("sass_lsp.isa.amdgcn").joinpath("data", "descriptions.toml").read_text("utf-8")
    )


@cache
def _families() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), text) for pattern, text in _data()["families"].items()]


def of_mnemonic(mnemonic: str) -> str:
    """A mnemonic is a family, an operation and types. A family's text may take its operation from another table."""
    data, stem = _data(), _TYPE.sub("", mnemonic)
    text = data["operations"].get(stem.partition("_")[2]) if stem[:2] in ("v_", "s_") else None
    for pattern, template in _families() if text is None else ():
        if match := pattern.fullmatch(stem):
            parts = {
                name: data[name].get(value) if name in data else value for name, value in match.groupdict().items()
            }
            if None not in parts.values():
                text = template.format(**parts)
                break
    if text is None:
        return ""
    types = [re.sub(r"([a-z]+)(\d+)", _type_name, name) for name in _TYPE.findall(mnemonic)]
    return f"{text} ({' from '.join(types)})" if types else text


def _type_name(match: re.Match[str]) -> str:
    return f"{match[2]} bits" if match[1] == "b" else f"{match[2]}-bit {_TYPE_NAMES[match[1]]}"


def of_word(name: str) -> str:
    """A modifier, a named register or a counter."""
    words: dict[str, str] = _data()["words"]
    return words.get(name) or words.get(re.sub("^src_|_(lo|hi)$", "", name), "")
