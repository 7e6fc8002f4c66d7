"""What an instruction does to LDS, and to the order between waves."""

import re
from collections.abc import Iterator

from sass_lsp.ir import effects
from sass_lsp.ir.effects import LANE, ONES, Access, Event, Kind, apply, field, total
from sass_lsp.ir.opinfo import OpInfo
from sass_lsp.isa.amdgcn.semantics.operands import M0, Line

_WIDTH = re.compile(r"_(?:[buif]|bf)(\d+)")
_TWO_ADDRESSES = re.compile(r"ds_(?:read|write|wrxchg)2(st64)?_")
_NO_ACCESS = ("ds_swizzle", "ds_permute", "ds_bpermute", "ds_nop", "ds_append", "ds_consume", "ds_bvh", "ds_param")
_COPIED_BYTES = {"byte": 1, "short": 2, "dwordx3": 12, "dwordx4": 16, "b8": 1, "b64": 8, "b128": 16}
_NARROW = {"b128": 16, "byte": 1, "8": 1, "short": 2, "16": 2, "x3": 12, "b96": 12}


def of_data_share(line: Line, counter: str) -> Iterator[Event]:
    name, width = line.name, _WIDTH.search(line.name)
    if "barrier" in name or "_gws_" in name:
        yield effects.Opaque()
    if width is None or name.startswith(_NO_ACCESS) or line.has("gds") or "barrier" in name:
        return
    kind = Kind.READ if name.startswith("ds_read") else Kind.WRITE if name.startswith("ds_write") else Kind.ATOMIC
    size = 4 if "_pk_" in name else int(width[1]) // 8
    base = total(field(M0, 0, 16), apply("shift_left", LANE, 2)) if "addtid" in name else line.sources[0][0]
    offsets = [line.number("offset")]
    if two := _TWO_ADDRESSES.match(name):
        counts = dict.fromkeys(map(line.number, ("offset0", "offset1")))
        offsets = [each and each * size * (64 if two[1] else 1) for each in counts]
    # Loads and stores may be unaligned, depending on a mode that the driver sets.
    alignment = size if kind is Kind.ATOMIC else 1
    yield from (
        Access(kind, total(base, each), size, line.is_active, counter, alignment=alignment, is_swap="cmpst" in name)
        for each in offsets
    )


def of_global(line: Line, op: OpInfo) -> Access | None:
    """A buffer's base is taken to be aligned. One that is indexed has a stride that is not known."""
    firsts = [words[0] for words in line.sources]
    if line.name.startswith("global") and len(firsts) > 1:
        parts = [firsts[0], firsts[-1]]
    elif line.name.startswith("buffer") and len(firsts) > 2 and line.has("offen") and not line.has("idxen"):
        parts = [firsts[-3], firsts[-1]]
    else:
        return None
    size = next((size for part, size in _NARROW.items() if part in line.name), op.access_bytes)
    kind, address = Kind.READ if op.loads else Kind.WRITE, total(*parts, line.number("offset"))
    return Access(kind, address, size, line.is_active, memory=effects.GLOBAL_MEMORY)


def of_copy(line: Line, counter: str) -> Iterator[Event]:
    size = next((size for ending, size in _COPIED_BYTES.items() if line.name.endswith(ending)), 4)
    access = Access(Kind.WRITE, None, size, line.is_active, counter, is_copy=True)
    if line.name.startswith("tensor"):  # the second word of its descriptor is the address
        kind = Kind.WRITE if "load" in line.name else Kind.READ
        yield access._replace(kind=kind, address=line.sources[0][1], size=1, when=ONES, is_partial=True)
    elif "async_from" in line.name:
        yield access._replace(kind=Kind.READ, address=total(line.sources[1][0], line.number("offset")))
    elif "async_to" in line.name:
        yield access._replace(address=total((*line.targets, *line.sources)[0][0], line.number("offset")))
    else:
        lane = apply("multiply", LANE, 16 if size > 4 else 4)
        yield access._replace(address=total(field(M0, 0, 18), lane, line.number("offset")))


def of_barrier(line: Line) -> Iterator[Event]:
    """Only the work-group's own, whose number is -1, is followed."""
    if line.name == "s_barrier":
        yield from (effects.Arrive(0), effects.Await(0))
    elif line.sources and field(line.sources[0][0], 0, 16) == 0xFFFF and line.name.split("_")[2] in ("signal", "wait"):
        yield effects.Await(0) if line.name.endswith("wait") else effects.Arrive(0)
    else:
        yield effects.Opaque()
