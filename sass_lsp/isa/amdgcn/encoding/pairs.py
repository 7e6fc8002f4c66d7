"""What the halves of a VOPD or VOPD3 pair must not do together.

The VGPRs are in four banks, and each source place of the pair has one port to each.
"""

from collections.abc import Iterator
from typing import NamedTuple

from sass_lsp.isa.amdgcn.chips import generation
from sass_lsp.isa.amdgcn.encoding import constraints, faults
from sass_lsp.isa.amdgcn.encoding.faults import Fault
from sass_lsp.isa.amdgcn.encoding.matcher import Match
from sass_lsp.isa.amdgcn.encoding.operands import Operand
from sass_lsp.isa.amdgcn.encoding.registers import Register

KINDS = ("VOPD", "VOPD3")  # in the order in which the assembler tries them
_APART = 1024  # so many banks that only the same register clashes
_BANKS = {
    "VOPD": {"vdst": 2, "src0": 4, "src1": 4, "src2": 2},
    "VOPD3": {"vdst": _APART, "src0": 4, "src1": 4, "src2": 4},
}
_FIXED_BITS = {
    "VOPD X": 0x3F << 26 | 0xF << 22,
    "VOPD Y": 0x3F << 26 | 0x1F << 17,
    "VOPD3 X": 0xFF << 24 | 0x3F << 18,
    "VOPD3 Y": 0xFF << 24 | 0x3F << 12,
}


class BankRule(NamedTuple):
    """Two VGPRs that must differ modulo `banks`."""

    role: str
    operands: tuple[Operand, Operand]
    registers: tuple[Register, Register]
    banks: int
    may_be_same: bool  # one read then serves both

    def is_broken(self) -> bool:
        one, other = ({(each.first + index) % self.banks for index in range(each.width)} for each in self.registers)
        return bool(one & other) and not (self.may_be_same and self.registers[0] == self.registers[1])


def fixed_mask(format_name: str) -> int:
    """The bits of the format, and of this half's opcode."""
    return _FIXED_BITS[format_name]


def faults_of(first: Match, second: Match) -> Iterator[Fault]:
    yield from constraints.literal_faults([first, second])
    yield from constraints.bus_faults([first, second], 2)
    if rule := next(filter(BankRule.is_broken, bank_rules(first, second)), None):
        wanted = f"in different banks (modulo {rule.banks})"
        if rule.role == "vdst":
            wanted = "apart" if rule.banks == _APART else "one even and one odd"
        message = (
            f"The two {rule.role} of a pair must be {wanted}, and {' and '.join(map(str, rule.registers))} are not."
        )
        yield Fault(faults.DUAL, rule.operands[1].token, message, "renumber one of them, or split the pair")


def bank_rules(first: Match, second: Match) -> Iterator[BankRule]:
    ones, others = _places(first), _places(second)
    is_recent = generation(first.table.chip) >= 12
    are_moves = is_recent and first.form.mnemonic == second.form.mnemonic == "v_dual_mov_b32"
    for role, banks in _BANKS[first.form.format.split()[0]].items():
        if role in ones and role in others and not (are_moves and role == "src0"):
            (one, own), (other, rival) = ones[role], others[role]
            yield BankRule(role, (one, other), (own, rival), banks, is_recent and role != "vdst")


def _places(half: Match) -> dict[str, tuple[Operand, Register]]:
    names = ["vdst", "src0", "src1", "src2"]  # fmamk's constant is in the middle, so its last operand is src2
    found = dict(zip(names, half.operands.values(), strict=False))
    found |= {"src2": found["vdst"]} if half.form.profile.tied else {}
    return {name: (each, each.register) for name, each in found.items() if each.register and each.register.file == "v"}
