"""Where a source's value comes from: the group before, a literal line, or the LDS queue."""

from collections import deque
from typing import NamedTuple

from sass_lsp.evergreen.alu import PS
from sass_lsp.evergreen.instruction import Source
from sass_lsp.evergreen.ports import pops_queue
from sass_lsp.evergreen.program import TRANS, VECTOR_SLOTS, Clause, Group, Line
from sass_lsp.evergreen.syntax import Part


def forwarded_name(slot: str) -> str:
    return "PS" if slot == TRANS else f"PV.{slot.upper()}"


def forwarded_slot(source: Source) -> str:
    return TRANS if source.selector == PS else VECTOR_SLOTS[source.channel]


def producer(group: Group, source: Source) -> Line | None:
    """The instruction whose result PV or PS is, if that is certain."""
    previous = group.previous
    return previous.in_slot.get(forwarded_slot(source)) if previous and previous.has_certain_slots else None


def likely_producer(group: Group, source: Source) -> Line | None:
    """For hover. Where the group before starts out of sight, the lines in sight are taken for all of it."""
    previous = group.previous
    if previous is None or previous.has_conflict or previous.first_out_of_order:
        return None
    if previous.start_seen:
        return previous.in_slot.get(forwarded_slot(source))
    last = previous.members[-1] if previous.ended else None
    opcode = last.instruction.opcode if last else None
    # If anything is in slot t, it is the last instruction.
    if source.selector == PS and opcode and TRANS in opcode.slots:
        return last
    return previous.in_slot.get(forwarded_slot(source))


def holder(group: Group, line: Line) -> Line:
    """The part that writes an operation's result to a register. A DOT4's is in PV.X, whichever part that is."""
    parts = next((parts for parts in idioms(group) if line in parts and not line.instruction.has_kind("cube")), [])
    return line if line.instruction.writes else next((part for part in parts if part.instruction.writes), line)


def has_result(line: Line) -> bool:
    instruction = line.instruction
    return not ("LDS_OP" in instruction.layout or instruction.has_kind("mova") or instruction.name == "GROUP_BARRIER")


def literal(group: Group, source: Source) -> tuple[Line, Part] | None:
    row, column = divmod(source.channel, 2)
    if row >= len(group.literals) or column >= len(group.literals[row].meaning.parsed.parts):
        return None
    return group.literals[row], group.literals[row].meaning.parsed.parts[column]


class Queue(NamedTuple):
    """LDS queue A through a clause. It starts empty, and all the reads of one group are one pop."""

    pushed_by: dict[Line, Line | None]  # for each line that reads OQAP; None if the queue is empty
    left: list[Line]


def follow_queue(clause: Clause) -> Queue:
    waiting: deque[Line] = deque()
    pushed_by: dict[Line, Line | None] = {}
    for group in [group for group in clause.groups if group.special]:
        if readers := [line for line in group.special if pops_queue(line)]:
            pushed_by |= dict.fromkeys(readers, waiting.popleft() if waiting else None)
        waiting += (line for line in group.special if line.instruction.has_kind("ret"))
    return Queue(pushed_by, list(waiting))


def idioms(group: Group) -> list[list[Line]]:
    """The parts of each operation that takes several slots."""
    parts: dict[str, list[Line]] = {}
    for line in group.special:
        if line.instruction.opcode and line.instruction.opcode.fills_several_slots:
            parts.setdefault(line.instruction.name, []).append(line)
    return list(parts.values())
