"""All that follows from an instruction's text and its chip. Worked out once for each distinct text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.base.bits import set_bits
from sass_lsp.base.parsing import Token
from sass_lsp.isa.sass.control.code import Control
from sass_lsp.isa.sass.encoding import faults
from sass_lsp.isa.sass.encoding.encoder import Encoding, encode
from sass_lsp.isa.sass.encoding.faults import Fault
from sass_lsp.isa.sass.encoding.form import SCHEDULE, Access, Field, Form, Usage
from sass_lsp.isa.sass.encoding.hidden_bits import complete
from sass_lsp.isa.sass.encoding.table import Table
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax.parser import Parsed, parse_line
from sass_lsp.isa.sass.syntax.statement import Statement

UNSCHEDULED = ~SCHEDULE.mask
_PREDICATE_FILES = {"PR": "P", "UPR": "UP"}
_PREDICATE_COUNT = 7
_CONSTANT_LOADS = ("LDC", "ULDC", "LDCU")
_SUBWORD_BYTES = {".U8": 1, ".S8": 1, ".U16": 2, ".S16": 2}


class Use(NamedTuple):
    """The registers that one operand reads or writes."""

    names: tuple[str, ...]
    word: Token
    atom: int | None  # None for the guard and for implicit registers


@dataclass(slots=True, eq=False)
class DecodedInstruction:
    parsed: Parsed
    encoding: Encoding | None = None  # None without a statement or a table
    reads: tuple[Use, ...] = ()
    writes: tuple[Use, ...] = ()
    faults: tuple[Fault, ...] = ()
    has_slots: bool = False
    guard: tuple[str, bool] | None = None  # the predicate, and the value for which the instruction runs
    plain_word: int | None = None  # beside the text, this word would say nothing more

    @property
    def never_runs(self) -> bool:
        return self.guard in (("PT", False), ("UPT", False))

    @property
    def descriptor(self) -> Field | None:
        """The field of a uniform pair that the instruction reads, and that its text does not show."""
        form = self.encoding.form if self.encoding and self.has_slots else None
        return form.descriptor if form else None


OPAQUE = DecodedInstruction(Parsed())  # of a script, an ellipsis, and a line that only its assembler can read


def names_of(uses: tuple[Use, ...]) -> list[str]:
    return list(dict.fromkeys(name for use in uses for name in use.names))


@lru_cache(maxsize=60_000)
def meaning_of(text: str, table: Table | None) -> DecodedInstruction:
    parsed = parse_line(text)
    statement = parsed.statement
    if statement is None or table is None:
        return DecodedInstruction(parsed, guard=_guard(statement) if statement else None)
    return _with_slots(DecodedInstruction(parsed, encode(table, statement), guard=_guard(statement)), text, table)


@lru_cache(maxsize=20_000)
def as_assembler_takes_it(decoded: DecodedInstruction, is_computed: bool) -> DecodedInstruction:
    """maxas and TuringAs have defaults and spellings of their own, so only what no assembler could mend is a fault."""
    statement, encoding = decoded.parsed.statement, decoded.encoding
    if statement is None or encoding is None:
        return OPAQUE if is_computed and decoded.parsed.fault else decoded
    certain = (faults.UnknownMnemonic,) if is_computed else (faults.UnknownMnemonic, faults.OutOfRange)
    if not encoding.faults or any(isinstance(fault, certain) for fault in encoding.faults):
        return decoded
    is_defaulted = all(isinstance(fault, faults.ModifierClash | faults.WrongAlias) for fault in encoding.faults)
    if is_defaulted and encoding.form and (usage := encoding.form.usage(encoding.word)):
        reads, writes = (tuple(_uses(statement, usage, writes)) for writes in (False, True))
        return replace(decoded, reads=reads, writes=writes, faults=(), has_slots=True)
    return OPAQUE


def with_bits_of(decoded: DecodedInstruction, word: int, table: Table | None) -> DecodedInstruction:
    """Completes a text's meaning with what only its machine word shows."""
    word &= UNSCHEDULED
    if word == decoded.plain_word:
        return decoded
    encoding = decoded.encoding
    if table is None or encoding is None or not decoded.has_slots or encoding.unplaced:
        return decoded
    return _of_word(decoded, word, table)


@lru_cache(maxsize=20_000)
def _of_word(decoded: DecodedInstruction, word: int, table: Table) -> DecodedInstruction:
    statement, encoding = decoded.parsed.statement, decoded.encoding
    assert statement and encoding and encoding.form
    completed = complete(table, statement, encoding, Control(), word | Control().bits)
    word = completed.word & UNSCHEDULED
    if (usage := completed.form.usage(word)) is None:
        return decoded
    reads = tuple(_uses(statement, usage, writes=False))
    field = None if completed.lacks_descriptor else completed.form.descriptor
    if field and (first := field.value(field.bits.read(word))) > 0:
        reads += (Use(_run(field.kind, first, 0b11), statement.mnemonic, None),)  # the chart shows none for UR0
    return replace(decoded, encoding=encoding._replace(form=completed.form, word=word), reads=reads, plain_word=None)


