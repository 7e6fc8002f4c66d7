"""What hover says about an instruction and about each of its parts."""

from collections.abc import Iterator, Sequence

from sass_lsp.base.bits import Bits, set_bits
from sass_lsp.base.locations import Point, Span
from sass_lsp.base.wording import listed, shortened
from sass_lsp.isa.amdgcn.chips import FAMILIES, Chip
from sass_lsp.isa.amdgcn.encoding import constants, printer, profiles
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.encoding.encoder import Encoding, forms_for
from sass_lsp.isa.amdgcn.encoding.form import Form
from sass_lsp.isa.amdgcn.encoding.matcher import Match
from sass_lsp.isa.amdgcn.encoding.modifiers import group_of
from sass_lsp.isa.amdgcn.encoding.operands import Operand
from sass_lsp.isa.amdgcn.encoding.table import Table, load_table, split_suffix
from sass_lsp.isa.amdgcn.ide import descriptions
from sass_lsp.isa.amdgcn.instruction import Instruction
from sass_lsp.isa.frontend import FieldValue, HoverContent

Facts = Iterator[tuple[str, str]]

_PROFILED = ("clamp", "omod", "op_sel", "op_sel_hi", "neg_lo", "neg_hi")
_FILE_TITLES = {
    "v": "vector register, one value for each lane",
    "a": "accumulator register, one value for each lane",
    "s": "scalar register, one value for the whole wave",
    "ttmp": "scalar register of the trap handler",
    "attr": "attribute to interpolate",
}
_MOST_FORMS = 8


def _field(name: str, mask: int, encoding: Encoding, decoded: str = "") -> FieldValue:
    bits = Bits.of(set_bits(mask))
    return FieldValue(name, bits, None if mask & encoding.unknown else bits.read(encoding.word), decoded)


def field_values(encoding: Encoding) -> list[FieldValue]:
    """Every bit is in one field. What is left over names the format and the opcode."""
    masks: list[tuple[str, int, str]] = []
    for match in encoding.matches:
        form, side = match.form, f" {match.form.side}".rstrip()
        for index, (role, slot) in enumerate(zip(profiles.roles(form), form.profile.slots, strict=True)):
            operand = match.operands.get(index)
            masks.append(
                (role + side, slot.mask, shortened(str(operand.register or operand.term.token.text)) if operand else "")
            )
        for name, modifier in form.profile.modifiers.items():
            given = (
                f"{other}:{value}".strip(":")
                for other, value in match.values.items()
                if group_of(other) == group_of(name)
            )
            masks.append((modifier.group, modifier.mask, next(given, "").replace(" ", "")))
        for role, slot in zip(profiles.roles(form), form.profile.slots, strict=True):
            masks += (
                (f"{role} {'upper half' if mark == 'h' else mark}", bits, "") for mark, bits in slot.marks.items()
            )
    first = encoding.matches[0].form
    left, fields = (1 << 8 * encoding.size) - 1, []
    masks.append(
        ("more addresses" if first.format == "MIMG" else "literal", left >> 8 * first.size << 8 * first.size, "")
    )
    for name, mask, decoded in masks:
        if mask & left:
            fields.append(_field(name, mask & left, encoding, decoded))
            left &= ~mask
    opcode = _field("opcode", left, encoding, " :: ".join(match.form.mnemonic for match in encoding.matches))
    return [opcode, *sorted(fields, key=lambda field: field.bits.ranges)]


def canonical_text(encoding: Encoding) -> str | None:
    """As LLVM prints it; None where the text holds more than the word."""
    first = encoding.matches[0]
    lists = [operand for operand in first.operands.values() if first.form.format == "MIMG" and len(operand.members) > 1]
    if encoding.unknown or lists or not encoding.is_legal:
        return None
    address = first.operands[1].register if first.form.format == "MIMG" else None
    width = address.width if address else 0
    texts = [printer.spell(match.form, encoding.word, match.table, width) for match in encoding.matches]
    return None if None in texts else " :: ".join(filter(None, texts))


def spell_word(encoding: Encoding) -> str | None:
    return f"{encoding.word:#0{2 + 2 * encoding.size}x}" if encoding.is_legal and not encoding.unknown else None


def key_of(encoding: Encoding) -> str:
    return " :: ".join(match.form.mnemonic + match.form.suffix for match in encoding.matches)


def _uses(decoded: DecodedInstruction, writes: bool) -> str:
    names = (
        f"{use.register}{' (implicit)' * (use.token is None)}"
        for use in decoded.uses
        if use.writes == writes and use.register.mask
    )
    return ", ".join(dict.fromkeys(names)) or "nothing"


def _accepts(form: Form, index: int) -> str:
    slot = form.profile.slots[index]
    marks = [mark for mark in ("neg", "abs", "sext") if mark in slot.marks]
    return profiles.accepted_by(slot) + (f"; {', '.join(marks)}" if marks else "")


def _profile(form: Form) -> Facts:
    written = profiles.written_slots(form)
    yield from (
        (role, _accepts(form, index)) for index, role in enumerate(profiles.roles(form)) if index not in written
    )
    groups = {modifier.group for modifier in form.profile.modifiers.values() if modifier.mask}
    has = [name for name in _PROFILED if name in groups]
    lacks = [name for name in _PROFILED[:3] if name not in groups]
    lacks[:0] = (mark for mark in ("neg", "abs") if not any(mark in slot.marks for slot in form.profile.slots))
    yield "options", "; ".join(filter(None, (", ".join(has), f"no {listed(lacks, 'or')}" if lacks else "")))


