"""What the rules for wait states need to know about an instruction."""

import re
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from sass_lsp.isa.amdgcn.encoding import profiles
from sass_lsp.isa.amdgcn.encoding.constraints import sources_of
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.encoding.matcher import Match
from sass_lsp.isa.amdgcn.encoding.operands import Operand
from sass_lsp.isa.amdgcn.encoding.registers import NAMED_SCALARS
from sass_lsp.isa.amdgcn.hazards.waits import moves_to_lds

_WIDEST_EARLY_DATA = 2  # registers


class Traits(NamedTuple):
    """The numbers are sets of registers, but for `passes` and `hardware_register`."""

    reads: int = 0
    writes: int = 0
    implicit_reads: int = 0
    mnemonic: str = ""
    opcode: str = ""  # with its encoding
    is_valu: bool = False
    is_vector_memory: bool = False
    is_dpp: bool = False
    is_dot: bool = False
    is_transcendental: bool = False
    is_partial: bool = False  # it writes a part of a register that is not its lowest
    needs_m0_early: bool = False
    lane_select: int = 0
    wide_data: int = 0  # of a store
    hardware_register: int | None = None
    passes: int = 0
    factors: int = 0  # of a matrix or dot product
    accumulator: int = 0


def _mask(*operands: Operand) -> int:
    return reduce(or_, (operand.register.mask for operand in operands if operand.register), 0)


@lru_cache(maxsize=60_000)
def traits_of(decoded: DecodedInstruction) -> Traits:
    twin = decoded.twin and traits_of(decoded.twin)
    if twin and not (twin.lane_select or twin.wide_data or twin.factors or twin.accumulator):
        return Traits(decoded.reads, decoded.writes, *twin[2:])
    form, encoding = decoded.form, decoded.encoding
    if form is None or encoding is None:
        return Traits()
    match, mnemonic = encoding.matches[0], form.mnemonic
    sources, values = sources_of(match), match.values
    is_product = bool(form.passes) or mnemonic.startswith(("v_dot", "v_wmma", "v_swmmac"))
    adds_in_place = is_product and bool(form.profile.tied)
    selects = values.get("op_sel")
    is_upper = isinstance(selects, list) and form.format == "VOP3" and selects[len(sources) :][:1] == [1]
    return Traits(
        decoded.reads,
        decoded.writes,
        decoded.reads & NAMED_SCALARS & ~_mask(*sources),
        mnemonic,
        mnemonic + form.format,
        form.is_vector,
        form.format in ("FLAT", "MUBUF", "MTBUF", "MIMG"),
        "DPP" in form.format,
        mnemonic.startswith("v_dot"),
        form.is_transcendental,
        values.get("dst_sel", "DWORD") != "DWORD" or is_upper,
        mnemonic.startswith(("s_sendmsg", "s_movrel", "s_ttracedata"))
        or mnemonic.endswith("addtid_b32")
        or "gds" in values
        or moves_to_lds(decoded),
        _mask(sources[-1]) if mnemonic in ("v_readlane_b32", "v_writelane_b32") else 0,
        _wide_data(match),
        encoding.word & 63 if re.match("s_[gs]etreg", mnemonic) and not encoding.unknown else None,
        form.passes,
        _mask(*sources[:2], *sources[2:] * adds_in_place, *sources[3:]) * is_product,
        (decoded.writes if adds_in_place else _mask(*sources[2:3])) * is_product,
    )


def _wide_data(match: Match) -> int:
    form = match.form
    if form.format not in ("FLAT", "MUBUF", "MTBUF") or not re.search("store|atomic", form.mnemonic):
        return 0
    operands = {role: match.operands[index] for index, role in enumerate(profiles.roles(form))}
    data = operands["vdata"].register if "vdata" in operands else None
    has_scalar_offset = "soffset" in operands and operands["soffset"].register
    return data.mask if data and data.width > _WIDEST_EARLY_DATA and not has_scalar_offset else 0
