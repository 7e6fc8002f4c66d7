"""Deletes and weakens the waits and NOPs of compiled amdgcn, and says which of those changes are certainly faults.

The verdict does not come from the checker. It is a witness: one path from a load to a read of its result, followed
instruction by instruction, on which no wait is strong enough.
"""

import random
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from sass_lsp.ir.opinfo import Flow
from sass_lsp.isa.amdgcn.check import Unit
from sass_lsp.isa.amdgcn.encoding.decoded import decode
from sass_lsp.isa.amdgcn.encoding.templates import Decoder
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.hazards import counters
from sass_lsp.isa.amdgcn.language import Amdgcn
from sass_lsp.isa.amdgcn.lower import from_decoded
from sass_lsp.isa.amdgcn.rules import missing_nop, missing_wait
from sass_lsp.workspace.document import Document
from tools.audit.tally import Tally

_FUNCTIONS_A_FILE, _PLACES_A_FUNCTION = 25, 6
_LONGEST_FUNCTION, _LONGEST_WITNESS, _LOADS_TRIED = 2500, 300, 40
# By the start of a load's mnemonic: its counters on any generation, and whether later operations count towards a wait.
_LOADS = {
    "s_(buffer_)?load": (("lgkmcnt", "kmcnt"), False),
    "ds_(read|load|b?permute|swizzle|.*_rtn)": (("lgkmcnt", "dscnt"), True),
    "(global|buffer|scratch|flat)_load": (("vmcnt", "loadcnt"), True),
}


def _with(function: AmdgcnFunction, index: int, code: str) -> AmdgcnFunction:
    decoded = list(function.decoded)
    decoded[index] = decode(code, (), function.table, function.wave)
    return from_decoded(function.expansion, decoded, function.chip, function.wave)


def _witnesses(function: AmdgcnFunction, place: int) -> set[int]:
    """The loads above a place whose result some path reads too early."""
    limits, found = counters.limits(function.table), set[int]()
    loads = (
        (index, kind)
        for index in reversed(range(place))
        for start, kind in _LOADS.items()
        if re.match(start, function.ops[index].mnemonic)
    )
    for load, (names, is_in_order) in islice(loads, _LOADS_TRIED):
        counter = next(name for name in names if name in limits)
        ways, seen = [(each, 0) for each in function.cfg.after(load)], set[int]()
        while ways and len(seen) < _LONGEST_WITNESS:
            index, younger = ways.pop()
            decoded = function.decoded[index]
            # Any operation on the counter is taken to be in order, which can only make a witness rarer.
            is_waited = dict(decoded.waits).get(counter, limits[counter]) <= younger * is_in_order
            if index in seen or is_waited or decoded.op.flow is Flow.CALL or decoded.form is None:
                continue
            seen.add(index)
            if decoded.reads & function.writes[load]:
                found.add(load)
                break
            younger += any(count.counter == counter for count in decoded.counts)
            ways += [(each, younger) for each in function.cfg.after(index)]
    return found


def _changes(function: AmdgcnFunction, index: int, source: random.Random) -> Iterator[tuple[str, str]]:
    """An instruction that does nothing stands for a deleted wait."""
    decoded = function.decoded[index]
    if decoded.op.mnemonic == "s_nop" and decoded.encoding and decoded.encoding.word & 0xFFFF:
        yield "shorten a NOP", f"s_nop {source.randrange(decoded.encoding.word & 0xFFFF)}"
    elif decoded.waits and decoded.op.mnemonic.startswith("s_"):
        yield "delete a wait", "s_nop 0"
        counter, count = source.choice(decoded.waits)
        weaker = counters.spell_wait(function.table, dict(decoded.waits) | {counter: count + 1})
        if len(weaker) == 1 and counter != "vscnt":
            yield "weaken a wait", weaker[0]


def plant_in_listing(recipe: Callable[[], Path], chip: str, seed: str) -> Tally:
    tally, path = Tally(), recipe()
    source, document = random.Random(f"{seed} {path.name}"), Document(path.read_text(), Amdgcn(), chip)
    regions = [each for each in document.frontend.regions() if len(each.lines) <= _LONGEST_FUNCTION]
    chosen = source.sample(regions, min(len(regions), _FUNCTIONS_A_FILE))
    decoder = Decoder()
    for function in filter(None, (Unit(region, decoder).function for region in chosen)):
        plant_in_function(function, _PLACES_A_FUNCTION, source, tally, path.name)
    return tally


def plant_in_function(function: AmdgcnFunction, count: int, source: random.Random, tally: Tally, name: str) -> None:
    """Only a finding that the function did not have before counts."""
    places = [index for index, decoded in enumerate(function.decoded) if decoded.waits or decoded.op.is_nop]
    places = list(filter(function.cfg.can_run, places))
    rules = {True: missing_nop.check, False: missing_wait.check}
    before = {(each.span, each.place, each.message) for rule in rules.values() for each in rule.findings(function)}
    for index in source.sample(places, min(len(places), count)):
        for kind, code in _changes(function, index, source):
            changed = _with(function, index, code)
            found = any(
                (each.span, each.place, each.message) not in before for each in rules["NOP" in kind].findings(changed)
            )
            tally.count(f"{kind}: all", found, "", "", is_miss=False)
            if "NOP" not in kind and _witnesses(changed, index) - _witnesses(function, index):
                tally.count(f"{kind}: certain", found, kind, f"{name}:{function.lines[index] + 1}")
