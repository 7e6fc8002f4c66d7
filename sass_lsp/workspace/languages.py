"""The registry of ISAs, and which one a chip, a language id or a file belongs to."""

from itertools import chain
from pathlib import PurePath

from sass_lsp.core.language import Language
from sass_lsp.core.wording import shortened
from sass_lsp.evergreen.language import Evergreen
from sass_lsp.sass.language import Sass

LANGUAGES: tuple[Language, ...] = (Sass(), Evergreen())
DEFAULT_LANGUAGE = LANGUAGES[0]


class UnknownChip(ValueError):
    def __init__(self, name: str) -> None:
        known = ", ".join(chip for language in LANGUAGES for chip in language.chips)
        super().__init__(f"unknown chip {shortened(name)!r}. Known chips: {known}")


def known_chip(name: str) -> str:
    """The chip's name in its proper case."""
    language_of_chip(name.lower())
    return name.lower()


def language_of_chip(chip: str) -> Language:
    for language in LANGUAGES:
        if chip in language.chips:
            return language
    raise UnknownChip(chip)


def choose_language(
    text: str, chip: str | None = None, path: PurePath | None = None, language_id: str = ""
) -> Language:
    """By the chip, else the editor's word, else the content, else the extension."""
    if chip:
        return language_of_chip(chip)
    by_extension = languages_of_path(path) if path else []
    named = (language for language in LANGUAGES if language.id == language_id)
    recognised = (language for language in dict.fromkeys([*by_extension, *LANGUAGES]) if language.recognises(text))
    return next(chain(named, recognised, by_extension), DEFAULT_LANGUAGE)


def languages_of_path(path: PurePath) -> list[Language]:
    return [language for language in LANGUAGES if path.suffix.lower() in language.extensions]
