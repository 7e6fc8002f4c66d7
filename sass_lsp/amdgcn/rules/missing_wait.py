"""A register is read or overwritten while the operation that writes it may still be in flight.

A wait for N lets the N latest operations of an in-order counter stay pending. Scalar loads return in any order, and so
do flat accesses before RDNA, so they need a wait for 0. It is only a warning if some path does wait, since the faulty
one may be impossible, and if the waits may be enough as long as no flat address is in LDS.

Wrong:

```amdgcn
global_load_dword v0, v[2:3], off
global_load_dword v1, v[4:5], off
v_mov_b32 v6, v0
```

Right:

```amdgcn
global_load_dword v0, v[2:3], off
global_load_dword v1, v[4:5], off
s_waitcnt vmcnt(1)
v_mov_b32 v6, v0
```
"""

from collections.abc import Iterator

from sass_lsp.amdgcn import counters, registers, repairs
from sass_lsp.amdgcn.chips import generation
from sass_lsp.amdgcn.program import Program
from sass_lsp.amdgcn.waits import Hazard, waits_of
from sass_lsp.core.findings import Related, Severity
from sass_lsp.core.rules import Report, rule

_FARTHEST_FLAT = 2000  # instructions


@rule("missing-wait", Severity.ERROR)
def check(program: Program) -> Iterator[Report]:
    return (_report(program, hazard) for hazard in waits_of(program).hazards if hazard.registers != registers.LDS)


def _report(program: Program, hazard: Hazard) -> Report:
    earlier, later = program.lines[hazard.earlier], program.lines[hazard.later]
    is_source = any(count.guards_sources for count in hazard.ages)
    counts = {count.counter: age for count, age in hazard.ages.items()}
    name, done = next(registers.names_in(hazard.registers)), "read" if is_source else "written"
    path = "" if hazard.is_on_every_path else ", on some paths"
    wait = " and ".join(counters.spell_wait(program.table, counts))
    report = later.report(
        later.word_of(hazard.registers, writes=not hazard.is_read),
        f"{name} is {'read' if hazard.is_read else 'overwritten'} before {earlier.name} "
        f"has {done} it{path}: it needs {wait}.",
        "that is the weakest wait that is enough",
        Related(earlier.span(earlier.word_of(hazard.registers, writes=not is_source)), f"{name} is {done} here"),
    )
    is_certain = hazard.is_on_every_path and not _is_right_for_global_addresses(program, hazard)
    fix = repairs.add_wait(program, hazard.later, counts)
    return report._replace(severity=None if is_certain else Severity.WARNING, fix=fix)


def _is_right_for_global_addresses(program: Program, hazard: Hazard) -> bool:
    between = program.meanings[hazard.earlier : hazard.later][:_FARTHEST_FLAT]
    if all(count.counter in ("lgkmcnt", "dscnt") for count in hazard.ages):
        return program.meanings[hazard.earlier].mnemonic.startswith("flat_")
    has_flat = generation(program.table.chip) == 9 and any(each.mnemonic.startswith("flat_") for each in between)
    return has_flat and any("vmcnt" in dict(each.waits) for each in between)
