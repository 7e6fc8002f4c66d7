"""From a word to its text, as LLVM prints it."""

from collections.abc import Iterator, Mapping
from functools import cache, reduce
from operator import or_

from sass_lsp.ir.opinfo import Flow
from sass_lsp.isa.amdgcn.encoding import constants, exports, images, packed, pairs, profiles, registers
from sass_lsp.isa.amdgcn.encoding.form import LITERAL_CODE, LONG_LITERAL_CODE, Form, Modifier, Run, Slot
from sass_lsp.isa.amdgcn.encoding.modifiers import PRINTED_ORDER
from sass_lsp.isa.amdgcn.encoding.table import Table

_ALWAYS_PRINTED = (
    "row_mask",
    "bank_mask",
    "dst_sel",
    "dst_unused",
    "src0_sel",
    "src1_sel",
    "wait_exp",
    "wait_vdst",
    "wait_va_vdst",
    "wait_vm_vsrc",
)
_IN_HEX = ("row_mask", "bank_mask", "dmask", "bitop3")
_IN_HEX_ALWAYS = ("s_clause", "s_wait_", "s_waitcnt_", "s_inst_prefetch", "s_round_mode", "s_set_inst")


class _Reserved(Exception):
    pass


@cache
def variable_mask(form: Form) -> int:
    profile = form.profile
    marks = (bits for slot in profile.slots for bits in slot.marks.values())
    masks = (*(slot.mask for slot in profile.slots), *(modifier.mask for modifier in profile.modifiers.values()))
    return reduce(or_, (*masks, *marks), 0)


@cache
def fixed_mask(form: Form) -> int:
    own = pairs.fixed_mask(form.format) if form.side else (1 << 8 * form.size) - 1
    return own & ~variable_mask(form)


def decode(table: Table, word: int) -> str | None:
    """`word` has its literal, if it needs one."""
    forms = [form for form in table.forms_like(word) if not (word ^ form.word) & fixed_mask(form)]
    texts: dict[str, str] = {}
    for form in sorted(
        sorted(forms, key=lambda form: form.mnemonic.endswith("_i32")),
        key=lambda form: (form.wave == 64, any(slot.is_half for slot in form.profile.slots), -form.size),
    ):
        if text := spell(form, word, table):
            literal_size = max((_literal_size(slot, word) for slot in form.profile.slots), default=0)
            if word >> 8 * (form.size + (4 if form.side else literal_size)) == 0:
                texts.setdefault(form.side, text)
    return texts.get("") or (f"{texts['X']} :: {texts['Y']}" if len(texts) == 2 else None)


def spell(form: Form, word: int, table: Table, address_width: int = 0) -> str | None:
    """None if a field has a value with no name. `address_width` is that of an image, if it is known."""
    try:
        modifiers = list(_modifiers(form, word))
        values = dict(each.partition(":")[::2] for each in modifiers)
        word = exports.expanded(word) if "compr" in values else word
        operands = [
            images.spell_address(form, word, values, table.chip, address_width)
            if (form.format, index) == ("MIMG", 1)
            else _operand(form, index, word, table, values)
            for index in range(len(form.profile.slots))
        ]
    except _Reserved:
        return None
    return " ".join([form.mnemonic + form.suffix, ", ".join(operands), *modifiers]).replace("  ", " ").strip()


def _literal_size(slot: Slot, word: int) -> int:
    """In bytes; 0 if the operand is no literal."""
    if slot.constants is None:
        return slot.literal_bits and (8 if slot.literal_bits == 64 else 4)
    if slot.literal_bits == 64 and word & slot.mask == slot.constants.bits(LONG_LITERAL_CODE):
        return 8
    return 4 if slot.literal_bits and word & slot.mask == slot.constants.bits(LITERAL_CODE) else 0


def _literal(form: Form, slot: Slot, word: int, size: int) -> str:
    """With lit64 where the plain number would be encoded in another way."""
    bits = word >> 8 * form.size & (1 << 8 * size) - 1
    if size == 4:
        return hex(bits)
    is_forced = any(each.literal_bits and not each.constants for each in form.profile.slots)
    is_plain = constants.long_literal_of(bits, slot, frozenset(), is_forced) == (bits, size)
    return hex(bits) if is_plain and (is_forced or constants.inline_code(bits, slot) is None) else f"lit64({bits:#x})"


def _number_in(run: Run, bits: int) -> int | None:
    offset = bits - run.base
    number = offset >> run.shift if run.shift >= 0 else offset << -run.shift
    return number if 0 <= number < run.limit and run.bits(number) == bits else None


