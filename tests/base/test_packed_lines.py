import io

import pytest

from sass_lsp.base import packed_lines
from sass_lsp.base.text import decoded, split_lines


@pytest.mark.parametrize("data", [b"", b"\n", b"a", b"\xef\xbb\xbfa\r\nb\rc\n\n", "é 😀\n".encode() * 30 + b"end"])
def test_packed_lines_are_the_files_lines(data, monkeypatch):
    monkeypatch.setattr(packed_lines, "_BLOCK_BYTES", 5)
    packed, lines = packed_lines.PackedLines(io.BytesIO(data)), split_lines(decoded(data))
    assert (list(packed), len(packed), packed[-1], packed[1:7]) == (lines, len(lines), lines[-1], lines[1:7])
