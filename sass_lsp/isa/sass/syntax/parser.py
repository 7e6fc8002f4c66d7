"""Turns the syntax tree of one line into plain values."""

import re
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Language, Node, Parser

from sass_lsp.base import _parsers
from sass_lsp.base.parsing import SyntaxFault, Token, first_fault, parse, parse_integer, token_of, too_long
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax.statement import Atom, Mark, Operand, Statement

LANGUAGE = Language(_parsers.nvidia_sass())
_PARSER = Parser(LANGUAGE)

_REGISTER_NODES = frozenset({"register", "uniform_register", "predicate", "uniform_predicate", "barrier"})
_REMARK_NODES = frozenset({"comment", "address", "encoding", "annotation", "hash_comment"})
_SCHED = re.compile(r"/\*\s*@sched\s+(0x[0-9a-f]{1,6})\s*\*/", re.IGNORECASE)
_LABEL = re.compile(r"\s*+(?![0-9a-fA-F]{1,2}:\S)([A-Za-z_.$][\w.$@#]*+):", re.ASCII)  # and no control code
_BRANCH_TARGETS = re.compile(r'\(\*"(?:BRANCH_TARGETS|TARGET=) ([^"]*)"')


class Parsed(NamedTuple):
    label: Token | None = None
    statement: Statement | None = None
    fault: SyntaxFault | None = None
    hex_comments: tuple[int, ...] = ()  # the columns of /* 0x... */
    branch_targets: tuple[str, ...] = ()
    mnemonic: Token | None = None  # of a line with a fault, if it still has one
    sched: Token | None = None  # the number in a /* @sched 0x... */


@lru_cache(maxsize=2000)  # a kernel whose chip is guessed is read twice
def parse_line(text: str) -> Parsed:
    if fault := too_long(text):
        return Parsed(_label_at_start(text), fault=fault)
    root = parse(_PARSER, text)
    label = statement = None
    fault = first_fault(root, text)
    remarks: list[Node] = []
    for node in root.children:
        if node.type == "label":
            label = Token(text[node.start_byte : node.end_byte - 1].strip('"'), node.start_byte, node.end_byte - 1)
        elif node.type in _REMARK_NODES:
            remarks.append(node)
        elif node.type in ("tag", "block") and not fault:
            fault = SyntaxFault(token_of(node, text), text)
        elif node.type == "unfinished" and not fault:
            fault = SyntaxFault(Token("", node.end_byte, node.end_byte), text)
        elif node.type == "instruction" and not fault:
            statement = _statement(node, text, remarks)
    targets: tuple[str, ...] = ()
    sched = None
    for node in remarks:
        if match := _SCHED.match(text, node.start_byte):
            sched = Token(match[1], *match.span(1))
        elif node.type == "hash_comment":  # where it is a comment, it has been cut off already
            statement, fault = None, SyntaxFault(token_of(node, text), text)
        if match := _BRANCH_TARGETS.match(text, node.start_byte):
            targets = tuple(name.strip() for name in match[1].split(","))
    hex_comments = tuple(node.start_byte for node in remarks if node.type == "encoding")
    if fault:
        return Parsed(
            label or _label_at_start(text), statement, fault, hex_comments, targets, _mnemonic_in(root, text), sched
        )
    return Parsed(label, statement, None, hex_comments, targets, None, sched)


def _label_at_start(text: str) -> Token | None:
    """Error recovery may swallow the label of a broken line, and branches still lead there."""
    match = _LABEL.match(text)
    return Token(match[1], *match.span(1)) if match else None


def _mnemonic_in(root: Node, text: str) -> Token | None:
    nodes = (node for child in root.children for node in (child, *child.children))
    return next((token_of(node, text) for node in nodes if node.type == "mnemonic"), None)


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
    mnemonic = Token("", 0, 0)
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
            modifiers.append(token_of(child, text))
        elif kind == "mnemonic":
            mnemonic = token_of(child, text)
        elif kind == ";":
            terminated = True
        elif kind == "guard":
            guard, guard_start = _remembered_operand(child, text), child.start_byte
        elif kind == "control_code":
            control_code = token_of(child, text)
        elif kind == "scheduling_token":
            scheduling.append(token_of(child, text))
        elif child.is_named:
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
        spelling, start, end = token_of(child, text)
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
        spelling, start, end = token_of(child, text)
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
    if pattern.startswith("c[") and pattern.count("[") == 1 and atoms[-1].kind == kinds.REFERENCE and not marks:
        # In c[R0+`(table)] the linker supplies the bank too.
        atoms.insert(0, atoms[-1])
        return f"c[{kinds.INTEGER}]{pattern[1:]}"
    return pattern


def _pattern_of(atom: Atom) -> str:
    return kinds.INTEGER if atom.kind in (kinds.FLOAT, kinds.FLOAT_BITS, kinds.REFERENCE) else atom.kind


def _atom(node: Node, text: str, origin: int) -> Atom:
    spelling, start, end = token_of(node, text)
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
        members = {parse_integer(token_of(child, text).text) for child in node.children if child.type == "integer"}
        # A member that no field can hold becomes a bit that none has.
        kind, value = kinds.BARRIER_SET, sum({1 << (member if 0 <= member < 64 else 64) for member in members})
    elif node.type == "reference":
        parts = [child for child in node.children if child.type not in ("`", "(", ")")]
        kind, value = kinds.REFERENCE, token_of(parts[0], text).text.strip('"') if len(parts) == 1 else spelling
    else:
        kind, value = kinds.SYMBOL, spelling
    return Atom(kind, value, spelling, start - origin, end - origin)


@lru_cache(maxsize=1024)
def _register(name: str) -> tuple[str, int]:
    if name[-1] in "ZT":
        return name[:-1], kinds.ZERO
    kind = name.rstrip("0123456789")
    return kind, parse_integer(name[len(kind) :])
