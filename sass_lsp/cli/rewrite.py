"""Puts fixed lines back into a file, or shows how they would change it."""

import codecs
import difflib
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path


def with_lines(original: bytes, lines: Sequence[str], origins: Sequence[int]) -> bytes:
    """Each line keeps its own line break, a new one gets its neighbour's, and the file keeps its byte-order mark."""
    own = [line[len(line.rstrip(b"\r\n")) :] for line in original.splitlines(keepends=True)]
    breaks = [*(own[origin] or own[0] or b"\n" for origin in origins[:-1]), b""]
    mark = codecs.BOM_UTF8 * original.startswith(codecs.BOM_UTF8)
    return mark + b"".join(line.encode() + ending for line, ending in zip(lines, breaks, strict=True))


def replace_file(path: str, data: bytes) -> None:
    """At once or not at all. A link stays a link, and the file keeps its permissions."""
    target = Path(path).resolve()
    target.open("r+b").close()  # replacing needs only the folder's permission, and would pass over the file's
    handle, scratch = tempfile.mkstemp(dir=target.parent, prefix=".sass-lsp-")
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(handle)
        shutil.copymode(target, scratch)
        os.replace(scratch, target)
    finally:
        Path(scratch).unlink(missing_ok=True)


def diff(path: str, before: bytes, after: bytes) -> bytes:
    """In the form that `patch -p0` applies."""
    name = os.fsencode(path)
    rows = difflib.diff_bytes(difflib.unified_diff, before.splitlines(True), after.splitlines(True), name, name)
    return b"".join(row if row.endswith(b"\n") else row + b"\n\\ No newline at end of file\n" for row in rows)