def mnemonic_content(table: Table, span: Span, name: str) -> HoverContent:
    """For a line that no form fits, as while it is being typed."""
    bare, forms = split_suffix(name.lower())[0], forms_for(table, name)
    chips = [family for family in FAMILIES if load_table(family).has(bare)]
    if not chips:
        return HoverContent(span, f"{shortened(name)}: no instruction of {table.name}")
    rows = list(dict.fromkeys(f"{form.format}  {', '.join(profiles.operand_list(form))}" for form in forms))[
        :_MOST_FORMS
    ]
    facts = [("forms" if not number else "", row) for number, row in enumerate(rows)]
    description = descriptions.of_mnemonic(forms[0].mnemonic if forms else bare) or descriptions.UNKNOWN
    return HoverContent(span, f"{shortened(name)}: {description}", [*facts, ("chips", listed(chips))])


def instruction_content(
    decoded: DecodedInstruction, chip: Chip, span: Span, half: int = 0, more: Sequence[tuple[str, str]] = ()
) -> HoverContent:
    encoding, name = decoded.encoding, decoded.parsed.halves[half].mnemonic.text
    assert chip.family
    if encoding is None or not encoding.matches or decoded.form is None:
        return mnemonic_content(load_table(chip.name), span, name)
    form = encoding.matches[half].form
    alias = f", another name for {form.mnemonic}" if split_suffix(name.lower())[0] != form.mnemonic else ""
    traits = (f", {form.passes} passes" if form.passes else "") + (f", wave{form.wave}" if form.wave else "")
    facts = [("form", f"{form.format}, {encoding.size} bytes{traits}{alias}")]
    facts += [("writes", _uses(decoded, writes=True)), ("reads", _uses(decoded, writes=False))]
    if decoded.counts:
        orders = {"any": "in any order"}
        facts.append(
            ("counts", listed([f"{count.counter}, {orders.get(count.order, 'in order')}" for count in decoded.counts]))
        )
    if decoded.waits:
        facts.append(("waits", listed([f"until {counter} is at most {count}" for counter, count in decoded.waits])))
    facts += [*more, *(_profile(form) if form.is_vector else ())]
    word = spell_word(encoding) or ""
    if word:
        facts.append(("word", word))
    facts += [("note", f"no chip is named, so this is {chip.name}")] * chip.assumed
    title = f"{name}: {descriptions.of_mnemonic(form.mnemonic) or descriptions.UNKNOWN}"
    return HoverContent(span, title, facts, field_values(encoding), 8 * encoding.size * bool(word), op=decoded.op)


def part_content(line: Instruction, point: Point) -> HoverContent | None:
    encoding = line.decoded.encoding
    for half, match in zip(line.decoded.parsed.halves, encoding.matches if encoding else (), strict=False):
        assert encoding
        fields = field_values(encoding) if encoding.is_legal else []
        for index, operand in match.operands.items():
            if line.span(operand.token).covers(point):
                role = profiles.roles(match.form)[index]
                side = f" {match.form.side}".rstrip()
                own = [
                    field
                    for field in fields
                    if field.name == role + side or (not side and field.name.startswith(f"{role} "))
                ]
                facts = [("role", role), ("takes", _accepts(match.form, index)), *_values(line, operand.token.text)]
                title = f"{shortened(operand.token.text)}: {_operand_title(match, index, operand)}"
                return HoverContent(line.span(operand.token), title, facts, own, is_of_register=bool(operand.register))
        for term in half.terms:
            if line.span(term.token).covers(point):
                name = term.token.text.partition(":")[0].strip()
                title = f"{shortened(name)}: {descriptions.of_word(name) or descriptions.UNKNOWN}"
                own = [field for field in fields if field.name == group_of(name)]
                return HoverContent(line.span(term.token), title, list(_values(line, term.token.text)), own)
    return None


def _values(line: Instruction, text: str) -> Facts:
    return (
        ("where", f"{shortened(name)} = {'unknown' if value is None else value}")
        for name, value in line.bindings
        if name in text
    )


def _operand_title(match: Match, index: int, operand: Operand) -> str:
    register, value, slot = operand.register, operand.value, match.form.profile.slots[index]
    if register:
        resolved = f"{register}, " if str(register) != operand.term.token.text else ""
        return resolved + (_FILE_TITLES.get(register.file) or descriptions.of_word(register.file))
    if value is None:
        return descriptions.of_word(operand.token.text) or "a symbol, whose value the assembler or the linker fills in"
    literal = next((bits for other, bits in match.literals if other is operand), None)
    if literal is None:
        kind = "number" if slot.number else "inline constant"
        return f"{kind}, {value} or {value:#x}" if isinstance(value, int) else "inline constant"
    name = constants.format_of(slot)
    bits = literal << 8 * (8 - match.literal_size) if name == "f64" else literal % (2 * constants.SIGN_BITS[name])
    return f"literal {literal:#x}, {literal} in decimal, or {constants.float_of(bits, name):.9g} as {name}"
