"""Which lanes come back where `exec` is widened again, even if the condition that parted them is not known.

s_and_saveexec_b64 s[0:1], vcc      a copy of exec is kept from here
s_xor_b64 s[0:1], exec, s[0:1]      now some bits of both masks are not known
s_or_b64 exec, exec, s[0:1]         those are as in the copy
"""

from collections.abc import Callable, Iterator

from sass_lsp.analysis.dominators import dominators
from sass_lsp.base.limits import spend
from sass_lsp.ir.effects import Reg
from sass_lsp.isa.amdgcn.encoding import registers
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.semantics.arithmetic import parts_of
from sass_lsp.isa.amdgcn.semantics.operands import EXEC, Line

_FARTHEST = 3000  # instructions


def partings(function: AmdgcnFunction, line_at: Callable[[int], Line]) -> dict[int, int]:
    """By an instruction that brings lanes back, the one at which they were all still there."""
    found = {}
    for index in function.where(lambda op: op.widens_exec):
        if function.writes[index] & registers.EXEC and parts_of((line := line_at(index)).name)[0] == "or":
            mask = _other_source(line)
            for earlier in _dominating(function, index):
                if not isinstance(mask, Reg):
                    break
                if function.writes[earlier] >> mask.bit & 1:
                    line = line_at(earlier)
                    stem, source = parts_of(line.name)[0], _other_source(line)
                    if stem == "and_saveexec" or (stem == "mov" and source in (0, None)):
                        found[index] = earlier
                        break
                    is_passed_on = stem in ("xor", "or_saveexec", "andn2_saveexec", "mov")
                    mask = mask if stem == "or" else source if is_passed_on else None
    return found


def _other_source(line: Line) -> object:
    return next((each[0] for each in line.sources if each[0] != EXEC), None)


def _dominating(function: AmdgcnFunction, index: int) -> Iterator[int]:
    """Nearest first."""
    parents, number, left = function.analysis(dominators).parents, function.cfg.number_of(index), _FARTHEST
    indices = range(function.cfg.blocks[number].start, index)
    while left > 0:
        spend(1 + len(indices) // 8)
        yield from reversed(indices)
        if (parent := parents.get(number)) is None:
            return
        number, indices, left = parent, function.cfg.blocks[parent].indices, left - len(indices)
