"""Compares a chip's table with nvdisasm on random instructions and words, which no compiler would make."""

import math
import random
import re
from collections.abc import Callable, Sequence

from sass_lsp.isa.sass.chips import Chip
from sass_lsp.isa.sass.encoding import faults
from sass_lsp.isa.sass.encoding.encoder import modifiers_of
from sass_lsp.isa.sass.encoding.form import GUARD, OPCODE, Form
from sass_lsp.isa.sass.encoding.table import Table
from sass_lsp.isa.sass.function import Setting
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax.parser import parse_line
from tools.audit.tally import Tally
from tools.listings import in_full
from tools.sass_solver.probe import disassemble, is_legal, plain
from tools.sass_solver.scatter import OPERAND_BITS
from tools.sass_solver.sweep import printing

_FORMLESS = (faults.NoForm, faults.UnfitToken, faults.UnknownModifier, faults.ModifierClash)
_ALIASES = (".MOV", ".SHL", ".IADD")
_BFLOAT_PRECISION = 2**-7
_OPERANDS = ("R6", "RZ", "UR8", "URZ", "P1", "UP2", "16", "0.5", "c[0x1][0x20]", "0x123456789", "R300", "P9")
_TOKEN = re.compile(r"\.\w+|(?<=[ \[+])[-~!]?\w+(?=[,\]+]|\.\D|$)")


def random_word_of(form: Form, source: random.Random) -> int:
    word = GUARD.write(plain(form.word), source.getrandbits(4))
    for group in form.groups:
        word = group.bits.write(word, source.choice(list(group.values)))
    for field in filter(None, form.fields):
        raw = source.choice([source.getrandbits(64), source.getrandbits(64), 0, 1, -1]) % (1 << field.bits.width)
        word = field.bits.write(word, raw if raw not in field.reserved else min(set(range(256)) - set(field.reserved)))
    return word


class Differential:
    def __init__(self, chip: str, seed: str) -> None:
        self._chip = Chip.named(chip)
        assert self._chip.table
        self._table: Table = self._chip.table
        self._forms = [form for name in self._table.mnemonics for form in self._table.forms(name)]
        self._source = random.Random(f"{seed} {chip}")
        self.tally = Tally()

    def sweep(self) -> None:
        """With backgrounds that the solver has not seen."""
        for opcode in printing(self._chip.name, range(1 << OPCODE.width), self._source):
            self.tally.count(
                "swept opcodes known", bool(self._table.forms_of_opcode(OPCODE.place(opcode))), "", hex(opcode)
            )

    def instructions(self, count: int, every: int = 1) -> None:
        """`count` random instructions of each form; then each with a token changed, and with a bit changed."""
        words = [random_word_of(form, self._source) for form in self._forms[::every] for _ in range(count)]
        disassembly = [(word, found) for word in words if (found := self._table.decode(word))]
        self._round_trip("legal texts", [found.text for _, found in disassembly], exactly=True)
        mutants = [self._mutated(found.text, found.form) for _, found in disassembly]
        refused = self._round_trip("mutants accepted", mutants, exactly=False)
        neighbours = [word ^ 1 << self._source.choice(OPERAND_BITS) for word, _ in disassembly for _ in range(2)]
        neighbours += [word ^ 1 << self._source.choice((9, 10, 11, 91)) for word, _ in disassembly]
        printed = self._decode(neighbours)
        # There is no assembler to confirm a refusal. It is wrong if nvdisasm is seen to print such an instruction.
        for text in refused:
            self.tally.count("mutants refused", _skeleton(text) not in printed, _name(text), text)

    def _encode(self, text: str, address: int = 0) -> int | None:
        return in_full([f"/*{address:x}*/ {text}"], Setting(self._chip)).encode(0)

    def _round_trip(self, measure: str, texts: Sequence[str], exactly: bool) -> list[str]:
        """Returns the texts that we refuse for their form. A number out of range is refused by the field's width."""
        encoded = [(text, self._encode(text)) for text in texts]
        accepted = [(text, word) for text, word in encoded if word is not None]
        for (text, word), printed in zip(accepted, disassemble(self._chip.name, [w for _, w in accepted]), strict=True):
            theirs = printed and _at_address_zero(self._table, word, *printed)
            right = theirs is not None and (theirs == text if exactly else _means_the_same(theirs, text))
            self.tally.count(measure, right, _name(text), f"{text} comes back as {theirs}")
        refused = [text for text, word in encoded if word is None]
        for text in refused if exactly else ():
            self.tally.count(measure, False, _name(text), f"{text} is refused")
        return [text for text in refused if self._is_formless(text)]

    def _is_formless(self, text: str) -> bool:
        line = in_full([text], Setting(self._chip)).instructions[0]
        return any(isinstance(fault, _FORMLESS) for fault in line.decoded.faults)

    def _decode(self, words: Sequence[int]) -> set[str]:
        skeletons = set()
        for word, printed in zip(words, disassemble(self._chip.name, words), strict=True):
            ours = self._table.decode(word, printed[1] if printed else 0)
            if printed and is_legal(printed):
                right = ours is not None and ours.text == printed[0] and self._encode(*printed) is not None
                self.tally.count(
                    "legal words", right, _name(printed[0]), f"{word:#x} {printed[0]}: {ours and ours.text}"
                )
                skeletons.add(_skeleton(printed[0]))
            else:
                self.tally.count(
                    "illegal words", ours is None, _name(ours.text) if ours else "", f"{word:#x} {printed}"
                )
        return skeletons

    def _mutated(self, text: str, form: Form) -> str:
        source = self._source
        modifiers = [each for sibling in self._table.forms(form.mnemonic) for each in modifiers_of(sibling)] or [".X"]
        start = text.index(form.mnemonic)
        places = list(_TOKEN.finditer(text, start))
        if not places or source.random() < 0.15:
            end = start + len(form.mnemonic)
            return text[:end] + source.choice(modifiers) + text[end:]
        place = source.choice(places)
        changes: list[Callable[[str], str]] = [lambda _: "", lambda _: source.choice(modifiers)]
        if not place[0].startswith("."):
            changes = [lambda _: source.choice(_OPERANDS), "-{}".format, "|{}|".format, lambda old: old.lstrip("-~!")]
        return text[: place.start()] + source.choice(changes)(place[0]) + text[place.end() :]


