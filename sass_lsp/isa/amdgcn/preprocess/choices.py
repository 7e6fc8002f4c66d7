"""What the command line could have decided otherwise in one expansion, and which values would do that."""

import re
from collections.abc import Hashable, Iterable

from sass_lsp.isa.amdgcn.preprocess import gaps
from sass_lsp.isa.amdgcn.preprocess.gaps import Gap
from sass_lsp.isa.amdgcn.syntax.expressions import integer

_NUMBER = re.compile(r"(?<![\w.$])(?:0x[0-9a-fA-F]{1,16}|\d{1,18})(?![\w.$])")
_MOST_VALUES = 4

Assumption = tuple[str, int]  # as a --defsym


class Choices:
    def __init__(self, assumed: Iterable[str]) -> None:
        self._made_up = set(assumed)  # and the symbols that are worked out from them
        # The symbols that have their value only for want of another --defsym, each with the name of that.
        self.defaults = {name: name for name in self._made_up}
        self.taken: set[Hashable] = set()  # branches, by the source of their head
        self.not_taken: dict[Hashable, Gap] = {}  # those that another --defsym would choose
        self.alternatives: dict[Assumption, None] = {}
        self.open: list[list[Assumption]] = []  # those of the conditions that are being run
        self.undecided: list[Assumption] = []  # the values to try for the first condition that has none
        self.ways_out: list[Assumption] | None = None  # the alternatives around the first `.error`
        self.needs_chip = False  # a condition asks which chip it is
        self.is_configurable = False  # a --defsym could change the instructions, registers or waits
        self.rests_on_assumption = False  # an assumed value has gone into an instruction, and not just chosen one

    def default_in(self, expression: str) -> str | None:
        """The symbol that the command line could set to change this value."""
        names = gaps.symbols_in(expression) if self.defaults else ()
        return next(filter(None, map(self.defaults.get, names)), None)

    def assign(self, name: str, expression: str) -> None:
        if not self.defaults:
            return
        if default := self.default_in(expression):
            self.defaults[name] = default
        else:
            self.defaults.pop(name, None)
        if self._made_up.isdisjoint(gaps.symbols_in(expression)):
            self._made_up.discard(name)
        else:
            self._made_up.add(name)

    def use(self, names: Iterable[str]) -> None:
        self.rests_on_assumption |= not self._made_up.isdisjoint(names)

    def depend_on(self, expression: str) -> None:
        if self.default_in(expression):
            self.is_configurable = True
            self.use(gaps.symbols_in(expression))

    def fail(self) -> None:
        if self.ways_out is None:
            self.ways_out = next(filter(None, reversed(self.open)), [])


def values_for(test: str) -> list[int]:
    """Some that may make a condition hold, and some that may make it fail."""
    numbers = [number for number in map(integer, _NUMBER.findall(test)) if number is not None]
    beyond = [number + 1 for number in numbers] if "<" in test or ">" in test else []
    return list(dict.fromkeys((0, *numbers, *beyond, 1)))[:_MOST_VALUES]
