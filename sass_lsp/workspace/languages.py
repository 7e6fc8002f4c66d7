"""The registry of ISAs, and which one a chip, a language id or a file belongs to."""

import re
from itertools import chain
from pathlib import PurePath

from sass_lsp.amdgcn.language import Amdgcn
from sass_lsp.core.language import Language, Source
from sass_lsp.core.wording import shortened
from sass_lsp.evergreen.language import Evergreen
from sass_lsp.sass.control import WRITABLE_NOTATIONS
from sass_lsp.sass.language import Sass

NOTATIONS = WRITABLE_NOTATIONS
LANGUAGES: tuple[Language, ...] = (Sass(), Evergreen(), Amdgcn())
DEFAULT_LANGUAGE = LANGUAGES[0]
CHIPS = tuple(chip for language in LANGUAGES for chip in language.chips)

_CHIP_COMMENT = re.compile(r"sass-lsp:.{0,200}?\barch=(\w+)")
_NO_CODE = re.compile(r"\s*(?:$|//|[;#.]|/\*[^*]*\*/\s*(?:$|\.)|\S+:\s*$)")
_LEAST_SHARE_OF_INSTRUCTIONS = 0.4
_LINES_JUDGED = 2000
_HEAD = 100_000  # characters


class UnknownChip(ValueError):
    def __init__(self, name: str) -> None:
        super().__init__(f"unknown chip {shortened(name)!r}. Known chips: {', '.join(CHIPS)}")


def known_chip(name: str) -> str:
    """The chip's name in its proper case, and without features such as `:xnack-`."""
    chip = name.lower().partition(":")[0]
    language_of_chip(chip)
    return chip


def language_of_chip(chip: str) -> Language:
    for language in LANGUAGES:
        if chip in language.chips:
            return language
    raise UnknownChip(chip)


def choose_language(
    text: str,
    chip: str | None = None,
    path: PurePath | None = None,
    language_id: str = "",
    default_chip: str | None = None,
) -> Language:
    """By the chip, else the editor's word, the content, a comment, the project's chip, or the extension."""
    if chip:
        return language_of_chip(chip)
    if named := next((language for language in LANGUAGES if language.id == language_id), None):
        return named
    commented = (match[1].lower() for match in _CHIP_COMMENT.finditer(text))
    by_comment = [language_of_chip(name) for name in commented if name in CHIPS]
    by_extension = languages_of_path(path) if path else []
    likeliest_first = dict.fromkeys([*by_comment, *by_extension, *LANGUAGES])
    # The head nearly always tells, and searching a long file for the signs of another language takes seconds.
    recognised = (each for part in (text[:_HEAD], text) for each in likeliest_first if each.recognises(part))
    by_project = [language_of_chip(default_chip)] if default_chip else []
    return next(chain(recognised, by_comment, by_project, by_extension), DEFAULT_LANGUAGE)


def converted(source: Source, lines: list[str], notation: str) -> list[str]:
    from sass_lsp.sass import conversion  # on first use, like the rest of an ISA

    return conversion.converted(source, lines, notation)


def languages_of_path(path: PurePath) -> list[Language]:
    return [language for language in LANGUAGES if path.suffix.lower() in language.extensions]


def language_of_content(text: str, path: PurePath) -> Language | None:
    """For a file that nobody has named. Under a foreign extension, much of it must be instructions."""
    own = languages_of_path(path)
    for language in dict.fromkeys([*own, *LANGUAGES]):
        if language.recognises(text) and (language in own or _is_mostly(language, text)):
            return language
    return None


def _is_mostly(language: Language, text: str) -> bool:
    code = (line[:1000] for line in text.splitlines() if not _NO_CODE.match(line[:1000]))
    verdicts = [language.resembles_instruction(line) for line, _ in zip(code, range(_LINES_JUDGED), strict=False)]
    return sum(verdicts) >= _LEAST_SHARE_OF_INSTRUCTIONS * len(verdicts) > 0
