"""Carries the bits that a text does not show over from the word that was dumped beside it.

    LDG.E R2, [R4.64+0x10] ;  /* 0x0000000a04027981 */     the offset was edited in, and the word is the old one

The text gives the offset, and the old word the descriptor UR10: 0x0000100a04027981. So it is with a NaN's payload,
a reuse flag under yield, an address that the linker fills in, and every bit that nvdisasm does not print.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from sass_lsp.isa.sass.control.code import Control
from sass_lsp.isa.sass.encoding.encoder import Encoding, encodings
from sass_lsp.isa.sass.encoding.form import OPCODE, REUSE, SCHEDULE, Field, Form
from sass_lsp.isa.sass.encoding.table import Table
from sass_lsp.isa.sass.syntax.statement import Atom, Statement


class Completed(NamedTuple):
    """A word with its control code. What it lacks has the value that compilers mostly use."""

    form: Form
    word: int
    lacks_descriptor: bool
    lacks_payloads: tuple[Field, ...]
    lacks_addresses: bool  # the atoms that the encoding leaves unplaced


def complete(table: Table, statement: Statement, encoding: Encoding, control: Control, old: int | None) -> Completed:
    """`encoding` is that of the text alone. The old word counts only if it is still the same operation."""
    assert encoding.form
    earlier = None if old is None else table.decode(old)
    if old is None or earlier is None or earlier.form.mnemonic != encoding.form.mnemonic:
        form = encoding.form
        nans = hidden_payloads(form, statement)
        return Completed(form, encoding.word | control.bits, bool(form.descriptor), nans, bool(encoding.unplaced))
    if not _are_twins(encoding.form, earlier.form):
        twins = (each for each in encodings(table, statement) if each.form and _are_twins(each.form, earlier.form))
        encoding = next(twins, encoding)
    assert encoding.form
    form, word = encoding.form, encoding.word | control.bits
    addresses = [field for atom in encoding.unplaced if (field := form.fields[atom])]
    payloads = hidden_payloads(form, statement)
    # An address that is 0 until it is linked makes the word one of a form without that operand.
    fits = form.tokens(old & ~REUSE.mask) is not None
    kept = [field for field in addresses if fits or _has_field(earlier.form, field)]
    kept += (field for field in payloads if _has_field(earlier.form, field) and _spell_alike(field, word, old))
    for field in kept:
        word = field.bits.write(word, field.bits.read(old))
    if form.descriptor and earlier.form.descriptor:
        word = form.descriptor.bits.write(word, earlier.form.descriptor.bits.read(old))
    form, word = _with_unprinted(table, statement, form, word, earlier.form, old)
    lacks_descriptor = bool(form.descriptor and not earlier.form.descriptor)
    lacking = tuple(field for field in payloads if field not in kept)
    return Completed(form, word, lacks_descriptor, lacking, any(field not in kept for field in addresses))


def _with_unprinted(
    table: Table, statement: Statement, form: Form, word: int, earlier: Form, old: int
) -> tuple[Form, int]:
    control = Control.of(word)
    # A reuse flag is the text's to give, and to take away if the old word showed it.
    if not Control.of(old).yields:
        old &= ~earlier.reuse_mask
    old = old & ~SCHEDULE.mask | control.bits | word & form.reuse_mask
    if control.stall == 0:  # nvdisasm refuses a flag there
        old = old & ~REUSE.mask | word & REUSE.mask
    if old == word:
        return form, word
    if not (old ^ word) & spelt_floats(form, statement) and print_alike(table, old, word):
        # The text may spell out an operand that nvdisasm hides, so the form must keep the text's layout.
        twins = (each for each in table.forms_of_opcode(old) if each.pattern == form.pattern)
        return next((each for each in twins if each.tokens(old & ~REUSE.mask) is not None), form), old
    for mask in _unprinted_parts(form, earlier):
        if (old ^ word) & mask and print_alike(table, word, carried := word & ~mask | old & mask):
            word = carried
    return form, word


def _unprinted_parts(form: Form, earlier: Form) -> Iterator[int]:
    """Masks of bits that may be hidden in both forms, and mean the same there."""
    if OPCODE.read(form.word) == OPCODE.read(earlier.word):
        yield form.free & earlier.free
        yield from (group.bits.mask for group in form.groups if group.bits.mask & earlier.unprinted_mask)
    yield form.reuse_mask & earlier.reuse_mask


def _are_twins(form: Form, other: Form) -> bool:
    return OPCODE.read(form.word) == OPCODE.read(other.word) and bool(form.descriptor) == bool(other.descriptor)


def _has_field(form: Form, field: Field) -> bool:
    return any(
        own and (own.bits, own.kind, own.relative) == (field.bits, field.kind, field.relative) for own in form.fields
    )


def _spell_alike(field: Field, word: int, other: int) -> bool:
    return field.spell(field.bits.read(word)) == field.spell(field.bits.read(other))


def print_alike(table: Table, word: int, other: int) -> bool:
    ours, theirs = table.decode(word), table.decode(other)
    return ours is not None and theirs is not None and ours.text == theirs.text


def hidden_payloads(form: Form, statement: Statement) -> tuple[Field, ...]:
    """The fields that are written as QNAN or SNAN."""
    return tuple(field for field, atom in _floats(form, statement) if _is_nan(atom))


def spelt_floats(form: Form, statement: Statement) -> int:
    """A mask of the other floats, whose text settles all their bits."""
    return sum(field.bits.mask for field, atom in _floats(form, statement) if not _is_nan(atom))


def _floats(form: Form, statement: Statement) -> Iterator[tuple[Field, Atom]]:
    pairs = zip(form.fields, statement.atoms(), strict=True)
    return ((field, atom) for field, atom in pairs if field and field.float_format)


def _is_nan(atom: Atom) -> bool:
    return isinstance(atom.value, float) and math.isnan(atom.value)
