"""A chip's forms, and the way from a word to its text."""

from functools import cache
from importlib import resources
from typing import NamedTuple

from sass_lsp.sass import statement as kinds
from sass_lsp.sass.control import NO_YIELD
from sass_lsp.sass.form import ALWAYS, GUARD, OPCODE, REUSE, Form
from sass_lsp.sass.table_format import Records

# nvdisasm decodes sm_90 and sm_90a alike, so they share a table.
TABLE_NAMES = {"sm_90": "sm_90a", "sm_90a": "sm_90a"}
ASSUMED_CHIP = "sm_90"

_GUARD_NEGATED = 8


class Decoded(NamedTuple):
    form: Form
    text: str


class Table:
    def __init__(self, text: str) -> None:
        self._records = Records(text)
        self._forms: dict[str, list[Form]] = {}
        self._by_opcode: dict[int, list[Form]] = {}
        self.mnemonics = self._records.mnemonics

    def forms(self, mnemonic: str) -> list[Form]:
        """Of two forms that print alike, the one that compilers use comes first."""
        forms = self._forms.get(mnemonic)
        if forms is None:
            forms = list(self._records.forms(mnemonic))
            if forms:
                self._forms[mnemonic] = forms
        return forms

    def forms_of_opcode(self, word: int) -> list[Form]:
        opcode = OPCODE.read(word)
        if opcode not in self._by_opcode:
            mnemonics = self._records.mnemonics_by_opcode.get(opcode, ())
            forms = (form for name in mnemonics for form in self.forms(name) if OPCODE.read(form.word) == opcode)
            self._by_opcode[opcode] = sorted(forms, key=lambda form: form.generality)
        return self._by_opcode[opcode]

    def decode(self, word: int, address: int = 0) -> Decoded | None:
        """The text that nvdisasm prints for `word` at `address`."""
        if not NO_YIELD.read(word):
            word &= ~REUSE.mask  # nvdisasm shows no .reuse on an instruction that yields
        for form in self.forms_of_opcode(word):
            text = form.text(word, address)
            if text is not None:
                return Decoded(form, f"{spell_guard(form, word)} {text}".lstrip())
        return None


def guard_number(word: int) -> int:
    number = GUARD.read(word) & ALWAYS
    return kinds.ZERO if number == ALWAYS else number


def guard_is_negated(word: int) -> bool:
    return bool(GUARD.read(word) & _GUARD_NEGATED)


def guard_bits(number: int, negated: bool) -> int:
    return GUARD.place(number & ALWAYS | negated * _GUARD_NEGATED)


def spell_guard(form: Form, word: int) -> str:
    if not form.guard or GUARD.read(word) == ALWAYS:
        return ""
    return f"@{'!' * guard_is_negated(word)}{kinds.register_name(form.guard, guard_number(word))}"


def table_for(chip: str) -> Table | None:
    return _load(TABLE_NAMES[chip]) if chip in TABLE_NAMES else None


@cache
def _load(name: str) -> Table:
    return Table(resources.files(__package__).joinpath("data", f"{name}.table").read_text("utf-8"))
