"""All that follows from an instruction's text, its symbols and its chip. Worked out once for each distinct one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.base.limits import tick
from sass_lsp.base.parsing import Token
from sass_lsp.base.wording import shortened
from sass_lsp.isa.amdgcn.encoding import constraints, faults, profiles, registers
from sass_lsp.isa.amdgcn.encoding.encoder import Encoding, encode
from sass_lsp.isa.amdgcn.encoding.faults import Fault
from sass_lsp.isa.amdgcn.encoding.form import Form
from sass_lsp.isa.amdgcn.encoding.matcher import Match
from sass_lsp.isa.amdgcn.encoding.operands import Unresolved
from sass_lsp.isa.amdgcn.encoding.registers import Register
from sass_lsp.isa.amdgcn.encoding.table import Table
from sass_lsp.isa.amdgcn.encoding.templates import register_columns, twin_of
from sass_lsp.isa.amdgcn.hazards import counters
from sass_lsp.isa.amdgcn.preprocess.texts import Key, key_of
from sass_lsp.isa.amdgcn.syntax.expressions import Bindings
from sass_lsp.isa.amdgcn.syntax.parser import Parsed, parse_line

_MOST_KNOWN = 100_000
_LOADS_ONE_HALF = re.compile(r"d16_hi|d16(?:_(?:format_x|[uib]8|b16))?$|format_d16_x$")
_LIKE_A_REGISTER = re.compile(r"[vsa]\d+\w+|[VSA]\d+|(?i:vcc|exec)(_?(lo|hi|low|high))?")


class Use(NamedTuple):
    register: Register
    word: Token | None  # None if it is implicit
    writes: bool


class _Details(NamedTuple):
    parsed: Parsed
    encoding: Encoding | None = None  # None if nothing is known about it
    uses: tuple[Use, ...] = ()


@dataclass(slots=True, eq=False)
class DecodedInstruction:
    """What the rules look at on every line is at hand. The details are worked out when someone asks."""

    _details: _Details | tuple[str, Bindings, Table, int]
    form: Form | None = None  # with all that follows, only if it is legal
    mnemonic: str = ""
    reads: int = 0  # as sets of registers
    writes: int = 0
    counts: tuple[counters.Count, ...] = ()
    waits: tuple[tuple[str, int], ...] = ()  # a counter, and how many may stay pending
    twin: "DecodedInstruction | None" = None  # it differs only in its registers' numbers
    is_plain: bool = False  # it is legal, with no fault and nothing unknown
    faults: tuple[Fault, ...] = ()
    unresolved: Token | None = None  # the expression that keeps it from being known

    def _worked_out(self) -> _Details:
        details = self._details
        if not isinstance(details, _Details):
            details = self._details = in_full(*details)._worked_out()
        return details

    @property
    def parsed(self) -> Parsed:
        return self._worked_out().parsed

    @property
    def encoding(self) -> Encoding | None:
        return self._worked_out().encoding

    @property
    def uses(self) -> tuple[Use, ...]:
        return self._worked_out().uses

    @property
    def size(self) -> int | None:
        """In bytes, if it is legal."""
        encoding = (self.twin or self).encoding
        return encoding.size if encoding and self.form else None

    def names(self, writes: bool) -> list[str]:
        uses = (use for use in self.uses if use.writes == writes)
        return list(dict.fromkeys(name for use in uses for name in registers.names_in(use.register.mask)))


OPAQUE = DecodedInstruction(_Details(Parsed()))  # of a macro that is not known, or a raw word


@dataclass(slots=True)
class _Place:
    """Of a numbered register in a twin: which others may stand there, and what is done with them."""

    step: int
    limit: int
    is_read: bool
    is_written: bool


@dataclass(slots=True)
class _Model:
    decoded: DecodedInstruction
    places: list[_Place]
    other_reads: int
    other_writes: int


class _Known(dict[Key, DecodedInstruction]):
    """Of one chip and wave size. Looking up a function's lines in it takes no Python code."""

    def __init__(self, table: Table, wave: int) -> None:
        super().__init__({"": OPAQUE})
        self._table, self._wave = table, wave

    def __missing__(self, key: Key) -> DecodedInstruction:
        text, bindings = (key, ()) if isinstance(key, str) else key
        decoded = self[key] = _by_twin(text, bindings, self._table, self._wave)
        return decoded


_known: dict[tuple[Table, int], _Known] = {}


def meanings_of(keys: Iterable[Key], table: Table, wave: int) -> list[DecodedInstruction]:
    if sum(map(len, _known.values())) > _MOST_KNOWN:
        _known.clear()
    known = _known.get((table, wave)) or _known.setdefault((table, wave), _Known(table, wave))
    return list(map(known.__getitem__, keys))


def meaning_of(text: str, bindings: Bindings, table: Table, wave: int) -> DecodedInstruction:
    return meanings_of([key_of(text, bindings)], table, wave)[0]


