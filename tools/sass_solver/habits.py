"""Settles what the text leaves open the way compilers do: unprinted bits, twin spellings and NaN payloads."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sass_lsp.isa.sass.encoding.floats import FORMATS
from sass_lsp.isa.sass.encoding.form import OPCODE, REUSE, Field, Form, Group

Uses = dict[Form, list[int]]  # compiled words, by the form that decodes them


def uses_of(forms: Sequence[Form], compiled: Iterable[int]) -> Uses:
    by_opcode = defaultdict(list)
    for form in sorted(forms, key=lambda form: form.generality):
        by_opcode[OPCODE.read(form.word)].append(form)
    uses: Uses = {}
    for word in compiled:
        if owner := next((form for form in by_opcode[OPCODE.read(word)] if form.tokens(word) is not None), None):
            uses.setdefault(owner, []).append(word)
    return uses


def adopt_habits(forms: Sequence[Form], words: Uses) -> list[Form]:
    """The forms, in the same order, with all their arbitrary bits replaced."""
    observed = defaultdict(list)
    for form in words:
        observed[form.mnemonic].append(form)
    habits = {form: _commonest(word & form.free & ~REUSE.mask for word in seen)[0] for form, seen in words.items()}
    settled = []
    for form in forms:
        kin = sorted(observed[form.mnemonic], key=lambda other: _distance(form, other))
        free_bits = 0
        for other in reversed(kin):
            free_bits = free_bits & ~other.free | habits[other]
        if form not in words:
            free_bits = _with_modifiers_of_hidden(form, free_bits, kin, words)
        groups = tuple(_ranked(group, kin, words) for group in form.groups)
        fields = tuple(field and _with_nans(field, words.get(form, ())) for field in form.fields)
        word = form.word & form.fixed_mask | free_bits & form.free
        settled.append(replace(form, word=word, groups=groups, fields=fields))
    return settled


def _with_modifiers_of_hidden(form: Form, free_bits: int, kin: list[Form], words: Uses) -> int:
    """A hidden operand hides its suffix too (`[RZ.64+UR4]` prints as `[UR4]`), and compilers still set that."""
    for other in (other for other in kin if OPCODE.read(other.word) == OPCODE.read(form.word)):
        mask = sum(group.bits.mask for group in other.groups) & form.free & ~REUSE.mask
        if mask:
            return free_bits & ~mask | _commonest(word & mask for word in words[other])[0]
    return free_bits


def _commonest(values: Iterable[int]) -> list[int]:
    counts = Counter(values)
    return sorted(counts, key=lambda value: (-counts[value], value))


def _distance(form: Form, other: Form) -> tuple[bool, int, int]:
    differing = (form.word ^ other.word) & form.fixed_mask & other.fixed_mask | form.free ^ other.free
    return form is not other, differing.bit_count(), other.word


def _ranked(group: Group, kin: list[Form], words: Uses) -> Group:
    """Puts first, among the values that print alike, the one that compilers choose in the nearest form."""
    if len(set(group.values.values())) == len(group.values) or (group.bits.mask & REUSE.mask and not group.vocabulary):
        return group
    sharing = (form for form in kin if any(other.bits == group.bits for other in form.groups))
    used = [raw for form in sharing for raw in _commonest(map(group.bits.read, words[form]))]
    return _preferring(group, (raw for raw in used if raw in group.values))


def _preferring(group: Group, preferred: Iterable[int]) -> Group:
    """These come first among the values that print alike."""
    raws, spellings = dict.fromkeys([*preferred, *group.values]), dict.fromkeys(group.values.values())
    return Group(group.bits, {raw: tokens for tokens in spellings for raw in raws if group.values[raw] == tokens})


def with_reuse_slots_of(form: Form, later: Iterable[Form]) -> Form:
    """On Volta, two bits print as an operand's `.reuse`. Compilers set the one that Turing has kept."""
    alike = (each for each in later if (each.mnemonic, each.pattern) == (form.mnemonic, form.pattern))
    heirs = (each for each in alike if not OPCODE.read(each.word ^ form.word) & 0xFFF)
    groups = (group for heir in heirs for group in heir.groups if group.bits.mask & REUSE.mask)
    kept = {(group.bits.place(raw), tokens) for group in groups for raw, tokens in group.values.items() if tokens}

    def ranked(group: Group) -> Group:
        own = (raw for raw, tokens in group.values.items() if (group.bits.place(raw), tokens) in kept)
        return _preferring(group, own)

    return replace(form, groups=tuple(ranked(each) if each.bits.mask & REUSE.mask else each for each in form.groups))


def _with_nans(field: Field, words: Iterable[int]) -> Field:
    if not field.float_format:
        return field
    raws = _commonest(field.bits.read(word) for word in words)
    nans = {field.spell(raw): raw for raw in reversed(raws) if math.isnan(FORMATS[field.float_format].value(raw))}
    return replace(field, nans=tuple(sorted(nans.values())))
