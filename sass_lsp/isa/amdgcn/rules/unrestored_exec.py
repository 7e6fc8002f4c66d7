"""exec is saved and narrowed, and the code goes on as if it had been restored.

Nothing reads the saved mask. That is fine for the last lines of a kernel. It is reported if, with the lanes still
off, the code comes to where `s_cbranch_execz` would have skipped to, or to the next saved mask.

Wrong:

```amdgcn
s_and_saveexec_b64 s[10:11], s[6:7]
global_store_dword v1, v2, s[4:5]
s_and_saveexec_b64 s[10:11], s[8:9]
global_store_dword v1, v3, s[4:5]
s_endpgm
```

Right:

```amdgcn
s_and_saveexec_b64 s[10:11], s[6:7]
global_store_dword v1, v2, s[4:5]
s_mov_b64 exec, s[10:11]
s_and_saveexec_b64 s[10:11], s[8:9]
global_store_dword v1, v3, s[4:5]
s_endpgm
```
"""

from collections.abc import Callable, Iterator
from itertools import islice

from sass_lsp.analysis.paths import Test, walk
from sass_lsp.base.findings import Severity
from sass_lsp.base.limits import spend
from sass_lsp.base.rules import Report, rule
from sass_lsp.ir.registers import RegSet
from sass_lsp.isa.amdgcn.encoding.registers import EXEC, REGISTERS, SCALARS, SCC, VECTORS
from sass_lsp.isa.amdgcn.function import AmdgcnFunction

_FARTHEST = 5000  # instructions
_NEAR = 8


@rule("unrestored-exec", Severity.WARNING)
def check(function: AmdgcnFunction) -> Iterator[Report]:
    for index in function.where(lambda op: op.may_save_exec):
        saved = function.writes[index] & SCALARS & ~(EXEC | SCC)
        if not (saved and function.reads[index] & EXEC and function.cfg.can_run(index)):
            continue
        if _is_read_further_down(function, index, saved) or _may_be_read(function, index, saved):
            continue
        if found := _needs_all_lanes(function, index):
            save, later = function.instructions[index], function.instructions[found[0]]
            yield later.report(
                None,
                f"This {found[1]} with the lanes off that were switched off after " + save.name + " saved exec.",
                f"restore exec from {REGISTERS.names(saved)[0]} before it",
                save.note("nothing reads this mask", save.token_of(saved, writes=True)),
            )


def _is_read_further_down(function: AmdgcnFunction, save: int, saved: RegSet) -> bool:
    """A shortcut, which settles nearly all."""
    for index in range(save + 1, min(len(function), save + _FARTHEST)):
        if function.reads[index] & saved or function.writes[index] & saved:
            spend((index - save) // 8)
            return bool(function.reads[index] & saved)
    spend(_FARTHEST // 8)
    return False


def _may_be_read(function: AmdgcnFunction, save: int, saved: RegSet) -> bool:
    cfg = function.cfg
    for count, (index, _) in enumerate(walk([save], cfg.after, lambda each: not saved & ~function.writes[each])):
        is_unseen = index in function.unknown or (index in cfg.exits and cfg.block_of(index).leads_elsewhere)
        if function.reads[index] & saved or is_unseen or count > _FARTHEST:
            return True
    return False


def _needs_all_lanes(function: AmdgcnFunction, save: int) -> tuple[int, str] | None:
    """The first instruction that shows the narrowed part to be over, and what it does."""
    cfg, ops, writes = function.cfg, function.ops, function.writes
    near = range(save, min(cfg.block_of(save).end, save + _NEAR))
    start = next((index for index in near if writes[index] & EXEC), None)
    if start is None or not ops[start].narrows_exec:
        return None
    block = cfg.block_of(start)
    skips = ops[block.end - 1].taken_if_clear == "exec" and not any(
        writes[index] & EXEC for index in range(start + 1, block.end)
    )
    if skips:
        reached = (index for index, _ in walk([-1], _from(function, block.branch.targets), _sets_exec(function)))
        working = (index for index in reached if function.reads[index] & VECTORS and not writes[index] & EXEC)
        return next(((index, "runs") for index in working), None)
    has_stored = False
    for index, _ in islice(walk([start], cfg.after, _sets_exec(function)), _FARTHEST):
        has_stored |= ops[index].is_store_or_atomic or ops[index].stores is not None
        is_another = index != save and ops[index].may_save_exec and ops[index].narrows_exec  # a loop may narrow it
        if has_stored and is_another:
            return index, "saves exec again"
    return None


def _sets_exec(function: AmdgcnFunction) -> Test:
    return lambda index: bool(function.writes[index] & EXEC)


def _from(function: AmdgcnFunction, starts: tuple[int, ...]) -> Callable[[int], list[int]]:
    return lambda index: [each for each in starts if each < len(function)] if index < 0 else function.cfg.after(index)
