"""Chooses faults that can change only data: never an address, a guard, a loop bound or a branch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sass_lsp.base.bits import set_bits
from sass_lsp.isa.sass.control.code import Control
from sass_lsp.isa.sass.encoding.decoded import names_of
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.instruction import Instruction

_LONGEST_LATENCY = 40  # cycles


class Fault(NamedTuple):
    place: int
    kind: str
    control: Control


def straight_part(function: SassFunction) -> list[Instruction]:
    """Up to the end of the kernel; empty if there is a branch before that."""
    for index, line in enumerate(function.instructions):
        name = line.statement.mnemonic.text if line.statement else ""
        if name == "EXIT" and line.decoded.guard is None:
            return list(function.instructions)[:index]
        if name in ("EXIT", "BRA", "BRX", "CALL", "JMP", "RET", "") or not line.decoded.has_slots:
            break
    return []


def _steering(lines: Sequence[Instruction]) -> list[set[str]]:
    """For each place, the registers that any later instruction reads on the way to an address or a predicate."""
    needed: set[str] = set()
    ever: list[set[str]] = [set()]
    for line in reversed(lines):
        form = line.decoded.encoding and line.decoded.encoding.form
        assert form
        writes = set(names_of(line.decoded.writes))
        steers = bool(writes & needed)
        reads = {
            name
            for use in line.decoded.reads
            for name in use.names
            if steers or use.atom is None or "[" in form.operand_layouts[form.atom_operands[use.atom]]
        }
        needed = (needed - writes if line.decoded.guard is None else needed) | reads
        ever.append(ever[-1] | reads)
    return ever[::-1]


def data_faults(function: SassFunction) -> Iterator[Fault]:
    lines = straight_part(function)
    steering = _steering(lines)
    controls = [line.control or Control() for line in lines]

    def is_harmless(index: int) -> bool:
        """Whether its result steers nothing, and nothing overwrites what steers it, however late it runs."""
        decoded = lines[index].decoded
        overwritten = {name for later in lines[index + 1 :] for name in names_of(later.decoded.writes)}
        addresses = steering[index].intersection(names_of(decoded.reads))
        return steering[index + 1].isdisjoint(names_of(decoded.writes)) and overwritten.isdisjoint(addresses)

    for index, control in enumerate(controls):
        for barrier in set_bits(control.wait):
            last_wait = max((place for place in range(index) if controls[place].wait >> barrier & 1), default=0)
            setters = [place for place in range(last_wait, index) if barrier in controls[place][2:4]]
            # Others may rely on this wait too, by the order of a unit: any earlier instruction of the same name.
            names = {each.mnemonic.text for place in setters if (each := lines[place].statement)}
            alike = [
                place for place in range(index) if (each := lines[place].statement) and each.mnemonic.text in names
            ]
            if setters and all(map(is_harmless, alike)):
                yield Fault(index, "drop a wait", control._replace(wait=control.wait & ~(1 << barrier)))
        recent = [p for p in range(index + 1) if sum(each.stall for each in controls[p:index]) < _LONGEST_LATENCY]
        if control.stall > 1 and all(steering[p + 1].isdisjoint(names_of(lines[p].decoded.writes)) for p in recent):
            yield Fault(index, "cut a stall", control._replace(stall=1))