def _name(text: str) -> str:
    return re.sub(r"^@\S+ ", "", text).partition(" ")[0].partition(".")[0]


def _skeleton(text: str) -> str:
    statement = parse_line(text).statement
    return (
        f"{statement.mnemonic.text} {statement.pattern} {[token.text for token in statement.tokens()]}"
        if statement
        else text
    )


def _at_address_zero(table: Table, word: int, text: str, address: int) -> str:
    """Moves the branch target in nvdisasm's text to where it would be if the word came first."""
    disassembly = table.decode(word)
    for field in disassembly.form.fields if disassembly else ():
        if field and field.relative:
            head, found, tail = text.rpartition(field.spell(field.bits.read(word), address))
            text = head + field.spell(field.bits.read(word)) + tail if found else text
    return text


def _means_the_same(one: str, other: str) -> bool:
    """Two spellings may differ in the order of modifiers, aliases, operands at a default, and a float's rounding."""
    (names, numbers), (other_names, other_numbers) = _essence(one), _essence(other)
    return (names, len(numbers)) == (other_names, len(other_numbers)) and all(
        map(_is_same_number, numbers, other_numbers)
    )


def _essence(text: str) -> tuple[list[str], list[int | float]]:
    statement = parse_line(text).statement
    if statement is None:
        return [text], []
    of_zero = re.findall(r"\[RZ(\.\w+)", text)  # nvdisasm hides such a register with its suffix
    tokens = (kinds.token_text(token.text) for token in statement.tokens() if token.text[2:] not in of_zero)
    names = [statement.mnemonic.text, *sorted(token for token in tokens if token not in _ALIASES)]
    atoms = statement.atoms()
    names += (atom.text for atom in atoms if atom.kind in kinds.REGISTER_KINDS and atom.value != kinds.ZERO)
    numbers = (atom.value for atom in atoms if atom.kind not in kinds.REGISTER_KINDS)
    return names, [number for number in numbers if not isinstance(number, str) and number]


def _is_same_number(one: int | float, other: int | float) -> bool:
    if isinstance(one, int) and isinstance(other, int):
        return abs(one - other) in (0, 1 << 24, 1 << 32)  # an address, or an immediate, with the other sign
    return math.isclose(one, other, rel_tol=_BFLOAT_PRECISION) or (math.isnan(one) and math.isnan(other))