def _with_slots(decoded: DecodedInstruction, text: str, table: Table) -> DecodedInstruction:
    statement, encoding = decoded.parsed.statement, decoded.encoding
    assert statement and encoding
    decoded.faults = encoding.faults
    form = encoding.form
    usage = form and form.usage(encoding.word)
    # With a wrong modifier the widths are a guess, and a guess must not lead to a second finding.
    if form and usage and all(isinstance(fault, faults.MisalignedConstant) for fault in encoding.faults):
        decoded.has_slots = True
        decoded.plain_word = None if decoded.descriptor else encoding.word
        decoded.reads = tuple(_uses(statement, usage, writes=False))
        decoded.writes = tuple(_uses(statement, usage, writes=True))
        decoded.faults += tuple(_register_faults(statement, form, usage))
        if not encoding.faults:
            decoded.faults += tuple(_constant_faults(text, statement, usage, table))
    return decoded


def _guard(statement: Statement) -> tuple[str, bool] | None:
    if statement.guard is None:
        return None
    atom = statement.guard.atoms[0]
    assert isinstance(atom.value, int)
    if atom.value == kinds.ZERO and not statement.guard.marks:
        return None
    return kinds.register_name(atom.kind, atom.value), not statement.guard.marks


def _uses(statement: Statement, usage: Usage, writes: bool) -> Iterator[Use]:
    guard, guard_token = _guard(statement), statement.guard_token()
    if guard and guard_token and not writes and guard[0] not in kinds.ZERO_NAMES.values():
        yield Use((guard[0],), guard_token, None)
    atoms = statement.atoms()
    for index, (atom, word, access) in enumerate(zip(atoms, statement.atom_tokens(), usage.accesses, strict=True)):
        if access[writes] and isinstance(atom.value, int) and atom.value != kinds.ZERO:
            yield Use(_run(atom.kind, atom.value, access[writes]), word, index)
        elif atom.kind == kinds.SYMBOL and atom.text.upper() in _PREDICATE_FILES and writes == (index == 0):
            # nvdisasm's chart leaves these out. The last operand selects them; in a register, it may select any.
            selector = atoms[-1]
            literal = statement.operands[-1].pattern == kinds.INTEGER
            mask = selector.value if literal and isinstance(selector.value, int) else -1
            if names := _run(_PREDICATE_FILES[atom.text.upper()], 0, mask & (1 << _PREDICATE_COUNT) - 1):
                yield Use(names, word, index)
    if implicit := usage.implicit_writes if writes else usage.implicit_reads:
        yield Use(implicit, statement.mnemonic, None)


@lru_cache(maxsize=8192)
def _run(kind: str, first: int, mask: int) -> tuple[str, ...]:
    return tuple(kinds.register_name(kind, first + offset) for offset in set_bits(mask))


def register_count(access: Access) -> int:
    return (access.reads | access.writes).bit_length()


def alignment(kind: str, access: Access) -> int:
    """Pairs start at an even register, and anything longer at a multiple of 4. nvdisasm does not check this."""
    count = register_count(access)
    return 1 if kind not in ("R", "UR") or count <= 1 else 2 if count == 2 else 4


def _register_faults(statement: Statement, form: Form, usage: Usage) -> Iterator[Fault]:
    for index, (atom, field, access) in enumerate(zip(statement.atoms(), form.fields, usage.accesses, strict=True)):
        count = register_count(access)
        if count < 2 or not isinstance(atom.value, int) or atom.value == kinds.ZERO:
            continue
        if (
            form.slots and form.slots.widths[index].bits.mask & form.unprinted_mask
        ):  # the text does not settle its width
            continue
        needed = alignment(atom.kind, access)
        if atom.value % needed:
            yield faults.MisalignedRegister(statement.atom_tokens()[index], atom.kind, atom.value, count, needed)
        elif field and field.zero_number and atom.value + count > field.zero_number:
            yield faults.RunsOffTheEnd(statement.atom_tokens()[index], count)


def _constant_faults(text: str, statement: Statement, usage: Usage, table: Table) -> Iterator[Fault]:
    for index, operand in enumerate(statement.operands):
        if not operand.pattern.startswith("c"):
            continue
        _, *index_registers, offset = operand.atoms
        # With an index register only the sum has to be aligned.
        if offset.kind != kinds.INTEGER or any(atom.value != kinds.ZERO for atom in index_registers):
            continue
        assert isinstance(offset.value, int)
        if offset.value % 16 == 0:
            continue
        start = statement.operand_starts[index]
        is_load = statement.mnemonic.text.upper() in _CONSTANT_LOADS
        if is_load:
            narrow = [_SUBWORD_BYTES[m.text.upper()] for m in statement.modifiers if m.text.upper() in _SUBWORD_BYTES]
            size = narrow[0] if narrow else 4 * max(1, register_count(usage.accesses[0]))
        elif offset.value % 8:
            # A constant is as wide as a register in its place would be.
            twin = meaning_of(f"{text[:start]}R0{text[start + len(operand.text) :]}", table)
            size = 4 * max((len(use.names) for use in twin.reads if use.word.start == start), default=1)
        else:
            continue
        if offset.value % size:
            word = Token(offset.text, start + offset.start, start + offset.end)
            yield faults.MisalignedConstant(word, offset.value, size, certain=is_load)
