"""Text that names other lines, and can be worded again when those move or have no number.

message = "LDS " + on_line(3) + " sets it"      reads "LDS on line 4 sets it"
moved(message, 2)                               reads "LDS on line 6 sets it"
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple


class LineReference(NamedTuple):
    line: int
    preposition: str = ""
    path: Path | None = None  # if it is in another file

    def __str__(self) -> str:
        of_file = f" of {self.path.name}" if self.path else ""
        return f"{self.preposition} line {self.line + 1}{of_file}".lstrip()


Part = str | LineReference


class Message(str):
    """Joined with `+`, which keeps its references. An f-string would lose them, so that is refused."""

    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> "Message":
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = parts
        return message

    def __getnewargs__(self) -> tuple[Part, ...]:  # type: ignore[override]
        return self.parts

    def __add__(self, other: str) -> "Message":
        return Message(*self.parts, *_parts(other))

    def __radd__(self, other: str) -> "Message":
        return Message(*_parts(other), *self.parts)

    def __str__(self) -> str:
        return "".join(map(str, self.parts))

    def __format__(self, specification: str) -> str:
        raise TypeError("join a message with +, or make plain text of it with str()")


def _parts(text: str) -> tuple[Part, ...]:
    return text.parts if isinstance(text, Message) else (text,)


def line_number(line: int, preposition: str = "", path: Path | None = None) -> Message:
    return Message(LineReference(line, preposition, path))


def on_line(line: int, path: Path | None = None) -> Message:
    return line_number(line, "on", path)


def joined(separator: str, texts: Iterable[str]) -> Message:
    return Message(*[part for text in texts for part in (separator, *_parts(text))][1:])


def uncapitalised(text: str) -> str:
    first, *rest = _parts(text)
    return Message(first[:1].lower() + first[1:] if isinstance(first, str) else first, *rest)


def reworded(text: str, word: Callable[[LineReference], Part]) -> str:
    if not isinstance(text, Message):
        return text
    return Message(*(word(part) if isinstance(part, LineReference) else part for part in text.parts))


def moved(text: str, down: int) -> str:
    return reworded(text, lambda place: place if place.path else place._replace(line=place.line + down))
