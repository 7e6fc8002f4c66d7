"""From an instruction to its form and word. A line is wrong only if no form fits."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.base.parsing import Token
from sass_lsp.base.wording import listed, shortened
from sass_lsp.isa.amdgcn.chips import FAMILIES, generation
from sass_lsp.isa.amdgcn.encoding import constraints, faults, packed
from sass_lsp.isa.amdgcn.encoding.faults import Fault
from sass_lsp.isa.amdgcn.encoding.form import Form
from sass_lsp.isa.amdgcn.encoding.matcher import Match
from sass_lsp.isa.amdgcn.encoding.operands import Given, Operand, resolve
from sass_lsp.isa.amdgcn.encoding.table import Table, load_table, split_suffix
from sass_lsp.isa.amdgcn.syntax.expressions import Symbols
from sass_lsp.isa.amdgcn.syntax.parser import Half

_DWORD = (1 << 32) - 1


class Encoding(NamedTuple):
    matches: tuple[Match, ...] = ()  # two for a VOPD pair
    faults: tuple[Fault, ...] = ()
    word: int = 0
    size: int = 0  # in bytes, with the literal
    unknown: int = 0  # the bits that the text does not settle

    @property
    def is_legal(self) -> bool:
        return not any(fault.is_fatal for fault in self.faults)


@lru_cache(maxsize=8192)
def forms_for(table: Table, mnemonic: str) -> list[Form]:
    name, suffix = split_suffix(mnemonic.lower())
    forms = table.forms(name)
    return (
        [form for form in forms if form.encoding_suffix == suffix or (suffix == "_e32" and not form.is_vector)]
        if suffix
        else forms
    )


def encode(halves: Sequence[Half], table: Table, symbols: Symbols, wave: int) -> Encoding:
    """`wave` is 0 if either size will do. Raises `Unresolved`."""
    matches = []
    for side, half in zip("XY", halves, strict=False):
        forms = forms_for(table, half.mnemonic.text)
        if not forms:
            return Encoding(faults=(_no_such_mnemonic(table, half.mnemonic),))
        fitting = [
            form for form in forms if (form.format == f"VOPD {side}" if len(halves) > 1 else "VOPD" not in form.format)
        ]
        if not fitting:
            why = (
                "needs another v_dual_ instruction behind ::"
                if len(halves) == 1
                else f"cannot be the {('first', 'second')[side == 'Y']} of a pair"
            )
            return Encoding(faults=(Fault(faults.DUAL, half.mnemonic, f"{shortened(half.mnemonic.text)} {why}."),))
        matches.append(_best(fitting, half, table, symbols, wave))
    found = [fault for match in matches for fault in match.faults]
    if len(matches) > 1 and not any(fault.is_fatal for fault in found):
        found += constraints.pair_faults(*matches)
    return _assembled(tuple(matches), tuple(dict.fromkeys(found)))


def _no_such_mnemonic(table: Table, token: Token) -> Fault:
    """The rule adds a guess, which takes too long to make for each chip that is tried."""
    name, suffix = split_suffix(token.text.lower())
    if forms := table.forms(name):
        suffixes = list(dict.fromkeys(form.encoding_suffix for form in forms))
        return Fault(
            faults.UNKNOWN_MNEMONIC,
            token,
            f"{name} has no {suffix} form on {table.chip}.",
            f"it has {listed(suffixes)}",
        )
    others = [family for family in FAMILIES if load_table(family).has(name)]
    elsewhere = f" It is on {listed(others)}." * bool(others)
    return Fault(faults.UNKNOWN_MNEMONIC, token, f"{table.chip} has no instruction {shortened(token.text)}.{elsewhere}")


def _best(forms: Sequence[Form], half: Half, table: Table, symbols: Symbols, wave: int) -> Match:
    operands, modifiers = resolve(half, symbols)
    early_faults = []
    if operands and packed.is_packed(operands[0].term) and not operands[0].marks and len(forms[0].profile.slots) == 1:
        groups = [operands]
    else:
        groups = [[operand] for operand in operands]
    operands = []
    for group in groups:
        operand = group[0]
        if operand.register is None and packed.is_packed(operand.term):
            try:
                value = packed.value_of(forms[0].mnemonic, [each.term for each in group], table, symbols)
            except packed.Malformed as malformed:
                value = 0
                early_faults.append(malformed.fault)
            operand = operand._replace(value=value, token=operand.token._replace(end=group[-1].token.end))
        operands.append(operand)
    tried = []
    for form in sorted(forms, key=lambda form: form.wave not in (0, wave)) if wave else forms:
        match = _placed(Match(form, table, symbols, half.mnemonic), operands, modifiers, wave)
        match.faults += early_faults
        if not any(fault.is_fatal for fault in match.faults):
            return match
        tried.append(match)
    # Without a suffix, the most general form gives the reason that holds for all.
    return min(reversed(tried), key=lambda each: (sum(fault.weight for fault in each.faults), " " in each.form.format))


def _placed(match: Match, operands: Sequence[Operand], modifiers: Sequence[Given], wave: int) -> Match:
    form = match.form
    match.place_operands(operands)
    if modifiers or form.profile.required:
        match.place_modifiers(modifiers)
    if not any(fault.is_fatal for fault in match.faults):
        match.faults += constraints.faults_of(match)
    if wave and form.wave not in (0, wave):
        what = "A v_dual_ pair" if "VOPD" in form.format else "With operands of these widths, this"
        remedy = "a lane mask is vcc_lo or one SGPR in wave32, and vcc or a pair in wave64" * (
            "VOPD" not in form.format
        )
        match.refuse(
            faults.WAVE, match.mnemonic, f"{what} is for wave{form.wave}, and this code is wave{wave}.", remedy, 1
        )
    return match


def _assembled(matches: tuple[Match, ...], found: tuple[Fault, ...]) -> Encoding:
    first = matches[0]
    word, size = first.word | matches[-1].word, first.form.size
    unknown = 0
    for _, mask in (each for match in matches for each in match.unknown):
        unknown |= mask
    if literals := [value for match in matches for _, value in match.literals]:
        word |= (literals[0] or 0) << 8 * size
        unknown |= (_DWORD << 8 * size) * (None in literals)
        size += 4
    address = first.operands.get(1) if first.form.format == "MIMG" else None
    if address and len(address.members) > 1 and generation(first.table.chip) > 9:
        word, size = _with_address_list(
            word, size, [member.first & 0xFF for member in address.members[1:]], first.table.chip
        )
    return Encoding(matches, found, word, size, unknown)


def _with_address_list(word: int, size: int, others: list[int], chip: str) -> tuple[int, int]:
    """The registers of an image's address need not be in a row."""
    if generation(chip) == 12:
        for number, place in zip(others, (72, 80, 88, 56), strict=False):
            word = word & ~(0xFF << place) | number << place
        return word, size
    dwords = (len(others) + 3) // 4
    word = word % (1 << 64) & ~(6 if generation(chip) == 10 else 1) | (dwords << 1 if generation(chip) == 10 else 1)
    return word | int.from_bytes(bytes(others), "little") << 64, 8 + 4 * dwords
