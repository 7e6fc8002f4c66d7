from importlib import resources

from sass_lsp.sass.form import OPCODE
from sass_lsp.sass.table import table_for
from sass_lsp.sass.table_format import dump
from tools.sass_solver.__main__ import solve

TABLE = table_for("sm_90")


def facts(form):
    """All that does not come from compilers' habits."""
    groups = sorted((str(group.bits), sorted(group.values.items())) for group in form.groups)
    slots = [(width.bits, sorted(width.cases.items())) for width in form.slots.widths]
    return form.mnemonic, form.layout, form.word & form.fixed_mask, form.fields, groups, slots, form.barriers


def test_the_solver_derives_the_committed_forms_from_nvdisasm_alone():
    wanted = [("MOV", "R, R"), ("UMOV", "UR, UR"), ("EXIT", "")]
    wanted += [("PLOP3", "P, P, P, P, P, I, I"), ("UPLOP3", "UP, UP, UP, UP, UP, I, I")]
    opcodes = {OPCODE.read(next(f.word for f in TABLE.forms(name) if f.layout == layout)) for name, layout in wanted}
    forms, unsolved = solve("sm_90a", sorted(opcodes), [], workers=2)
    committed = [form for name, _ in wanted for form in TABLE.forms(name) if OPCODE.read(form.word) in opcodes]
    assert unsolved == []
    assert sorted(map(repr, map(facts, forms))) == sorted(map(repr, map(facts, committed)))


def test_a_table_is_written_as_it_was_read():
    text = resources.files("sass_lsp.sass").joinpath("data/sm_90a.table").read_text()
    forms = [form for name in TABLE.mnemonics for form in TABLE.forms(name)]
    assert dump({}, forms).partition("\n")[2] == text.partition("\n")[2]
