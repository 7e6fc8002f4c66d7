"""From a statement to its form and bits."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from sass_lsp.base.bits import Bits
from sass_lsp.base.parsing import Token
from sass_lsp.isa.sass.encoding import faults
from sass_lsp.isa.sass.encoding.faults import Fault
from sass_lsp.isa.sass.encoding.floats import FORMATS
from sass_lsp.isa.sass.encoding.form import ALWAYS, GUARD_NUMBER, Exclusion, Field, Form, Group, spelling_key
from sass_lsp.isa.sass.encoding.table import Table, guard_bits
from sass_lsp.isa.sass.ops import op_named
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax.statement import Atom, Statement

_TYPE = re.compile(r"\.([BT]?F|[SUE])\d", re.IGNORECASE)
# The likelier a fault is to be the writer's only slip, the less it counts against a form.
_FAULT_WEIGHTS = {faults.NoForm: 8, faults.UnfitToken: 3, faults.ModifierClash: 2}


class Encoding(NamedTuple):
    """`word` lacks the control code, and the atoms in `unplaced`: branch targets and addresses for the linker."""

    form: Form | None
    word: int = 0
    unplaced: tuple[int, ...] = ()
    faults: tuple[Fault, ...] = ()


def encode(table: Table, statement: Statement) -> Encoding:
    mnemonic = statement.mnemonic.text.upper()
    if not table.forms(mnemonic):
        return Encoding(None, faults=(faults.UnknownMnemonic(statement.mnemonic),))
    tokens = statement.tokens()
    known = _vocabulary(table, mnemonic)
    if unknown := tuple(_unknown_modifiers(known, tokens)):
        return Encoding(None, faults=unknown)
    attempts = []
    for form, fitted in _candidates(table, mnemonic, statement, tokens):
        attempt = _attempt(form, statement, fitted)
        if not attempt.faults:
            return attempt
        attempts.append(attempt)
    best = min(attempts, key=lambda tried: sum(_FAULT_WEIGHTS.get(type(f), 1) for f in tried.faults), default=None)
    if best and not any(isinstance(fault, faults.NoForm) for fault in best.faults):
        return best
    return Encoding(None, faults=(_why_no_form(table.forms(mnemonic), statement),))


def encodings(table: Table, statement: Statement) -> Iterator[Encoding]:
    """One for each form that takes the text. Several forms may print alike, and `encode` gives the first."""
    candidates = _candidates(table, statement.mnemonic.text.upper(), statement, statement.tokens())
    attempts = (_attempt(form, statement, fitted) for form, fitted in candidates)
    return (attempt for attempt in attempts if not attempt.faults)


def first_fit(table: Table, statement: Statement) -> Encoding | None:
    """The first form that `encode` would try and that could take the text, were its registers and numbers others."""
    tokens = statement.tokens()
    for form in _forms_by_pattern(table, statement.mnemonic.text.upper()).get(statement.pattern, ()):
        found: list[Fault] = []
        word = _place_tokens(form, statement, [t for t in tokens if t.text.upper() not in form.alias_names], found)
        if found:
            continue
        if sum(bool(_TYPE.match(each.text)) for each in statement.modifiers) > 1 and form.tokens(word) is None:
            return None  # the order of its types cannot be told
        if not any(_misordered_types(form, statement, word)):
            return Encoding(form, word)
    return None


def exact_raw(field: Field, atom: Atom, in_constant: bool) -> int | None:
    """The bits, if there is nothing to say about the value."""
    raw = _raw(field, atom, in_constant)
    return raw if isinstance(raw, int) and not (field.float_format and _loses_bits(field, atom, raw)) else None


def is_in_constant(form: Form, atom: int) -> bool:
    return form.operand_layouts[form.atom_operands[atom]].startswith("c")


@cache
def _vocabulary(table: Table, mnemonic: str) -> dict[str, str]:
    """The modifiers of any of the mnemonic's forms, by their upper case."""
    tokens = (token for form in table.forms(mnemonic) for token in modifiers_of(form))
    return {token.upper(): token for token in tokens}


def modifiers_of(form: Form) -> list[str]:
    return [*form.alias_names, *(token for group in form.groups for token in group.vocabulary if token[0] == ".")]


def _unknown_modifiers(known: dict[str, str], tokens: Iterable[Token]) -> Iterator[Fault]:
    for token in tokens:
        if token.text[0] == "." and token.text.upper() not in known:
            yield faults.UnknownModifier(token, tuple(known.values()))


@lru_cache(maxsize=4096)
def _forms_by_pattern(table: Table, mnemonic: str) -> dict[str, list[Form]]:
    forms: dict[str, list[Form]] = {}
    for form in table.forms(mnemonic):
        forms.setdefault(form.pattern, []).append(form)
    return forms


