"""What operands that are each legal must not do together."""

from collections.abc import Iterator, Sequence

from sass_lsp.base.parsing import Token
from sass_lsp.base.wording import counted, listed, shortened
from sass_lsp.isa.amdgcn.chips import UNIFIED, generation
from sass_lsp.isa.amdgcn.encoding import faults, profiles, registers
from sass_lsp.isa.amdgcn.encoding.faults import Fault
from sass_lsp.isa.amdgcn.encoding.matcher import Match
from sass_lsp.isa.amdgcn.encoding.modifiers import DIMENSION_PREFIX
from sass_lsp.isa.amdgcn.encoding.operands import Operand

_OFF_THE_BUS = ("null", "lds_direct", "src_lds_direct", "attr", "v", "a")
_WIDEST_OVERLAPPING_PRODUCT = 4


def faults_of(match: Match) -> Iterator[Fault]:
    form = match.form
    yield from _literals([match])
    if form.is_vector:
        limit = 1 if generation(match.table.chip) == 9 or form.op.has_one_scalar_source else 2
        yield from _constant_bus([match], limit)
        yield from _overlap(match)
    elif form.format == "MIMG" and form.profile.address_widths:
        yield from _image_widths(match)
    hint, is_system = str(match.values.get("th", "")), match.values.get("scope") == "SCOPE_SYS"
    if hint.endswith(("BYPASS",) if not is_system else ("LOAD_LU", "STORE_WB")):
        yield Fault(faults.MODIFIERS, match.mnemonic, "With scope:SCOPE_SYS this hint is called BYPASS, and only then.")


def sources_of(match: Match) -> list[Operand]:
    written = profiles.written_slots(match.form)
    return [operand for index, operand in match.operands.items() if index not in written]


def _literals(matches: Sequence[Match]) -> Iterator[Fault]:
    literals = {
        operand.token.text if value is None else value: operand for each in matches for operand, value in each.literals
    }
    if len(literals) > 1 and not any(isinstance(value, str) for value in literals):
        first, second, *_ = literals.values()
        message = f"An instruction has room for one literal, and {shortened(first.token.text)} has taken it."
        yield Fault(faults.LITERAL, second.token, message, "move one of them to a register first", 1)


def _constant_bus(matches: Sequence[Match], limit: int) -> Iterator[Fault]:
    used: dict[str, Token] = {}
    for match in matches:
        sources = sources_of(match)
        spelt = {operand.register.file[:3] for operand in sources if operand.register}
        implied = (name for name in match.form.profile.reads if name in ("vcc", "m0") and name not in spelt)
        used |= dict.fromkeys((f"the implicit {name}" for name in implied), match.mnemonic)
        for operand in sources:
            register = operand.register
            is_lane = match.form.op.writes_one_lane and operand is sources[-1] and str(register) == "m0"
            if register and register.file not in _OFF_THE_BUS and not is_lane:
                used.setdefault(str(register).removeprefix("src_"), operand.token)
        for operand, value in match.literals:
            if value is not None or "@" in operand.token.text:  # a symbol that is not known may be an inline constant
                used.setdefault("the literal", operand.token)
    if len(used) > limit:
        name, chip = shortened(matches[0].mnemonic.text), matches[0].table.chip
        message = f"{name} reads {counted(limit, 'scalar value')} at most on {chip}, and this has {listed(list(used))}."
        yield Fault(faults.CONSTANT_BUS, list(used.values())[limit], message, "move one of them to a VGPR first", 1)


def separate_addend(match: Match) -> Operand | None:
    """That of a wide matrix product, which must be the same as the result, or apart from it."""
    destination, sources = match.operands.get(0), sources_of(match)
    is_wide = destination and destination.register and destination.register.width > _WIDEST_OVERLAPPING_PRODUCT
    is_product = match.form.passes and not match.form.op.is_sparse_matrix
    return sources[2] if is_wide and is_product and len(sources) > 2 else None


