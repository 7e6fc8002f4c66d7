"""Vertex and texture fetches."""

from collections.abc import Sequence
from functools import cache

from sass_lsp.isa.evergreen.chips import Family
from sass_lsp.isa.evergreen.encoding import layouts
from sass_lsp.isa.evergreen.encoding.fields import (
    CHANNELS,
    SELECTOR_NAMES,
    SELECTORS,
    Encoding,
    Kind,
    Reader,
    registers,
)
from sass_lsp.isa.evergreen.syntax.parser import Part

INDEXED_READ = "VTX_READ_eg"
# The data format, and the bytes read.
_VERTEX_READS = {"VTX_READ_8": (1, 1), "VTX_READ_16": (5, 2), "VTX_READ_32": (13, 4), "VTX_READ_64": (29, 8)}
_VERTEX_READS |= {"VTX_READ_128": (34, 16), INDEXED_READ: (35, 16)}
_TEXTURE = {"LD": 3, "GET_TEXTURE_RESINFO": 4, "GET_GRADIENTS_H": 7, "GET_GRADIENTS_V": 8, "SET_GRADIENTS_H": 11}
_TEXTURE |= {"SET_GRADIENTS_V": 12, "SAMPLE": 16, "SAMPLE_L": 17, "SAMPLE_LB": 18, "SAMPLE_G": 20, "SAMPLE_C": 24}
_TEXTURE |= {"SAMPLE_C_L": 25, "SAMPLE_C_LB": 26, "SAMPLE_C_G": 28, "LDPTR": 3}
TEXTURE_FETCHES = {f"TEX_{name}": number for name, number in _TEXTURE.items()}
_ALL_SELECTORS = "".join(SELECTORS)
_MEGA_FETCH_COUNT = layouts.vertex_fetch(Family.EVERGREEN)["MEGA_FETCH_COUNT"]


@cache
def vertex_reads() -> dict[str, str]:
    """By their upper case."""
    return {name.upper(): name for name in _VERTEX_READS}


def _put_selectors(reader: Reader, prefix: str, selectors: str, part: Part) -> None:
    for channel, selector in zip(CHANNELS, selectors.ljust(4, "_"), strict=True):
        reader.put(f"{prefix}_SEL_{channel}", SELECTORS[selector], part)


def _read_destination(reader: Reader, lengths: Sequence[int]) -> None:
    encoding = reader.encoding
    if part := reader.need("a destination register", "register"):
        encoding.destination = part
        selectors = reader.selectors(reader.plain(part), lengths, _ALL_SELECTORS) or CHANNELS
        reader.put("DST_GPR", part.numbers[0], part)
        _put_selectors(reader, "DST", selectors, part)
        written = (channel for channel, selector in zip(CHANNELS, selectors, strict=False) if selector != "_")
        encoding.writes = registers(part.numbers[0], "".join(written))


