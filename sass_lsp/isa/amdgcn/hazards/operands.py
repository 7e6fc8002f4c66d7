"""The sets of an instruction's registers that the rows of data/wait_states.toml and data/clashes.toml speak of."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from sass_lsp.ir.registers import EVERYTHING, RegSet
from sass_lsp.isa.amdgcn.encoding import profiles
from sass_lsp.isa.amdgcn.encoding.constraints import sources_of
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.encoding.matcher import Match
from sass_lsp.isa.amdgcn.encoding.operands import Operand
from sass_lsp.isa.amdgcn.encoding.registers import EXEC, LDS, VCC
from sass_lsp.isa.amdgcn.encoding.templates import VALUES

_ZERO_TESTS = {"vccz": VCC, "execz": EXEC}
_HARDWARE_REGISTERS = 64


def hardware_register(number: int) -> RegSet:
    """Each has a bit behind all the others."""
    return LDS << 1 + number


def by_role(match: Match) -> dict[str, Operand]:
    return {
        role: match.operands[slot] for slot, role in enumerate(profiles.roles(match.form)) if slot in match.operands
    }


def zero_tests(decoded: DecodedInstruction) -> RegSet:
    """The registers behind `src_vccz` and `src_execz`."""
    return reduce(or_, (_ZERO_TESTS.get(use.register.file.removeprefix("src_"), 0) for use in decoded.uses), 0)


class Selection(NamedTuple):
    """Some of a template's registers."""

    fixed: RegSet
    places: tuple[int, ...]  # of those that are lifted out

    def of(self, instance: DecodedInstruction) -> RegSet:
        registers = self.fixed
        for place in self.places:
            registers |= VALUES[instance.lifted[place]].mask
        return registers


def selection(template: DecodedInstruction, names: Iterable[str], among: RegSet) -> Selection:
    """A template's stand-in is an SGPR, VGPR or AGPR like any other, so `among` must not tell those apart."""
    sets = _sets(template)
    chosen = reduce(or_, (sets[name] for name in names)) & among
    if chosen == among:
        return Selection(chosen, ())
    stand_ins = [VALUES[each].mask for each in template.lifted]
    places = tuple(place for place, stand_in in enumerate(stand_ins) if stand_in & chosen)
    return Selection(chosen & ~reduce(or_, stand_ins, 0), places)


def _mask(operands: Iterable[Operand]) -> RegSet:
    registers = (register for each in operands for register in each.members or filter(None, [each.register]))
    return reduce(or_, (register.mask for register in registers if register.file != "attr"), 0)


@lru_cache(maxsize=64)
def _sets(decoded: DecodedInstruction) -> dict[str, RegSet]:
    assert decoded.encoding
    matches = decoded.encoding.matches
    first, op = matches[0], decoded.op
    sources, spelt = sources_of(first), _mask(each for match in matches for each in sources_of(match))
    lane_masks = [_lane_mask(match, decoded) for match in matches if match.form.op.reads_lane_mask]
    lane_mask = reduce(or_, lane_masks, 0)
    is_product = op.is_matrix or op.hazard_class == "dot"
    adds_in_place = bool(first.form.profile.tied)
    names_a_register = op.hazard_class in ("setreg", "getreg") and not decoded.encoding.unknown
    return {
        "any": EVERYTHING,
        "results": decoded.writes,
        "spelt_results": reduce(or_, (use.register.mask for use in decoded.uses if use.writes and use.token), 0),
        "reads": decoded.reads,
        "sources": spelt,
        "constants": spelt & ~lane_mask,
        "lane_mask": lane_mask,
        "zero_tests": zero_tests(decoded),
        "src0": _mask(sources[:1]),
        "lane_select": _mask(sources[-1:]) if op.selects_lane else 0,
        "data": _mask(each for role, each in by_role(first).items() if role == "vdata"),
        "hardware_register": hardware_register(first.word % _HARDWARE_REGISTERS) if names_a_register else 0,
        "factors": _mask([*sources[:2], *sources[2 if adds_in_place else 3 :]]) if is_product else 0,
        "addend": (decoded.writes if adds_in_place else _mask(sources[2:3])) if is_product else 0,
        "others": 0 if op.is_matrix else decoded.reads | decoded.writes,
    }


def _lane_mask(match: Match, decoded: DecodedInstruction) -> RegSet:
    """It is the last source, unless that is left out or has no place in the text."""
    last = match.operands.get(len(match.form.profile.slots) - 1)
    return decoded.reads & VCC if last is None or match.form.side else _mask([last])
