"""Where in the file an expanded line comes from."""

from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

from sass_lsp.base.locations import Span
from sass_lsp.base.parsing import Token


class Call(NamedTuple):
    name: str  # of the macro, or of the included file
    body: Span  # the line in it
    path: Path | None = None  # of that line, if it is in another file


class Origin(NamedTuple):
    """The code of a line of the file: the line itself, or the outermost call that leads to it."""

    line: int
    column: int
    length: int
    is_exact: bool = True  # the text is as it stands there, so its columns hold
    call: Call | None = None  # the innermost

    def span(self, token: Token | None = None) -> Span:
        if token and self.is_exact:
            return Span(self.line, self.column + token.start, self.column + token.end)
        return Span(self.line, self.column, self.column + self.length)

    def as_body_of(self, macro: str) -> Call:
        return self.call._replace(name=macro) if self.call else Call(macro, self.span())

    @property
    def source(self) -> Hashable:
        """The same for each expansion of one written line."""
        return (self.call.path, self.call.body.line) if self.call else (None, self.line)

    def expanding(self, call: Call) -> "Origin":
        return self._replace(is_exact=False, call=call)

    def rewritten(self) -> "Origin":
        return self._replace(is_exact=False)
