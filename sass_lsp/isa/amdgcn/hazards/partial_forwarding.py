"""An erratum of RDNA 3 with waves of 64: two fresh results are mixed up if exec has changed between them.

v_mov_b32 v0, 0            at most two more VALU instructions stand between this
s_mov_b64 exec, s[0:1]
v_mov_b32 v1, 0            and this,
v_add_f32 v2, v0, v1       and at most four before the one that reads both
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from sass_lsp.base.limits import spend
from sass_lsp.isa.amdgcn.chips import generation
from sass_lsp.isa.amdgcn.encoding.registers import EXEC, VECTORS
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.hazards.clashes import Clash
from sass_lsp.isa.amdgcn.hazards.rows import rows_for

_MOST_BETWEEN_WRITES, _MOST_BEFORE_READ, _FARTHEST = 2, 4, 40
_ENDS = frozenset(("vmem", "lds", "export", "waits_for_all_vectors"))
_WHY, _REMEDY, _SOURCE = "may, as exec has changed since, misread the result of", "s_waitcnt_depctr 0xfff", "LLVM 22"


def partial_forwardings(function: AmdgcnFunction) -> Iterator[Clash]:
    if generation(function.table.chip) != 11 or function.wave != 64:
        return
    for index, decoded in enumerate(function.decoded):
        if decoded.writes & EXEC and decoded.form and not decoded.form.is_vector and function.cfg.can_run(index):
            spend(_FARTHEST)
            earlier = list(islice(_valus(function, range(index - 1, -1, -1)), _MOST_BETWEEN_WRITES + 1))
            later = list(islice(_valus(function, range(index + 1, len(function))), 2 + 2 * _MOST_BEFORE_READ))
            yield from islice(_among(function, earlier, later), 1)


def _valus(function: AmdgcnFunction, indices: Iterable[int]) -> Iterator[int]:
    """In the order of the text, as far as the code runs straight on."""
    assert function.chip.family
    parts = rows_for("clashes", function.chip.family).parts
    for index in islice(indices, _FARTHEST):
        decoded = function.decoded[index]
        if (
            decoded.form is None
            or not decoded.op.runs_on
            or _ENDS.intersection(parts[function.templates[index]].classes)
        ):
            return
        if decoded.form.is_vector:
            yield index


def _among(function: AmdgcnFunction, earlier: list[int], later: list[int]) -> Iterator[Clash]:
    """`earlier` has the nearest first."""
    for place, reader in enumerate(later):
        unmet, writers = function.reads[reader] & VECTORS, []
        for position, index in (*zip(range(place - 1, -1, -1), later[:place][::-1], strict=True), *_before(earlier)):
            if function.writes[index] & unmet:
                unmet &= ~function.writes[index]
                writers.append((position, index))
        after = [position for position, _ in writers if position >= 0]
        before = next(((position, index) for position, index in writers if position < 0), None)
        is_fresh = after and place - after[0] - 1 <= _MOST_BEFORE_READ
        if is_fresh and before and after[0] - before[0] - 1 <= _MOST_BETWEEN_WRITES:
            yield Clash(before[1], reader, _WHY, _REMEDY, _SOURCE)


def _before(earlier: list[int]) -> Iterator[tuple[int, int]]:
    return ((-distance, index) for distance, index in enumerate(earlier, 1))
