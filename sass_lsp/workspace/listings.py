"""A function of a binary as a listing, which every feature then reads like any other."""

import re
from collections.abc import Mapping

from sass_lsp.formats.signatures import remarks
from sass_lsp.isa.frontend import Language
from sass_lsp.isa.machine_code import Frames, MachineCode, SourceLine
from sass_lsp.workspace.languages import LANGUAGES

_AS_DATA = re.compile(r"^(?: +/\*\w+\*/ \t\.dword|\t\.long)\s", re.MULTILINE)


def language_for(function: MachineCode) -> Language | None:
    """None if there is no table to decode it with."""
    return next((each for each in LANGUAGES if each.decodes(function.chip)), None)


def listing_of(function: MachineCode, language: Language, sources: Mapping[int, Frames] | None = None) -> list[str]:
    changes, last = {}, Frames()
    for address, frames in sorted((sources or {}).items()):
        if frames != last:
            changes[address] = tuple(SourceLine(_on_one_line(path).replace('"', "?"), line) for path, line in frames)
        last = frames
    return list(language.disassemble(function, list(map(_on_one_line, remarks(function))), changes))


def undecoded_words(listing: str) -> int:
    return len(_AS_DATA.findall(listing)) if ".long" in listing or ".dword" in listing else 0


def comment(text: str) -> str:
    return f"// {_on_one_line(text)}"


def _on_one_line(text: str) -> str:
    """Nor may it open a comment, or be taken for one of ours."""
    printable = text if text.isprintable() else "".join(each if each.isprintable() else "?" for each in text)
    return printable.replace("/*", "/?").replace("sass-lsp:", "sass-lsp?")
