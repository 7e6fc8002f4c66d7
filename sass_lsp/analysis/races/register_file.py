"""The registers of a block in a run. A write reaches only the threads that are running, and whose guard holds."""

import numpy as np

from sass_lsp.analysis.races.plan import Plan, Step
from sass_lsp.analysis.values import UNKNOWN, Mask, Threads, Value, chosen, evaluate, is_zero
from sass_lsp.base.bits import set_bits
from sass_lsp.ir import effects
from sass_lsp.ir.effects import ONES, TRUE, Expr
from sass_lsp.ir.registers import RegSet


class RegisterFile:
    def __init__(self, plan: Plan, threads: Threads) -> None:
        self._threads, self._needed = threads, plan.needed
        self.is_whole = True  # all threads that have not exited are running
        self._last_guard: tuple[Expr, list[Value | None], Value] | None = None
        self._split: RegSet = 0
        constants = plan.constants.items()
        threads.constants = {evaluate(address, {}, threads): evaluate(word, {}, threads) for address, word in constants}
        self._values = {
            bit: evaluate(each, {}, threads) for bit, each in plan.on_entry.items() if plan.needed >> bit & 1
        }

    def lose(self, registers: RegSet) -> None:
        for bit in set_bits(registers & self._needed):
            self.write(bit, UNKNOWN)

    def set_true(self, bit: int, threads: Mask) -> None:
        self._values[bit] = chosen(threads, Value(TRUE), self._values.get(bit, UNKNOWN))

    def value(self, expression: Expr) -> Value:
        return evaluate(expression, self._values, self._threads)

    def _guard(self, expression: Expr) -> Value:
        """Most instructions have the same as the one before, such as exec."""
        if not isinstance(expression, effects.Apply) or expression.operation != "own_bit":
            return self.value(expression)
        inputs = [self._values.get(each.bit) for each in expression.operands if isinstance(each, effects.Reg)]
        last = self._last_guard
        if not (
            last and last[0] is expression and all(one is other for one, other in zip(last[1], inputs, strict=True))
        ):
            last = self._last_guard = expression, inputs, self.value(expression)
        return last[2]

    def assign(self, step: Step) -> None:
        splits = self._threads.splits
        results = [(bit, self.value(value), guard != TRUE and self._guard(guard)) for bit, value, guard in step.results]
        for bit, value, guard in results:
            if guard and not (guard.bits.__class__ is int and guard.bits and is_zero(guard.unknown)):
                value = chosen(guard.bits != 0, value, self._values.get(bit, UNKNOWN))
                bits = value.bits if value.bits.ndim else int(value.bits)
                tag, unknown = (int(each) if np.ndim(each) == 0 else each for each in value[1:])
                value = Value(bits, tag, unknown | (guard.unknown != 0) * ONES)
            self.write(bit, value)
            if self._threads.splits:
                is_split = splits != self._threads.splits or step.reads & self._split
                self._split = self._split | 1 << bit if is_split else self._split & ~(1 << bit)

    def is_split(self, expression: Expr) -> bool:
        """It follows from setting a thread's index against a symbol."""
        return bool(self._split and effects.registers_in(expression) & self._split)

    def write(self, bit: int, value: Value) -> None:
        old = self._values.get(bit, UNKNOWN)
        self._values[bit] = value if self.is_whole or value is old else chosen(self._threads.active, value, old)

    def sides(self, condition: Expr) -> tuple[Mask, Mask | None]:
        """The running threads in which it is known to hold, and those in which it is not known, if any."""
        active = self._threads.active
        if condition == TRUE:
            return active, None
        bits, _, unknown = self._guard(condition)
        holds = active if bits.__class__ is int and bits else active & (bits != 0)
        doubtful = None if is_zero(unknown) else active & (unknown != 0)
        return (holds, None) if doubtful is None or not doubtful.any() else (holds & ~doubtful, doubtful)
