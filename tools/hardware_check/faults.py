"""Chooses faults that can change only data: never an address, a guard, a loop bound or a branch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sass_lsp.core.bits import set_bits
from sass_lsp.sass.control import Control
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line
from sass_lsp.sass.meaning import names_of

_LONGEST_LATENCY = 40  # cycles


class Fault(NamedTuple):
    place: int
    kind: str
    control: Control


def straight_part(kernel: Kernel) -> list[Line]:
    """Up to the end of the kernel; empty if there is a branch before that."""
    for index, line in enumerate(kernel.instructions):
        name = line.statement.mnemonic.text if line.statement else ""
        if name == "EXIT" and line.meaning.guard is None:
            return kernel.instructions[:index]
        if name in ("EXIT", "BRA", "BRX", "CALL", "JMP", "RET", "") or not line.meaning.has_slots:
            break
    return []


def _steering(lines: Sequence[Line]) -> list[set[str]]:
    """For each place, the registers that any later instruction reads on the way to an address or a predicate."""
    needed: set[str] = set()
    ever: list[set[str]] = [set()]
    for line in reversed(lines):
        form = line.meaning.encoding and line.meaning.encoding.form
        assert form
        writes = set(names_of(line.meaning.writes))
        steers = bool(writes & needed)
        reads = {
            name
            for use in line.meaning.reads
            for name in use.names
            if steers or use.atom is None or "[" in form.operand_layouts[form.atom_operands[use.atom]]
        }
        needed = (needed - writes if line.meaning.guard is None else needed) | reads
        ever.append(ever[-1] | reads)
    return ever[::-1]


def data_faults(kernel: Kernel) -> Iterator[Fault]:
    lines = straight_part(kernel)
    steering = _steering(lines)
    controls = [line.control or Control() for line in lines]

    def is_harmless(index: int) -> bool:
        """Whether its result steers nothing, and nothing overwrites what steers it, however late it runs."""
        meaning = lines[index].meaning
        overwritten = {name for later in lines[index + 1 :] for name in names_of(later.meaning.writes)}
        addresses = steering[index].intersection(names_of(meaning.reads))
        return steering[index + 1].isdisjoint(names_of(meaning.writes)) and overwritten.isdisjoint(addresses)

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
        if control.stall > 1 and all(steering[p + 1].isdisjoint(names_of(lines[p].meaning.writes)) for p in recent):
            yield Fault(index, "cut a stall", control._replace(stall=1))
