"""The registry of ISAs, and which one a chip, a language id or a file belongs to."""

from pathlib import PurePath
from typing import Any

from sass_lsp.core.language import Language
from sass_lsp.core.rules import Rule
from sass_lsp.core.wording import shortened
from sass_lsp.sass.language import Sass

LANGUAGES: tuple[Language, ...] = (Sass(),)
DEFAULT_LANGUAGE = LANGUAGES[0]


class UnknownChip(ValueError):
    def __init__(self, name: str) -> None:
        known = ", ".join(chip for language in LANGUAGES for chip in language.chips)
        super().__init__(f"unknown chip {shortened(name)!r}. Known chips: {known}")


def known_chip(name: str) -> str:
    """The chip's name in its proper case."""
    language_of_chip(name.lower())
    return name.lower()


def language_of_chip(chip: str | None) -> Language:
    if chip is None:
        return DEFAULT_LANGUAGE
    for language in LANGUAGES:
        if chip in language.chips:
            return language
    raise UnknownChip(chip)


def language_of_id(language_id: str) -> Language:
    return next((language for language in LANGUAGES if language.id == language_id), DEFAULT_LANGUAGE)


def languages_of_path(path: PurePath) -> list[Language]:
    return [language for language in LANGUAGES if path.suffix.lower() in language.extensions]


def all_rules() -> list[Rule[Any]]:
    return [rule for language in LANGUAGES for rule in language.rules]
