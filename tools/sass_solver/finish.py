"""Completes a chip's forms with their limits and slots."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from sass_lsp.isa.sass.chips import family_of
from sass_lsp.isa.sass.encoding.form import OPCODE, Form
from sass_lsp.isa.sass.encoding.table import Table
from sass_lsp.isa.sass.encoding.table_format import Records, dump
from tools.sass_solver.charter import Charter
from tools.sass_solver.habits import adopt_habits
from tools.sass_solver.limits import with_control, with_exclusions
from tools.sass_solver.probe import Asking, Disassembler, run_together
from tools.sass_solver.search import Examples, Findings
from tools.sass_solver.slots import find_slots


def identity(form: Form, example: int) -> Hashable:
    """The same for a form and for its heirs on other chips."""
    groups = tuple((group.bits, tuple(group.values.items())) for group in form.groups)
    return example, form.mnemonic, form.layout, form.free, form.fields, groups


def finish(disassembler: Disassembler, findings: Findings, parents: Examples) -> Examples:
    """`parents` are the finished forms of the chip's parent."""
    forms = findings.forms
    by_identity = {identity(form, example): form for form, example in parents.items()}
    ancestors = {form: by_identity.get(identity(form, example)) for form, example in forms.items()}
    by_opcode = defaultdict(list)
    for form in forms:
        by_opcode[OPCODE.read(form.word)].append(form)
    suspects = [int(line.split()[0], 16) for line in findings.unsolved]

    def with_limits(form: Form) -> Asking[Form]:
        limited = yield from with_control(form, forms[form])
        rivals = [other for other in by_opcode[OPCODE.read(form.word)] if other.generality < form.generality]
        claimed = [word for word in suspects if form.tokens(word) is not None]
        return (yield from with_exclusions(limited, forms[form], rivals, claimed))

    limited = run_together(map(with_limits, forms), disassembler.texts)
    charter = Charter(disassembler.chip, _table(disassembler.chip, limited))
    inherited = (each.slots if each else None for each in ancestors.values())
    slots = run_together(map(find_slots, limited, forms.values(), inherited), charter.marks)
    return {replace(form, slots=found): word for form, found, word in zip(limited, slots, forms.values(), strict=True)}


def _table(chip: str, forms: Sequence[Form]) -> Table:
    family = family_of(chip)
    return Table(Records(dump({}, {family: [(form, 0) for form in adopt_habits(forms, {})]})), family)
