"""The halves of VOPD and VOPD3.

Two operands of a pair may clash, so each takes what its VOP2 or VOP3 twin does, in the pair's places.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from sass_lsp.base.bits import Bits
from sass_lsp.isa.amdgcn.encoding.form import Form, Modifier, Number, Profile, Run, Slot
from sass_lsp.isa.amdgcn.encoding.pairs import fixed_mask
from tools import llvm
from tools.amdgcn_tables.samples import Text, opcodes

# The lowest bits of the destination and the sources. In VOPD, Y's destination lacks its lowest.
_PLACES = {"VOPD X": (56, 0, 9), "VOPD Y": (48, 32, 41), "VOPD3 X": (64, 0, 48, 56), "VOPD3 Y": (88, 32, 72, 80)}
_FIRST_NEGATION = {"VOPD3 X": 41, "VOPD3 Y": 44}


def _moved(slot: Slot, lowest: int, is_y_destination: bool = False) -> Slot:
    if not slot.mask:
        return slot
    distance = lowest - next(iter(slot.files.values())).shift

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


def _twin(name: str, formats: tuple[str, ...], forms: Sequence[Form]) -> Profile:
    plain = name.replace("dual_", "").replace("bitop2", "bitop3")
    packed_type = plain.rpartition("_")[2] if "dot2acc" in plain else ""  # not every chip has those alone
    mnemonic = "v_fmac_f32" if packed_type else plain
    twin = next(
        each.profile for each in forms if each.mnemonic == mnemonic and each.format in formats and each.wave != 64
    )
    if not packed_type:
        return twin
    retyped = partial(replace, inline_types=(packed_type, "i32"), float_format=packed_type)
    return replace(twin, slots=tuple(retyped(slot) if slot.constants else slot for slot in twin.slots))


def _short_half(name: str, format_name: str, word: int, forms: Sequence[Form]) -> Form:
    twin = _twin(name, ("VOP1", "VOP2"), forms)
    lowest_bits = iter(_PLACES[format_name])
    slots = [
        _moved(slot, next(lowest_bits) if slot.mask else 0, format_name == "VOPD Y" and not index)
        for index, slot in enumerate(twin.slots)
        if slot.mask or not slot.names  # a half does not spell out vcc_lo
    ]
    return Form(name, "", format_name, 8, word, 32, replace(twin, slots=tuple(slots)))


def _long_half(text: Text, format_name: str, word: int, forms: Sequence[Form]) -> Form:
    """Only src0 may be a scalar or a constant. There is no literal, and no mark but negation."""
    twin = _twin(text.mnemonic, ("VOP3",), forms)
    places, slots = _PLACES[format_name], []
    for index, slot in enumerate(twin.slots[: len(text.operands)]):
        marks = {"neg": 1 << _FIRST_NEGATION[format_name] + index - 1} if "neg" in slot.marks else {}
        if index > 1 and "v" in slot.files:
            run = slot.files["v"]._replace(base=0, shift=places[index])
            slots.append(Slot(0xFF << places[index], slot.width, {"v": run}, marks=marks))
        else:
            moved = _moved(slot, places[index])
            slots.append(replace(moved, marks=marks, literal_bits=0, float_format="", folds_marks=False))
    modifiers = {}
    if (table := twin.modifiers.get("bitop3")) and table.number:
        bits = Bits.of(range(places[3], places[3] + 8))
        modifiers["bitop3"] = Modifier("bitop3", bits.mask, number=Number(0, bits, table.number.low, table.number.high))
    profile = replace(twin, slots=tuple(slots), modifiers=modifiers, refused_orders=frozenset())
    return Form(text.mnemonic, "", format_name, 12, word, 32, profile)


def _in_different_banks(pair: str) -> str:
    def moved(half: str, start: int) -> str:
        def register(found: re.Match[str]) -> str:
            first = int(found[1] or found[2]) + start
            return f"v{first}" if found[1] else f"v[{first}:{first + 1}]"

        return re.sub(r"\bv(?:(\d+)|\[(\d+):\d+\])", register, half)

    x, _, y = pair.partition(" :: ")
    return f"{x} :: {moved(y, 2 if '[' in y else 3)}"


def halves(chip: str, forms: Sequence[Form]) -> Iterator[Form]:
    pairs = sorted({text for opcode in opcodes(chip, "").values() for text in opcode.texts if "::" in text})
    lines = list(map(_in_different_banks, pairs))
    # Two destinations that are both even need VOPD3.
    lines += [re.sub(r"(:: \w+ v)\d+", r"\g<1>100", line) for line in lines]
    found = {}
    for answer in llvm.assemble(chip, "", lines):
        for side, printed in zip("XY", answer.text.split(" :: ") if answer.text else (), strict=False):
            text, format_name = Text.of(printed), f"VOPD{'3' * ('_e96' in answer.opcode)} {side}"
            found[text.mnemonic, format_name] = text, answer.word & fixed_mask(format_name)
    for (name, format_name), (text, word) in sorted(found.items()):
        is_long = format_name in _FIRST_NEGATION
        yield _long_half(text, format_name, word, forms) if is_long else _short_half(name, format_name, word, forms)
