"""Learns modifiers that nvdisasm prints for certain operand values, such as IMAD.MOV."""

from itertools import product
from math import prod

from sass_lsp.base.bits import Bits, set_bits
from sass_lsp.isa.sass.encoding.form import REUSE, Aliases, Field, Form
from sass_lsp.isa.sass.syntax import statement as kinds
from tools.sass_solver.probe import Probing
from tools.sass_solver.subject import Subject, Unsolvable

_MAX_PROBES = 60_000

_Case = tuple[int | None, ...]


def special_values(field: Field) -> list[int]:
    """The raw values that have a class of their own in `Field.value_class`."""
    if field.kind == kinds.INTEGER:
        raws = [0, *(1 << bit for bit in range(field.bits.width))]
    else:
        raws = [field.raw(kinds.ZERO)] if field.zero_number else []
    return [raw for raw in raws if raw not in field.reserved]


def find_aliases(subject: Subject, form: Form, base: int) -> Probing[Aliases]:
    """Tries every class of every operand under every modifier, then drops what made no difference."""
    fields = {index: field for index, field in enumerate(form.fields) if field}
    groups = [group for group in form.groups if group.bits.mask & ~REUSE.mask]
    axes = [[(group.bits, raw) for raw in group.values] for group in groups]
    for field in fields.values():
        axes.append([(field.bits, raw) for raw in dict.fromkeys([field.bits.read(base), *special_values(field)])])
    if prod(map(len, axes)) > _MAX_PROBES:
        raise Unsolvable("too many cases of an alias")
    words = []
    for choice in product(*axes):
        word = base
        for bits, raw in choice:
            word = bits.write(word, raw)
        words.append(word)
    extras = {}
    for word, reading in zip(words, (yield from subject.read(words)), strict=True):
        if reading:
            usual = form.tokens(word) or []
            extras[word] = reading.tokens[0] if len(reading.tokens) > len(usual) else ""

    def cases(mask: int, atoms: list[int]) -> dict[_Case, str] | None:
        """None if these bits and atoms do not determine the alias."""
        bits = Bits.of(set_bits(mask))
        found: dict[_Case, str] = {}
        for word, extra in extras.items():
            case = (bits.read(word), *(fields[atom].value_class(fields[atom].bits.read(word)) for atom in atoms))
            if found.setdefault(case, extra) != extra:
                return None
        return {case: extra for case, extra in found.items() if extra}

    mask, atoms = sum(group.bits.mask for group in groups), list(fields)
    for group in groups:
        if cases(mask & ~group.bits.mask, atoms) is not None:
            mask &= ~group.bits.mask
    for atom in fields:
        if cases(mask, fewer := [other for other in atoms if other != atom]) is not None:
            atoms = fewer
    return Aliases(Bits.of(set_bits(mask)), tuple(atoms), cases(mask, atoms) or {})
