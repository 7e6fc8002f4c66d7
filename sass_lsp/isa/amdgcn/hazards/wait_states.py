"""Pairs of instructions that the hardware does not keep apart itself. The numbers are those that LLVM leaves."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.base.limits import spend
from sass_lsp.base.sequences import Memo
from sass_lsp.ir.opinfo import Flow
from sass_lsp.isa.amdgcn.chips import UNIFIED, generation
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.encoding.registers import EXEC, M0, SCALARS, VCC, VECTORS
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.hazards import matrix_states
from sass_lsp.isa.amdgcn.hazards.traits import Traits, traits_of

LONGEST_NOP = 16  # the hardware reads four bits of the count
_PLAIN_HORIZON, _VALU_HORIZON = 2, 5
_WRITES_VECTORS, _WRITES_SCALARS = (Traits(writes=registers, is_valu=True) for registers in (VECTORS, SCALARS))
_TRAP_STATUS = 3  # HW_REG_TRAPSTS
_MOST_TRANSCENDENTAL_STEPS = 40


class Need(NamedTuple):
    states: int
    registers: int
    why: str


_Candidate = tuple[int, int, str]  # a `Need`, if it has any registers
_NO_NEED = Need(0, 0, "")


class Shortfall(NamedTuple):
    earlier: int
    later: int
    need: Need
    states: int  # that there are, on the shortest path


def states_of(decoded: DecodedInstruction) -> int:
    if decoded.op.is_nop and decoded.encoding:
        return LONGEST_NOP if decoded.encoding.unknown else decoded.encoding.word % LONGEST_NOP + 1
    return 1


def _horizon(first: Traits, chip: str) -> int:
    """No later instruction needs more states than this after it."""
    if first.passes:
        return matrix_states.LONGEST if chip in UNIFIED else 0
    if first.is_valu:
        return _VALU_HORIZON if first.writes & SCALARS else 3 if first.op.is_dot else _PLAIN_HORIZON
    return 2 if first.wide_data or first.hardware_register is not None else 1 if first.writes & M0 else 0


def _needs(first: Traits, second: Traits, chip: str) -> Iterator[_Candidate]:
    is_recent = chip in ("gfx942", "gfx950")
    if first.passes:
        yield from matrix_states.needs(first, second, chip)
        return
    if first.is_valu:
        yield from _after_valu(first, second, chip, is_recent)
    elif first.wide_data and second.is_valu:
        yield 1 + is_recent, first.wide_data & second.writes, "a wide store reads its data late"
    elif first.op.sets_hardware_register and first.hardware_register == second.hardware_register:
        yield 2, -1, "a hardware register is set late"
    elif first.op.sets_hardware_register and second.op.returns_from_trap:
        yield 1, -(first.hardware_register == _TRAP_STATUS), "the trap status is set late"
    elif first.writes & M0 and not first.is_vector_memory and second.needs_m0_early:
        yield 1, M0, "it reads m0 early"


def _after_valu(first: Traits, second: Traits, chip: str, is_recent: bool) -> Iterator[_Candidate]:
    scalars, vectors = first.writes & SCALARS, first.writes & VECTORS
    if second.is_vector_memory:
        yield 5, scalars & second.reads & ~second.implicit_reads, "vector memory reads its SGPRs early"
    if first.op.is_dot and chip in UNIFIED:
        is_chained = first.opcode == second.opcode
        reads = second.reads & ~(second.accumulator * is_chained) | second.factors
        if second.is_valu or second.is_vector_memory or second.op.is_data_share:
            yield 3, vectors & (reads | second.writes * (not is_chained)), "a dot product is written late"
    if not second.is_valu:
        return
    yield 4, scalars & second.lane_select, "a lane select is read early"
    yield 4, scalars & VCC if second.op.reads_vcc_early else 0, "v_div_fmas reads vcc early"
    if second.is_dpp:
        yield 5, scalars & EXEC, "DPP reads exec early"
        yield 2, vectors & (second.reads | second.writes), "DPP reads its VGPRs early"
    if second.passes and chip in UNIFIED:
        yield 4, scalars & EXEC, "a matrix instruction reads exec early"
        yield 2, vectors & second.reads, "a matrix instruction reads its sources early"
    if not is_recent:
        return
    spelt = second.reads & ~second.implicit_reads
    yield 2, scalars & second.reads & ~EXEC * (not spelt & EXEC), "an SGPR is not forwarded between VALU instructions"
    if second.op.reads_one_lane or second.op.writes_one_lane:
        yield 4, scalars & EXEC, "a lane access reads exec early"
        yield 1, vectors & second.reads if second.op.reads_one_lane else 0, "a lane is read early"
    if second.op.swaps_lanes:
        yield 4, scalars & EXEC, "a lane swap reads exec early"
        yield 2, vectors & second.reads, "a lane swap reads its VGPRs early"
    if first.is_transcendental and not second.is_transcendental:
        yield 1, vectors & second.reads, "a transcendental result is not forwarded"
    if first.is_partial:
        yield 1, vectors & (second.reads | second.writes), "a partial write is not forwarded"


def _greatest_need(first: Traits, second: Traits, chip: str) -> Need:
    needs = [(states, registers, why) for states, registers, why in _needs(first, second, chip) if registers]
    return Need(*max(needs)) if needs else _NO_NEED


class _Role(NamedTuple):
    horizon: int
    usual_horizon: int  # where no instruction follows that reads early
    reads_early: bool  # it needs states after any write of its VGPRs, or more than most after one of its SGPRs
    is_about_results: bool  # only its results can be used too soon


@lru_cache(maxsize=20_000)
def _role(decoded: DecodedInstruction, chip: str) -> _Role:
    """It is the same for an instruction and its template."""
    traits = traits_of(decoded)
    horizon = usual = _horizon(traits, chip)
    if traits.is_valu and not (traits.passes or traits.op.is_dot):
        usual = _PLAIN_HORIZON * bool(traits.writes & SCALARS or traits.is_transcendental or traits.is_partial)
    reads_early = (
        _greatest_need(_WRITES_VECTORS, traits, chip).states > 0
        or _greatest_need(_WRITES_SCALARS, traits, chip).states > _PLAIN_HORIZON
    )
    is_about_results = traits.hardware_register is None and not (traits.wide_data or traits.accumulator)
    return _Role(horizon, usual, reads_early, is_about_results)


def _origins(function: AmdgcnFunction) -> Iterator[tuple[int, int, int]]:
    """The instructions that a later one may have to wait for, with their horizons and the registers in question."""
    templates = [decoded.template or decoded for decoded in function.decoded]
    roles = {template: _role(template, function.table.chip) for template in set(templates)}
    special = {template for template, role in roles.items() if role.usual_horizon}
    horizons = {index: roles[template].usual_horizon for index, template in enumerate(templates) if template in special}
    if early := {template for template, role in roles.items() if role.reads_early}:
        for end in (*(index - 1 for index, template in enumerate(templates) if template in early), *function.cfg.exits):
            for index in range(max(0, end + 1 - _VALU_HORIZON), end + 1):
                if end - index < (horizon := roles[templates[index]].horizon):
                    horizons[index] = horizon
    for index in sorted(horizons):
        first = function.decoded[index]
        yield index, horizons[index], first.writes if roles[templates[index]].is_about_results else _shared(first)


def _shared(decoded: DecodedInstruction) -> int:
    first = traits_of(decoded)
    return -1 if first.hardware_register is not None else first.writes | first.wide_data | first.accumulator


def shortfalls(function: AmdgcnFunction) -> Iterator[Shortfall]:
    """On GCN and CDNA, where every instruction in between is one wait state."""
    decoded, jumps, chip = function.decoded, function.cfg.exits, function.table.chip
    traits = Memo(traits_of)
    needs = Memo[tuple[DecodedInstruction, DecodedInstruction], Need](
        lambda pair: _greatest_need(traits[pair[0]], traits[pair[1]], chip)
    )
    for index, horizon, shared in _origins(function) if generation(chip) == 9 else ():
        if not function.cfg.can_run(index):
            continue
        spend(3)
        first = decoded[index]
        ways = [(each, 0, shared) for each in function.cfg.after(index)]
        fewest: dict[int, int] = {}
        while ways:
            later, states, live = ways.pop()
            while fewest.get(later, horizon) > states and (second := decoded[later]).form:
                fewest[later] = states
                if live & second.reads or live & second.writes or live < 0:
                    need = needs[first, second]
                    if states < need.states and need.registers & live:
                        yield Shortfall(index, later, need, states)
                    if second.form.passes:  # the later product is then what counts
                        live &= ~second.writes
                states += states_of(second) if second.op.is_nop else 1
                if second.op.flow is Flow.CALL:
                    break
                if later in jumps:
                    spend(3)
                    ways += [(each, states, live) for each in jumps[later]]
                    break
                later += 1


class Clash(NamedTuple):
    earlier: int
    later: int
    why: str
    remedy: str  # an instruction


def clashes(function: AmdgcnFunction) -> Iterator[Clash]:
    """On RDNA 3 and later, where it takes a certain kind of instruction in between."""
    chip = function.table.chip
    origins = function.where(lambda op: op.compares_into_exec or op.is_wave_matrix) if generation(chip) >= 11 else []
    if generation(chip) == 11:
        origins += (index for index, each in enumerate(function.decoded) if each.form and each.form.is_transcendental)
    for index in filter(function.cfg.can_run, sorted(origins)):
        first = function.decoded[index]
        if first.op.compares_into_exec or first.op.is_wave_matrix:
            for later in _next_valus(function, index, 0):
                second = traits_of(function.decoded[later])
                if first.writes & EXEC and second.op.swaps_lanes:
                    yield Clash(index, later, "needs another VALU instruction after", "v_mov_b32 v0, v0")
                elif second.op.is_wave_matrix and first.writes & second.factors & VECTORS:
                    yield Clash(index, later, "has a factor that is the result of", "v_nop")
        else:
            readers = (
                later
                for later in _next_valus(function, index, 5)
                if function.decoded[later].reads & first.writes & VECTORS
            )
            if (later := next(readers, -1)) >= 0:
                yield Clash(index, later, "reads too soon the transcendental result of", "s_waitcnt_depctr 0xfff")


def _next_valus(function: AmdgcnFunction, index: int, others: int) -> Iterator[int]:
    """Those with at most so many others before them. With any, memory or a wait for the VALU also ends the way."""
    ways, seen = [(each, 0, 0) for each in function.cfg.after(index)], set[int]()
    while ways and len(seen) < _MOST_TRANSCENDENTAL_STEPS:
        spend(3)
        later, valus, transcendentals = ways.pop()
        decoded = function.decoded[later]
        form = decoded.form
        if later in seen or form is None or form.op.flow is Flow.CALL:
            continue
        seen.add(later)
        is_waited = form.op.waits_for_dependencies and decoded.encoding and not decoded.encoding.word >> 12 & 15
        if others and (is_waited or (decoded.counts and form.format != "SMEM" and not form.op.counts_as_scalar_load)):
            continue
        if form.is_vector:
            yield later
        valus, transcendentals = valus + form.is_vector, transcendentals + form.is_transcendental
        if valus <= others and transcendentals <= 1:
            ways += [(each, valus, transcendentals) for each in function.cfg.after(later)]
