"""Where a region's kernels start, and what is said about the block that runs each."""

from sass_lsp.ir.launch import Launch
from sass_lsp.isa import launch_remarks
from sass_lsp.isa.amdgcn.builds import context_of
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.frontend import Region


def launches_of(function: AmdgcnFunction, region: Region) -> dict[int, Launch]:
    """Elsewhere v0 need not be the thread's index. To state a block's size is to say that the code is a kernel."""
    context, expansion = context_of(region), function.expansion
    names = {index: name for name in expansion.kernels for index in function.targets.labels.get(name, ())}
    blocks = context.blocks
    if not names and (function.starts_empty or blocks.commented or (blocks.default and not expansion.labels)):
        names = {0: ""}
    entries, recorded = sorted(index for index in names if index < len(function)), dict(context.launches)
    remarked = launch_remarks.launch_in(region.lines[: launch_remarks.MOST_LINES_WITH_PARAMETERS])
    starts = [0, *(function.lines[index] - region.start for index in entries[1:]), len(region.lines)]
    launches = {}
    for entry, start, stop in zip(entries, starts, starts[1:], strict=False):
        size, _ = expansion.descriptors.get(names[entry], {}).get("group_segment_fixed_size", (None, None))
        launch = Launch(shared_bytes=size).filled_from(recorded.get(names[entry], remarked))
        launches[entry] = launch.given(blocks.shape_for(range(start, stop)))
    return launches
