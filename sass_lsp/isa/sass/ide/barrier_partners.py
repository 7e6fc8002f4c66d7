"""For hover: the instructions that a wait waits for, and those that wait for a barrier."""

from collections.abc import Iterator

from sass_lsp.analysis.reaching_defs import ENTRY
from sass_lsp.base.sequences import OnDemand
from sass_lsp.base.wording import rows_under
from sass_lsp.isa.sass.control.code import BARRIER_COUNT, WARPGROUP_BARRIER
from sass_lsp.isa.sass.encoding.decoded import names_of
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards.barriers import reaching_setters
from sass_lsp.isa.sass.registers import PREDICATES, REGISTERS

Rows = Iterator[tuple[str, str]]

_MOST_NAMES = 4


def awaited(function: SassFunction, index: int, barriers: list[int]) -> Rows:
    for barrier in barriers:
        setters = sorted(function.analysis(reaching_setters).definitions(index, 1 << barrier) - {ENTRY})
        rows = OnDemand(len(setters), lambda place: _setter(function, setters[place], barrier))  # noqa: B023
        yield from rows_under(f"{_name(barrier)} from", rows or ["nothing in this text since the last wait for it"])


def awaiting(function: SassFunction, index: int, barrier: int) -> Rows:
    if barrier < BARRIER_COUNT:
        waiters = sorted(function.analysis(reaching_setters).uses([index], 1 << barrier))
        rows = OnDemand(len(waiters), lambda place: str(function.name_of(waiters[place])))
        yield from rows_under(f"{_name(barrier)} to", rows or ["nothing in this text waits for it"])


def _name(barrier: int) -> str:
    return "gsb0" if barrier == WARPGROUP_BARRIER else f"barrier {barrier}"


def _setter(function: SassFunction, index: int, barrier: int) -> str:
    control, decoded, name = function.controls[index], function.instructions[index].decoded, function.name_of(index)
    is_read = control and control.read_barrier == barrier
    own = REGISTERS.names(function.reads[index] & ~PREDICATES if is_read else function.writes[index])
    names = [each for each in names_of(decoded.reads if is_read else decoded.writes) if each in own]
    if not names:
        return str(name)
    many = "its sources" if is_read else f"{names[0]} to {names[-1]}"
    return (
        f"{name!s}, which {'reads' if is_read else 'writes'} {', '.join(names) if len(names) <= _MOST_NAMES else many}"
    )
