"""All that follows from the text of an instruction on one chip: its form, its bits and its registers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from sass_lsp.base.bits import set_bits
from sass_lsp.base.parsing import Token
from sass_lsp.ir.cfg import Condition
from sass_lsp.ir.opinfo import Space
from sass_lsp.ir.registers import RegSet
from sass_lsp.isa.sass.control.code import BARRIER_COUNT, WARPGROUP_BARRIER, Control
from sass_lsp.isa.sass.encoding import faults
from sass_lsp.isa.sass.encoding.encoder import Encoding, encode
from sass_lsp.isa.sass.encoding.faults import Fault
from sass_lsp.isa.sass.encoding.form import SCHEDULE, Access, Field, Form, Usage
from sass_lsp.isa.sass.encoding.hidden_bits import complete
from sass_lsp.isa.sass.encoding.table import Table
from sass_lsp.isa.sass.ops import UNREADABLE, SassOp, op_named, op_of
from sass_lsp.isa.sass.registers import REGISTERS, condition_on
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax.parser import Parsed, parse_line
from sass_lsp.isa.sass.syntax.statement import Atom, Statement

UNSCHEDULED = ~SCHEDULE.mask
_PREDICATE_FILES = {"PR": "P", "UPR": "UP"}
_PREDICATE_COUNT = 7
_MOST_PENDING = 63
_SUBWORD_BYTES = {".U8": 1, ".S8": 1, ".U16": 2, ".S16": 2}


class Use(NamedTuple):
    """The registers that one operand reads or writes."""

    names: tuple[str, ...]
    token: Token
    atom: int | None  # None for the guard and for implicit registers


@dataclass(eq=False)
class DecodedInstruction:
    parsed: Parsed
    encoding: Encoding | None = None  # None without a statement or a table
    reads: tuple[Use, ...] = ()
    writes: tuple[Use, ...] = ()
    faults: tuple[Fault, ...] = ()
    has_slots: bool = False
    guard: Condition | None = None
    plain_word: int | None = None  # beside the text, this word would say nothing more

    @property
    def never_runs(self) -> bool:
        return self.guard is not None and self.guard.test in kinds.ZERO_NAMES.values()

    @cached_property
    def op(self) -> SassOp:
        statement, form = self.parsed.statement, self.encoding.form if self.encoding else None
        return op_of(statement, form, not self.never_runs) if statement else UNREADABLE

    @property
    def listed_op(self) -> SassOp:
        """What it would do if it ran."""
        return op_named(self.parsed.statement.name) if self.parsed.statement else UNREADABLE

    @cached_property
    def register_sets(self) -> tuple[RegSet, RegSet, RegSet]:
        """What it reads, writes, and keeps for reuse."""
        statement, form = self.parsed.statement, self.encoding.form if self.encoding else None
        if statement is None or form is None:
            return 0, 0, 0
        kept = (statement.atoms()[atom].text.upper() for atom in reused_atoms(statement))
        reused = REGISTERS.of(name for name in kept if name in REGISTERS)
        if self.never_runs:
            return 0, 0, reused
        # nvdisasm's chart has a load write the predicate that enables it. Compilers treat that as any other source.
        writes = tuple(use for use in self.writes if use.atom is None or not form.is_invertible(use.atom))
        return _register_set(names_of(self.reads)), _register_set(names_of(writes)), reused

    @property
    def counted_waits(self) -> tuple[tuple[int, int], ...]:
        """`DEPBAR.LE SB0, 0x2, {3,1}` leaves two pending on barrier 0, and none on 3 and 1."""
        if not (self.op.is_counted_wait and self.op.operation and self.parsed.statement):
            return ()
        values = {atom.kind: atom.value for atom in self.parsed.statement.atoms() if isinstance(atom.value, int)}
        count = max(0, min(values.get(kinds.INTEGER, 0), _MOST_PENDING))
        waits = [(barrier, 0) for barrier in set_bits(values.get(kinds.BARRIER_SET, 0)) if barrier < BARRIER_COUNT]
        if "GSB" in values:
            waits.append((WARPGROUP_BARRIER, count))
        elif values.get("SB", BARRIER_COUNT) < BARRIER_COUNT:
            waits.append((values["SB"], count))
        return tuple(waits)

    @property
    def descriptor(self) -> Field | None:
        """The field of a uniform pair that the instruction reads, and that its text does not show."""
        form = self.encoding.form if self.encoding and self.has_slots else None
        return form.descriptor if form else None


OPAQUE = DecodedInstruction(Parsed())  # of a script, an ellipsis, and a line that only its assembler can read
DATA = DecodedInstruction(Parsed())  # of a directive that puts bytes in its place


def names_of(uses: tuple[Use, ...]) -> list[str]:
    return list(dict.fromkeys(name for use in uses for name in use.names))


def register_sets(uses: tuple[Use, ...]) -> list[RegSet]:
    return [_register_set(use.names) for use in uses]


def _register_set(names: Iterable[str]) -> RegSet:
    """A run that starts near the end of its file has names past it, which a rule reports."""
    return REGISTERS.of(name for name in names if name in REGISTERS)


def reused_atoms(statement: Statement) -> dict[int, Token]:
    """The registers that have `.reuse`, each with that mark."""
    firsts = [0, *accumulate(len(operand.atoms) for operand in statement.operands)]
    marks = (token for token in statement.tokens() if token.text[2:].lower() == ".reuse")
    atoms = {firsts[kinds.token_operand(token.text) or 0]: token for token in marks}
    return {atom: token for atom, token in atoms.items() if statement.atoms()[atom].kind == "R"}


def names_all_predicates(atom: Atom) -> bool:
    return atom.kind == kinds.SYMBOL and atom.text.upper() in _PREDICATE_FILES


def decode(text: str, table: Table | None) -> DecodedInstruction:
    parsed = parse_line(text)
    statement = parsed.statement
    if statement is None or table is None:
        return DecodedInstruction(parsed, guard=_guard(statement) if statement else None)
    return _with_slots(DecodedInstruction(parsed, encode(table, statement), guard=_guard(statement)), text, table)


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
    """Completes a decoded text with what only its machine word shows."""
    word &= UNSCHEDULED
    if word == decoded.plain_word:
        return decoded
    encoding = decoded.encoding
    if table is None or encoding is None or not decoded.has_slots or encoding.unplaced:
        return decoded
    return _of_word(decoded, word, table)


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


def _guard(statement: Statement) -> Condition | None:
    if statement.guard is None:
        return None
    atom = statement.guard.atoms[0]
    assert isinstance(atom.value, int)
    if atom.value == kinds.ZERO and not statement.guard.marks:
        return None
    return condition_on(kinds.register_name(atom.kind, atom.value), not statement.guard.marks)


def _uses(statement: Statement, usage: Usage, writes: bool) -> Iterator[Use]:
    guard, guard_token = _guard(statement), statement.guard_token()
    if guard and guard_token and not writes and guard.test not in kinds.ZERO_NAMES.values():
        yield Use((str(guard.test),), guard_token, None)
    atoms = statement.atoms()
    for index, (atom, token, access) in enumerate(zip(atoms, statement.atom_tokens(), usage.accesses, strict=True)):
        if access[writes] and isinstance(atom.value, int) and atom.value != kinds.ZERO:
            yield Use(_run(atom.kind, atom.value, access[writes]), token, index)
        elif names_all_predicates(atom) and writes == (index == 0):
            # nvdisasm's chart leaves these out. The last operand selects them; in a register, it may select any.
            selector = atoms[-1]
            literal = statement.operands[-1].pattern == kinds.INTEGER
            mask = selector.value if literal and isinstance(selector.value, int) else -1
            if names := _run(_PREDICATE_FILES[atom.text.upper()], 0, mask & (1 << _PREDICATE_COUNT) - 1):
                yield Use(names, token, index)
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


def register_fault(atom: Atom, token: Token, field: Field | None, access: Access) -> Fault | None:
    count, needed = register_count(access), alignment(atom.kind, access)
    if count < 2 or not isinstance(atom.value, int) or atom.value == kinds.ZERO:
        return None
    if atom.value % needed:
        return faults.MisalignedRegister(token, atom.kind, atom.value, count, needed)
    runs_off = field and field.zero_number and atom.value + count > field.zero_number
    return faults.RunsOffTheEnd(token, count) if runs_off else None


def _register_faults(statement: Statement, form: Form, usage: Usage) -> Iterator[Fault]:
    assert form.slots
    places = zip(statement.atoms(), statement.atom_tokens(), form.fields, usage.accesses, strict=True)
    for place, width in zip(places, form.slots.widths, strict=True):
        # Where bits that are not printed decide, the text does not settle the width.
        if (fault := register_fault(*place)) and not width.bits.mask & form.unprinted_mask:
            yield fault


def constant_sizes(text: str, statement: Statement, usage: Usage, table: Table) -> dict[int, int]:
    """By the atom that is a constant's offset, the bytes of which it must be a multiple."""
    return {atom: _constant_size(text, statement, usage, table, index) for index, atom in _constant_offsets(statement)}


