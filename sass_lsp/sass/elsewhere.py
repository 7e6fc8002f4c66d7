"""Which other chips have what this one lacks."""

from functools import lru_cache

from sass_lsp.sass.chips import FAMILIES, describe_families
from sass_lsp.sass.encoder import encode
from sass_lsp.sass.lines import Line
from sass_lsp.sass.statement import Statement
from sass_lsp.sass.table import all_records, load_table


def families_with(mnemonic: str, layout: str | None = None) -> set[str]:
    records = all_records().by_mnemonic.get(mnemonic, ())
    return {family for record in records if layout in (None, record.layout) for family in record.chips}


@lru_cache(maxsize=4096)
def families_accepting(statement: Statement) -> list[str]:
    families = families_with(statement.mnemonic.text.upper())
    return [family for family in FAMILIES if family in families and not encode(load_table(family), statement).faults]


def other_chips_note(line: Line) -> str:
    """A sentence to append to the message about a faulty line, or nothing if it is wrong on every chip."""
    assert line.statement
    families = families_accepting(line.statement)
    return f" As written, it needs {describe_families(families, 'or')}." if families else ""