def takes_label(form: Form, atom: int) -> bool:
    field = form.fields[atom]
    if field is None or field.kind != kinds.INTEGER:
        return False
    whole_operand = form.operand_layouts[form.atom_operands[atom]] == kinds.INTEGER
    return field.relative or (whole_operand and op_named(form.mnemonic).has_absolute_target)


def _candidates(
    table: Table, mnemonic: str, statement: Statement, tokens: list[Token]
) -> Iterator[tuple[Form, list[Token]]]:
    by_pattern = _forms_by_pattern(table, mnemonic)
    for form in by_pattern.get(statement.pattern, ()):
        yield form, tokens
    if statement.operands and statement.operands[-1].pattern == kinds.SYMBOL:  # perhaps a bare label
        for form in by_pattern.get(statement.pattern[:-1] + kinds.INTEGER, ()):
            if takes_label(form, -1):
                yield form, tokens[:-1]


def _why_no_form(forms: Sequence[Form], statement: Statement) -> Fault:
    """Blames the operands, unless no form at all takes these modifiers together."""
    if len(statement.modifiers) > 1 and not any(has_modifiers(form, statement.modifiers) for form in forms):
        return faults.ModifierClash(
            statement.name_token, Group(Bits(()), {}), tuple(m.text for m in statement.modifiers)
        )
    if not statement.operands:
        return faults.NoForm(statement.name_token)
    last = statement.token_of_operand(len(statement.operands) - 1)
    return faults.NoForm(Token("", statement.operand_starts[0], last.end))


def has_modifiers(form: Form, modifiers: Iterable[Token]) -> bool:
    return all(
        token.text.upper() in form.group_by_token or token.text.upper() in form.alias_names for token in modifiers
    )


def _attempt(form: Form, statement: Statement, tokens: list[Token]) -> Encoding:
    found: list[Fault] = []
    aliases = [token for token in tokens if token.text.upper() in form.alias_names]
    word = _place_tokens(form, statement, [token for token in tokens if token not in aliases], found)
    word |= _guard(form, statement, found)
    unplaced = []
    placed = 0
    for index, (field, atom) in enumerate(zip(form.fields, statement.atoms(), strict=True)):
        if field is None:
            continue
        if atom.kind in (kinds.REFERENCE, kinds.SYMBOL) or (field.relative and atom.kind == kinds.INTEGER):
            unplaced.append(index)
            continue
        in_constant = is_in_constant(form, index)
        raw = _raw(field, atom, in_constant)
        if isinstance(raw, int) and field.bits.mask & placed:
            earlier = field.bits.read(word)
            agrees = field.value(earlier) == field.value(raw)
            raw = (
                earlier
                if agrees
                else f"it shares its bits with an earlier operand, which makes it {field.spell(earlier)}"
            )
        if isinstance(raw, int):
            word, placed = field.bits.write(word, raw), placed | field.bits.mask
            if field.float_format and _loses_bits(field, atom, raw):
                found.append(faults.LosesBits(statement.atom_tokens()[index], field, field.spell(raw).strip()))
        else:
            found.append(_number_fault(statement.atom_tokens()[index], field, atom, raw, in_constant))
    if form.exclusions and not found and (exclusion := form.exclusion(word)):
        found.append(_exclusion_fault(form, statement, exclusion))
    if len(statement.modifiers) > 1 and not found:
        found += _misordered_types(form, statement, word)
    if aliases and not found and not unplaced:
        right = form.alias(word)
        found += (faults.WrongAlias(alias, right) for alias in aliases if alias.text.upper() != right)
    return Encoding(form, word, tuple(unplaced), tuple(found))


def _exclusion_fault(form: Form, statement: Statement, exclusion: Exclusion) -> Fault:
    places = zip(form.fields, statement.atom_tokens(), strict=True)
    involved = [token for field, token in places if field and field.bits.mask & exclusion.bits.mask]
    if involved:
        return faults.WrongNumber(involved[0], "together with the rest of the instruction, that value is reserved")
    return faults.ModifierClash(statement.name_token, Group(Bits(()), {}), tuple(t.text for t in statement.tokens()))


def _misordered_types(form: Form, statement: Statement, word: int) -> Iterator[Fault]:
    """Modifiers may come in any order, but for types: F2F.F64.F32 is not F2F.F32.F64."""
    written = tuple(modifier.text for modifier in statement.modifiers if _TYPE.match(modifier.text))
    if len(written) > 1:
        printed = tuple(token for token in form.tokens(word) or () if _TYPE.match(token))
        if spelling_key(written) != spelling_key(printed):
            yield faults.ModifierClash(statement.name_token, Group(Bits(()), {0: printed}), written)


