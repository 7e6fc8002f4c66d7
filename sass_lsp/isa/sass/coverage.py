"""How much of a kernel was checked, and the holes in it."""

import re
from collections.abc import Iterator

from sass_lsp.base.coverage import Coverage, Hole
from sass_lsp.base.locations import Span
from sass_lsp.base.wording import shortened
from sass_lsp.isa.frontend import Region
from sass_lsp.isa.sass.encoding.decoded import OPAQUE
from sass_lsp.isa.sass.flow import runs_on
from sass_lsp.isa.sass.function import SassFunction, is_bare
from sass_lsp.isa.sass.instruction import Instruction
from sass_lsp.isa.sass.syntax import directives
from sass_lsp.isa.sass.syntax.outline import Context

_CODE_HEADER = re.compile(r"\s*(?:\.section\s+\.text\.|Function\s*:)")
_FLAGS = re.compile(r"\s*\.headerflags")  # cuobjdump has them between a function's name and its code
_OPAQUE = (
    "Scripts, gaps and lines that only their assembler can resolve are not read.",
    "assemble the file, and check the cubin",
)
_BARE = ("A control code is missing here, so waits are not checked across it.", "give each instruction one")
_TORN = (
    "The two hex comments of an instruction are not in their places, so its control code is not known.",
    "the dump is wrapped or cut off: write it to a file instead of copying it from a terminal",
)
_CUT_OFF = ("The dump ends in the middle of a kernel, so the rest is not checked.", "dump it again, whole")


def coverage_of(function: SassFunction, region: Region) -> tuple[Coverage, list[Hole]]:
    holes = [*_opaque_lines(function, region), *_bare_lines(function)]
    skipped = sum(hole.instructions for hole in holes)
    skipped += sum(not is_bare(line) or not has_control_codes(function) for _, line in beyond_the_table(function))
    count = len(function.instructions) - sum(not hole.instructions for hole in holes)
    assert isinstance(region.context, Context)
    if region.context.ends_the_file and (end := _cut(function, region)):
        holes.append(Hole(end, *_CUT_OFF))
    return Coverage(bool(count), count - skipped, skipped), holes


def has_control_codes(function: SassFunction) -> bool:
    """Or is meant to have them."""
    return any(function.where(_shows_control_code))


def beyond_the_table(function: SassFunction) -> Iterator[tuple[int, Instruction]]:
    """The instructions that are not wrong, and whose registers are not known."""
    for index, line in function.where(_may_be_unknown):
        if line.statement and (not line.decoded.faults or function.is_beyond_table(line)):
            yield index, line


def _shows_control_code(line: Instruction) -> object:
    return line.notation or line.has_hex


def _may_be_unknown(line: Instruction) -> object:
    return line.decoded.faults or not line.decoded.has_slots


def _whole(line: Instruction, region: Region) -> Span:
    return Span(line.number, line.column, max(line.column + 1, len(region.lines[line.number - region.start])))


def _opaque_lines(function: SassFunction, region: Region) -> Iterator[Hole]:
    for _, line in function.where(_may_be_unknown):
        if line.directive:
            guess = directives.meant_by(line.directive)
            cause = f"{shortened(line.directive)} is no directive that is read here, so what it does is not checked."
            remedy = f"write {guess}, if that is meant" if guess else "write the instructions out"
            yield Hole(_whole(line, region), cause, remedy)
        elif line.decoded is OPAQUE:
            yield Hole(Span(line.number, line.column, line.column + 1), *_OPAQUE, 1)


def _bare_lines(function: SassFunction) -> Iterator[Hole]:
    bare = [line for _, line in function.where(is_bare) if line.statement]
    for line in bare if bare and has_control_codes(function) else ():
        assert line.statement
        yield Hole(line.span(line.statement.name_token), *(_TORN if line.has_hex else _BARE), 1)


def _cut(function: SassFunction, region: Region) -> Span | None:
    """Of a tool's listing only. What people type may be a fragment."""
    if not function.whole:
        return None
    if not function.instructions:
        is_bare_header = _FLAGS.match(region.lines[0]) and not any(map(str.strip, region.lines[1:]))
        return region.head if is_bare_header or _CODE_HEADER.match(region.lines[0]) else None
    statements = ((line, line.statement) for line in reversed(function.instructions))
    last, statement = next(((a, b) for a, b in statements if b and b.mnemonic.text.upper() != "NOP"), (None, None))
    is_dump = function.instructions[0].address is not None
    return last.span(statement.name_token) if last and statement and is_dump and runs_on(last.decoded) else None
