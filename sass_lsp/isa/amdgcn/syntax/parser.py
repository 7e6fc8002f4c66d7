"""Turns the syntax tree of one line into plain values."""

import re
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Language, Node, Parser

from sass_lsp.base import _parsers
from sass_lsp.base.limits import spend_once
from sass_lsp.base.parsing import MAX_LINE_LENGTH, SyntaxFault, Token, cost_of, first_fault, parse, token_of, too_long

LANGUAGE = Language(_parsers.amdgcn())
_PARSER = Parser(LANGUAGE)

MAX_NESTING = 200
_DIRECTIVE = re.compile(r"(\.[A-Za-z_]\w*)[ \t]+[^\s:]", re.ASCII)
_LONE_LABEL = re.compile(r"\.L\w{1,200}:", re.ASCII)
_LEAVES = frozenset({"register", "integer", "float", "symbol", "string"})


class Term(NamedTuple):
    """An operand, a modifier or a part of an expression. `kind` is the grammar's name for it."""

    kind: str
    token: Token
    parts: tuple["Term", ...] = ()
    operator: str = ""


class Half(NamedTuple):
    """An instruction, or one of the two in a VOPD pair."""

    mnemonic: Token
    terms: tuple[Term, ...]
    stray_comma: Token | None = None  # one that follows no operand. A macro may be called so.
    last_comma: Token | None = None  # one that nothing follows


class Parsed(NamedTuple):
    labels: tuple[Token, ...] = ()
    head: Token | None = None  # the mnemonic, directive or macro, even of a line with a fault; or the symbol assigned
    halves: tuple[Half, ...] = ()
    value: Term | None = None  # of an assignment
    symbols: tuple[str, ...] = ()
    fault: SyntaxFault | None = None


@lru_cache(maxsize=20_000)
def parse_line(text: str) -> Parsed:
    if fault := too_long(text):
        return Parsed(fault=fault)
    root = parse(_PARSER, text)
    fault = first_fault(root, text)
    nodes = root.children
    if fault:
        nodes = [each for node in nodes for each in (node.children if node.is_error else [node])]
    labels, symbols = [], list[str]()
    for node in nodes:
        kind = node.type
        if kind == "label":
            labels.append(_label(token_of(node, text)))
        elif kind in ("directive", "mnemonic", "directive_name") or (fault and kind in ("instruction", "assignment")):
            return Parsed(
                tuple(labels), token_of(node.child(0) or node if node.child_count else node, text), fault=fault
            )
        elif kind in ("instruction", "assignment"):
            try:
                halves = _halves(node, text, symbols)
            except RecursionError:
                limit = f"its brackets and chains of operators go more than {MAX_NESTING} deep"
                return Parsed(fault=SyntaxFault(token_of(node, text), text, limit))
            if kind == "assignment":
                return Parsed(tuple(labels), halves[0].mnemonic, value=halves[0].terms[0], symbols=tuple(symbols))
            return Parsed(tuple(labels), halves[0].mnemonic, halves, symbols=tuple(dict.fromkeys(symbols)))
    return Parsed(tuple(labels), fault=fault)


def _label(token: Token) -> Token:
    name = token.text[:-1].rstrip()
    if name.endswith((">", '"')):
        start = name.index("<" if name[-1] == ">" else '"') + 1
        return Token(name[start:-1], token.start + start, token.start + len(name) - 1)
    return Token(name, token.start, token.start + len(name))


def _halves(node: Node, text: str, symbols: list[str]) -> tuple[Half, ...]:
    halves: list[list[Node]] = []
    for child in node.children:
        if child.type == "mnemonic" or not halves:
            halves.append([child])
        elif child.type == "," or (child.is_named and child.type != "comment"):
            halves[-1].append(child)
    return tuple(_half(children, text, symbols) for children in halves)


def _half(children: list[Node], text: str, symbols: list[str]) -> Half:
    terms, stray, follows_term = [], None, False
    for child in children[1:]:
        if child.is_named:
            terms.append(_term(child, text, symbols, 0))
        elif not follows_term:
            stray = token_of(child, text)
        follows_term = child.is_named
    last = token_of(children[-1], text) if terms and not follows_term else None
    return Half(token_of(children[0], text), tuple(terms), stray, last)


def _quoted_name(token: Token) -> Token:
    name, _, relocation = token.text[1:].rpartition('"')
    return Token(name + relocation, token.start + 1, token.end - (not relocation))


def _term(node: Node, text: str, symbols: list[str], depth: int) -> Term:
    kind, token = node.type, token_of(node, text)
    if kind == "string" and len(token.text) > 2 and not (node.parent and node.parent.type == "call"):
        kind, token = "symbol", _quoted_name(token)
    if kind in _LEAVES:
        if kind == "symbol":
            symbols.append(token.text)
        return Term(kind, token)
    if depth >= MAX_NESTING:
        raise RecursionError
    children = node.children
    parts = tuple(
        _term(child, text, symbols, depth + 1) for child in children if child.is_named and child.type != "comment"
    )
    operators = (child.type for child in children[kind == "absolute" :] if not child.is_named)
    return Term(kind, token, parts, next(operators, ""))


def parse_expression(text: str) -> Term | None:
    """The grammar takes a directive's arguments loosely, so those that are expressions are parsed again."""
    return parse_line(f"x={text}").value


def parse_start(text: str) -> Parsed:
    """Of a directive, only its name: whoever runs it reads the arguments."""
    if _LONE_LABEL.fullmatch(text):  # each is distinct, so each would be parsed
        return Parsed((Token(text[:-1], 0, len(text) - 1),))
    name = _DIRECTIVE.match(text)
    start = name[1] if name and len(text) <= MAX_LINE_LENGTH else text
    parsed = parse_line(start)
    spend_once(start, cost_of(start, bool(parsed.fault)))
    return parsed
