"""The halves of VOPD. Two operands of a pair may clash, so each takes what its VOP2 twin does, in the pair's places."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sass_lsp.isa.amdgcn.encoding.form import Form, Run, Slot
from tools import llvm
from tools.amdgcn_tables.samples import opcodes

# The lowest bits of the destination, src0 and vsrc1, and the bits of the opcode. Y's destination lacks its lowest.
_PLACES = {"X": (56, 0, 9, 0xF << 22), "Y": (48, 32, 41, 0x1F << 17)}
_PREFIX = 0b110010 << 26


def _moved(slot: Slot, lowest: int, is_y_destination: bool) -> Slot:
    if not slot.mask:
        return slot
    distance = lowest - slot.files["v"].shift

    def move(bits: int) -> int:
        return bits << distance if distance >= 0 else bits >> -distance

    def run(old: Run) -> Run:
        return old._replace(base=move(old.base), shift=old.shift + distance)

    return replace(
        slot,
        mask=move(slot.mask) & ~(is_y_destination << lowest),
        files={file: run(old) for file, old in slot.files.items()},
        names={name: move(bits) for name, bits in slot.names.items()},
        constants=slot.constants and run(slot.constants),
    )


def halves(chip: str, forms: Sequence[Form]) -> Iterator[Form]:
    pairs = sorted({text for opcode in opcodes(chip, "").values() for text in opcode.texts if "::" in text})
    # Registers in a row are in different banks.
    lines = [re.sub(r"v(\d+)", lambda number: f"v{int(number[1]) // 4}", pair) for pair in pairs]
    words = {}
    for answer in llvm.assemble(chip, "", lines):
        for (side, places), text in zip(
            _PLACES.items(), answer.text.split(" :: ") if answer.text else (), strict=False
        ):
            words[text.split()[0], side] = _PREFIX | answer.word & places[3]
    for (mnemonic, side), word in sorted(words.items()):
        name = mnemonic.replace("dual_", "")
        packed_type = name.rpartition("_")[2] if "dot2acc" in name else ""  # not every chip has those as VOP2
        twin = next(
            f
            for f in forms
            if f.mnemonic == ("v_fmac_f32" if packed_type else name) and f.format in ("VOP1", "VOP2") and f.wave != 64
        )
        lowest_bits = iter(_PLACES[side])
        slots = [
            _moved(slot, next(lowest_bits) if slot.mask else 0, side == "Y" and not index)
            for index, slot in enumerate(twin.profile.slots)
            if slot.mask or not slot.names  # a half does not spell out vcc_lo
        ]
        if packed_type:
            slots = [
                replace(slot, inline_types=(packed_type, "i32"), float_format=packed_type) if slot.constants else slot
                for slot in slots
            ]
        yield Form(mnemonic, "", f"VOPD {side}", 8, word, 32, replace(twin.profile, slots=tuple(slots)))