def _place_tokens(form: Form, statement: Statement, tokens: list[Token], found: list[Fault]) -> int:
    written: dict[Group, list[Token]] = {}
    strays = []
    for token in tokens:
        if group := form.group_by_token.get(token.text.upper()):
            written.setdefault(group, []).append(token)
        elif token.text[0] == ".":
            found.append(faults.NoForm(token))
        elif token.text[1:] != kinds.SUFFIX + "|":  # the opening bar stands for both
            strays.append(token)
    for token in strays:
        fitting = (other for group in form.groups for other in group.vocabulary if other[:2] == token.text[:2])
        found.append(faults.UnfitToken(token, tuple(map(kinds.token_text, fitting))))
    stray_operands = {token.text[0] for token in strays}
    word = form.word
    for group in form.groups:
        words = written.get(group, [])
        raw = group.raw_by_spelling.get(spelling_key(token.text for token in words) if words else ())
        if raw is None:
            raw = next(iter(group.values))
            if not any(token[0] in stray_operands for token in group.vocabulary):  # else the stray is the cause
                place = words[-1] if words else _owner(statement, group)
                found.append(faults.ModifierClash(place, group, tuple(token.text for token in words)))
        word = group.bits.write(word, raw)
    return word


def _owner(statement: Statement, group: Group) -> Token:
    operand = kinds.token_operand(group.vocabulary[0])
    return statement.name_token if operand is None else statement.token_of_operand(operand)


def _guard(form: Form, statement: Statement, found: list[Fault]) -> int:
    guard, place = statement.guard, statement.guard_token()
    if guard is None or place is None:
        return guard_bits(ALWAYS, False)
    atom = guard.atoms[0]
    field = Field(atom.kind, GUARD_NUMBER)
    raw = _raw(field, atom, False)
    if atom.kind != form.guard and guard.text.upper() not in ("@PT", "@UPT"):
        found.append(faults.WrongGuard(place, form.guard))
    elif not isinstance(raw, int):
        found.append(faults.OutOfRange(place, field))
    return guard_bits(raw if isinstance(raw, int) else ALWAYS, bool(guard.marks))


def _raw(field: Field, atom: Atom, in_constant: bool) -> int | str | None:
    """The bits; None if the value does not fit; a reason if it is the wrong sort of number."""
    if field.float_format:
        return _float_raw(field, atom)
    if atom.kind in (kinds.FLOAT, kinds.FLOAT_BITS) or not isinstance(atom.value, int):
        bits = FORMATS["f32"].raw(atom.value) if isinstance(atom.value, float) else atom.value
        advice = f"; its bits are {bits:#x}" if isinstance(bits, int) and field.bits.width == 32 else ""
        return f"it is a float, and an integer belongs here{advice}"
    if field.zero_number is not None:
        if atom.value >= field.zero_number:
            return None
        return integer_raw(field, field.zero_number if atom.value == kinds.ZERO else atom.value)
    # A 32-bit immediate is a bit pattern, and a bank has 64 KiB, whichever sign nvdisasm gives them.
    if (field.bits.width == 32 and field.scale == 1) or (in_constant and field.signed):
        span = field.scale << field.bits.width
        if -span // 2 <= atom.value < span and atom.value % field.scale == 0:
            return field.raw(atom.value)
    return integer_raw(field, atom.value)


def integer_raw(field: Field, value: int) -> int | None:
    low, high = field.limits
    if not low <= value <= high or (value - field.bias) % field.scale:
        return None
    raw = field.raw(value)
    return None if raw in field.reserved else raw


def _float_value(atom: Atom) -> int | float:
    """An integer stands for the bits themselves, which is what hex gives."""
    if isinstance(atom.value, int) and (atom.kind == kinds.FLOAT_BITS or "X" in atom.text.upper()):
        return atom.value
    return atom.value if isinstance(atom.value, float) else float(atom.text)  # by the text, so -0 keeps its sign


def _loses_bits(field: Field, atom: Atom, raw: int) -> bool:
    value = _float_value(atom)
    return isinstance(value, float) and FORMATS[field.float_format].loses_bits(value, raw)


def _float_raw(field: Field, atom: Atom) -> int | None:
    float_format = FORMATS[field.float_format]
    spelling = atom.text.upper()
    value = _float_value(atom)
    if isinstance(value, int):
        if field.float_format == "f64" and value % (1 << 32) == 0 and value < 1 << 64:  # all 64 bits are given
            value >>= 32
        return value if 0 <= value < 1 << float_format.width else None
    if math.isinf(value) and "INF" not in spelling:
        return None
    raw = float_format.raw(value, signalling="SNAN" in spelling)
    if raw is None:
        return None
    return next((nan for nan in field.nans if field.spell(nan) == field.spell(raw)), raw)


def _number_fault(token: Token, field: Field, atom: Atom, reason: str | None, in_constant: bool) -> Fault:
    if reason:
        return faults.WrongNumber(token, reason)
    if in_constant and isinstance(atom.value, int) and field.kind == kinds.INTEGER and atom.value % field.scale:
        return faults.MisalignedConstant(token, atom.value, field.scale, certain=True)
    return faults.OutOfRange(token, field)
