"""The classes of instructions that the rows of data/wait_states.toml and data/clashes.toml speak of."""

from collections.abc import Iterator

from sass_lsp.isa.amdgcn.encoding.constraints import sources_of
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.encoding.matcher import Match
from sass_lsp.isa.amdgcn.encoding.registers import EXEC, NAMED_SCALARS, SCALARS, SCC, VCC
from sass_lsp.isa.amdgcn.hazards.operands import by_role

SGPRS = SCALARS & ~NAMED_SCALARS

_BUFFERS = ("MUBUF", "MTBUF", "MIMG")
_WIDEST_EARLY_DATA = 2  # registers
# The fields of s_waitcnt_depctr, which gfx12 calls s_wait_alu.
_SA_SDST, _VA_VCC, _VM_VSRC, _VA_SDST, _VA_VDST = 0x1, 0x2, 0x1C, 0xE00, 0xF000


def moves_to_lds(decoded: DecodedInstruction) -> bool:
    encoding = (decoded.template or decoded).encoding
    matches = encoding.matches if encoding and decoded.form else ()
    return decoded.op.is_async_copy or (decoded.op.is_load and any("lds" in match.values for match in matches))


def passes_of(decoded: DecodedInstruction) -> int:
    """A product whose modifiers choose its formats takes twice as long if either has eight bits."""
    assert decoded.encoding
    match = decoded.encoding.matches[0]
    has_bytes = "f8f6f4" in match.form.mnemonic and any(
        match.values.get(name, 0) in (0, 1) for name in ("cbsz", "blgp")
    )
    return match.form.passes * (1 + has_bytes)


def classes_of(decoded: DecodedInstruction) -> set[str]:
    """They are the same for an instruction and its template."""
    assert decoded.encoding
    match = decoded.encoding.matches[0]
    kind = _of_vector if match.form.is_vector else _of_scalar if match.form.format[0] == "S" else _of_memory
    return {name for name, holds in kind(decoded, match) if holds} | set(filter(None, [decoded.op.hazard_class]))


_Facts = Iterator[tuple[str, object]]


def _of_vector(decoded: DecodedInstruction, match: Match) -> _Facts:
    form, op, sources = match.form, decoded.op, sources_of(match)
    selects = match.values.get("op_sel")
    is_upper = isinstance(selects, list) and form.format == "VOP3" and any(selects[len(sources) :])
    has_literal = bool(match.literals)
    yield "valu", True
    yield "dpp", "DPP" in form.format
    yield "transcendental", form.is_transcendental
    yield "partial_result", match.values.get("dst_sel", "DWORD") != "DWORD" or is_upper
    yield "shifted_result", match.values.get("dst_sel", "DWORD") not in ("DWORD", "WORD_0", "BYTE_0") or is_upper
    yield "indexed_by_m0", any(str(each.register).endswith("lds_direct") for each in sources)
    yield "valu_with_scalar_result", decoded.writes & SCALARS
    yield "valu_with_scalar_source", decoded.reads & SCALARS & ~EXEC or has_literal
    yield "matrix", form.passes
    yield f"{op.precision or 'narrow'}_matrix", form.passes
    yield "small_f64_matrix", op.precision == "f64" and op.is_small_matrix


def _of_memory(decoded: DecodedInstruction, match: Match) -> _Facts:
    form, op, operands = match.form, decoded.op, by_role(match)
    is_buffer, is_shared = form.format in _BUFFERS, form.format in ("DS", "LDSDIR")
    data, offset = (operands[role].register if role in operands else None for role in ("vdata", "soffset"))
    is_wide = op.is_store_or_atomic and form.format != "MIMG" and data and data.width > _WIDEST_EARLY_DATA
    yield "vmem", is_buffer or form.format == "FLAT"
    yield "buffer", is_buffer
    yield "lds", is_shared
    yield "gds", "gds" in match.values
    yield "export", form.format == "EXP"
    yield "store", op.is_store_or_atomic
    yield "wide_store", is_wide
    yield "scalar_offset", offset
    yield "buffer_copy" if is_buffer else "global_copy", moves_to_lds(decoded)


def _of_scalar(decoded: DecodedInstruction, match: Match) -> _Facts:
    op, waits, is_load = decoded.op, dict(decoded.waits), match.form.format == "SMEM"
    # A field that is all ones waits for nothing. A count that is not known may wait for anything.
    fields = (0 if match.unknown else match.word) if op.waits_for_dependencies else 0 if op.waits_for_everything else -1
    yield "smem" if is_load else "salu", True
    yield "scalar_arithmetic", not is_load and match.form.format != "SOPP" and not op.is_wait
    yield "salu_with_sgpr_source", decoded.reads & SGPRS
    yield "salu_with_vcc_source", decoded.reads & VCC & ~SCC
    yield "waits_for_all", op.waits_by_fields and not match.word & 0xFFFF
    yield "waits_for_scalar_loads", waits.get("lgkmcnt") == 0
    yield "waits_for_stores", waits.get("vscnt") == 0
    yield "waits_for_salu", not fields & _SA_SDST
    yield "waits_for_valu_vcc", not fields & _VA_VCC
    yield "waits_for_valu_sgprs", not fields & _VA_SDST
    yield "waits_for_memory_sources", not fields & _VM_VSRC
    yield "waits_for_all_vectors", not fields & _VA_VDST
    yield "waits_for_some_vectors", ~fields & _VA_VDST
    yield "waits_for_some_memory", ~fields & _VM_VSRC or (op.is_wait and not op.waits_for_dependencies)
