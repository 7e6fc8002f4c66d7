"""Compares the SASS tables with nvdisasm on compiled words, counting each shape of instruction once."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from sass_lsp.isa.sass.chips import Chip
from sass_lsp.isa.sass.control.code import Control
from sass_lsp.isa.sass.encoding.decoded import names_of, with_bits_of
from sass_lsp.isa.sass.encoding.form import REUSE, SCHEDULE
from sass_lsp.isa.sass.function import SassFunction, Setting
from sass_lsp.isa.sass.instruction import Instruction
from sass_lsp.isa.sass.rules import LINE_RULES
from sass_lsp.isa.sass.syntax import statement as kinds
from tools.audit.tally import Tally
from tools.chart import Marks
from tools.listings import in_full
from tools.sass_solver.charter import Charter
from tools.sass_solver.probe import Printed, disassemble

_WORDS_A_SHAPE = 4
_LAST_CHARTED_UR = 62
_NUMBER = re.compile(r"(?<![\w.])(?:(U?[RP]|B)\d+|[-+]?(?:0x[0-9a-f]+|\d[\d.e+-]*|INF|[QS]NAN))(?!\w)")
_GUARD = re.compile(r"@!?U?P\w+ ")
_FIRST_MODIFIER_BIT = 72


def shape_of(text: str) -> str:
    """The text without its guard and its numbers. RZ, PT, modifiers, signs and names stay."""
    return _NUMBER.sub(lambda number: number[1] or "#", _GUARD.sub("", text).replace(".reuse", ""))


def audit_words(words: Sequence[int], chip_name: str) -> Tally:
    """A shape is right only if all the words tried of it are."""
    chip, tally = Chip.named(chip_name), Tally()
    assert chip.table
    by_shape: dict[str, list[tuple[int, Printed]]] = defaultdict(list)
    for word, printed in zip(words, disassemble(chip_name, words), strict=True):
        if printed:
            by_shape[shape_of(printed[0])].append((word, printed))
        else:
            tally.apart["words that nvdisasm does not print"] += 1
    tried = {shape: [_Trial(chip, *each) for each in _varied(found)] for shape, found in by_shape.items()}
    charted = [trials[0].word_to_chart() for trials in tried.values()]
    for (shape, trials), marks in zip(tried.items(), Charter(chip_name, chip.table).marks(charted), strict=True):
        for measure, find_miss in _MEASURES.items():
            miss = next(filter(None, map(find_miss, trials)), "")
            tally.count(measure, not miss, shape.partition(" ")[0], miss)
        if reason := why_apart(trials[0].line, marks):
            tally.apart[f"slots of {reason}"] += 1
        elif marks:
            miss = slots_miss(trials[0].line, marks)
            tally.count("slots exact", not miss, shape.partition(" ")[0], miss)
    return tally


def _varied(found: list[tuple[int, Printed]]) -> Iterator[tuple[int, Printed]]:
    """Every setting of the modifier bits, as some are not printed, and a few words from end to end."""
    by_modifiers = {(word & ~SCHEDULE.mask) >> _FIRST_MODIFIER_BIT: (word, printed) for word, printed in found}
    settings = list(by_modifiers.values())
    for each in (found, settings):
        yield from each[:: max(1, len(each) // _WORDS_A_SHAPE)][:_WORDS_A_SHAPE]


class _Trial:
    def __init__(self, chip: Chip, word: int, printed: Printed) -> None:
        self._word = word
        self._text, self._address = printed
        self._function = in_full([f"/*{self._address:x}*/ {self._text}"], Setting(chip, is_alone=True))
        self.line = self._function.instructions[0]
        self.line.control = Control.of(word)
        self._from_text = self._function.encode(0)
        self.line.decoded = with_bits_of(self.line.decoded, word, chip.table)

    def text_miss(self) -> str:
        disassembly = self._function.table and self._function.table.decode(self._word, self._address)
        return "" if disassembly and disassembly.text == self._text else f"{self._word:#x} {self._text}"

    def word_miss(self) -> str:
        return word_miss(self._function, 0, self._from_text, self._word)

    def finding(self) -> str:
        findings = (finding for rule in LINE_RULES for finding in rule.findings(self._function))
        return next((f"{self._text}: {finding.message}" for finding in findings), "")

    def word_to_chart(self) -> int:
        """A branch goes to the next word, as its own target is not there."""
        word, encoding = self._word, self.line.decoded.encoding
        for field in encoding.form.fields if encoding and encoding.form else ():
            if field and field.relative:
                word = field.bits.write(word, field.raw(0))
        return word


_MEASURES = {"texts exact": _Trial.text_miss, "words exact": _Trial.word_miss, "without a finding": _Trial.finding}


def word_miss(function: SassFunction, index: int, from_text: int | None, dumped: int) -> str:
    """From the dumped word comes only what no text shows: the control code, a NaN's payload and a hidden descriptor."""
    line, table = function.instructions[index], function.table
    form, text = line.decoded.encoding and line.decoded.encoding.form, line.statement and line.statement.plain_text()
    if from_text is not None and form and table:
        if any(twin.slots and twin.slots.descriptor for twin in table.forms(form.mnemonic)):
            from_text = function.encode(index) or from_text
        unshown = REUSE.mask | sum(field.bits.mask for field in form.fields if field and field.is_nan(dumped))
        if from_text == dumped or (
            not (from_text ^ dumped) & ~unshown and table.decode(from_text) == table.decode(dumped)
        ):
            return ""
    return f"{text}: {from_text and hex(from_text ^ dumped)} in {dumped:#x}"


def slots_miss(line: Instruction, marks: Marks) -> str:
    theirs = [{kinds.register_name(*register) for register in side} for side in marks]
    ours = [set(filter(_is_charted, names_of(uses))) for uses in (line.decoded.reads, line.decoded.writes)]
    if line.decoded.has_slots and ours == [set(filter(_is_charted, side)) for side in theirs]:
        return ""
    return f"{line.statement and line.statement.plain_text()}: reads, writes {ours}, not {theirs}"


def _is_charted(name: str) -> bool:
    return not name.startswith("UR") or int(name[2:]) <= _LAST_CHARTED_UR


def why_apart(line: Instruction, marks: Marks | None) -> str:
    if line.statement and line.statement.mnemonic.text == "CALL":
        return "calls, where the chart adds the calling convention"
    if line.statement and any(operand.text in ("PR", "UPR") for operand in line.statement.operands):
        return "PR operands, whose predicates the chart omits"
    return "words that the chart leaves out" if marks is None else ""
