"""For hover: the instructions that a wait waits for, and those that wait for a barrier."""

from collections.abc import Iterator

from sass_lsp.base.wording import rows_under
from sass_lsp.isa.sass.control.code import BARRIER_COUNT
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards.analysis import Analysis, analysis_of
from sass_lsp.isa.sass.hazards.effects import WARPGROUP_BARRIER

Facts = Iterator[tuple[str, str]]


def awaited(function: SassFunction, index: int, barriers: list[int]) -> Facts:
    for barrier in barriers:
        analysis = analysis_of(function)
        rows = [_setter(analysis, setter, barrier) for setter in analysis.paths.setters_for(index, barrier)]
        yield from rows_under(f"{_name(barrier)} from", rows or ["nothing in this text since the last wait for it"])


def awaiting(function: SassFunction, index: int, barrier: int) -> Facts:
    if barrier < BARRIER_COUNT:
        analysis = analysis_of(function)
        rows = [analysis.name(waiter) for waiter in analysis.paths.waiters_for(index, barrier)]
        yield from rows_under(f"{_name(barrier)} to", rows or ["nothing in this text waits for it"])


def _name(barrier: int) -> str:
    return "gsb0" if barrier == WARPGROUP_BARRIER else f"barrier {barrier}"


def _setter(analysis: Analysis, index: int, barrier: int) -> str:
    control, effects = analysis.lines[index].control, analysis.effects[index]
    verb, names = (
        ("reads", effects.reads) if control and control.read_barrier == barrier else ("writes", effects.writes)
    )
    names = tuple(name for name in names if verb == "writes" or "P" not in name)
    registers = (
        ", ".join(names) if len(names) <= 4 else f"{names[0]} to {names[-1]}" if verb == "writes" else "its sources"
    )
    return analysis.name(index) + f", which {verb} {registers}" * bool(names)
