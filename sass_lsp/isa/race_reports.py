"""The wording of what the analysis of races finds, which is the same for each ISA."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol

from sass_lsp.analysis.races import races
from sass_lsp.analysis.races.findings import Cause, Chance, Race, Witness
from sass_lsp.base.findings import Related, Severity
from sass_lsp.base.rules import Report
from sass_lsp.ir.effects import SHARED_MEMORY, Kind
from sass_lsp.ir.launch import spell_shape

_VERBS = {Kind.READ: ("reads", "reading"), Kind.WRITE: ("writes", "writing"), Kind.ATOMIC: ("updates", "updating")}


class Kernel(Protocol):
    def analysis(self, compute: Callable[[Any], Any]) -> Any: ...

    def name_of(self, index: int) -> str: ...

    def report_at(self, index: int, message: str, help_text: str = "", *related: Related) -> Report: ...

    def note_at(self, index: int, message: str) -> Related: ...


def races_of(function: Kernel, *causes: Cause) -> Iterator[Race]:
    return (race for kernel in function.analysis(races) for race in kernel.races if race.cause in causes)


def _touch(race: Race) -> str:
    """`Thread 33 reads bytes 0x80..0x83`"""
    own, memory = race.later.bytes, race.later.access.memory
    if race.earlier:
        own = range(max(own.start, race.earlier.bytes.start), min(own.stop, race.earlier.bytes.stop))
    if memory != SHARED_MEMORY:
        what = f"columns of {memory}"
    elif race.has_base:  # its stand-in is no part of the answer
        what = "bytes"
    else:
        what = f"bytes {own.start:#x}..{own[-1]:#x}" if len(own) > 1 else f"byte {own.start:#x}"
    return f"Thread {race.later.thread} {_VERBS[race.later.access.kind][0]} {what}"


def _other(race: Race) -> tuple[Witness, str]:
    assert race.earlier
    return race.earlier, "it" if race.earlier.thread == race.later.thread else f"thread {race.earlier.thread}"


def _story(function: Kernel, race: Race) -> str:
    if race.earlier is None:
        wrong = f"are not aligned to {race.later.access.alignment}" if race.cause is Cause.MISALIGNED else ""
        return f"{_touch(race)}, which " + (
            wrong or f"lie past the kernel's {race.shared_bytes:,} bytes of shared memory"
        )
    earlier, who = _other(race)
    (does, doing), name = _VERBS[earlier.access.kind], function.name_of(earlier.instruction)
    if race.cause in (Cause.STILL_PENDING, Cause.UNAWAITED_COPY):
        return f"{_touch(race)} that {who} may still be {doing}, with " + name
    story = f"{_touch(race)} that {who} {does} with " + name
    if race.cause is Cause.DIVERGENT_BARRIER:
        one, *others = map(function.name_of, race.barriers)
        how = "others meet them at " + others[0] if others else "others go past it"
        story = "Some threads wait at " + one + ", while " + how + ". " + story
    return story + (", with no proxy fence between" if race.cause is Cause.NO_FENCE else ", with no barrier between")


def report(function: Kernel, race: Race, help_text: str, chance: Chance | None = None) -> Report:
    """It is an error if it rests on nothing that was assumed."""
    message = _story(function, race) + "."
    if not race.is_shape_stated:
        message += f" This is in a block of {spell_shape(race.shape)} threads; --block-size names another."
    notes = [function.note_at(each, "a barrier that only some reach") for each in race.barriers]
    if race.earlier:
        verb = _VERBS[race.earlier.access.kind][0]
        notes.insert(0, function.note_at(race.earlier.instruction, f"thread {race.earlier.thread} {verb} here"))
    if chance and chance.instruction != race.later.instruction:
        notes.append(function.note_at(chance.instruction, "it is still pending here"))
    found = function.report_at(race.later.instruction, message, help_text, *notes)
    return found._replace(severity=Severity.ERROR if race.is_certain else None)


def divergent_barriers(function: Kernel) -> Iterator[Report]:
    help_text = "move the barrier to where all threads reach it"
    yield from (report(function, race, help_text) for race in races_of(function, Cause.DIVERGENT_BARRIER))
    for index, thread in (each for kernel in function.analysis(races) for each in kernel.hangs):
        yield function.report_at(index, f"Thread {thread} waits here for threads that never come.", help_text)


def bad_addresses(function: Kernel) -> Iterator[Report]:
    return (report(function, race, "") for race in races_of(function, Cause.OUT_OF_BOUNDS, Cause.MISALIGNED))


def are_all_compared(function: Kernel, accesses: Iterable[int]) -> bool:
    """If so, a rule need not guess about them."""
    return set(accesses) <= {index for kernel in function.analysis(races) for index in kernel.compared}
