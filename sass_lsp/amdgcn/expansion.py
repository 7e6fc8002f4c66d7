"""Runs the assembler's own language: symbols, macros, repeats, conditions and includes. What is left is instructions.

Where it cannot go on, it leaves a gap and a note, and forgets whatever the skipped lines might have changed.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from sass_lsp.amdgcn import comments, directives, macros
from sass_lsp.amdgcn.expressions import evaluate
from sass_lsp.amdgcn.macros import BadCall, Macro
from sass_lsp.amdgcn.origins import Call, Origin
from sass_lsp.amdgcn.syntax import parse_expression, parse_start
from sass_lsp.amdgcn.texts import Items, Text, Written
from sass_lsp.amdgcn.twins import as_instruction
from sass_lsp.core.budget import tick
from sass_lsp.core.findings import Span
from sass_lsp.core.parsing import MAX_LINE_LENGTH, Word
from sass_lsp.core.wording import shortened

MAX_EXPANDED_LINES = 100_000  # in one file, from macros, repeats and includes
MAX_EXPANDED_CHARACTERS = 8_000_000
MAX_DEPTH = 64
_LINES_A_TICK = 8


class _Stop(Exception):
    """A limit is reached."""


class _Exit(Exception):
    """`.exitm`"""


@dataclass
class Expansion:
    items: Items
    labels: list[tuple[Word, Origin, int]] = field(default_factory=list)  # with the index of the next item
    assignments: list[tuple[Word, Origin, int | None]] = field(default_factory=list)
    macros: dict[str, Macro[Sequence[Text]]] = field(default_factory=dict)
    macro_spans: dict[str, Span] = field(default_factory=dict)
    functions: set[str] = field(default_factory=set)
    descriptors: dict[str, dict[str, tuple[int | None, Origin]]] = field(default_factory=dict)  # by kernel and key
    notes: list[tuple[Origin, str]] = field(default_factory=list)  # what went unchecked
    stops: list[tuple[Origin, str]] = field(default_factory=list)  # where a limit was reached
    errors: list[tuple[Origin, str]] = field(default_factory=list)
    is_complete: bool = True  # every macro and label has been seen
    uses_cpp: bool = False


class Expander:
    def __init__(self, written: Written, predefined: dict[str, int], folder: Path | None) -> None:
        self.result, self._written = Expansion(Items(written)), written
        text = "\n".join(written.codes)
        self._unused = {name for name in predefined if name not in text}
        self._symbols: dict[str, int | None] = dict(predefined)
        self._folders = [folder] if folder else []
        self._lines_left, self._characters_left = MAX_EXPANDED_LINES, MAX_EXPANDED_CHARACTERS
        self._calls, self._calls_of = count(), dict[str, Iterator[int]]()
        self._is_alternate = False
        self._sections = [True]  # for each that was entered, whether it holds code
        self._kernel: str | None = None  # whose descriptor is open

    def expand(self) -> Expansion:
        self._run(self._written.texts, 0)
        return self.result

    def _gap(self, origin: Origin, why: str) -> None:
        self.result.items.append(Text("", origin))
        self.result.notes.append((origin, why))

    def _never_closed(self, origin: Origin, what: str) -> None:
        self.result.errors.append((origin, f"This {what} is never closed, so the lines after it are not checked."))
        self.result.items.append(Text("", origin))
        self.result.is_complete = False

    def _run(self, texts: Sequence[Text], depth: int) -> None:
        if depth > MAX_DEPTH:
            raise _Stop(f"nested more than {MAX_DEPTH} deep")
        index, end, items, macros = 0, len(texts), self.result.items, self.result.macros
        while index < end:
            is_stateless = not (depth or macros) and self._symbols.keys() <= self._unused  # as a compiler's output is
            if is_stateless and (untouched := self._written.instructions_from(index)):
                tick()
                items.take_untouched(untouched)
                index = untouched.stop
                continue
            text = texts[index]
            index += 1
            if not index % _LINES_A_TICK or depth:
                tick()
            name, symbols = as_instruction(text.code)
            if name and name not in macros:  # the bulk of hand-written code
                items.append(self._bound(text, symbols) if symbols else text)
                continue
            try:
                index = self._line(text, texts, index, depth)
            except _Stop as stop:
                if depth:
                    raise
                self._symbols, self.result.is_complete = dict.fromkeys(self._symbols), False
                items.append(Text("", text.origin))
                why = f"This is not expanded in full, as it is {stop}. Symbols are unknown from here on."
                self.result.stops.append((text.origin, why))
                index = self._block_end(texts, index - 1) + 1
            except _Exit:
                if depth:
                    raise

    def _line(self, text: Text, texts: Sequence[Text], index: int, depth: int) -> int:
        """Returns the index of the next line to run."""
        code, origin, _ = text
        if code == comments.UNCLOSED:
            self._never_closed(origin, "comment")
            return index
        if code[0] == "#":
            if directives.FOR_CPP.match(code):
                self.result.is_complete, self.result.uses_cpp = False, True
                self._gap(origin, "C's preprocessor is not run, so what depends on it is not checked.")
            return index
        parsed = parse_start(code)
        for label in parsed.labels:
            self.result.labels.append((label, origin, len(self.result.items)))
        head = parsed.head
        if head is None:
            if parsed.fault or code == "...":
                self.result.items.append(Text(code if parsed.fault else "", origin))
        elif parsed.value:
            self._assign(head, origin, evaluate(parsed.value, self._symbols))
        elif head.text in self.result.macros:
            self._call(self.result.macros[head.text], code[head.end :], origin, depth)
        elif head.text[0] == ".":
            return self._directive(head, text, texts, index, depth)
        else:
            self.result.items.append(self._bound(text, parsed.symbols))
        return index

    def _bound(self, text: Text, names: Sequence[str]) -> Text:
        symbols = self._symbols
        return Text(text.code, text.origin, tuple([(name, symbols[name]) for name in names if name in symbols]))

    def _assign(self, name: Word, origin: Origin, value: int | None) -> None:
        self._symbols[name.text] = value
        self.result.assignments.append((name, origin, value))

    def _value(self, text: str) -> int | None:
        term = parse_expression(text)
        return evaluate(term, self._symbols) if term else None

    def _directive(self, head: Word, text: Text, texts: Sequence[Text], index: int, depth: int) -> int:
        (code, origin, _), name, result = text, head.text.lower(), self.result
        rest = code[head.end :].strip()
        if directives.opens_block(name):
            end = self._block_end(texts, index - 1)
            if end == len(texts):
                self._never_closed(origin, name)
            elif name == ".macro":
                self._define(rest, text, texts[index:end])
            elif name in directives.REPEATS:
                self._repeat(name, rest, origin, texts[index:end], depth)
            elif name.startswith(".if"):
                self._choose(name, rest, origin, texts[index:end], depth)
            return end + 1
        if name in directives.ASSIGNMENTS:
            symbol, _, value = rest.partition(",")
            start = code.find(rest, head.end)
            self._assign(Word(symbol.strip(), start, start + len(symbol.strip())), origin, self._value(value))
        elif rest.startswith("="):
            self._assign(head, origin, self._value(rest[1:]))
        elif name in directives.CLOSERS:
            result.errors.append((origin, f"This {name} has no {directives.CLOSERS[name]} before it."))
        elif name == ".include":
            self._include(rest.strip('"'), origin, depth)
        elif name == ".end":
            return len(texts)
        elif name == ".exitm":
            raise _Exit
        elif name == ".purgem":
            result.macros.pop(rest, None)
        elif name in (".altmacro", ".noaltmacro"):
            self._is_alternate = name == ".altmacro"
        elif name in (".error", ".err"):
            self._gap(origin, f"The assembler stops at this {name}, unless its command line defines more symbols.")
        elif name in directives.RAW_WORDS:
            if self._sections[-1]:
                result.items.append(Text("", origin))
        elif directives.HARMLESS.fullmatch(name):
            self._declare(name, rest, origin)
        else:
            self._gap(
                origin, f"{shortened(head.text)} is no directive or macro that is known here, so it is not checked."
            )
        return index

    def _declare(self, name: str, rest: str, origin: Origin) -> None:
        if name in (".pushsection", ".section", ".text", ".data", ".rodata", ".bss"):
            self._sections.append(name == ".text" or "text" in rest or bool(re.search(r'"\w*x|#execinstr', rest)))
        elif name in (".popsection", ".previous"):
            self._sections = self._sections[:-1] or [True]
        if name in (".amdhsa_kernel", ".amdgpu_hsa_kernel") or (name == ".type" and rest.endswith("function")):
            self.result.functions.add(rest.partition(",")[0].strip())
        if name in (".amdhsa_kernel", ".end_amdhsa_kernel"):
            self._kernel = rest or None
        elif self._kernel and name.startswith(".amdhsa_"):
            self.result.descriptors.setdefault(self._kernel, {})[name.removeprefix(".amdhsa_")] = (
                self._value(rest),
                origin,
            )

    def _block_end(self, texts: Sequence[Text], first: int) -> int:
        """The index of the line that closes the block which this line opens, if it opens one."""
        head = parse_start(texts[first].code).head
        name = head.text.lower() if head else ""
        openers, closers = directives.BLOCKS.get(
            name, ((), (f".end_{name[1:]}",) if directives.FOREIGN_BLOCK.fullmatch(name) else (".endif",))
        )
        if not directives.opens_block(name):
            return first
        depth = 1
        for index in range(first + 1, len(texts)):
            tick()
            other = _directive_of(texts[index])
            depth += (other in openers or (name.startswith(".if") and bool(directives.CONDITION.fullmatch(other)))) - (
                other in closers
            )
            if not depth:
                return index
        return len(texts)

    def _define(self, rest: str, text: Text, body: Sequence[Text]) -> None:
        if match := re.match(r"([\w.$]+),?", rest):
            self.result.macros[match[1]] = Macro(match[1], macros.parameters_in(rest[match.end() :]), body)
            if text.origin.is_exact:
                start = text.code.find(rest, len(".macro"))
                self.result.macro_spans[match[1]] = text.origin.span(Word(match[1], start, start + len(match[1])))

    def _spend(self, lines: int, characters: int) -> None:
        self._lines_left, self._characters_left = self._lines_left - lines, self._characters_left - characters
        if self._lines_left < 0 or self._characters_left < 0:
            raise _Stop(
                f"past the limit of {MAX_EXPANDED_LINES:,} lines or {MAX_EXPANDED_CHARACTERS // 10**6} MB in all"
            )

    def _instance(
        self, body: Sequence[Text], values: dict[str, str], place: Callable[[Origin, bool], Origin]
    ) -> list[Text]:
        texts = []
        self._spend(1, 0)
        for code, origin, _ in body:
            # One line could grow too long before the limit is looked at.
            self._spend(1, len(code) + code.count("\\") * max(map(len, values.values()), default=0))
            new = macros.substituted(code, values, self._is_alternate).strip()
            if len(new) > MAX_LINE_LENGTH:
                raise _Stop(f"longer than {MAX_LINE_LENGTH:,} characters on one line")
            texts += [Text(new, place(origin, new == code))] * bool(new)
        return texts

    def _call(self, macro: Macro[Sequence[Text]], arguments: str, origin: Origin, depth: int) -> None:
        try:
            values = macros.bind(macro, arguments, self._alternate if self._is_alternate else None)
        except BadCall as error:
            self.result.errors.append((origin, str(error)))
            self.result.items.append(Text("", origin))
            return
        values |= {"@": str(next(self._calls)), "+": str(next(self._calls_of.setdefault(macro.name, count())))}
        try:
            self._run(
                self._instance(macro.body, values, lambda own, _: origin.expanding(Call(macro.name, own.body_span))),
                depth + 1,
            )
        except _Exit:
            return

    def _alternate(self, argument: str) -> str:
        if argument.startswith("%") and (value := self._value(argument[1:])) is not None:
            return str(value)
        return argument[1:-1] if argument.startswith("<") and argument.endswith(">") else argument

    def _repeat(self, name: str, rest: str, origin: Origin, body: Sequence[Text], depth: int) -> None:
        rounds: Iterator[dict[str, str]]
        if name.startswith(".irp"):
            parameter, *values = [each for each, _ in macros.split_arguments(rest)] or [""]
            choices = list("".join(values).strip('"')) if name == ".irpc" else values or [""]
            rounds = ({parameter: value.strip('"'), "+": str(number)} for number, value in enumerate(choices))
        elif (times := self._value(rest)) is None:
            self._skip(origin, body, f"The count of this {name} is not known, so its body is not checked.")
            return
        else:
            rounds = ({"+": str(number)} for number in range(times))
        for each in rounds:
            self._run(self._instance(body, each, lambda own, is_same: own if is_same else own.rewritten()), depth + 1)

    def _choose(self, name: str, condition: str, origin: Origin, body: Sequence[Text], depth: int) -> None:
        branches, nesting = [(name, condition, 0)], 0
        for index, text in enumerate(body):
            other = _directive_of(text)
            if not nesting and other in (".else", ".elseif"):
                branches.append((".if", text.code[len(other) :] if other == ".elseif" else "1", index + 1))
            nesting += bool(directives.CONDITION.fullmatch(other)) - (other == ".endif")
        for (kind, test, start), (_, _, end) in zip(branches, [*branches[1:], ("", "", len(body) + 1)], strict=True):
            holds = self._holds(kind.removeprefix(".if"), test.strip())
            if holds is None:
                self._skip(
                    origin, body[start:], f"The condition of this {name} is not known, so its lines are not checked."
                )
            elif holds:
                self._run(body[start : end - 1], depth + 1)
            if holds is not False:
                return

    def _holds(self, kind: str, test: str) -> bool | None:
        if kind.endswith("def"):
            is_defined = test in self._symbols or any(label.text == test for label, _, _ in self.result.labels[-1000:])
            return is_defined == (kind == "def") if is_defined or self.result.is_complete else None
        if kind in ("b", "nb"):
            return bool(test) == (kind == "nb")
        if kind in ("c", "nc", "eqs", "nes"):
            left, _, right = test.partition(",")
            return (left.strip() == right.strip()) == (kind in ("c", "eqs"))
        value = self._value(test)
        return None if value is None else bool(directives.SIGN_TESTS[kind](value, 0))

    def _skip(self, origin: Origin, body: Sequence[Text], why: str) -> None:
        self._gap(origin, why)
        self.result.is_complete = False
        bodies, seen = [body], set[str]()
        while bodies:
            for code, _, _ in bodies.pop():
                name = code.split(None, 1)[0]
                self._spend(1, 0)
                if assigned := directives.ASSIGNED.match(code):
                    symbol = assigned[1] or assigned[2]
                    self._symbols = dict.fromkeys(self._symbols) if "\\" in symbol else self._symbols | {symbol: None}
                elif name in self.result.macros and name not in seen:
                    seen.add(name)
                    bodies.append(self.result.macros[name].body)

    def _include(self, name: str, origin: Origin, depth: int) -> None:
        try:
            path = next(path for folder in reversed(self._folders) if (path := folder / name).is_file())
            self._spend(1, path.stat().st_size)
            lines = path.read_text("utf-8-sig").splitlines()
        except (StopIteration, OSError, ValueError) as error:
            reason = "is not beside this file" if isinstance(error, StopIteration) else "cannot be read as UTF-8 text"
            self.result.is_complete = False
            self._gap(origin, f"{shortened(name)} {reason}, so what depends on its macros and symbols is not checked.")
            return
        self._spend(len(lines), 0)
        inside = origin.expanding(Call(name, None))
        self._folders.append(path.parent)
        try:
            self._run([Text(code.strip(), inside) for code in comments.codes(lines) if code.strip()], depth + 1)
        finally:
            self._folders.pop()


def _directive_of(text: Text) -> str:
    match = directives.DIRECTIVE.match(text.code)
    return match[1].lower() if match else ""
