"""A result of fixed latency is used after fewer cycles than compilers ever leave.

Nothing holds the reader back but the stalls from the writer on. How many cycles a pair needs is mined from compiled
code for each chip: about 4 between two arithmetic instructions, and about 13 from a comparison to its use as a guard.

Wrong:

```sass
[B------:R-:W-:-:S01]  FADD R2, R4, R5 ;
[B------:R-:W-:-:S05]  FMUL R0, R2, R3 ;
```

Right:

```sass
[B------:R-:W-:-:S04]  FADD R2, R4, R5 ;
[B------:R-:W-:-:S05]  FMUL R0, R2, R3 ;
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Related, Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.base.wording import counted
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards import fixes
from sass_lsp.isa.sass.hazards.analysis import Analysis, analysis_of
from sass_lsp.isa.sass.hazards.distances import Dependency
from sass_lsp.isa.sass.hazards.reports import register_span
from sass_lsp.isa.sass.hazards.timing import Latency


@rule("short-stall", Severity.WARNING)
def check(function: SassFunction) -> Iterator[Report]:
    analysis = analysis_of(function)
    short = []
    for use in analysis.distances():
        latency = analysis.timing.latency(*use.kind(analysis.lines, analysis.effects))
        if latency and use.cycles < latency.least and _has_fixed_latency(analysis, use):
            short.append((use, latency))
    # One short stall starves every later use too. Each is reported only if mending those before it is not enough.
    added: dict[int, int] = {}
    for use, latency in sorted(short, key=lambda each: (each[0].consumer, each[0].cycles - each[1].enough)):
        places = range(use.producer, use.consumer) if use.consumer - use.producer <= use.cycles else ()
        cycles = use.cycles + sum(added.get(index, 0) for index in {*places, use.before})
        if cycles < latency.least:
            added[use.before] = added.get(use.before, 0) + latency.enough - cycles
            yield _report(analysis, use, latency)


def _has_fixed_latency(analysis: Analysis, use: Dependency) -> bool:
    """Some operations, as FP64 on sm_100, are compiled both ways. Without a wait, stalls are all that they have."""
    return analysis.effects[use.producer].operation in analysis.timing.fixed or use.rests_on_stalls(analysis.paths)


def _report(analysis: Analysis, use: Dependency, latency: Latency) -> Report:
    producer, consumer = analysis.lines[use.producer], analysis.lines[use.consumer]
    block = analysis.paths.block_of(use.before)
    first = use.producer if block.start <= use.producer <= use.before else block.start
    fix = fixes.raise_stalls(analysis, range(first, use.before + 1), latency.enough - use.cycles)
    remedy = fix.title[0].lower() + fix.title[1:] if fix else f"leave {latency.enough} cycles, with NOPs if need be"
    return Report(
        register_span(consumer, use.register, written=False),
        f"{use.register} is read {counted(use.cycles, 'cycle')} after {analysis.name(use.producer)} issues, "
        f"and needs at least {latency.least}.",
        f"{remedy} (from {latency.observations:,} such uses in compiled code)",
        (Related(register_span(producer, use.register, written=True), f"{use.register} is written here"),),
        fix=fix,
    )