def _constant_offsets(statement: Statement) -> Iterator[tuple[int, int]]:
    """Each operand and atom."""
    ends = accumulate(len(operand.atoms) for operand in statement.operands)
    for index, (operand, end) in enumerate(zip(statement.operands, ends, strict=True)):
        if operand.pattern.startswith("c") and operand.atoms[-1].kind == kinds.INTEGER:
            yield index, end - 1


def _constant_size(text: str, statement: Statement, usage: Usage, table: Table, index: int) -> int:
    if op_named(statement.name).loads is Space.CONSTANT:
        narrow = [_SUBWORD_BYTES[m.text.upper()] for m in statement.modifiers if m.text.upper() in _SUBWORD_BYTES]
        return narrow[0] if narrow else 4 * max(1, register_count(usage.accesses[0]))
    # A constant is as wide as a register in its place would be.
    start = statement.operand_starts[index]
    with_register = decode(f"{text[:start]}R0{text[start + len(statement.operands[index].text) :]}", table)
    return 4 * min(2, max((len(use.names) for use in with_register.reads if use.token.start == start), default=1))


def _constant_faults(text: str, statement: Statement, usage: Usage, table: Table) -> Iterator[Fault]:
    for index, atom in _constant_offsets(statement):
        _, *index_registers, offset = statement.operands[index].atoms
        assert isinstance(offset.value, int)
        # With an index register only the sum has to be aligned.
        if offset.value % 16 and all(register.value == kinds.ZERO for register in index_registers):
            size = _constant_size(text, statement, usage, table, index)
            if offset.value % size:
                is_load = op_named(statement.name).loads is Space.CONSTANT
                yield faults.MisalignedConstant(statement.atom_tokens()[atom], offset.value, size, certain=is_load)
