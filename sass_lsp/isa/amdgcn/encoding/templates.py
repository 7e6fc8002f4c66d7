"""A template is a line with stand-ins for its registers, its larger numbers and its label. It is matched only once.

    global_load_dword v7, v[2:3], off offset:512      has the template      global_load_dword v0, v[32:33], off offset:4

A line takes its form from its template if its own values fit that form, since no earlier form would then take them.
Any other line is decoded in full, which then says what is wrong.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate, zip_longest
from typing import NamedTuple

from sass_lsp.base.limits import spend_once, spend_once_each
from sass_lsp.base.sequences import Memo
from sass_lsp.ir.registers import RegSet
from sass_lsp.isa.amdgcn.encoding import constants, constraints
from sass_lsp.isa.amdgcn.encoding.decoded import OPAQUE, DecodedInstruction, decode
from sass_lsp.isa.amdgcn.encoding.form import Number
from sass_lsp.isa.amdgcn.encoding.matcher import Match
from sass_lsp.isa.amdgcn.encoding.operands import Unresolved, register_of
from sass_lsp.isa.amdgcn.encoding.registers import NAMED, spell
from sass_lsp.isa.amdgcn.encoding.table import Table
from sass_lsp.isa.amdgcn.preprocess.texts import Key, key_of
from sass_lsp.isa.amdgcn.syntax.expressions import Bindings
from sass_lsp.isa.amdgcn.syntax.lifting import cut, spelling_of

_WIDEST, _SCALAR_SPACING = 32, 16
_SHORT, _LONG = 0x1234, 0x12345678  # no operand has either as an inline constant
_MOST_TEXTS = 100_000
_UNITS_A_TEXT = 12
_BRANCH = re.compile(r"(s_c?branch\w*)[ \t]+(?:(\.L[\w.$]*|label_\w+|L\d+)|([1-9]\d{0,4}))")


@dataclass(slots=True, eq=False)
class _Value:
    """What was lifted out."""

    kind: str  # a register's file, or else its stand-in
    number: int  # a register's first
    width: int = 0
    mask: RegSet = 0


@dataclass(slots=True)
class _Place:
    """Which values may stand in a place of a template, and what is done with a register there."""

    allowed: range
    is_read: bool = False
    is_written: bool = False


class _Banks(NamedTuple):
    """Two registers of a VOPD pair that must differ modulo `banks`."""

    one: int
    other: int
    banks: int
    may_be_same: bool


@dataclass(slots=True)
class _Template:
    decoded: DecodedInstruction
    places: list[_Place]
    other_reads: RegSet
    other_writes: RegSet
    banks: list[_Banks]
    addend: int | None  # the place of one that must be the result, or apart from it


class Decoder:
    """A document keeps one, so that an edit decodes only the texts that are new."""

    def __init__(self) -> None:
        self._known = Memo[tuple[Table, int], Memo[Key, DecodedInstruction]](
            lambda chip: Memo(partial(_decoded, *chip), _MOST_TEXTS)
        )

    def all(self, keys: Sequence[Key], table: Table, wave: int) -> list[DecodedInstruction]:
        spend_once_each(set(keys), _UNITS_A_TEXT)
        decoded = list(map(self._known[table, wave].__getitem__, keys))
        for cost in {each.cost for each in set(decoded)}:
            spend_once(*cost)
        return decoded

    def one(self, text: str, bindings: Bindings, table: Table, wave: int) -> DecodedInstruction:
        decoded = self._known[table, wave][key_of(text, bindings)]
        spend_once(*decoded.cost)
        return decoded


def _decoded(table: Table, wave: int, key: Key) -> DecodedInstruction:
    text, bindings = (key, ()) if isinstance(key, str) else key
    decoded = (by_template(text, bindings, table, wave) or decode(text, bindings, table, wave)) if text else OPAQUE
    spend_once(*decoded.cost)  # at once, so that the budget can stop a long run of them
    return decoded


def by_template(text: str, bindings: Bindings, table: Table, wave: int) -> DecodedInstruction | None:
    pieces = cut(text)
    if len(pieces) == 1:
        return None if bindings else _branch(text, table, wave)
    values = _values(pieces[1::2], bindings)
    if values is None:
        return None
    scalars = [value.mask for value in values if value.kind == "s"]
    ranks = tuple(map(scalars.index, scalars)) if len(scalars) > 1 else ()
    texts = tuple(pieces[::2])
    left = tuple([each for each in bindings if any(each[0] in own for own in texts)]) if bindings else ()
    template = _template(texts, tuple([(value.kind, value.width) for value in values]), ranks, left, table, wave)
    if template is None or ((template.banks or template.addend) and not _go_together(template, values)):
        return None
    reads, writes = template.other_reads, template.other_writes
    for place, value in zip(template.places, values, strict=True):
        if value.number not in place.allowed:
            return None
        if place.is_read:
            reads |= value.mask
        if place.is_written:
            writes |= value.mask
    return template.decoded.instance((text, bindings, table, wave), reads, writes, [value.mask for value in values])


def _branch(text: str, table: Table, wave: int) -> DecodedInstruction | None:
    match = _BRANCH.fullmatch(text)
    template = match and _branch_template(match[1], table, wave)
    if not match or not template or int(match[3] or 0) > 0xFFFF or match[2] in NAMED:
        return None
    decoded = template.instance((text, (), table, wave), template.reads, template.writes, [])
    decoded.target = match[2] or int(match[3])
    return decoded


@lru_cache(maxsize=256)
def _branch_template(mnemonic: str, table: Table, wave: int) -> DecodedInstruction | None:
    decoded = decode(f"{mnemonic} 1", (), table, wave)
    return decoded if decoded.is_plain and decoded.target == 1 else None


def _values(spellings: list[str], bindings: Bindings) -> list[_Value] | None:
    if bindings:
        value_of = dict(bindings).get
        found = [_bound(each, *map(value_of, spelling_of(each).symbols)) for each in spellings]
    else:
        found = list(map(_UNBOUND.__getitem__, spellings))
    return None if None in found else found  # type: ignore[return-value]


@lru_cache(maxsize=20_000)
def _bound(text: str, *symbols: int | None) -> _Value | None:
    """With the values of its symbols in their order. Those that are left out are unknown."""
    if text[0] == "o":
        name, _, digits = text.partition(":")
        return _Value(f"{name}:4", int(digits, 0))
    if text[0] == "0":
        number = int(text, 16)
        return _Value(text if constants.may_be_inline(number) else hex(_SHORT if number <= 0xFFFF else _LONG), number)
    term, names = spelling_of(text)
    try:
        register = register_of(term, dict(zip_longest(names, symbols))) if term else None
    except Unresolved:
        return None
    is_sane = register and 0 < register.width <= _WIDEST and register.first >= 0
    return _Value(register.file, register.first, register.width, register.mask) if register and is_sane else None


_UNBOUND = Memo[str, _Value | None](_bound, 20_000)


def _go_together(template: _Template, values: list[_Value]) -> bool:
    for one, other, count, may_be_same in template.banks:
        apart = values[one].number - values[other].number
        if apart % count == 0 and (apart or not may_be_same):
            return False
    result, addend = values[0].mask, values[template.addend or 0].mask
    return addend == result or not addend & result


@lru_cache(maxsize=20_000)
def _template(
    texts: tuple[str, ...],
    kinds: tuple[tuple[str, int], ...],
    ranks: tuple[int, ...],
    bindings: Bindings,
    table: Table,
    wave: int,
) -> _Template | None:
    """None where more depends on the values than is known here. `ranks` tell which scalars are the same."""
    if sum(kind in (hex(_SHORT), hex(_LONG)) for kind, _ in kinds) > 1:  # two literals must be equal
        return None
    stand_ins = list(_stand_ins(texts, kinds, ranks))
    pieces = [piece for pair in zip(texts, [*stand_ins, ""], strict=True) for piece in pair]
    decoded = decode("".join(pieces), bindings, table, wave)
    if not decoded.is_plain or decoded.encoding is None or not _is_same_for_all_values(decoded):
        return None
    matches, columns = decoded.encoding.matches, list(accumulate(map(len, pieces)))[:-2:2]
    places = [
        _place(decoded, column, own, width) for column, own, (_, width) in zip(columns, stand_ins, kinds, strict=True)
    ]
    spelt = [
        operand.term.word.start
        for match in matches
        for operand in match.operands.values()
        if operand.register and operand.register.file in ("v", "a", "s")
    ]
    if None in places or not set(spelt) <= set(columns):
        return None
    others = [0, 0]
    for use in decoded.uses:
        others[use.writes] |= 0 if use.word and use.word.start in columns else use.register.mask
    decoded.lifted = [value.mask if (value := _bound(each)) else 0 for each in stand_ins]
    banks = [
        _Banks(columns.index(one[1].start), columns.index(other[1].start), count, may_be_same)
        for _, one, other, count, may_be_same in (constraints.bank_rules(*matches) if len(matches) > 1 else ())
    ]
    addend = constraints.separate_addend(matches[0])
    place = columns.index(addend.term.word.start) if addend and addend.term.word.start in columns else None
    return _Template(decoded, list(filter(None, places)), others[False], others[True], banks, place)


def _stand_ins(texts: Sequence[str], kinds: Sequence[tuple[str, int]], ranks: Sequence[int]) -> Iterator[str]:
    """No two vector registers overlap, and the second half of a pair has the odd ones, so that each can be told."""
    scalars, free, is_second = iter(ranks), 0, False
    for text, (kind, width) in zip(texts, kinds, strict=False):
        is_second |= "::" in text
        if kind == "s":
            yield spell(kind, _SCALAR_SPACING * next(scalars, 0), width)
        elif width:
            yield spell(kind, free + is_second, width)
            free += width + -width % 4
        else:
            yield kind


def _is_same_for_all_values(decoded: DecodedInstruction) -> bool:
    op = decoded.op
    names_a_register = op.sets_hardware_register or op.gets_hardware_register
    return not (op.is_wait or op.is_nop or op.has_target_operand or op.result_must_not_overlap or names_a_register)


def _place(decoded: DecodedInstruction, column: int, stand_in: str, width: int) -> _Place | None:
    assert decoded.encoding
    for match in decoded.encoding.matches:
        if stand_in[0] == "o":
            modifier = match.form.profile.modifiers.get(stand_in.partition(":")[0])
            return _Place(_held_by(modifier.number)) if modifier and modifier.number else None
        for index, operand in match.operands.items():
            if operand.term.word.start == column and operand.term.word.text == stand_in:
                return _register_place(decoded, match, index) if width else _number_place(match, index)
    return None


def _register_place(decoded: DecodedInstruction, match: Match, index: int) -> _Place | None:
    register, token = match.operands[index].register, match.operands[index].term.word
    own = [use for use in decoded.uses if use.word == token]
    if register is None or any(use.register != register for use in own):
        return None
    run, sides = match.form.profile.slots[index].files[register.file], {use.writes for use in own}
    return _Place(range(0, run.limit - register.width + 1, run.step), False in sides, True in sides)


def _number_place(match: Match, index: int) -> _Place | None:
    operand, slot = match.operands[index], match.form.profile.slots[index]
    if slot.number:
        return _Place(_held_by(slot.number))
    if operand.value not in (_SHORT, _LONG):
        return _Place(range(1 << 32))  # it is its own stand-in
    return _Place(range(1 << 32)) if len(match.literals) == 1 and not operand.marks else None


def _held_by(number: Number) -> range:
    width = number.positions.width
    return range(max(number.low, -(1 << width - 1)), min(number.high + 1, 1 << width))