def _by_twin(text: str, bindings: Bindings, table: Table, wave: int) -> DecodedInstruction:
    """From the line's twin if its own registers fit the twin's form, since no earlier form would then take them."""
    twin_text, numbered = twin_of(text, bindings) or ("", [])
    left = tuple(binding for binding in bindings if binding[0] in twin_text) if bindings else ()
    model = _model(twin_text, left, table, wave) if numbered else None
    if model is None:
        return in_full(text, bindings, table, wave)
    twin, reads, writes = model.decoded, model.other_reads, model.other_writes
    for place, register in zip(model.places, numbered, strict=True):
        if register.first % place.step or register.first + register.width > place.limit:
            return in_full(text, bindings, table, wave)
        if place.is_read:
            reads |= register.mask
        if place.is_written:
            writes |= register.mask
    question = (text, bindings, table, wave)
    return DecodedInstruction(question, twin.form, twin.mnemonic, reads, writes, twin.counts, twin.waits, twin, True)


@lru_cache(maxsize=20_000)
def _model(text: str, bindings: Bindings, table: Table, wave: int) -> _Model | None:
    """None where more depends on the numbers than each register's own limits."""
    halves = parse_line(text).halves
    if len(halves) != 1 or constraints.RELATES_VECTORS.match(halves[0].mnemonic.text):
        return None
    decoded = in_full(text, bindings, table, wave)
    if not decoded.is_plain or decoded.encoding is None:
        return None
    match, columns = decoded.encoding.matches[0], register_columns(text)
    places, others = {}, [0, 0]
    for index, operand in match.operands.items():
        register, column = operand.register, operand.term.word.start
        if register and register.file in ("v", "a", "s"):
            own = [use for use in decoded.uses if use.word == operand.term.word]
            if column not in columns or any(use.register != register for use in own):
                return None
            run, sides = match.form.profile.slots[index].files[register.file], {use.writes for use in own}
            places[column] = _Place(run.step, run.limit, False in sides, True in sides)
    for use in decoded.uses:
        others[use.writes] |= 0 if use.word and use.word.start in places else use.register.mask
    return _Model(decoded, [places[column] for column in columns], *others) if len(places) == len(columns) else None


def in_full(text: str, bindings: Bindings, table: Table, wave: int) -> DecodedInstruction:
    tick()
    parsed = parse_line(text)
    if not parsed.halves:
        return DecodedInstruction(_Details(parsed))
    try:
        encoding = encode(parsed.halves, table, dict(bindings), wave)
    except Unresolved as unresolved:
        return DecodedInstruction(_Details(parsed), unresolved=unresolved.word)
    if not encoding.is_legal:
        return DecodedInstruction(_Details(parsed, encoding), faults=encoding.faults)
    first = encoding.matches[0]
    uses = tuple(use for match in encoding.matches for use in _uses(match, first.form.wave or wave))
    decoded = DecodedInstruction(
        _Details(parsed, encoding, uses), first.form, first.form.mnemonic, faults=encoding.faults
    )
    decoded.faults += tuple(fault for match in encoding.matches for fault in _suspect_symbols(match, bindings))
    decoded.is_plain = not (decoded.faults or encoding.unknown)
    for use in uses:
        if use.writes:
            decoded.writes |= use.register.mask
        else:
            decoded.reads |= use.register.mask
    if not first.form.is_vector or first.values:
        decoded.counts, decoded.waits = counters.counts_of(first), counters.waits_of(first)
    return decoded


def _suspect_symbols(match: Match, bindings: Bindings) -> Iterator[Fault]:
    for operand, value in match.literals:
        text = operand.term.word.text
        if value is None and _LIKE_A_REGISTER.fullmatch(text) and text not in dict(bindings):
            message = f"{shortened(text)} is no register, so it is taken for a symbol that the linker fills in."
            yield Fault(faults.SUSPECT_SYMBOL, operand.word, message, "registers are in lower case, as v1 or vcc_lo")


def _uses(match: Match, wave: int) -> Iterator[Use]:
    form = match.form
    profile, written = form.profile, profiles.written_slots(form)
    # Such a load leaves the other half as it is, which is no read.
    half = _LOADS_ONE_HALF.search(form.mnemonic) if not form.is_vector else None
    keeps_the_rest = "SDWA" not in form.format or match.values.get("dst_unused", "UNUSED_PRESERVE") == "UNUSED_PRESERVE"
    is_partial = "SDWA" in form.format and keeps_the_rest and match.values.get("dst_sel", "DWORD") != "DWORD"
    for index, operand in match.operands.items():
        for register in operand.members or filter(None, [operand.register]):
            if register.file == "attr":
                continue
            if half and register.width == 1 and index in written:
                yield Use(register._replace(half=register.half or "lh"["hi" in half[0]]), operand.term.word, True)
                continue
            if index in written:
                yield Use(register, operand.term.word, True)
            if index not in written or written.index(index) in profile.tied or (is_partial and not index):
                yield Use(register, operand.term.word, False)
    spelt = {index in written for index in match.operands if profiles.is_fixed_vcc(profile.slots[index])}
    for names, writes in ((profile.reads, False), (profile.writes, True)):
        for name in names:
            if name in registers.NAMED and not (name == "vcc" and writes in spelt):
                yield Use(constraints.implicit(name, wave), None, writes)
