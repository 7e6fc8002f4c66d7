from importlib import resources

import pytest

from sass_lsp.isa.sass.chips import FAMILIES, family_of
from sass_lsp.isa.sass.encoding.form import OPCODE
from sass_lsp.isa.sass.encoding.table import load_table
from sass_lsp.isa.sass.encoding.table_format import dump
from tools import vendor
from tools.sass_solver.finish import finish
from tools.sass_solver.inherit import inherited
from tools.sass_solver.probe import Disassembler
from tools.sass_solver.stages import PARENTS, find_forms

# What the charter's epilogue needs, and MOV.
WANTED = [("MOV", "R, R"), ("UMOV", "UR, UR"), ("EXIT", "")]
WANTED += [("PLOP3", "P, P, P, P, P, I, I"), ("UPLOP3", "UP, UP, UP, UP, UP, I, I")]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(vendor, "CACHE", tmp_path)


def facts(form):
    """All that does not come from compilers' habits."""
    groups = sorted((str(group.bits), sorted(group.values.items())) for group in form.groups)
    slots = [(width.bits, sorted(width.cases.items())) for width in form.slots.widths]
    return form.mnemonic, form.layout, form.word & form.fixed_mask, form.fields, groups, slots, form.barriers


def test_the_solver_derives_the_committed_forms_from_nvdisasm_alone():
    table, nvdisasm = load_table("sm_90"), Disassembler("sm_90a")
    opcodes = {OPCODE.read(next(f.word for f in table.forms(name) if f.layout == layout)) for name, layout in WANTED}
    findings = find_forms(nvdisasm, sorted(opcodes), {}, [])
    forms = finish(nvdisasm, findings, {})
    committed = [form for name, _ in WANTED for form in table.forms(name) if OPCODE.read(form.word) in opcodes]
    assert findings.unsolved == []
    assert sorted(map(repr, map(facts, forms))) == sorted(map(repr, map(facts, committed)))

    # Blackwell has the same MOV, and wider uniform registers.
    kept = {form.mnemonic for form in inherited(findings.forms, nvdisasm, Disassembler("sm_100a"))}
    assert ("MOV" in kept, "UMOV" in kept) == (True, False)


def test_every_chip_is_solved():
    assert sorted(map(family_of, PARENTS)) == sorted(FAMILIES)


def test_the_tables_are_written_as_they_were_read():
    tables = {family: load_table(family) for family in FAMILIES}
    forms = {
        family: [(f, f.observed) for name in table.mnemonics for f in table.forms(name)]
        for family, table in tables.items()
    }
    for name, text in dump({}, forms)._asdict().items():
        committed = resources.files("sass_lsp.isa.sass").joinpath(f"data/{name}.table").read_text()
        assert len(set(text.splitlines()) ^ set(committed.splitlines())) == 2 * (name == "parts")  # `about`
