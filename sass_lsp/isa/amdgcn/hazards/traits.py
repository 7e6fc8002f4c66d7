"""What the rules for wait states need to know about an instruction."""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from sass_lsp.isa.amdgcn.encoding import profiles
from sass_lsp.isa.amdgcn.encoding.constraints import sources_of
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.encoding.matcher import Match
from sass_lsp.isa.amdgcn.encoding.operands import Operand
from sass_lsp.isa.amdgcn.encoding.registers import NAMED_SCALARS
from sass_lsp.isa.amdgcn.encoding.templates import VALUES
from sass_lsp.isa.amdgcn.hazards.waits import moves_to_lds
from sass_lsp.isa.amdgcn.ops import UNKNOWN, AmdgcnOp

_OPERAND_SETS = ("lane_select", "wide_data", "factors", "accumulator")
_WIDEST_EARLY_DATA = 2  # registers


class Traits(NamedTuple):
    """The numbers are sets of registers, but for `passes` and `hardware_register`."""

    reads: int = 0
    writes: int = 0
    implicit_reads: int = 0
    op: AmdgcnOp = UNKNOWN
    opcode: str = ""  # with its encoding
    is_valu: bool = False
    is_vector_memory: bool = False
    is_dpp: bool = False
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


def traits_of(decoded: DecodedInstruction) -> Traits:
    if decoded.template is None:
        return _traits(decoded)
    traits = Traits(decoded.reads, decoded.writes, *_of_template(decoded.template)[2:])
    if not (traits.lane_select or traits.wide_data or traits.factors or traits.accumulator):
        return traits
    stand_in_masks, masks = ([VALUES[each].mask for each in own.lifted] for own in (decoded.template, decoded))
    places, stand_ins = list(zip(stand_in_masks, masks, strict=True)), reduce(or_, stand_in_masks, 0)

    def own(registers: int) -> int:
        return reduce(or_, (lifted for stand_in, lifted in places if stand_in & registers), registers & ~stand_ins)

    return traits._replace(**{name: own(getattr(traits, name)) for name in _OPERAND_SETS})  # type: ignore[arg-type]


@lru_cache(maxsize=20_000)
def _of_template(template: DecodedInstruction) -> Traits:
    return _traits(template)


def _traits(decoded: DecodedInstruction) -> Traits:
    form, encoding = decoded.form, decoded.encoding
    if form is None or encoding is None:
        return Traits()
    match, op = encoding.matches[0], form.op
    sources, values = sources_of(match), match.values
    is_product = bool(form.passes) or op.is_dot or op.is_wave_matrix
    adds_in_place = is_product and bool(form.profile.tied)
    selects = values.get("op_sel")
    is_upper = isinstance(selects, list) and form.format == "VOP3" and selects[len(sources) :][:1] == [1]
    return Traits(
        decoded.reads,
        decoded.writes,
        decoded.reads & NAMED_SCALARS & ~_mask(*sources),
        op,
        op.mnemonic + form.format,
        form.is_vector,
        form.format in ("FLAT", "MUBUF", "MTBUF", "MIMG"),
        "DPP" in form.format,
        form.is_transcendental,
        values.get("dst_sel", "DWORD") != "DWORD" or is_upper,
        op.reads_m0_early or "gds" in values or moves_to_lds(decoded),
        _mask(sources[-1]) if op.selects_lane else 0,
        _wide_data(match),
        encoding.word & 63
        if (op.sets_hardware_register or op.gets_hardware_register) and not encoding.unknown
        else None,
        form.passes,
        _mask(*sources[:2], *sources[2:] * adds_in_place, *sources[3:]) * is_product,
        (decoded.writes if adds_in_place else _mask(*sources[2:3])) * is_product,
    )


def _wide_data(match: Match) -> int:
    form = match.form
    if form.format not in ("FLAT", "MUBUF", "MTBUF") or not form.op.is_store_or_atomic:
        return 0
    operands = {role: match.operands[index] for index, role in enumerate(profiles.roles(form))}
    data = operands["vdata"].register if "vdata" in operands else None
    has_scalar_offset = "soffset" in operands and operands["soffset"].register
    return data.mask if data and data.width > _WIDEST_EARLY_DATA and not has_scalar_offset else 0
