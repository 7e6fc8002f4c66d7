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
from typing import NamedTuple

from sass_lsp.base.findings import Related, Severity
from sass_lsp.base.limits import spend
from sass_lsp.base.messages import uncapitalised
from sass_lsp.base.rules import Report, rule
from sass_lsp.base.sequences import Memo
from sass_lsp.base.wording import counted
from sass_lsp.ir.cfg import Condition
from sass_lsp.ir.registers import RegSet
from sass_lsp.isa.sass.encoding.decoded import names_of
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards import fixes
from sass_lsp.isa.sass.hazards.distances import Dependency, dependencies
from sass_lsp.isa.sass.hazards.timing import Latency, Timing, timing_of
from sass_lsp.isa.sass.ops import SassOp
from sass_lsp.isa.sass.registers import FILES, PREDICATES


class _Short(NamedTuple):
    use: Dependency
    register: str
    latency: Latency


@rule("short-stall", Severity.WARNING)
def check(function: SassFunction) -> Iterator[Report]:
    def order(short: _Short) -> tuple[int, int, int]:
        place = names_of(function.instructions[short.use.consumer].decoded.reads).index(short.register)
        return short.use.consumer, short.use.cycles - short.latency.enough, place

    # One short stall starves every later use too. Each is reported only if mending those before it is not enough.
    added: dict[int, int] = {}
    for short in sorted(_too_soon(function, timing_of(*function.chip.families)), key=order):
        use, _, latency = short
        places = range(use.producer, use.consumer) if use.consumer - use.producer <= use.cycles else ()
        cycles = use.cycles + sum(added.get(index, 0) for index in {*places, use.before})
        if cycles < latency.least:
            added[use.before] = added.get(use.before, 0) + latency.enough - cycles
            yield _report(function, *short)


def _too_soon(function: SassFunction, timing: Timing) -> Iterator[_Short]:
    ops, guards = function.ops, function.guards
    plain = {op: timing.horizons.get((op.variant, False), 0) for op in function.distinct_ops}
    either = {op: max(own, timing.horizons.get((op.variant, True), 0)) for op, own in plain.items()}
    horizons = [
        written and (either if written & PREDICATES else plain)[op]
        for op, written in zip(ops, function.writes, strict=True)
    ]

    def ceiling(key: tuple[SassOp, SassOp, str]) -> int:
        return timing.ceiling(key[0].variant, key[2], key[1].variant_as_reader)

    ceilings, registers = Memo(ceiling), FILES["R"]
    for use in dependencies(function, horizons):
        producer, consumer, used, cycles, _ = use
        roles = ("R",) if used & registers == used else _roles(used, guards[consumer])
        for role in roles:
            if cycles < ceilings[ops[producer], ops[consumer], role]:
                spend(10)
                for register, kind in use.kinds(function):
                    latency = timing.latency(*kind)
                    if latency and cycles < latency.least and _has_fixed_latency(function, timing, use):
                        yield _Short(use, register, latency)
                break


def _roles(used: RegSet, guard: Condition | None) -> list[str]:
    guarding = used & guard.registers if guard else 0
    return [
        mark + file for mark, own in (("", used ^ guarding), ("@", guarding)) for file in FILES if own & FILES[file]
    ]


def _has_fixed_latency(function: SassFunction, timing: Timing, use: Dependency) -> bool:
    """Some operations, as FP64 on sm_100, are compiled both ways. Without a wait, stalls are all that they have."""
    return function.ops[use.producer].operation in timing.fixed or use.rests_on_stalls(function)


def _report(function: SassFunction, use: Dependency, register: str, latency: Latency) -> Report:
    producer, consumer = function.instructions[use.producer], function.instructions[use.consumer]
    block = function.cfg.block_of(use.before)
    first = use.producer if block.start <= use.producer <= use.before else block.start
    fix = fixes.raise_stalls(function, range(first, use.before + 1), latency.enough - use.cycles)
    remedy = uncapitalised(fix.title) if fix else f"leave {latency.enough} cycles, with NOPs if need be"
    return Report(
        consumer.register_span(register, written=False),
        f"{register} is read {counted(use.cycles, 'cycle')} after "
        + function.name_of(use.producer)
        + f" issues, and needs at least {latency.least}.",
        remedy + f" (from {latency.observations:,} such uses in compiled code)",
        (Related(producer.register_span(register, written=True), f"{register} is written here"),),
        fix=fix,
    )
