"""Where a source's value comes from: the group before, a literal line, or the LDS queue."""

from collections import deque
from typing import NamedTuple

from sass_lsp.isa.evergreen.clauses.ports import pops_queue
from sass_lsp.isa.evergreen.clauses.shader import TRANS, VECTOR_SLOTS, Clause, Group, Instruction
from sass_lsp.isa.evergreen.encoding.alu import PS
from sass_lsp.isa.evergreen.encoding.fields import Source
from sass_lsp.isa.evergreen.syntax.parser import Part


def forwarded_name(slot: str) -> str:
    return "PS" if slot == TRANS else f"PV.{slot.upper()}"


def forwarded_slot(source: Source) -> str:
    return TRANS if source.selector == PS else VECTOR_SLOTS[source.channel]


def producer(group: Group, source: Source) -> Instruction | None:
    """The instruction whose result PV or PS is, if that is certain."""
    previous = group.previous
    return previous.in_slot.get(forwarded_slot(source)) if previous and previous.has_certain_slots else None


def likely_producer(group: Group, source: Source) -> Instruction | None:
    """For hover. Where the group before starts out of sight, the lines in sight are taken for all of it."""
    previous = group.previous
    if previous is None or previous.has_conflict or previous.first_out_of_order:
        return None
    if previous.start_seen:
        return previous.in_slot.get(forwarded_slot(source))
    last = previous.members[-1] if previous.ended else None
    opcode = last.encoding.opcode if last else None
    # If anything is in slot t, it is the last instruction.
    if source.selector == PS and opcode and TRANS in opcode.slots:
        return last
    return previous.in_slot.get(forwarded_slot(source))


def holder(group: Group, line: Instruction) -> Instruction:
    """The part that writes an operation's result to a register. A DOT4's is in PV.X, whichever part that is."""
    parts = next((parts for parts in idioms(group) if line in parts and not line.encoding.has_kind("cube")), [])
    return line if line.encoding.writes else next((part for part in parts if part.encoding.writes), line)


def has_result(line: Instruction) -> bool:
    encoding = line.encoding
    return not ("LDS_OP" in encoding.layout or encoding.has_kind("mova") or encoding.name == "GROUP_BARRIER")


def literal(group: Group, source: Source) -> tuple[Instruction, Part] | None:
    row, column = divmod(source.channel, 2)
    if row >= len(group.literals) or column >= len(group.literals[row].decoded.parsed.parts):
        return None
    return group.literals[row], group.literals[row].decoded.parsed.parts[column]


class Queue(NamedTuple):
    """LDS queue A through a clause. It starts empty, and all the reads of one group are one pop."""

    pushed_by: dict[Instruction, Instruction | None]  # for each line that reads OQAP; None if the queue is empty
    left: list[Instruction]


def follow_queue(clause: Clause) -> Queue:
    waiting: deque[Instruction] = deque()
    pushed_by: dict[Instruction, Instruction | None] = {}
    for group in [group for group in clause.groups if group.special]:
        if readers := [line for line in group.special if pops_queue(line)]:
            pushed_by |= dict.fromkeys(readers, waiting.popleft() if waiting else None)
        waiting += (line for line in group.special if line.encoding.has_kind("ret"))
    return Queue(pushed_by, list(waiting))


def idioms(group: Group) -> list[list[Instruction]]:
    """The parts of each operation that takes several slots."""
    parts: dict[str, list[Instruction]] = {}
    for line in group.special:
        if line.encoding.opcode and line.encoding.opcode.fills_several_slots:
            parts.setdefault(line.encoding.name, []).append(line)
    return list(parts.values())
