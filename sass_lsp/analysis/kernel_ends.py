"""Where a path runs on past the last instruction of a kernel.

1  @P0 EXIT
2      STG [R2], R0      nothing follows, or only the branch to itself that compilers put behind a kernel
"""

from collections.abc import Iterator

from sass_lsp.analysis.races import kernel_entries
from sass_lsp.ir.function import Function


def open_ends(function: Function) -> Iterator[tuple[int, bool]]:
    """The last instruction of each such path, and whether such a branch follows it. A callee need not return."""
    blocks = function.cfg.blocks
    code = (block for block in reversed(blocks) if not all(function.ops[index].is_nop for index in block.indices))
    last = next(code, None)
    is_trap = last and last.jumps == (last.number,) and len(last.indices) == 1 and not last.falls_through
    for _, own in kernel_entries(function):
        for block in (blocks[number] for number in sorted(own) if blocks[number].branch.is_conditional):
            is_trapped = bool(is_trap and last and last.number == block.number + 1 and block.falls_through)
            is_call = block.calls or (len(block.indices) == 1 and blocks[block.number - 1].calls)
            if (is_trapped or not block.falls_through) and not is_call and not function.unknown:
                yield block.end - 1, is_trapped