def _operand(form: Form, index: int, word: int, table: Table, values: Mapping[str, object]) -> str:
    slot = form.profile.slots[index]
    if slot.number:
        return _plain_number(form, slot, word, table)
    is_upper = bool(word & slot.marks.get("h", 0))
    bits, text, is_constant = word & slot.mask, None, False
    for file, run in slot.files.items():
        number = _number_in(run, bits & ~(slot.marks.get("h", 0) if file == "v" else 0))
        if number is not None and text is None:
            number |= form.format == "VOPD Y" and index == 0 and not word >> 56 & 1
            width = slot.width or images.data_width(form, values, table.chip)
            half = ".lh"[::2] if is_upper else ".l"
            text = registers.spell(file, number, width) + half * (slot.is_half and file == "v")
    # A destination has too few bits for the read-only names, so they share the codes of others.
    names = (name for name, own in slot.names.items() if own == bits)
    text = text or max(
        names, key=lambda name: (name[:4] != "src_" and f"src_{name}" not in slot.names, name), default=None
    )
    if text is None and (size := _literal_size(slot, word)):
        text, is_constant = _literal(form, slot, word, size), True
    elif text is None and slot.constants and (code := _number_in(slot.constants, bits)) is not None:
        text, is_constant = constants.spell_code(code, slot), True
    if text is None:
        raise _Reserved
    has = {mark for mark, own in slot.marks.items() if word & own}
    text = f"|{text}|" if "abs" in has else f"sext({text})" if "sext" in has and "neg" not in has else text
    return text if "neg" not in has else f"neg({text})" if is_constant and "abs" not in has else f"-{text}"


def _plain_number(form: Form, slot: Slot, word: int, table: Table) -> str:
    assert slot.number
    value, width = slot.number.positions.read(word), slot.number.positions.width
    if width <= 16 and (text := packed.spell(form.mnemonic, value, table)):
        return text
    if form.format == "SMEM" and width > 8:
        return hex(value - (1 << width) * (slot.number.low < 0 and value >> width - 1))
    is_decimal = (form.op.has_target_operand and form.op.flow is Flow.JUMP) or (
        value <= 64 and form.format != "SOPK" and not form.mnemonic.startswith(_IN_HEX_ALWAYS)
    )
    return str(value) if is_decimal or (width == 32 and value <= 64) else hex(value)


def _modifiers(form: Form, word: int) -> Iterator[str]:
    groups: dict[str, list[tuple[str, Modifier]]] = {}
    for name, modifier in form.profile.modifiers.items():
        groups.setdefault(modifier.group, []).append((name, modifier))
    for group in sorted(groups, key=PRINTED_ORDER.index):
        mask = groups[group][0][1].mask
        is_always = group in form.profile.required or (group in _ALWAYS_PRINTED and mask)
        halves = _upper_halves(form, word) if group == "op_sel" and not mask else []
        if any(halves):
            yield f"op_sel:[{','.join(map(str, halves))}]"
        elif (word ^ form.word) & mask or is_always:
            spellings = (_modifier(form, name, modifier, word & mask) for name, modifier in groups[group])
            text = next(filter(None, spellings), None)
            if text is None:
                raise _Reserved
            yield text


def _upper_halves(form: Form, word: int) -> list[int]:
    return [int(bool(word & form.profile.slots[index].marks.get("h", 0))) for index in profiles.selected_slots(form)]


def _modifier(form: Form, name: str, modifier: Modifier, bits: int) -> str | None:
    if number := modifier.number:
        value, width = number.positions.read(bits), max(1, number.positions.width)
        value -= (1 << width) * (
            number.low < 0 <= number.high - (1 << width - 1) + 1 and number.high < 1 << width - 1 and value >> width - 1
        )
        if bits & ~number.positions.mask != number.base or not number.low <= value <= number.high:
            return None
        return f"{name}:{hex(value) if name in _IN_HEX or form.format == 'SMEM' else value}"
    if modifier.entries:
        values = [bits // entry % modifier.entry_limit if entry else 0 for entry in modifier.entries]
        if bits != modifier.base | sum(
            value * (entry or 0) for value, entry in zip(values, modifier.entries, strict=True)
        ):
            return None
        if modifier.entry_limit == 2 and name != "neg":
            sources = len(form.profile.slots) - len(profiles.written_slots(form))
            values = (
                values[: max(2, sources) if "mfma" not in form.mnemonic else 3]
                if "VOP3P" in form.format
                else values[: sources + 1]
            )
        return f"{name}:[{','.join(map(str, values))}]"
    # Of several spellings, bound_ctrl is printed by its last and the others by their first.
    fitting = [value for value, own in modifier.spellings.items() if own == bits]
    if not fitting:
        return None
    spelling = (
        fitting[-1] if name == "bound_ctrl" else next((each for each in fitting if "BYPASS" not in each), fitting[0])
    )
    return f"{name}:{hex(int(spelling)) if name in _IN_HEX else spelling}" if spelling else name
