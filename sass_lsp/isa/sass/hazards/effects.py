"""What the hazard analyses need to know about an instruction, worked out once for each distinct text."""

from dataclasses import dataclass
from functools import lru_cache

from sass_lsp.base.bits import set_bits
from sass_lsp.isa.sass.control.code import BARRIER_COUNT
from sass_lsp.isa.sass.encoding.decoded import DecodedInstruction, Use, names_of
from sass_lsp.isa.sass.encoding.form import OPCODE
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax.statement import Statement

WARPGROUP_BARRIER = BARRIER_COUNT  # gsb0 counts like one more barrier

_FIRST_BITS = {"R": 0, "UR": 256, "P": 512, "UP": 520}
_OPERATION = 0x1FF  # the opcode's other bits only choose between a register, an immediate and a constant


@dataclass(slots=True, eq=False)
class Effects:
    mnemonic: str = ""
    operation: str = ""  # the key of the timing table: `F2F:110`
    variant: str = ""  # the same, with what its latency depends on: `.64`, or the shape and types of a matrix product
    reads: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    # Of a pair or a longer run, all but the first. They are read and written a little later.
    upper_reads: tuple[str, ...] = ()
    upper_writes: tuple[str, ...] = ()
    # A generic atomic's predicate only says which memory the address is in, so it is known once that has been read.
    ready_when_read: tuple[str, ...] = ()
    counted_waits: tuple[tuple[int, int], ...] = ()  # a barrier, and how many may stay pending
    is_warpgroup_mma: bool = False
    ends_group: bool = False  # it counts gsb0 up
    synchronises: bool = False  # it holds the warp at a block-wide barrier
    read_set: int = 0  # `reads` and `writes` as bit masks
    write_set: int = 0

    @property
    def variant_as_reader(self) -> str:
        return self.operation if self.mnemonic.endswith("MMA") else self.variant


@lru_cache(maxsize=60_000)
def effects_of(decoded: DecodedInstruction) -> Effects:
    statement, form = decoded.parsed.statement, decoded.encoding and decoded.encoding.form
    if statement is None or not form:
        return Effects()
    operation = operation_name(form.mnemonic, OPCODE.read(form.word))
    modifiers = sorted(modifier.text.upper() for modifier in statement.modifiers)
    is_wide_arithmetic = ".64" in modifiers and "[" not in statement.pattern
    shape = "".join(modifiers) if form.mnemonic.endswith("MMA") else ".64" * is_wide_arithmetic
    if decoded.never_runs:
        return Effects(form.mnemonic, operation, operation + shape)
    is_warpgroup_mma = form.mnemonic.endswith("GMMA")
    # nvdisasm's chart has a load write the predicate that enables it. Compilers treat that as any other source.
    writes = tuple(
        names_of(tuple(use for use in decoded.writes if use.atom is None or not form.is_invertible(use.atom)))
    )
    reads = tuple(names_of(decoded.reads))
    return Effects(
        form.mnemonic,
        operation,
        operation + shape,
        reads,
        writes,
        _upper_halves(decoded.reads),
        _upper_halves(decoded.writes),
        tuple(name for name in writes if name[0] == "P") if form.mnemonic == "ATOM" else (),
        _counted_waits(statement) if "DEPBAR" in statement.name.upper() else (),
        is_warpgroup_mma,
        is_warpgroup_mma and "GSB" in statement.pattern,
        form.mnemonic == "BAR" and ".ARV" not in statement.name.upper(),
        sum(map(register_bit, reads)),
        sum(map(register_bit, writes)),
    )


@lru_cache(maxsize=1024)
def register_bit(name: str) -> int:
    file = register_file(name)
    return 1 << _FIRST_BITS[file] + int(name[len(file) :])


def operation_name(mnemonic: str, opcode: int) -> str:
    return f"{mnemonic}:{opcode & _OPERATION:x}"


def _upper_halves(uses: tuple[Use, ...]) -> tuple[str, ...]:
    firsts = [use.names[0] for use in uses]
    return tuple(name for use in uses for name in use.names[1:] if name not in firsts and "R" in name)


def _counted_waits(statement: Statement) -> tuple[tuple[int, int], ...]:
    """`DEPBAR.LE SB0, 0x2, {3,1}` leaves two pending on barrier 0, and none on 3 and 1."""
    values = {atom.kind: atom.value for atom in statement.atoms() if isinstance(atom.value, int)}
    count = max(0, min(values.get(kinds.INTEGER, 0), 63))
    waits = [(barrier, 0) for barrier in set_bits(values.get(kinds.BARRIER_SET, 0)) if barrier < BARRIER_COUNT]
    if "GSB" in values:
        waits.append((WARPGROUP_BARRIER, count))
    elif values.get("SB", BARRIER_COUNT) < BARRIER_COUNT:
        waits.append((values["SB"], count))
    return tuple(waits)


def register_file(name: str) -> str:
    return name.rstrip("0123456789")


def exclude_each_other(one: tuple[str, bool] | None, other: tuple[str, bool] | None) -> bool:
    return one is not None and other is not None and one[0] == other[0] and one[1] != other[1]
