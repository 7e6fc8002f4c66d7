"""The only way from a checked file to another. Reports quote what is read, so it must not lead out of the project."""

import os
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sass_lsp.base.text import decoded, with_plain_spaces

MAX_INCLUDED_BYTES = 8_000_000
_MOST_FOLDERS = 20_000
HOW_TO_ALLOW = "allow its folder with --allow-path, or in the editor with sassLsp.allowedPaths"


class Unreadable(Exception):
    """`reason` follows the file's name in a sentence."""

    def __init__(self, reason: str, remedy: str, is_missing: bool = False) -> None:
        super().__init__(reason)
        self.reason, self.remedy, self.is_missing = reason, remedy, is_missing


class Revision(NamedTuple):
    """What was found at a path, be it a text or the lack of one."""

    path: Path
    checksum: int

    @classmethod
    def of(cls, path: Path, found: str | Unreadable) -> "Revision":
        return cls(path, zlib.crc32(str(found).encode(errors="replace")))


def real_path(path: Path | str) -> Path:
    """Unlike `Path.resolve`, it takes a loop of links in its stride."""
    return Path(os.path.realpath(path))


@lru_cache(maxsize=4)
def _files_by_name(root: Path) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for folder, subfolders, names in islice(os.walk(root), _MOST_FOLDERS):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in names:
            found.setdefault(name, []).append(Path(folder, name))
    return found


@dataclass(frozen=True)
class FileAccess:
    roots: tuple[Path, ...] = ()  # real paths
    # By real path, the lines of the files that an editor has open. They win over the disk.
    unsaved: Mapping[Path, Sequence[str]] = field(default_factory=dict, compare=False)

    def allows(self, path: Path) -> bool:
        """A work tree does not include `.git`, where CI keeps its token."""
        real = real_path(path)
        inside = (real.relative_to(root) for root in self.roots if real.is_relative_to(root))
        return any(".git" not in map(str.lower, each.parts) for each in inside)

    def read(self, path: Path) -> str | Unreadable:
        try:
            if not self.allows(path):  # before all else, so that nothing tells whether it exists
                return Unreadable("is outside the project", HOW_TO_ALLOW)
            if (lines := self.unsaved.get(real_path(path))) is not None:
                return with_plain_spaces("\n".join(tuple(lines)))
            if not os.path.isfile(path):
                return Unreadable("is not found", "put it beside this file, or name its folder with -I", True)
            if path.stat().st_size > MAX_INCLUDED_BYTES:
                return Unreadable(f"is larger than {MAX_INCLUDED_BYTES // 10**6} MB", "split it")
            return with_plain_spaces(decoded(path.read_bytes()))
        except OSError as error:
            return Unreadable(f"cannot be read ({error.strerror})", "make it readable")
        except ValueError as error:
            return Unreadable(f"is {error}", "save it as UTF-8")

    def named(self, name: str) -> list[Path]:
        """The files of this name, anywhere in the project."""
        return [path for root in self.roots for path in _files_by_name(root).get(name, ())]

    def are_current(self, revisions: Sequence[Revision]) -> bool:
        return all(Revision.of(each.path, self.read(each.path)) == each for each in revisions)
