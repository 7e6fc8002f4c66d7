r"""Every place where a file spells a name, and what the name is there.

The text is read as it is written, not as it expands: another --defsym takes other branches and calls other macros.
An argument has the roles that the macro's body gives to its parameter.

    .macro jump to, why
        s_branch \to
        .asciz "\why"
    .endm
    jump k, k                 the first k is a symbol, and the second is text
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from sass_lsp.base.locations import Span
from sass_lsp.isa.amdgcn.ide import roles
from sass_lsp.isa.amdgcn.ide.roles import WORD, Lexeme, NameRole
from sass_lsp.isa.amdgcn.preprocess import directives, macros
from sass_lsp.isa.amdgcn.syntax import comments, metadata

_LABEL = re.compile(rf'[\s\ufeff]*(?:(?:[0-9a-f]{{8,16}} )?<([^>]+)>|"([^"]*)"|({WORD}))\s*:(?!:)')
_HEAD = re.compile(rf'[\s\ufeff]*(?:"(?=.*"\s*=))?({WORD})"?(\s*=(?!=))?')
_ESCAPE = re.compile(r"(\\\(\)|\\[@+]|\\[\w.$]+)")
_BLOCK = re.compile(r"\.(?i:macro|irp|rep)")
_BEARS_ON_OTHERS = r"#|\.(?i:include|amd(?!hsa_)|end_amd_)"
_SEPARATOR, _COUNTERS = "\\()", ("\\@", "\\+")
_DIGITS = frozenset("0123456789")


class Parameter(NamedTuple):
    line: int  # of its .macro or .irp
    name: str
    is_vararg: bool = False


class Spelling(NamedTuple):
    line: int
    token: Lexeme
    scope: tuple[Parameter, ...]
    receivers: tuple[Parameter, ...] = ()  # of an argument, the parameters that it may be passed to
    is_whole: bool = True  # it is all of that argument

    @property
    def span(self) -> Span:
        return Span(self.line, self.token.start, self.token.start + len(self.token.text))

    @property
    def pieces(self) -> list[str]:
        """Its escapes, and the texts between them."""
        return _pieces(self.token.text)


class _Statement(NamedTuple):
    line: int
    labels: list[Lexeme]
    head: Lexeme
    is_assignment: bool
    scope: tuple[Parameter, ...]

    @property
    def end(self) -> int:
        return self.head.start + len(self.head.text)


def _pieces(text: str) -> list[str]:
    return [piece for piece in _ESCAPE.split(text) if piece and piece != _SEPARATOR]


class Spellings:
    def __init__(self, lines: Sequence[str], names: Collection[str]) -> None:
        """Lines that hold none of `names`, and have nothing to do with macros, are passed over."""
        self._codes = comments.codes(lines)
        self.all: list[Spelling] = []
        self.unseen: list[tuple[int, str]] = []  # the lines that bring in or make code which cannot be read here
        self._macros: dict[str, list[tuple[Parameter, ...]]] = defaultdict(list)  # a name may be defined again
        self._own: dict[int, tuple[Parameter, ...]] = {}  # by the line that declares them
        self._characters: dict[Parameter, str] = {}  # that each .irpc runs through
        self._is_alternate = False
        statements = list(self._statements(names))
        self._made_macros = [name for name in self._macros if "\\" in name]
        self._fragments = {fragment for each in statements for fragment in self._fragments_of(each)}
        self._fragments.update(_DIGITS, *self._characters.values())
        for statement in statements:
            code = self._codes[statement.line]
            if "\\" in code or (statement.scope and self._is_alternate) or any(name in code for name in names):
                self.all += self._spellings(statement)
        self._uses: dict[Parameter, list[Spelling]] = defaultdict(list)
        for spelling in self.all:
            for parameter in spelling.scope:
                self._note_use(parameter, spelling)

    def roles(self, spelling: Spelling, text: str, suffixes: Collection[str]) -> set[NameRole]:
        """What the word would be, were it spelt `text`. A macro may add one of `suffixes` and still mean the name."""
        found: set[NameRole] = set()
        pending, seen = [(spelling, True, False)], set()
        while pending:
            state = pending.pop()
            if state in seen:
                continue
            seen.add(state)
            each, is_whole, is_pasted = state
            role = each.token.role_as(text)
            if each.receivers and role is NameRole.SYMBOL:
                for use in (use for parameter in each.receivers for use in self._uses[parameter]):
                    pending.append((use, is_whole and each.is_whole, is_pasted or not self._is_kept(use, suffixes)))
            elif role is NameRole.IDLE:
                continue
            elif each.receivers or (not is_whole and (is_pasted or role is NameRole.TEXT)):
                found.add(NameRole.UNKNOWN)  # a part of an argument lands elsewhere in the statement than its parameter
            else:
                found.add(NameRole.TEXT if is_pasted else role)
        return found

    def pasting(self, name: str, suffixes: Collection[str]) -> Iterator[Spelling]:
        """The words of which a macro may make `name`, though no argument spells it."""
        for each in self.all:
            if "\\" in each.token.text and not self._is_kept(each, suffixes) and self._may_spell(each.token.text, name):
                yield each
        for parameter, characters in self._characters.items():
            yield from self._uses[parameter] if len(name) == 1 and (name in characters or "\\" in characters) else ()

    def shadowing(self, spelling: Spelling, name: str) -> Parameter | None:
        """Under .altmacro, a parameter is replaced even without its backslash."""
        return next((each for each in spelling.scope if each.name == name and self._is_alternate), None)

    @staticmethod
    def _is_kept(use: Spelling, suffixes: Collection[str]) -> bool:
        """The word is one argument as it was given, or a name that is derived from it."""
        first, *rest = use.pieces or [""]
        return first.startswith("\\") and first not in _COUNTERS and (not rest or "".join(rest) in suffixes)

    def _may_spell(self, word: str, name: str) -> bool:
        """A parameter is taken for any row of the fragments that are passed anywhere."""
        ends = {0}
        for piece in _pieces(word):
            if not piece.startswith("\\"):
                ends = {end + len(piece) for end in ends if name.startswith(piece, end)}
                continue
            fragments = _DIGITS if piece in _COUNTERS else self._fragments
            starts, ends = ends, set() if piece in _COUNTERS else set(ends)
            for start in range(min(starts, default=len(name)), len(name)):
                if start in starts or start in ends:
                    ends |= {end for end in range(start + 1, len(name) + 1) if name[start:end] in fragments}
        return len(name) in ends

    def _note_use(self, parameter: Parameter, spelling: Spelling) -> None:
        if f"\\{parameter.name}" in spelling.pieces:
            self._uses[parameter].append(spelling)
        elif self._is_alternate and spelling.token.text == parameter.name and spelling.line != parameter.line:
            self._uses[parameter].append(spelling._replace(token=spelling.token._replace(text=f"\\{parameter.name}")))
            if "&" in self._codes[spelling.line][max(0, spelling.span.start - 1) : spelling.span.end + 1]:
                self.unseen.append((spelling.line, "may paste names with & under .altmacro"))

    def _statements(self, names: Collection[str]) -> Iterator[_Statement]:
        blocks: list[tuple[Parameter, ...]] = []
        scope: tuple[Parameter, ...] = ()
        rows = enumerate(self._codes)
        has_blocks = any(map(_BLOCK.search, self._codes))
        bears = re.compile("|".join((*map(re.escape, names), _BEARS_ON_OTHERS))).search
        is_kernel_code = False
        for number, code in rows:
            if not (has_blocks or bears(code)):  # nearly all of a compiler's output
                continue
            if code.lstrip().startswith("#"):
                if directives.FOR_CPP.match(code.lstrip()):
                    self.unseen.append((number, "needs C's preprocessor"))
                continue
            labels, column = [], 0
            while ":" in code and (label := _LABEL.match(code, column)):
                group = label.lastindex or 0
                labels.append(Lexeme(label[group], label.start(group), NameRole.LABEL))
                column = label.end()
            match = _HEAD.match(code, column)
            if match is None and not labels:
                continue
            is_assignment = bool(match and match[2])
            role = NameRole.SYMBOL if is_assignment and not is_kernel_code else NameRole.TEXT
            head = Lexeme(match[1], match.start(1), role) if match else Lexeme("", len(code), role)
            statement = _Statement(number, labels, head, is_assignment, scope)
            yield statement
            name = head.text.lower()
            if not name.startswith(".") or is_assignment:
                continue
            if name in directives.BLOCKS:
                blocks.append(self._declare(name, statement))
            elif name in (".endm", ".endmacro", ".endr"):
                del blocks[-1:]
            elif name == ".include":
                self.unseen.append((number, "includes a file that cannot be read"))
            elif metadata.START.fullmatch(name):
                symbols = metadata.symbols_in(takewhile(lambda row: not metadata.END.match(row[1]), rows))
                self._add_metadata(number, dict(symbols), scope)
            self._is_alternate |= name == ".altmacro"
            is_kernel_code = name == ".amd_kernel_code_t"
            scope = tuple(parameter for block in blocks for parameter in block)

    def _add_metadata(self, first: int, symbols: dict[Span, str], scope: tuple[Parameter, ...]) -> None:
        self.all += (
            Spelling(span.line, Lexeme(text, span.start, NameRole.METADATA), scope) for span, text in symbols.items()
        )
        numbers = range(first + 1, len(self._codes)) if scope else ()
        for number in takewhile(lambda number: not metadata.END.match(self._codes[number]), numbers):
            words = (Spelling(number, token, scope) for token in roles.words_in(self._codes[number], 0, NameRole.TEXT))
            self.all += (word for word in words if word.span not in symbols)

    def _declare(self, directive: str, statement: _Statement) -> tuple[Parameter, ...]:
        code = self._codes[statement.line]
        own: tuple[Parameter, ...] = ()
        first = next(roles.words_in(code, statement.end, NameRole.TEXT), None)
        if first and directive == ".macro":
            declared = macros.parameters_in(code[first.start + len(first.text) :].lstrip().removeprefix(","))
            own = tuple(Parameter(statement.line, each.name, each.qualifier == "vararg") for each in declared)
            self._macros[first.text].append(own)
        elif first and directive.startswith(".irp"):
            own = (Parameter(statement.line, first.text),)
            if directive == ".irpc":
                self._characters[own[0]] = code[first.start + len(first.text) :]
        self._own[statement.line] = own
        return own

    def _fragments_of(self, statement: _Statement) -> Iterator[str]:
        head = statement.head.text
        if statement.line in self._own or head in self._macros or "\\" in head or self._is_made_macro(head):
            for token in roles.words_in(self._codes[statement.line], statement.end, NameRole.TEXT):
                yield from _pieces(token.text)

    def _is_made_macro(self, head: str) -> bool:
        """Whether it may call a macro whose name another macro makes."""
        patterns = (".*".join(map(re.escape, _ESCAPE.split(name)[::2])) for name in self._made_macros)
        return not head.startswith(".") and any(re.fullmatch(pattern, head) for pattern in patterns)

    def _spellings(self, statement: _Statement) -> Iterator[Spelling]:
        line, labels, head, is_assignment, scope = statement
        code, name = self._codes[line], head.text.lower()
        tokens: Iterator[Lexeme] = iter(())
        if is_assignment:
            tokens = roles.expression_tokens(code, statement.end + code.startswith('"', statement.end))
        elif line in self._own and name not in (".rept", ".rep"):
            yield from self._declaration(statement)
        elif head.text in self._macros:
            yield from self._arguments(statement)
        elif self._may_be_a_call(head.text):
            tokens = roles.words_in(code, statement.end, NameRole.UNKNOWN)
        elif name.startswith("."):
            tokens = roles.directive_tokens(name, code, statement.end)
        else:
            tokens = roles.operand_tokens(name, code, statement.end)
        yield from (Spelling(line, token, scope) for token in (*labels, head, *tokens))

    def _may_be_a_call(self, head: str) -> bool:
        """Of a macro or a directive that only the expansion names."""
        if "\\" not in head:
            return self._is_made_macro(head)
        dotted = (each for each in self._fragments if each.startswith(".") and not each.startswith(".L"))
        names = (*self._macros, *dotted)
        return head.startswith(".") or bool(self._made_macros) or any(self._may_spell(head, name) for name in names)

    def _declaration(self, statement: _Statement) -> Iterator[Spelling]:
        """The name and defaults of a `.macro`, or the values of an `.irp`."""
        line, own, name = statement.line, self._own[statement.line], statement.head.text.lower()
        for index, (token, _, start, text) in enumerate(self._in_arguments(statement)):
            if name == ".macro" and index == 0:
                yield Spelling(line, token._replace(role=NameRole.OTHER_NAME), statement.scope)
            elif name == ".macro" and "=" in self._codes[line][start : token.start]:
                key, _, value = text.partition("=")
                receivers = tuple(each for each in own if each.name == key.partition(":")[0])
                yield Spelling(line, token, statement.scope, receivers, token.text == value.strip('"'))
            elif name == ".irp" and index:
                yield Spelling(line, token, statement.scope, own, token.text == text.strip('"'))
            elif name == ".irpc":
                yield Spelling(line, token._replace(role=NameRole.TEXT), statement.scope)

    def _in_arguments(self, statement: _Statement) -> Iterator[tuple[Lexeme, int, int, str]]:
        """Each word, with the number, the column and the text of its argument."""
        code = self._codes[statement.line]
        arguments = macros.split_arguments(code[statement.end :])
        starts = [statement.end + start for _, start in arguments]
        for token in roles.expression_tokens(code, statement.end, in_strings=NameRole.UNKNOWN):
            place = bisect_right(starts, token.start) - 1
            yield token, place, starts[place], arguments[place][0]

    def _arguments(self, statement: _Statement) -> Iterator[Spelling]:
        code, definitions = self._codes[statement.line], self._macros[statement.head.text]
        varargs = {f"\\{each.name}" for each in statement.scope if each.is_vararg}
        is_shifted = False  # an argument so far may expand to none, or to several
        for token, place, _, text in self._in_arguments(statement):
            end = token.start + len(token.text)
            is_shifted |= token.text in varargs
            key, _, value = text.partition("=")
            receivers = [each for own in definitions for each in own if each.name == key and value[:1] not in "="]
            if receivers and code[end:].lstrip().startswith("="):
                continue
            if not receivers:
                value = text
                for own in definitions:
                    receivers += own if is_shifted else own[place : place + 1] or own[-1:]
            is_whole = token.text == value.strip('"') and not any(each.is_vararg for each in receivers)
            yield Spelling(statement.line, token, statement.scope, tuple(receivers), is_whole)
            is_shifted |= "\\" in token.text and code[end:].lstrip()[:1] not in ","