def _overlap(match: Match) -> Iterator[Fault]:
    destination, sources = match.operands.get(0), sources_of(match)
    result = destination.register if destination else None
    if result is None:
        return
    if operand := separate_addend(match):
        addend = operand.register
        if addend and addend != result and addend.mask & result.mask:
            message = f"The addend {addend} overlaps the result {result} in part. It must be the same, or apart."
            yield Fault(faults.OPERANDS, operand.token, message, weight=1)
    elif match.form.op.result_must_not_overlap:
        for source in sources:
            if source.register and source.register.mask & result.mask:
                yield Fault(faults.OPERANDS, source.token, "This source must not overlap the result.", weight=1)


def _image_widths(match: Match) -> Iterator[Fault]:
    values, profile, data, address = match.values, match.form.profile, match.operands[0], match.operands[1]
    if match.unknown or data.register is None:
        return
    mnemonic, chip = match.form.mnemonic, match.table.chip
    is_gather = "gather4" in mnemonic or ("msaa" in mnemonic and generation(chip) > 10)
    count = 4 if is_gather else max(1, int(str(values.get("dmask", 0))).bit_count())
    count = (count + 1) // 2 if "d16" in values else count
    count += "tfe" in values and chip not in UNIFIED
    if data.register.width != count:
        message = f"With this dmask, d16 and tfe, the data is {counted(count, 'register')}."
        yield Fault(faults.OPERANDS, data.token, message, weight=1)
    dimension = str(values.get("dim", "")).removeprefix(DIMENSION_PREFIX)
    widths = profile.address_widths.get(f"{dimension} {'a16' * ('a16' in values)}".strip(), [])
    width = sum(member.width for member in address.members) or (address.register.width if address.register else 0)
    is_list = len(address.members) > 1
    if widths and (width not in widths or (is_list and width != widths[0] and generation(chip) > 9)):
        message = f"With these modifiers, the address is {listed(list(map(str, widths)), 'or')} registers, not {width}."
        yield Fault(faults.OPERANDS, address.token, message, weight=1)
    elif (
        is_list == (generation(chip) == 9)
        and generation(chip) in (9, 12)
        and width > 1
        and not (is_list and address.register)
    ):
        wanted = "one range" if is_list else "a list, as in [v0, v1]"
        yield Fault(faults.OPERANDS, address.token, f"On {chip} the address is {wanted}.", weight=1)


def pair_faults(first: Match, second: Match) -> Iterator[Fault]:
    """Of a VOPD pair. The VGPRs are in four banks, and each source place of the pair has one port to each."""
    yield from _literals([first, second])
    yield from _constant_bus([first, second], 2)
    for role, one, other, banks, may_be_same in bank_rules(first, second):
        if one[0] % banks == other[0] % banks and not (may_be_same and one[0] == other[0]):
            wanted = "one even and one odd" if role == "vdst" else f"in different banks (modulo {banks})"
            message = f"The two {role} of a pair must be {wanted}, and v{one[0]} and v{other[0]} are not."
            yield Fault(faults.DUAL, other[1], message, "renumber one of them, or split the pair")
            return


def bank_rules(first: Match, second: Match) -> Iterator[tuple[str, tuple[int, Token], tuple[int, Token], int, bool]]:
    """A role, its two VGPRs, modulo what they must differ, and whether one read serves both if they are the same."""
    places = [_pair_places(half) for half in (first, second)]
    is_recent = generation(first.table.chip) >= 12
    are_moves = is_recent and first.form.mnemonic == second.form.mnemonic == "v_dual_mov_b32"
    for role, banks in (("vdst", 2), ("src0", 4), ("src1", 4), ("src2", 2)):
        one, other = (each.get(role) for each in places)
        if one and other and not (are_moves and role == "src0"):
            yield role, one, other, banks, is_recent and role != "vdst"


def _pair_places(half: Match) -> dict[str, tuple[int, Token]]:
    names = ["vdst", "src0", "src1", "src2"]  # fmamk's constant is in the middle, so its last operand is src2
    found = dict(zip(names, half.operands.values(), strict=False))
    found |= {"src2": found["vdst"]} if half.form.profile.tied else {}
    return {
        name: (each.register.first, each.token)
        for name, each in found.items()
        if each.register and each.register.file == "v"
    }


def implicit(name: str, wave: int) -> registers.Register:
    return registers.named(name + "_lo" * (wave == 32 and name in ("vcc", "exec")))
