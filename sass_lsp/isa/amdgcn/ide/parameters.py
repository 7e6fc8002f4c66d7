"""Which bytes of a kernel's arguments a scalar load reads."""

from bisect import bisect_left

from sass_lsp.analysis.reaching_defs import ENTRY, reaching_definitions
from sass_lsp.isa.amdgcn.descriptors import argument_pointer
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.hazards.operands import by_role


def arguments_read(function: AmdgcnFunction, line: int) -> range | None:
    """Only through the pair that the descriptor fills, while that is unchanged."""
    index, descriptors = bisect_left(function.lines, line), list(function.expansion.descriptors.values())
    if index == len(function) or function.lines[index] != line or len(descriptors) != 1:
        return None
    decoded, pointer = function.decoded[index], argument_pointer(descriptors[0])
    if not (
        decoded.form and decoded.encoding and decoded.op.mnemonic.startswith("s_load") and decoded.reads == pointer
    ):
        return None
    match = decoded.encoding.matches[0]
    numbers = [each.value for each in by_role(match).values() if isinstance(each.value, int)]
    offset = match.values.get("offset", 0)
    if match.unknown or function.analysis(reaching_definitions).definitions(index, pointer) != {ENTRY}:
        return None
    start = sum(numbers) + (offset if isinstance(offset, int) else 0)
    return range(start, start + 4 * decoded.writes.bit_count())
