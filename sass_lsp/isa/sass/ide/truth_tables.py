"""Turns the 8-bit table of a LOP3 or PLOP3 into the shortest formula."""

from collections.abc import Sequence
from functools import cache
from itertools import product

# A table is its formula applied to these three.
_INPUTS = (0xF0, 0xCC, 0xAA)
_ALL = 0xFF


def formula(table: int, inputs: Sequence[str | bool], logical: bool = False) -> str:
    """An input that is True or False is folded away. `logical` spells it for predicates."""
    columns = [_INPUTS[inputs.index(each)] if isinstance(each, str) else _ALL * each for each in inputs]
    folded = 0
    for row in range(8):
        a, b, c = (column >> row & 1 for column in columns)
        folded |= (table >> (a << 2 | b << 1 | c) & 1) << row
    if folded in (0, _ALL):
        return ("false", "true")[bool(folded)] if logical else ("0", "0xffffffff")[bool(folded)]
    text = _shortest()[folded].format(*inputs)
    return text.replace("~", "!").replace("!!", "") if logical else text


@cache
def _shortest() -> dict[int, str]:
    """Builds formulas in order of size, so the first for each table is a shortest."""
    found = {column: f"{{{index}}}" for index, column in enumerate(_INPUTS)}
    by_size: list[list[int]] = [[], list(found)]
    while len(found) <= _ALL:
        size, before = len(by_size), len(found)
        for left_size in range(1, size - 1):
            for left, right in product(by_size[left_size], by_size[size - 1 - left_size]):
                for sign, table in (("&", left & right), ("|", left | right), ("^", left ^ right)):
                    if table not in found:
                        found[table] = f"{_beside(found[left], sign)} {sign} {_beside(found[right], sign)}"
        for table in by_size[size - 1]:
            found.setdefault(table ^ _ALL, f"~{_beside(found[table], '~')}")
        by_size.append(list(found)[before:])
    return found


def _beside(text: str, sign: str) -> str:
    """In brackets, unless its outermost operators are all `sign`."""
    depth = 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if depth == 0 and character in "&|^" and character != sign:
            return f"({text})"
    return text
