"""A chip's forms, and the way from a word to its text."""

from functools import cache
from importlib import resources
from typing import NamedTuple

from sass_lsp.isa.sass.control.code import NO_YIELD
from sass_lsp.isa.sass.encoding.form import ALWAYS, GUARD, OPCODE, REUSE, Form
from sass_lsp.isa.sass.encoding.table_format import Record, Records, Texts
from sass_lsp.isa.sass.syntax import statement as kinds

_GUARD_NEGATED = 8


class Disassembly(NamedTuple):
    form: Form
    text: str


class Table:
    def __init__(self, records: Records, chip: str) -> None:
        self.chip = chip
        self._records = records
        self._unparsed: dict[str, list[Record]] = {}
        self._mnemonics_by_opcode: dict[int, dict[str, None]] = {}
        for record in records.of_chip(chip):
            self._unparsed.setdefault(record.mnemonic, []).append(record)
            self._mnemonics_by_opcode.setdefault(record.opcode, {})[record.mnemonic] = None
        self._forms: dict[str, list[Form]] = {}
        self._by_opcode: dict[int, list[Form]] = {}
        self.mnemonics = list(self._unparsed)

    def forms(self, mnemonic: str) -> list[Form]:
        """Of two forms that print alike, the one that compilers use comes first."""
        if mnemonic not in self._forms and mnemonic in self._unparsed:
            forms = (self._records.form(record, self.chip) for record in self._unparsed[mnemonic])
            self._forms[mnemonic] = sorted(forms, key=_rarity)
        return self._forms.get(mnemonic, [])

    def forms_of_opcode(self, word: int) -> list[Form]:
        opcode = OPCODE.read(word)
        if opcode not in self._by_opcode:
            mnemonics = self._mnemonics_by_opcode.get(opcode, ())
            forms = (form for name in mnemonics for form in self.forms(name) if OPCODE.read(form.word) == opcode)
            self._by_opcode[opcode] = sorted(forms, key=lambda form: form.generality)
        return self._by_opcode[opcode]

    def decode(self, word: int, address: int = 0) -> Disassembly | None:
        """The text that nvdisasm prints for `word` at `address`."""
        if not NO_YIELD.read(word):
            word &= ~REUSE.mask  # nvdisasm shows no .reuse on an instruction that yields
        for form in self.forms_of_opcode(word):
            text = form.text(word, address)
            if text is not None:
                return Disassembly(form, f"{spell_guard(form, word)} {text}".lstrip())
        return None


def _rarity(form: Form) -> tuple[bool, bool]:
    """On sm_8x the text does not say whether there is a descriptor. nvcc always uses one."""
    return not form.observed, not (form.slots and form.slots.descriptor)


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


@cache
def all_records() -> Records:
    folder = resources.files("sass_lsp.isa.sass").joinpath("data")
    return Records(Texts(*(folder.joinpath(f"{name}.table").read_text("utf-8") for name in Texts._fields)))


@cache
def load_table(family: str) -> Table:
    return Table(all_records(), family)
