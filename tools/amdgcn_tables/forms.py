"""From a chip's samples to its forms. Opcodes that LLVM describes alike are probed once."""

import re
from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from sass_lsp.isa.amdgcn.encoding.form import Form, Profile
from sass_lsp.isa.amdgcn.encoding.modifiers import group_of
from sass_lsp.isa.amdgcn.encoding.table import split_suffix
from tools.amdgcn_tables import dual, facts, images
from tools.amdgcn_tables.asking import Asking, ask_all, together
from tools.amdgcn_tables.modifiers import ModifierProbe, name_of
from tools.amdgcn_tables.operands import OperandProbe, has_constant
from tools.amdgcn_tables.samples import Sample, find_samples

_VOP3, _VOP3P, _SDWA, _DPP, _TRANSCENDENTAL = (1 << bit for bit in (10, 12, 14, 15, 16))  # of TSFlags
_BY_PREFIX = {"101111101": "SOP1", "101111110": "SOPC", "101111111": "SOPP", "1011": "SOPK", "10": "SOP2"}
_BY_PREFIX |= {"0111111": "VOP1", "0111110": "VOPC", "0": "VOP2"}
_BY_NAME = {"s_": "SMEM", "(ds|lds)_(param|direct)": "LDSDIR", "ds_": "DS", "flat_|global_|scratch_": "FLAT"}
_BY_NAME |= {
    "buffer_": "MUBUF",
    "tbuffer_": "MTBUF",
    "image_": "MIMG",
    "exp": "EXP",
    "v_interp.*(inreg|p10|p2_rtz)": "VINTERP",
}
# The assembler has rules of its own for these, which their descriptions do not show.
_PECULIAR = re.compile(
    r"rev_|movrel|dot|lane|_tr_|gws|qsad|cvt_.*[fb][pf][468]|f8f6f4|^v_.*swap|wmma|swmmac|interp|accvgpr|addtid"
    r"|^image|^s_(?!atomic|buffer_atomic)"
)
_ORDER = ("_e32", "", "_e64", "_sdwa", "_dpp", "_e64_dpp")
_IMPLICIT = {"flat_scr": "flat_scratch", "vcc_lo": "vcc", "exec_lo": "exec"}


class Solved(NamedTuple):
    forms: list[Form]
    facts: dict[str, Any]


def _format(sample: Sample) -> str:
    flags, bits = sample.opcode.flags, f"{sample.assembled.word % (1 << 32):032b}"
    by_prefix = (name for prefix, name in _BY_PREFIX.items() if bits.startswith(prefix))
    by_name = (name for start, name in _BY_NAME.items() if re.match(start, sample.text.mnemonic))
    is_interpolation = "interp" in sample.text.mnemonic and not flags & _VOP3
    other = "VOP3P" if flags & _VOP3P or "mfma" in sample.text.mnemonic else "VOP3"
    if is_interpolation:
        other = "VINTRP" if sample.assembled.size == 4 else "VINTERP"
    name = next(by_prefix, None) or next(by_name, other)
    return (
        name + " SDWA" * bool(flags & _SDWA) + (" DPP8" if "dpp8" in str(sample.text) else " DPP" * bool(flags & _DPP))
    )


def _likeness(sample: Sample) -> Hashable:
    opcode, mnemonic = sample.opcode, sample.text.mnemonic
    kind = mnemonic if _PECULIAR.search(mnemonic) else re.findall("^[a-z]+|load|store|atomic|cmpx|class", mnemonic)
    return *opcode[:-1], *sample.text[1:], sample.features, sample.assembled.size, _format(sample), str(kind)


def _profile(chip: str, sample: Sample, codes: dict[str, int]) -> Asking[Profile]:
    is_sized, widths = images.has_sized_operands(sample), {}
    if is_sized:
        widths = yield from images.address_widths(chip, sample)
    # The address of an image may be a list, whose first register has the place of a single one.
    probed = [OperandProbe(chip, sample, index, codes).learn() for index in range(len(sample.text.operands))]
    slots = yield from together(probed)
    if sample.text.mnemonic.startswith("image_"):
        place = 64 if sample.assembled.size == 12 and "gfx12" in chip else 32
        run = slots[0].files["v"]._replace(base=0, shift=place)
        slots[1] = replace(slots[0], mask=0xFF << place, width=0, files={"v": run}, marks={})
        slots[0] = replace(slots[0], width=0) if is_sized else slots[0]
    modifiers, refused = yield from ModifierProbe(sample, partial(images.variants, chip) if is_sized else None).learn()
    opcode = sample.opcode
    reads, writes = (
        tuple(_IMPLICIT.get(name, name) for name in names if name != "mode") for names in (opcode.reads, opcode.writes)
    )
    required = tuple(group_of(name_of(each)) for each in sample.text.modifiers)
    return Profile(
        tuple(slots), modifiers, required, frozenset(refused), opcode.definitions, opcode.tied, reads, writes, widths
    )


def _asked(chip: str, samples: list[Sample], probe: Any) -> dict[int, Any]:
    """By the sample's identity."""
    found: dict[int, Any] = {}
    for features in dict.fromkeys(sample.features for sample in samples):
        own = [sample for sample in samples if sample.features == features]
        found |= dict(zip(map(id, own), ask_all(chip, own[0], [probe(sample) for sample in own]), strict=True))
    return found


def solve(chip: str) -> Solved:
    samples, aliases = find_samples(chip)
    plain = _asked(chip, list(filter(images.has_sized_operands, samples)), partial(images.with_plain_address, chip))
    samples = [plain.get(id(sample), sample) for sample in samples]
    models = {_likeness(sample): sample for sample in samples}
    profiles = _asked(chip, list(models.values()), partial(_profile, chip, codes=facts.source_codes(chip)))
    products = [sample for sample in samples if re.match("v_s?mfma(?!_ld)", sample.text.mnemonic)]
    passes = dict(zip(map(id, products), facts.passes(chip, [str(each.text) for each in products]), strict=True))
    forms = []
    for sample in samples:
        size = sample.assembled.size - 4 * has_constant(sample)
        forms.append(
            Form(
                *split_suffix(sample.text.mnemonic),
                _format(sample),
                size,
                sample.assembled.word % (1 << 8 * size),
                0 if len(sample.waves) == 2 or chip.startswith("gfx9") else min(sample.waves),
                profiles[id(models[_likeness(sample)])],
                bool(sample.opcode.flags & _TRANSCENDENTAL),
                passes.get(id(sample), 0),
            )
        )
    forms += dual.halves(chip, forms)
    return Solved(forms, {"aliases": aliases, "spellings": facts.spellings(chip), "fields": facts.packed_fields(chip)})


def rank(form: Form) -> tuple[str, int, int]:
    """The assembler tries the shorter encodings first."""
    suffix = (
        form.encoding_suffix
        if " " not in form.format
        else "_e64_dpp"
        if form.format.startswith("VOP3")
        else form.suffix
    )
    return form.mnemonic, _ORDER.index(suffix), len(form.profile.required)
