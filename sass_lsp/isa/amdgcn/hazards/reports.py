"""What missing-nop and cautious-nop say."""

from collections.abc import Iterable, Iterator

from sass_lsp.base.rules import Report
from sass_lsp.base.wording import counted
from sass_lsp.isa.amdgcn.encoding import registers
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.hazards import fixes
from sass_lsp.isa.amdgcn.hazards.clashes import Clash
from sass_lsp.isa.amdgcn.hazards.wait_states import Shortfall


def of_shortfalls(function: AmdgcnFunction, shortfalls: Iterable[Shortfall]) -> Iterator[Report]:
    """States that are added for one use serve the later ones too."""
    added: dict[int, int] = {}
    for short in sorted(shortfalls, key=lambda each: (each.later, each.states - each.needed)):
        is_straight = 0 < short.later - short.earlier <= short.needed
        places = range(short.earlier + 1, short.later + 1) if is_straight else (short.later,)
        missing = short.needed - short.states - sum(added.get(index, 0) for index in places)
        if missing > 0:
            added[short.later] = added.get(short.later, 0) + missing
            yield _of_shortfall(function, short, missing)


def _of_shortfall(function: AmdgcnFunction, short: Shortfall, missing: int) -> Report:
    earlier, later = function.instructions[short.earlier], function.instructions[short.later]
    names = registers.REGISTERS.names(short.registers) if short.registers > 0 else []
    subject = f"{names[0]} is used" if names else "This comes"
    report = later.report(
        later.token_of(short.registers, writes=not later.decoded.reads & short.registers) if names else None,
        f"{subject} {counted(short.states, 'wait state')} after "
        + earlier.name
        + f", and needs {short.needed}: {short.row.why}.",
        f"put {' and '.join(fixes.nops(missing))} before it ({short.row.source})",
        earlier.note("the earlier instruction"),
    )
    return report._replace(fix=fixes.add_states(function, short.later, missing))


def of_clashes(function: AmdgcnFunction, clashes: Iterable[Clash]) -> Iterator[Report]:
    """A remedy also serves the later instructions of its block."""
    mended: dict[str, int] = {}
    for earlier, later, why, remedy, source in sorted(clashes, key=lambda each: (each.later, -each.earlier)):
        last = mended.get(remedy, -1)
        if last == later or (earlier < last and last >= function.cfg.block_of(later).start):
            continue
        mended[remedy] = later
        first, second = function.instructions[earlier], function.instructions[later]
        help_text = f"put {remedy} before it ({source})"
        report = second.report(
            None, f"This {why} " + first.name + ".", help_text, first.note("the earlier instruction")
        )
        yield report._replace(fix=fixes.inserted(function, later, [remedy]))
