"""All that follows from an instruction's text, its symbols and its chip. Worked out once for each distinct one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.amdgcn import constraints, counters, faults, profiles, registers
from sass_lsp.amdgcn.encoder import Encoding, encode
from sass_lsp.amdgcn.faults import Fault
from sass_lsp.amdgcn.form import Form
from sass_lsp.amdgcn.operands import Unresolved
from sass_lsp.amdgcn.placing import Placing
from sass_lsp.amdgcn.registers import Register
from sass_lsp.amdgcn.syntax import Parsed, parse_line
from sass_lsp.amdgcn.table import Table
from sass_lsp.core.budget import tick
from sass_lsp.core.parsing import Word
from sass_lsp.core.wording import shortened

Bindings = tuple[tuple[str, int | None], ...]  # of the symbols on a line, those that are defined

_LOADS_ONE_HALF = re.compile(r"d16_hi|d16(?:_(?:format_x|[uib]8|b16))?$|format_d16_x$")
_LIKE_A_REGISTER = re.compile(r"[vsa]\d+\w+|[VSA]\d+|(?i:vcc|exec)(_?(lo|hi|low|high))?")


class Use(NamedTuple):
    register: Register
    word: Word | None  # None if it is implicit
    writes: bool


@dataclass(slots=True, eq=False)
class Meaning:
    parsed: Parsed
    encoding: Encoding | None = None  # None if nothing is known about it
    faults: tuple[Fault, ...] = ()
    unresolved: Word | None = None  # the expression that keeps it from being known
    form: Form | None = None  # with all that follows, only if it is legal
    uses: tuple[Use, ...] = ()
    reads: int = 0  # as sets of registers
    writes: int = 0
    counts: tuple[counters.Count, ...] = ()
    waits: tuple[tuple[str, int], ...] = ()  # a counter, and how many may stay pending

    @property
    def mnemonic(self) -> str:
        return self.form.mnemonic if self.form else ""

    def names(self, writes: bool) -> list[str]:
        uses = (use for use in self.uses if use.writes == writes)
        return list(dict.fromkeys(name for use in uses for name in registers.names_in(use.register.mask)))


OPAQUE = Meaning(Parsed())  # of a macro that is not known, or a raw word


@lru_cache(maxsize=60_000)
def meaning_of(text: str, bindings: Bindings, table: Table, wave: int) -> Meaning:
    tick()
    parsed = parse_line(text)
    if not parsed.halves:
        return Meaning(parsed)
    try:
        encoding = encode(parsed.halves, table, dict(bindings), wave)
    except Unresolved as unresolved:
        return Meaning(parsed, unresolved=unresolved.word)
    meaning = Meaning(parsed, encoding, encoding.faults)
    if encoding.is_legal:
        first = encoding.placings[0]
        meaning.form = first.form
        meaning.faults += tuple(fault for placing in encoding.placings for fault in _suspect_symbols(placing, bindings))
        meaning.uses = tuple(use for placing in encoding.placings for use in _uses(placing, first.form.wave or wave))
        for use in meaning.uses:
            if use.writes:
                meaning.writes |= use.register.mask
            else:
                meaning.reads |= use.register.mask
        if not first.form.is_vector or first.values:
            meaning.counts, meaning.waits = counters.counts_of(first), counters.waits_of(first)
    return meaning


def _suspect_symbols(placing: Placing, bindings: Bindings) -> Iterator[Fault]:
    for operand, value in placing.literals:
        text = operand.term.word.text
        if value is None and _LIKE_A_REGISTER.fullmatch(text) and text not in dict(bindings):
            message = f"{shortened(text)} is no register, so it is taken for a symbol that the linker fills in."
            yield Fault(faults.SUSPECT_SYMBOL, operand.word, message, "registers are in lower case, as v1 or vcc_lo")


def _uses(placing: Placing, wave: int) -> Iterator[Use]:
    form = placing.form
    profile, written = form.profile, profiles.written_slots(form)
    # Such a load leaves the other half as it is, which is no read.
    half = _LOADS_ONE_HALF.search(form.mnemonic) if not form.is_vector else None
    keeps_the_rest = (
        "SDWA" not in form.format or placing.values.get("dst_unused", "UNUSED_PRESERVE") == "UNUSED_PRESERVE"
    )
    is_partial = "SDWA" in form.format and keeps_the_rest and placing.values.get("dst_sel", "DWORD") != "DWORD"
    for index, operand in placing.operands.items():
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
    spelt = {index in written for index in placing.operands if profiles.is_fixed_vcc(profile.slots[index])}
    for names, writes in ((profile.reads, False), (profile.writes, True)):
        for name in names:
            if name in registers.NAMED and not (name == "vcc" and writes in spelt):
                yield Use(constraints.implicit(name, wave), None, writes)
