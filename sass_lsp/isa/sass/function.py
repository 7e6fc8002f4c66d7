"""One kernel: its instructions, labels and addresses. The rules judge this."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import TypeVar

from sass_lsp.base.locations import Span
from sass_lsp.isa.sass.chips import Chip
from sass_lsp.isa.sass.control.code import BARRIER_COUNT, Control, Notation, read_tokens
from sass_lsp.isa.sass.encoding.encoder import integer_raw
from sass_lsp.isa.sass.encoding.faults import Fault
from sass_lsp.isa.sass.encoding.form import SCHEDULE, WORD_BYTES
from sass_lsp.isa.sass.encoding.hidden_bits import print_alike, spelt_floats
from sass_lsp.isa.sass.encoding.other_chips import families_accepting
from sass_lsp.isa.sass.instruction import Instruction
from sass_lsp.isa.sass.rewrite.addresses import in_order
from sass_lsp.isa.sass.stretches import SHORTEST_CUT_KERNEL, Stretch, read_stretches, read_whole
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax.dialect import PLAIN, Dialect
from sass_lsp.isa.sass.syntax.statement import Atom

_LEGACY_WORD_BYTES, _LEGACY_BUNDLE_BYTES = 8, 32
_NO_TOKENS = read_tokens(())

Value = TypeVar("Value")
FaultKind = TypeVar("FaultKind", bound=Fault)


def is_bare(line: Instruction) -> bool:
    """It has no control code."""
    return line.spelt is None and line.dumped is None


def has_target(line: Instruction) -> object:
    """An operand that depends on where the instruction stands, or on the linker."""
    return line.decoded.encoding and line.decoded.encoding.unplaced


def sets_barrier(line: Instruction) -> object:
    return line.control and min(line.control.write_barrier, line.control.read_barrier) < BARRIER_COUNT


def _has_faults(line: Instruction) -> object:
    return line.decoded.faults


def _has_tokens(line: Instruction) -> object:
    return line.spelt and line.spelt.notation is Notation.TOKENS


def _in_tokens(line: Instruction) -> Instruction:
    """In this notation, no tokens are a control code too."""
    return replace(line, spelt=_NO_TOKENS, control=_NO_TOKENS.control) if is_bare(line) else line


class SassFunction:
    def __init__(
        self,
        texts: Iterable[str],
        start: int,
        chip: Chip,
        whole: bool = False,
        alone: bool = False,
        declared_registers: int | None = None,
        dialect: Dialect = PLAIN,
    ) -> None:
        self.dialect = dialect
        self.numbering_is_guessed = False  # only the waits show that barriers are counted from 1
        self.chip = chip
        self.table = chip.table
        self.whole = whole  # it has a header, so it is no fragment
        self.alone = alone  # it is one instruction, given to `explain`
        self.declared_registers = declared_registers
        if isinstance(texts, tuple) and len(texts) >= SHORTEST_CUT_KERNEL:
            self.as_read = list(read_stretches(texts, start, self.table, dialect))
        else:
            self.as_read = [read_whole(texts, start, self.table, dialect)]
        self._stretches = self.as_read
        if any(stretch.places(_has_tokens) for stretch in self.as_read):
            self._stretches = [each.changed(_in_tokens) if each.places(is_bare) else each for each in self.as_read]
        self.instructions: list[Instruction] = []  # with the lines that do not parse, which may have been meant as one
        self.labels: dict[str, int] = {}  # to the index of the next instruction
        self.label_spans: dict[str, Span] = {}
        self.repeated_labels: list[tuple[str, Span]] = []
        for stretch in self._stretches:
            for line, place in stretch.labelled:
                self._add_label(line, len(self.instructions) + place)
            self.instructions += stretch.instructions

    def _add_label(self, line: Instruction, index: int) -> None:
        label = line.decoded.parsed.label
        assert label
        self.labels.setdefault(label.text, index)
        span = line.span(label)
        # CuAssembler numbers a label that ends in # itself, and repeats the spelling.
        if self.label_spans.setdefault(label.text, span) != span and label.text[-1:] != "#":
            self.repeated_labels.append((label.text, span))

    def with_instructions(self, lines: list[Instruction]) -> "SassFunction":
        """A copy with as many others in their places."""
        changed = copy(self)
        for cached in ("_faulty", "_index_by_address"):
            vars(changed).pop(cached, None)
        changed.instructions, changed._stretches = lines, [Stretch(lines, 0)]
        return changed

    def each(self, value_of: Callable[[Instruction], Value]) -> list[Value]:
        """By instruction. Answers outlive an edit, so pass a function that lasts and ignores the line's number."""
        return list(chain.from_iterable(stretch.values(value_of) for stretch in self._stretches))

    def where(self, test: Callable[[Instruction], object]) -> Iterator[tuple[int, Instruction]]:
        """The instructions that pass, with their index. What `each` asks of its function holds for this one too."""
        first = 0
        for stretch in self._stretches:
            for place in stretch.places(test):
                yield first + place, stretch.instructions[place]
            first += len(stretch.instructions)

    def index_on(self, number: int) -> int | None:
        """The instruction that stands on a line, or has half of its word there."""
        index = bisect_right(self.instructions, number, key=lambda line: line.number) - 1
        line = self.instructions[index] if index >= 0 else None
        return (
            index if line and line.statement and number in (line.number, *(s.line for s in line.dumped_spans)) else None
        )

    def faults(self, kind: type[FaultKind]) -> Iterator[tuple[Instruction, FaultKind]]:
        for line in self._faulty:
            yield from ((line, fault) for fault in line.decoded.faults if isinstance(fault, kind))

    @cached_property
    def _faulty(self) -> list[Instruction]:
        return [line for _, line in self.where(_has_faults) if not self.is_beyond_table(line)]

    def is_beyond_table(self, line: Instruction) -> bool:
        """No table knows the text, nor this one the dumped word: that is the vendor's output, not a slip."""
        encoding = line.decoded.encoding
        if self.table is None or encoding is None or not encoding.faults or line.dumped is None:
            return False
        assert line.statement
        return self.table.decode(line.dumped) is None and not families_accepting(line.statement)

    @cached_property
    def _index_by_address(self) -> dict[int, int]:
        stated = [line.address for line in self.instructions]
        addresses = {address: index for index, address in enumerate(stated) if address is not None}
        if len(addresses) < len(stated) - stated.count(None):  # a line was copied with its address
            addresses |= {stated[index] or 0: index for rivals in in_order(stated) for index in reversed(rivals)}
        return addresses or {index * WORD_BYTES: index for index in range(len(self.instructions))}

    def address(self, index: int) -> int:
        stated = self.instructions[index].address
        return index * WORD_BYTES if stated is None else stated

    def target(self, atom: Atom) -> int | None:
        """The index of the instruction that a label or address names."""
        if isinstance(atom.value, str):
            return self.labels.get(atom.value)
        if not isinstance(atom.value, int):
            return None
        # Before Volta, a target may be the control word in front of the instruction.
        is_control_word = self.table is None and atom.value % _LEGACY_BUNDLE_BYTES == 0
        return self._index_by_address.get(atom.value + _LEGACY_WORD_BYTES * is_control_word)

    def branch_offset(self, index: int, atom: Atom) -> int | None:
        """Labels are counted to, since address comments go stale as soon as a line is added."""
        if atom.kind == kinds.INTEGER and isinstance(atom.value, int):
            return atom.value - self.address(index) - WORD_BYTES
        target = self.target(atom)
        return None if target is None else (target - index - 1) * WORD_BYTES

    def encode(self, index: int) -> int | None:
        """The word that the text spells, with stall 1 and no barriers if it has no control code."""
        line = self.instructions[index]
        encoding, statement = line.decoded.encoding, line.statement
        if encoding is None or encoding.form is None or encoding.faults or statement is None:
            return None
        word = encoding.word | (line.control or Control()).bits
        for atom in encoding.unplaced:
            field = encoding.form.fields[atom]
            offset = self.branch_offset(index, statement.atoms()[atom]) if field and field.relative else None
            raw = integer_raw(field, offset) if field and offset is not None else None
            if field is None or raw is None:
                return None
            word = field.bits.write(word, raw)
        return word

    def is_stale(self, index: int) -> bool:
        """Whether the dumped word prints otherwise than the text. Bits that the text hides do not count."""
        line = self.instructions[index]
        encoding, statement = line.decoded.encoding, line.statement
        if line.dumped is None or self.table is None or encoding is None or encoding.form is None or encoding.faults:
            return False
        word = encoding.word | line.dumped & SCHEDULE.mask
        if word == line.dumped:
            return False
        assert statement
        placed = self.encode(index)
        for atom in encoding.unplaced:
            field = encoding.form.fields[atom]
            # A label's distance changes with every line that is added, and only the linker knows the other symbols.
            stated = placed if statement.atoms()[atom].kind == kinds.INTEGER else None
            word = field.bits.write(word, field.bits.read(stated or line.dumped)) if field else word
        if word == line.dumped:
            return False
        # Two NaNs print alike, but one that is written by its bits hides nothing.
        if (word ^ line.dumped) & spelt_floats(encoding.form, statement):
            return True
        return not print_alike(self.table, word, line.dumped)
