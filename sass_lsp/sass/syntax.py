"""Turns the syntax tree of one line into plain values."""

import re
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Language, Node, Parser

from sass_lsp.core import _parsers
from sass_lsp.sass import statement as kinds
from sass_lsp.sass.statement import Atom, Mark, Operand, Statement, Word

LANGUAGE = Language(_parsers.nvidia_sass())
_PARSER = Parser(LANGUAGE)

# Error recovery and int() are not linear. nvdisasm's padding is cut off before these limits apply.
MAX_LINE_LENGTH = 20_000
_MAX_DIGITS = 400

_REGISTER_NODES = frozenset({"register", "uniform_register", "predicate", "uniform_predicate", "barrier"})
_REMARK_NODES = frozenset({"comment", "address", "encoding", "annotation"})
_BRANCH_TARGETS = re.compile(r'\(\*"BRANCH_TARGETS ([^"]*)"')


class SyntaxFault(NamedTuple):
    """Where a line stops making sense. The word is empty where the parser had to supply a token."""

    word: Word
    line: str


class Parsed(NamedTuple):
    label: Word | None = None
    statement: Statement | None = None
    fault: SyntaxFault | None = None
    hex_comments: tuple[int, ...] = ()  # the columns of /* 0x... */
    branch_targets: tuple[str, ...] = ()


def parse_line(text: str) -> Parsed:
    if len(text) > MAX_LINE_LENGTH:
        return Parsed(fault=SyntaxFault(Word(text, 0, len(text)), text))
    # One byte a character, so that offsets are columns. Only comments and strings may hold the replaced ones.
    data = text.replace("\u00a0", " ").replace("\ufeff", " ").encode("ascii", "replace").replace(b"\0", b"?")
    root = _PARSER.parse(data).root_node
    label = statement = None
    fault = _fault(root, text) if root.has_error else None
    remarks: list[Node] = []
    for node in root.children:
        if node.type == "label":
            label = Word(text[node.start_byte : node.end_byte - 1].strip('"'), node.start_byte, node.end_byte - 1)
        elif node.type in _REMARK_NODES:
            remarks.append(node)
        elif node.type == "unfinished" and not fault:
            fault = SyntaxFault(Word("", node.end_byte, node.end_byte), text)
        elif node.type == "instruction" and not fault:
            statement = _statement(node, text, remarks)
    targets: tuple[str, ...] = ()
    for node in remarks:
        if match := _BRANCH_TARGETS.match(text, node.start_byte):
            targets = tuple(name.strip() for name in match[1].split(","))
    hex_comments = tuple(node.start_byte for node in remarks if node.type == "encoding")
    return Parsed(label, statement, fault, hex_comments, targets)


def _word(node: Node, text: str) -> Word:
    start, end = node.byte_range
    return Word(text[start:end], start, end)


def _fault(node: Node, text: str) -> SyntaxFault:
    while not node.is_error and not node.is_missing:
        damaged = next((child for child in node.children if child.has_error), None)
        if damaged is None:
            break
        node = damaged
    return SyntaxFault(_word(node, text), text)


# Operands repeat far more than lines do, so each spelling is walked once.
_operands: dict[str, Operand] = {}
_MAX_REMEMBERED_OPERANDS = 200_000


def _remembered_operand(node: Node, text: str) -> Operand:
    spelling = text[node.start_byte : node.end_byte]
    operand = _operands.get(spelling)
    if operand is None:
        if len(_operands) >= _MAX_REMEMBERED_OPERANDS:
            _operands.clear()
        operand = _operands[spelling] = _operand(node, text)
    return operand


def _statement(node: Node, text: str, remarks: list[Node]) -> Statement:
    mnemonic = Word("", 0, 0)
    modifiers, operands, starts, scheduling = [], [], [], []
    pattern = separator = ""
    guard, guard_start, control_code, terminated = None, 0, None, False
    for child in node.children:
        kind = child.type
        if kind == "operand":
            operand = _remembered_operand(child, text)
            operands.append(operand)
            starts.append(child.start_byte)
            pattern += separator + operand.pattern
            separator = " "
        elif kind == ",":
            separator = ","
        elif kind == "modifier":
            modifiers.append(_word(child, text))
        elif kind == "mnemonic":
            mnemonic = _word(child, text)
        elif kind == ";":
            terminated = True
        elif kind == "guard":
            guard, guard_start = _remembered_operand(child, text), child.start_byte
        elif kind == "control_code":
            control_code = _word(child, text)
        elif kind == "scheduling_token":
            scheduling.append(_word(child, text))
        else:
            remarks.append(child)
    return Statement(
        mnemonic,
        tuple(modifiers),
        tuple(operands),
        tuple(starts),
        pattern,
        guard,
        guard_start,
        control_code,
        tuple(scheduling),
        terminated,
        node.end_byte,
    )


