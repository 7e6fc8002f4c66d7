"""gfx1250 has 1,024 VGPRs, and an operand has eight bits. `s_set_vgpr_msb` supplies the other two.

s_set_vgpr_msb 0x40        two bits each for src0, src1, src2 and the result
v_mov_b32 v1, v2           writes v257
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.base.limits import spend
from sass_lsp.base.sequences import Memo
from sass_lsp.isa.amdgcn.encoding import profiles, registers
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.encoding.matcher import Match
from sass_lsp.isa.amdgcn.encoding.registers import Register
from sass_lsp.isa.amdgcn.encoding.templates import VALUES
from sass_lsp.isa.amdgcn.function import AmdgcnFunction

_FIELDS = {"src0": 0, "addr": 0, "vaddr": 0, "src1": 1, "data0": 1, "vdata": 1, "src2": 2, "data1": 2, "vdst": 3}
_NO_FIELD = 4  # its bits are always 0
_LAST = Register("v", 255).mask  # a range may run on past it


class _Vgprs(NamedTuple):
    register: Register
    field: int
    writes: bool
    place: int | None  # among what is lifted out


def with_banks(function: AmdgcnFunction) -> list[DecodedInstruction]:
    """A block starts with the banks of the first block that leads there."""
    cfg, decoded = function.cfg, list(function.decoded)
    banked = Memo[tuple[DecodedInstruction, int], DecodedInstruction](lambda key: _banked(*key))
    on_entry = dict.fromkeys(cfg.entries, 0)
    spend(3 * len(decoded))
    for number in cfg.order:
        banks = on_entry.get(number, 0)
        for index in cfg.blocks[number].indices:
            own = decoded[index]
            if own.op.sets_vgpr_banks and own.encoding:
                banks = own.encoding.word & 0xFF
            elif own.form and (banks or (own.reads | own.writes) & _LAST):
                decoded[index] = banked[own, banks]
        for successor in cfg.successors[number]:
            on_entry.setdefault(successor, banks)
    return decoded


def _banked(decoded: DecodedInstruction, banks: int) -> DecodedInstruction:
    sides = [decoded.reads & registers.SCALARS, decoded.writes & registers.SCALARS]
    for register, field, writes, place in _vgprs(decoded.template or decoded):
        first = register.first if place is None else VALUES[decoded.lifted[place]].number
        sides[writes] |= registers.in_bank(register._replace(first=first), banks >> 2 * field & 3)
    return replace(decoded, reads=sides[False], writes=sides[True])


@lru_cache(maxsize=4096)
def _vgprs(template: DecodedInstruction) -> list[_Vgprs]:
    assert template.encoding
    fields = {token: field for match in template.encoding.matches for token, field in _fields(match)}
    places = {VALUES[each].mask: place for place, each in enumerate(template.lifted)}
    return [
        _Vgprs(register, fields.get(token and token.start, _NO_FIELD), writes, places.get(register.mask))
        for register, token, writes in template.uses
        if register.file == "v"
    ]


def _fields(match: Match) -> list[tuple[int | None, int]]:
    """By the column of each operand."""
    roles, is_buffer = profiles.roles(match.form), match.form.format in ("MUBUF", "MTBUF")
    fields = _FIELDS | {"vdata": _FIELDS["vdst"]} if is_buffer else _FIELDS
    return [(operand.term.token.start, fields.get(roles[slot], _NO_FIELD)) for slot, operand in match.operands.items()]
