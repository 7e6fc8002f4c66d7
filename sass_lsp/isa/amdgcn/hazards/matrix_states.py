"""The wait states after a matrix instruction on gfx90a, gfx942 and gfx950."""

from collections.abc import Iterator

from sass_lsp.isa.amdgcn.hazards.traits import Traits

LONGEST = 20
_LATE = "a matrix instruction writes its result late"


def _kind(product: Traits, chip: str) -> str:
    precision = product.op.precision
    return precision if precision == "f64" or (precision and chip != "gfx90a") else "xdl"


def needs(first: Traits, second: Traits, chip: str) -> Iterator[tuple[int, int, str]]:
    """Each is a number of states, the registers that it is about, and the reason."""
    kind, passes, is_small = _kind(first, chip), first.passes, first.op.is_small_matrix
    result, is_latest = first.writes, chip == "gfx950"
    if kind == "f64":
        to_valu, to_memory, to_writer = (6, 9, 6) if is_small else (19 if is_latest else 11, 18, 11)
        to_same, to_overlap = (4, 4) if is_small else (0, 17 if is_latest else 9)
    else:
        more = is_latest and kind == "xdl" and passes != 2
        to_valu = to_memory = to_writer = passes + 2 + (kind == "xdl") + more
        to_same = 2 * (passes == 2 and chip != "gfx90a")
        to_overlap = passes + (kind == "xdl") * ((chip != "gfx90a") + is_latest)
    if second.passes:
        yield to_valu, result & second.factors, _LATE
        if second.accumulator == result:
            yield to_same * (kind != "f64" or first.op.mnemonic == second.op.mnemonic), result, _LATE
        elif kind == _kind(second, chip):
            yield to_overlap, result & second.accumulator, "its addend overlaps a matrix result in part"
    elif second.is_valu or second.is_vector_memory or second.op.is_data_share:
        yield to_valu if second.is_valu else to_memory, result & second.reads, _LATE
        yield to_writer, result & second.writes, _LATE
        if kind == "xdl":
            yield passes - 1, first.accumulator & second.writes, "a matrix instruction reads its addend late"
