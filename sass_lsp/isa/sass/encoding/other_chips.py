"""Which other chips have what this one lacks."""

from functools import lru_cache

from sass_lsp.base.limits import spend_once
from sass_lsp.isa.sass.chips import FAMILIES, describe_families
from sass_lsp.isa.sass.encoding.encoder import encode
from sass_lsp.isa.sass.encoding.form import OPCODE, Form
from sass_lsp.isa.sass.encoding.table import all_records, load_table
from sass_lsp.isa.sass.instruction import Instruction
from sass_lsp.isa.sass.syntax.parser import parse_line
from sass_lsp.isa.sass.syntax.statement import Statement

_UNITS_A_CHIP = 100


def families_with(mnemonic: str) -> set[str]:
    return {family for record in all_records().by_mnemonic.get(mnemonic, ()) for family in record.chips}


def families_with_form(form: Form) -> set[str]:
    """Those with the same opcode and operands. Its fields may be elsewhere on them."""
    records = all_records().by_mnemonic[form.mnemonic]
    same = (record for record in records if (record.opcode, record.layout) == (OPCODE.read(form.word), form.layout))
    return {family for record in same for family in record.chips}


def families_accepting(statement: Statement) -> list[str]:
    families, text = families_with(statement.mnemonic.text.upper()), statement.plain_text()
    spend_once(("other chips", text), _UNITS_A_CHIP * len(families))
    return _accepting(text)


@lru_cache(maxsize=4096)
def _accepting(text: str) -> list[str]:
    statement = parse_line(text).statement
    if statement is None:
        return []
    families = families_with(statement.mnemonic.text.upper())
    return [family for family in FAMILIES if family in families and not encode(load_table(family), statement).faults]


def other_chips_note(line: Instruction) -> str:
    """A sentence to append to the message about a faulty line, or nothing if it is wrong on every chip."""
    assert line.statement
    families = families_accepting(line.statement)
    return f" As written, it needs {describe_families(families, 'or')}." if families else ""