def _operand(node: Node, text: str) -> Operand:
    origin = node.start_byte
    pattern = ""
    atoms: list[Atom] = []
    marks: list[Mark] = []
    for child in node.children:
        spelling, start, end = _word(child, text)
        if child.type in _REMARK_NODES or spelling == "@":
            continue
        if child.type == "memory":
            pattern = _memory(child, text, origin, atoms, marks)
        elif child.type == "suffix" and pattern == kinds.SYMBOL:
            name = atoms[0].text + spelling
            atoms[0] = atoms[0]._replace(value=name, text=name, end=end - origin)
        elif child.type == "suffix" or not child.is_named:
            marks.append(Mark(kinds.SUFFIX if atoms else kinds.PREFIX, spelling, start - origin, end - origin))
        else:
            atoms.append(_atom(child, text, origin))
            pattern = _pattern_of(atoms[0])
    if pattern == kinds.SYMBOL:
        marks.append(Mark(kinds.NAME, atoms[0].text, atoms[0].start, atoms[0].end))
    return Operand(text[origin : node.end_byte], pattern, tuple(atoms), tuple(marks))


def _memory(node: Node, text: str, origin: int, atoms: list[Atom], marks: list[Mark]) -> str:
    pattern = ""
    minus_at = None
    for child in node.children:
        spelling, start, end = _word(child, text)
        if child.type in _REMARK_NODES:
            continue
        if child.type == "suffix":
            marks.append(Mark(kinds.inner_place(len(atoms) - 1), spelling, start - origin, end - origin))
        elif child.type == "-":
            pattern, minus_at = pattern + "+", start
        elif child.type == "space" or not child.is_named:
            pattern += spelling.lower()
        else:
            atom = _atom(child, text, origin)
            if minus_at is not None and isinstance(atom.value, int):
                atom = atom._replace(value=-atom.value, text=text[minus_at:end], start=minus_at - origin)
            minus_at = None
            atoms.append(atom)
            pattern += _pattern_of(atom)
    return pattern


def _pattern_of(atom: Atom) -> str:
    return kinds.INTEGER if atom.kind in (kinds.FLOAT, kinds.FLOAT_BITS, kinds.REFERENCE) else atom.kind


def _atom(node: Node, text: str, origin: int) -> Atom:
    spelling, start, end = _word(node, text)
    value: int | float | str
    if node.type in _REGISTER_NODES:
        kind, value = _register(spelling.upper())
    elif node.type == "integer":
        kind, value = kinds.INTEGER, parse_integer(spelling)
    elif node.type == "float" and spelling[:2] in ("0f", "0F"):
        kind, value = kinds.FLOAT_BITS, int(spelling[2:], 16)
    elif node.type == "float":
        kind, value = kinds.FLOAT, float(re.sub("[QS]", "", spelling.upper()))
    elif node.type == "barrier_set":
        members = {parse_integer(_word(child, text).text) for child in node.children if child.type == "integer"}
        # A member that no field can hold becomes a bit that none has.
        kind, value = kinds.BARRIER_SET, sum({1 << (member if 0 <= member < 64 else 64) for member in members})
    elif node.type == "reference":
        parts = [child for child in node.children if child.type not in ("`", "(", ")")]
        kind, value = kinds.REFERENCE, _word(parts[0], text).text.strip('"') if len(parts) == 1 else spelling
    else:
        kind, value = kinds.SYMBOL, spelling
    return Atom(kind, value, spelling, start - origin, end - origin)


@lru_cache(maxsize=1024)
def _register(name: str) -> tuple[str, int]:
    if name[-1] in "ZT":
        return name[:-1], kinds.ZERO
    kind = name.rstrip("0123456789")
    return kind, parse_integer(name[len(kind) :])


def parse_integer(spelling: str) -> int:
    """A number too long for any field is cut to one that is still too long."""
    return int(spelling[:_MAX_DIGITS], 16 if "x" in spelling.lower() else 10)