def read_vertex(parts: Sequence[Part], family: Family) -> Encoding:
    head, *rest = parts
    name, layout = vertex_reads()[head.text], layouts.vertex_fetch(family)
    data_format, size = _VERTEX_READS[name]
    indexed = name == INDEXED_READ
    values = {
        "FETCH_TYPE": 2,
        "DATA_FORMAT": data_format,
        "NUM_FORMAT_ALL": 1,
        "MEGA_FETCH_COUNT": size,
        "MEGA_FETCH": 1,
    }
    if indexed:
        # llc sets the same bits on Cayman, where they have other names.
        values |= {
            field: bits.read(_MEGA_FETCH_COUNT.place(size))
            for field, bits in layout.items()
            if bits.mask & _MEGA_FETCH_COUNT.mask
        }
        values |= {"NUM_FORMAT_ALL": 2, "FORMAT_COMP_ALL": 1, "SRF_MODE_ALL": 1}
    encoding = Encoding(Kind.FETCH, name, head.token, layout, values, frozenset(["BUFFER_ID"] * indexed))
    reader = Reader(encoding, rest, f"{name} T1, T1.X, 0" if indexed else f"{name} T0.X, T1.X, 16, #1")
    _read_destination(reader, (0,) if indexed else (max(1, size // 4),))
    if address := reader.need("the address register", "register"):
        channel = reader.selectors(reader.plain(address), (1,), CHANNELS) or "X"
        reader.put("SRC_GPR", address.numbers[0], address)
        reader.put("SRC_SEL_X", CHANNELS.index(channel), address)
        encoding.reads = registers(address.numbers[0], channel)
    if offset := reader.need("the offset", "number"):
        reader.put("OFFSET", reader.plain(offset).numbers[0], offset)
    if not indexed and (buffer := reader.need("the buffer", "buffer", text="#")):
        reader.put("BUFFER_ID", buffer.numbers[0], buffer)
    return reader.finish()


def _modifier_field(family: Family) -> str:
    return "BC_FRAC_MODE" if family.is_early else "INST_MOD"


def read_texture(parts: Sequence[Part], family: Family) -> Encoding:
    head, *rest = parts
    values = {"TEX_INST": TEXTURE_FETCHES[head.text], _modifier_field(family): int(head.text == "TEX_LDPTR")}
    hidden = frozenset({"OFFSET_X", "OFFSET_Y", "OFFSET_Z"})
    encoding = Encoding(Kind.FETCH, head.text, head.token, layouts.texture_fetch(family), values, hidden)
    reader = Reader(encoding, rest, f"{head.text} T0.XYZW, T1.XY__ RID:4 SID:5 CT:NNUN")
    _read_destination(reader, (4,))
    if coordinates := reader.need("the coordinate register", "register"):
        selectors = reader.selectors(reader.plain(coordinates), (4,), _ALL_SELECTORS) or CHANNELS
        reader.put("SRC_GPR", coordinates.numbers[0], coordinates)
        _put_selectors(reader, "SRC", selectors, coordinates)
        encoding.reads = registers(coordinates.numbers[0], selectors)
    for key, field in (("RID:", "RESOURCE_ID"), ("SID:", "SAMPLER_ID")):
        if (setting := reader.need(key, "setting", text=key)) and setting.text.removeprefix(key).isdigit():
            reader.put(field, setting.numbers[0], setting)
        elif setting:
            reader.fault("illegal-operands", setting.token, f"{key} takes a number.")
    if types := reader.need("CT:", "setting", text="CT:"):
        letters = types.text.removeprefix("CT:")
        if len(letters) != 4 or set(letters) - set("NU"):
            reader.fault("illegal-operands", types.token, "CT: takes four of N (normalized) or U.", len(letters) >= 4)
        for channel, letter in zip(CHANNELS, letters, strict=False):
            reader.put(f"COORD_TYPE_{channel}", letter == "N", types)
    return reader.finish()


def spell(word: int, family: Family) -> str | None:
    values = layouts.unpack(layouts.texture_fetch(family), word)
    destination, source = (
        "".join(SELECTOR_NAMES.get(values[f"{side}_SEL_{channel}"], "?") for channel in CHANNELS)
        for side in ("DST", "SRC")
    )
    if values["TEX_INST"]:
        name = next((name for name, number in TEXTURE_FETCHES.items() if number == values["TEX_INST"]), None)
        name = "TEX_LDPTR" if name == "TEX_LD" and values[_modifier_field(family)] else name
        types = "".join("UN"[values[f"COORD_TYPE_{channel}"]] for channel in CHANNELS)
        operands = f"T{values['DST_GPR']}.{destination}, T{values['SRC_GPR']}.{source}"
        text = f"{name} {operands} RID:{values['RESOURCE_ID']} SID:{values['SAMPLER_ID']} CT:{types}"
        return text if name and "?" not in text else None
    values = layouts.unpack(layouts.vertex_fetch(family), word)
    for name, (data_format, size) in _VERTEX_READS.items():
        if data_format == values["DATA_FORMAT"] and "?" not in destination:
            address = f"T{values['SRC_GPR']}.{CHANNELS[values['SRC_SEL_X']]}, {values['OFFSET']}"
            if name == INDEXED_READ:
                return f"{name} T{values['DST_GPR']}, {address}"
            return f"{name} T{values['DST_GPR']}.{destination[: max(1, size // 4)]}, {address}, #{values['BUFFER_ID']}"
    return None
