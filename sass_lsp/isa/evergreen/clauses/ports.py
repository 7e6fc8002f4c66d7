"""The read ports: in which cycle each source of a group is read, and whether the reads fit."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sass_lsp.isa.evergreen.clauses.shader import TRANS, Group, Instruction
from sass_lsp.isa.evergreen.encoding.alu import (
    END_OF_CONSTANTS,
    FIRST_CONSTANT,
    FIRST_INLINE,
    LITERAL,
    PS,
    PV,
    QUEUE_POP,
)
from sass_lsp.isa.evergreen.encoding.fields import Source

# For each swizzle, the cycles of the first, second and third source.
VECTOR_CYCLES = ((0, 1, 2), (0, 2, 1), (1, 2, 0), (1, 0, 2), (2, 0, 1), (2, 1, 0))
TRANS_CYCLES = ((2, 1, 0), (1, 2, 2), (2, 1, 2), (2, 2, 1))
MOST_TRANS_CONSTANTS = 2
QUEUE_SWIZZLES = (0, 1)

Swizzles = Mapping[Instruction, int]


class Read(NamedTuple):
    line: Instruction
    source: Source
    cycle: int


class PortConflict(NamedTuple):
    first: Read
    second: Read


class TransFault(NamedTuple):
    """The swizzle is none for slot t, if there is no `read`. Otherwise a constant has the read's cycle."""

    line: Instruction
    read: Read | None


def stated_swizzles(group: Group) -> dict[Instruction, int]:
    return {line: line.encoding["BANK_SWIZZLE"] for line in group.members}


def cycles(slot: str, swizzle: int) -> Sequence[int] | None:
    table = TRANS_CYCLES if slot == TRANS else VECTOR_CYCLES
    return table[swizzle] if swizzle < len(table) else None


def is_constant(source: Source) -> bool:
    return FIRST_CONSTANT <= source.selector < END_OF_CONSTANTS or FIRST_INLINE <= source.selector <= LITERAL


def constants_of(line: Instruction) -> list[Source]:
    return [source for source in line.encoding.sources if is_constant(source)]


def port_conflict(group: Group, swizzles: Swizzles) -> PortConflict | None:
    """Each channel has one port, which reads one register a cycle."""
    claims: dict[tuple[int, int], tuple[Instruction, Source]] = {}
    for line, swizzle in swizzles.items():
        sources, slot = line.encoding.sources, group.slot_of[line]
        for index, cycle in enumerate((cycles(slot, swizzle) or ())[: len(sources)]):
            source = sources[index]
            # In a vector slot, a second source that repeats the first shares its read.
            if source.selector < FIRST_CONSTANT and (index != 1 or slot == TRANS or source[1:] != sources[0][1:]):
                first = claims.setdefault((cycle, source.channel), (line, source))
                if first[1].selector != source.selector:
                    return PortConflict(Read(*first, cycle), Read(line, source, cycle))
    return None


def trans_fault(group: Group, swizzles: Swizzles) -> TransFault | None:
    """Slot t reads its constants in the first cycles, and nothing else then."""
    line = group.in_slot.get(TRANS)
    if line is None or line not in swizzles:
        return None
    order = cycles(TRANS, swizzles[line])
    if order is None:
        return TransFault(line, None)
    busy = len(constants_of(line))
    for source, cycle in zip(line.encoding.sources, order, strict=False):
        if cycle < busy and (source.selector < FIRST_CONSTANT or source.selector in (PV, PS)):
            return TransFault(line, Read(line, source, cycle))
    return None


def pops_queue(line: Instruction) -> Source | None:
    return next((source for source in line.encoding.sources if source.selector == QUEUE_POP), None)


def working_swizzles(group: Group, changeable: Sequence[Instruction]) -> dict[Instruction, int] | None:
    """The legal choice that changes the fewest lines. A line is added at a time, so dead ends are dropped early."""
    stated = stated_swizzles(group)
    choices: list[dict[Instruction, int]] = [{}]
    for line in group.members:
        options = QUEUE_SWIZZLES if pops_queue(line) else range(len(VECTOR_CYCLES))
        # Swizzles that differ only in sources that the line does not have are one choice.
        count, slot = len(line.encoding.sources), group.slot_of[line]
        distinct: dict[tuple[int, ...], int] = {}
        for swizzle in (
            sorted(options, key=lambda option: option != stated[line]) if line in changeable else [stated[line]]
        ):
            if (order := cycles(slot, swizzle)) is not None:
                distinct.setdefault(tuple(order[:count]), swizzle)
        longer = (choice | {line: swizzle} for choice in choices for swizzle in distinct.values())
        choices = [choice for choice in longer if not port_conflict(group, choice) and not trans_fault(group, choice)]
    return min(choices, key=lambda choice: len(choice.items() - stated.items()), default=None)


def may_have_lost_swizzles(group: Group) -> bool:
    """Whether the group is legal with some swizzle on those of its patterns that state none."""
    unstated = [line for line in group.members if not line.whole and "BANK_SWIZZLE" not in line.encoding.values]
    return bool(unstated) and working_swizzles(group, unstated) is not None
