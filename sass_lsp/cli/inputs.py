"""Which files a command is about, and their text."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sass_lsp.cli import cubin
from sass_lsp.core.language import Language
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import LANGUAGES, choose_language, language_of_content, languages_of_path
from sass_lsp.workspace.project import BadSettings, Project, project_of

MAX_FILE_BYTES = 1 << 30
_SNIFFED_BYTES = 1 << 16
_ALWAYS_OURS = (".cuasm", ".cubin", ".amdgcn")
# These quote assembly at most.
_NEVER_OURS = re.compile(r"\.(c|cc|cl|cpp|cuh?|diff|h|hip|hpp|html|ipynb|js|json|md|mir|patch|ptx|py|rs|rst|ts)")


class Refused(Exception):
    """A file is not checked, and this is why."""


class Input(NamedTuple):
    name: str  # as given, and `-` for standard input
    is_named: bool  # or else it was found, and is checked only if it holds assembly

    @property
    def shown(self) -> str:
        return "<stdin>" if self.name == "-" else self.name


class Loaded(NamedTuple):
    path: Path
    data: bytes
    text: str
    language: Language
    project: Project

    @property
    def is_binary(self) -> bool:
        return self.data.startswith(cubin.ELF)

    def open(self, chip: str | None) -> Document:
        return Document(self.text, self.language, chip, self.project, self.path)


def inputs_in(given: str, is_named: bool, unreadable: list[OSError]) -> Iterator[Input]:
    if given == "-" or not os.path.isdir(given):
        yield Input(given, is_named or not os.path.exists(given))
        return
    for folder, subfolders, names in os.walk(given, onerror=unreadable.append):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        paths = (Path(folder, name) for name in sorted(names))
        yield from (Input(str(path), False) for path in paths if not path.is_fifo() and not path.is_socket())


def load(item: Input, chip: str | None) -> Loaded | None:
    """None for a file that was only found, and is excluded or holds no assembly."""
    path = Path(item.name)
    try:
        if not item.is_named and not _may_be_assembly(path):
            return None
        project = project_of(path)
        if not item.is_named and project.is_excluded(path):
            return None
        data = _read(item.name)
    except OSError as error:
        raise Refused(f"{item.shown}: {error.strerror}") from None
    except BadSettings as error:
        raise Refused(str(error)) from None
    is_ours = item.is_named or path.suffix.lower() in _ALWAYS_OURS
    found = None if is_ours else language_of_content(_roughly(data), path)
    if not is_ours and found is None:
        return None
    try:
        text = cubin.listing_of(data) if data.startswith(cubin.ELF) else _decoded(data)
    except ValueError as error:
        raise Refused(f"{item.shown}: {error}") from None
    language = found or choose_language(
        text, chip if item.is_named else None, path, default_chip=project.chip_for(path)
    )
    return Loaded(path, data, text, language, project)


def _read(name: str) -> bytes:
    if name != "-" and os.path.getsize(name) > MAX_FILE_BYTES:
        raise Refused(f"{name}: larger than the limit of {MAX_FILE_BYTES >> 30} GB; dump fewer kernels or chips")
    return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()


def _roughly(data: bytes) -> str:
    """Only to tell whether a file is ours, and so worth a complaint if it cannot be decoded."""
    return data.replace(b"\0", b"").decode("ascii", "ignore")


def _may_be_assembly(path: Path) -> bool:
    if path.suffix.lower() in _ALWAYS_OURS or languages_of_path(path):
        return True
    if _NEVER_OURS.fullmatch(path.suffix.lower()) or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as stream:
        head = stream.read(_SNIFFED_BYTES)
    languages: Sequence[Language] = LANGUAGES if b"\0\0\0" not in head else ()
    return any(language.recognises(_roughly(head)) for language in languages)


def _decoded(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"not UTF-8 (byte {error.object[error.start]:#04x} on line {line}); save it as UTF-8"
        ) from None
    if "\0" in text:
        raise ValueError("not UTF-8 text (it has NUL bytes, as UTF-16 does); save it as UTF-8")
    return text
