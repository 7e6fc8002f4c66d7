"""Evaluates expressions as LLVM's assembler does: in 64 bits, with -1 for true."""

import operator
from collections.abc import Callable, Mapping
from functools import lru_cache, reduce

from sass_lsp.isa.amdgcn.syntax.parser import Term

Symbols = Mapping[str, int | None]  # None for one that is defined, with a value that is not known here
Bindings = tuple[tuple[str, int | None], ...]  # of the symbols on a line, those that are defined

_SPAN = 1 << 64
_MOST_DIGITS = 70
_ESCAPED = {r"\b": "\b", r"\f": "\f", r"\n": "\n", r"\r": "\r", r"\t": "\t"}


def _quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


_COMPARISONS = {"==": operator.eq, "!=": operator.ne, "<>": operator.ne, "<": operator.lt, "<=": operator.le}
_COMPARISONS |= {">": operator.gt, ">=": operator.ge}
_BINARY: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "|": operator.or_,
    "&": operator.and_,
    "^": operator.xor,
    "!": lambda left, right: left | ~right,
    "/": _quotient,
    "%": lambda left, right: left - right * _quotient(left, right),
    "<<": lambda left, right: left << right % 64,
    ">>": lambda left, right: left % _SPAN >> right % 64,
    "&&": lambda left, right: int(bool(left and right)),
    "||": lambda left, right: int(bool(left or right)),
}
_UNARY: dict[str, Callable[[int], int]] = {"-": operator.neg, "+": operator.pos, "~": operator.inv, "!": operator.not_}
_FUNCTIONS: dict[str, Callable[[int, int], int]] = {"max": max, "or": operator.or_}


def _signed(value: int) -> int:
    return (value + _SPAN // 2) % _SPAN - _SPAN // 2


@lru_cache(maxsize=4096)
def integer(spelling: str) -> int | None:
    """None if it is no 64-bit number. A leading 0 makes it octal."""
    if spelling[0] == "'":
        return ord(_ESCAPED.get(spelling[1:-1], spelling[-2]))
    digits = spelling.rstrip("uUlL")
    is_octal = digits[0] == "0" and digits.isdigit()
    if len(digits) > _MOST_DIGITS or (is_octal and max(digits) > "7"):
        return None
    value = int(digits, 8 if is_octal else 0)
    return _signed(value) if value < _SPAN else None


def evaluate(term: Term, symbols: Symbols) -> int | None:
    if term.kind == "integer":
        return integer(term.token.text)
    if term.kind == "symbol":
        return symbols.get(term.token.text)
    is_function = term.kind == "call" and term.parts[0].token.text in _FUNCTIONS and len(term.parts) > 1
    if term.kind not in ("group", "unary", "binary") and not is_function:
        return None
    found = [evaluate(part, symbols) for part in term.parts[is_function:]]
    values = [value for value in found if value is not None]
    if len(values) < len(found) or (term.operator in ("/", "%") and not values[1]):
        return None
    if is_function:
        return reduce(_FUNCTIONS[term.parts[0].token.text], values)
    if term.kind != "binary":
        return _signed(_UNARY[term.operator](values[0])) if term.kind == "unary" else values[0]
    if term.operator in _COMPARISONS:
        return -int(_COMPARISONS[term.operator](values[0], values[1]))
    return _signed(_BINARY[term.operator](values[0], values[1]))
