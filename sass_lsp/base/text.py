"""From a file's bytes to the lines that the languages read."""

import re

# Not str.splitlines, which also breaks at form feeds and U+2028. Editors do not, and the lines would drift apart.
_LINE_BREAK = re.compile(r"\r\n?|\n")
# Browsers, mail and chat programs put these in place of blanks.
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")


def decoded(data: bytes, lines_before: int = 0) -> str:
    """Raises ValueError with a reason that completes "The file is ..."."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = lines_before + error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"not UTF-8 (byte {error.object[error.start]:#04x} on line {line})") from None
    if "\0" in text:
        raise ValueError("not UTF-8 text (it has NUL bytes, as UTF-16 does)")
    return text


def split_lines(text: str) -> list[str]:
    return _LINE_BREAK.split(text) if "\r" in text else text.split("\n")


def with_plain_spaces(text: str) -> str:
    """One character for one, so columns hold."""
    return text if text.isascii() else _ODD_SPACE.sub(" ", text)
