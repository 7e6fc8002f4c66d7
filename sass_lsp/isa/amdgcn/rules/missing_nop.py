"""Two instructions are closer together than the hardware can handle.

Up to gfx950, some results need wait states before they are used: each instruction in between is one, and `s_nop N` is
N+1. On RDNA 3 and 4, a few pairs need a certain instruction between them. The numbers are those that LLVM leaves.

Wrong:

```amdgcn
v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], 0
v_mov_b32 v8, v0
```

Right:

```amdgcn
v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], 0
s_nop 6
v_mov_b32 v8, v0
```
"""

from collections.abc import Iterator

from sass_lsp.base.findings import Related, Severity
from sass_lsp.base.rules import Report, rule
from sass_lsp.base.wording import counted
from sass_lsp.isa.amdgcn.encoding import registers
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.hazards import fixes, wait_states
from sass_lsp.isa.amdgcn.hazards.wait_states import Shortfall


@rule("missing-nop", Severity.WARNING)
def check(function: AmdgcnFunction) -> Iterator[Report]:
    # States that are added for one use serve the later ones too.
    added: dict[int, int] = {}
    for short in sorted(
        wait_states.shortfalls(function), key=lambda each: (each.later, each.states - each.need.states)
    ):
        is_straight = 0 < short.later - short.earlier <= short.need.states
        places = range(short.earlier + 1, short.later + 1) if is_straight else (short.later,)
        missing = short.need.states - short.states - sum(added.get(index, 0) for index in places)
        if missing > 0:
            added[short.later] = added.get(short.later, 0) + missing
            yield _report(function, short, missing)
    for earlier, later, why, remedy in wait_states.clashes(function):
        first, second = function.instructions[earlier], function.instructions[later]
        related = Related(first.span(), "the earlier instruction")
        report = second.report(None, f"This {why} " + first.name + ".", f"put {remedy} before it", related)
        yield report._replace(fix=fixes.inserted(function, later, [remedy]))


def _report(function: AmdgcnFunction, short: Shortfall, missing: int) -> Report:
    earlier, later, (needed, shared, why) = (
        function.instructions[short.earlier],
        function.instructions[short.later],
        short.need,
    )
    subject = "This comes" if shared < 0 else f"{registers.REGISTERS.names(shared)[0]} is used"
    report = later.report(
        later.token_of(shared, writes=not later.decoded.reads & shared) if shared > 0 else None,
        f"{subject} {counted(short.states, 'wait state')} after " + earlier.name + f", and needs {needed}: {why}.",
        f"put {' and '.join(fixes.nops(missing))} before it",
        Related(earlier.span(), "the earlier instruction"),
    )
    return report._replace(fix=fixes.add_states(function, short.later, missing))
