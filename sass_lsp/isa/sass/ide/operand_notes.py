"""Works out what readers of SASS otherwise do on paper: truth tables, byte selectors, floats and constant slots."""

import math
from collections.abc import Iterator, Sequence

from sass_lsp.isa.sass.encoding.floats import FORMATS
from sass_lsp.isa.sass.encoding.form import Form
from sass_lsp.isa.sass.ide import descriptions
from sass_lsp.isa.sass.ide.truth_tables import formula
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax.statement import Operand, Statement

# An integer whose bits make a float between these sizes was very likely meant as one.
_LIKELY_FLOATS = (1e-12, 1e12)
_FLOAT_CARRIERS = ("MOV", "UMOV", "MOV32I", "SEL", "USEL", "ISETP", "UISETP", "LOP3", "ULOP3")

Fact = tuple[int, str, str]  # the operand that it is about, a label and a text


def facts(statement: Statement, form: Form, word: int, family: str) -> Iterator[Fact]:
    name = form.mnemonic.removeprefix("U")
    if name == "LOP3":
        yield from _bitwise(statement.operands, combined=".PAND" in statement.name.upper())
    elif name == "PLOP3":
        yield from _of_predicates(statement.operands)
    elif name == "PRMT" and not statement.modifiers:
        yield from _selector(statement.operands)
    yield from _floats(form, word)
    for index, offset in _in_bank_0(statement):
        yield from ((index, "memory", text) for text in _slots(family, offset, statement))


def parameters_read(statement: Statement, family: str) -> Iterator[range]:
    """In bytes from the first."""
    first = descriptions.first_parameter(family)
    for _, offset in _in_bank_0(statement):
        if first is not None and offset >= first:
            yield range(offset - first, offset - first + _size(statement))


def _in_bank_0(statement: Statement) -> Iterator[tuple[int, int]]:
    """The operands that read a fixed offset of it, with that."""
    for index, operand in enumerate(statement.operands):
        if operand.pattern in ("c[I][I]", "c[I][R]"):
            bank, place = operand.atoms
            offset = (
                0 if place.value == kinds.ZERO and place.kind == "R" else place.value if place.kind == "I" else None
            )
            if bank.value == 0 and isinstance(offset, int):
                yield index, offset


def _size(statement: Statement) -> int:
    return 16 if ".128" in statement.name else 8 if ".64" in statement.name else 4


def _slots(family: str, first: int, statement: Statement) -> Iterator[str]:
    """Each word of a wide load has its own meaning, but for parameters, whose sizes are not known."""
    for offset in range(first, first + _size(statement), 4):
        if slot := descriptions.of_constant(family, offset):
            yield f"c[0x0][{offset:#x}] is {slot}"
        if "parameter" in slot:
            return


def _number(operand: Operand) -> int | None:
    atom = operand.atoms[0]
    return atom.value if operand.pattern == atom.kind == kinds.INTEGER and isinstance(atom.value, int) else None


def _input(operand: Operand) -> str | bool:
    """Its name in a formula, or its value if that is the same in every bit."""
    atom = operand.atoms[0]
    if atom.kind in kinds.ZERO_NAMES and atom.value == kinds.ZERO and "[" not in operand.pattern:
        return atom.kind.endswith("P") and not operand.text.startswith("!")
    return operand.text.removesuffix(".reuse")


def _bitwise(operands: Sequence[Operand], combined: bool) -> Iterator[Fact]:
    rest = [(index, operand) for index, operand in enumerate(operands) if operand.pattern not in ("P", "UP")]
    if len(rest) == 5 and (table := _number(rest[4][1])) is not None:
        inputs = [_input(operand) for _, operand in rest[1:4]]
        result, value = rest[0][1], formula(table, inputs)
        if result.atoms[0].value != kinds.ZERO or rest[0][0] == 0:
            yield rest[4][0], "formula", f"{result.text} = {value}"
        if rest[0][0] and operands[0].atoms[0].value != kinds.ZERO and _input(operands[-1]) is False and not combined:
            yield rest[4][0], "formula", f"{operands[0].text} = ({value}) != 0"


def _of_predicates(operands: Sequence[Operand]) -> Iterator[Fact]:
    tables = [(index, table) for index, operand in enumerate(operands) if (table := _number(operand)) is not None]
    first_input = tables[0][0] - 3 if tables else 0
    inputs = [_input(operand) for operand in operands[first_input : first_input + 3]]
    for output, (index, table) in zip(operands[:first_input], tables, strict=False):
        if output.atoms[0].value != kinds.ZERO:
            yield index, "formula", f"{output.text} = {formula(table, inputs, logical=True)}"


def _selector(operands: Sequence[Operand]) -> Iterator[Fact]:
    if len(operands) != 4 or (selector := _number(operands[2])) is None:
        return
    parts = []
    for nibble in (selector >> shift & 15 for shift in (12, 8, 4, 0)):
        source = _input(operands[3 if nibble & 4 else 1])
        parts.append("0" if source is False else f"{'sign of ' * (nibble >> 3)}{source}.B{nibble & 3}")
    yield 2, "bytes", f"{operands[0].text} = {', '.join(parts)} (highest first)"


def _floats(form: Form, word: int) -> Iterator[Fact]:
    for operand, field in zip(form.atom_operands, form.fields, strict=True):
        if field is None or field.relative or form.operand_layouts[operand] not in (kinds.INTEGER, kinds.FLOAT):
            continue
        raw = field.bits.read(word)
        if field.float_format:
            float_format = FORMATS[field.float_format]
            yield operand, "float", f"{float_format.briefly(raw)} is {raw:#x} as a {float_format.title}"
        elif field.bits.width == 32 and (form.mnemonic in _FLOAT_CARRIERS or form.alias(word) == ".MOV"):
            size = abs(FORMATS["f32"].value(raw))
            if _LIKELY_FLOATS[0] < size < _LIKELY_FLOATS[1] or math.isinf(size):
                yield operand, "float", f"{raw:#x} is {FORMATS['f32'].briefly(raw)} if read as a float"
    # Compilers load a 32-bit constant as two halves, to use the otherwise idle FP16 unit.
    halves = [field.bits for field in form.fields if field and field.float_format == "f16"]
    if form.mnemonic == "HFMA2" and len(halves) == 2 and form.spell_atoms(word)[1:3] == ["RZ", "RZ"]:
        raw = halves[0].read(word) << 16 | halves[1].read(word)
        yield -1, "float", f"the two halves together are {raw:#x}, or {FORMATS['f32'].briefly(raw)} as a float"
