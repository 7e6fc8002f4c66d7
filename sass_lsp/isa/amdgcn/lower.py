"""From what the expander leaves to the IR."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from sass_lsp.base.limits import spend
from sass_lsp.base.sequences import OnDemand
from sass_lsp.ir.cfg import Branch, Condition
from sass_lsp.ir.opinfo import Flow
from sass_lsp.isa.amdgcn.banks import with_banks
from sass_lsp.isa.amdgcn.chips import Chip
from sass_lsp.isa.amdgcn.encoding import registers
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.encoding.table import load_table
from sass_lsp.isa.amdgcn.encoding.templates import Decoder
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.hazards.operands import zero_tests
from sass_lsp.isa.amdgcn.instruction import Instruction
from sass_lsp.isa.amdgcn.ops import UNKNOWN
from sass_lsp.isa.amdgcn.preprocess.expansion import Expansion
from sass_lsp.isa.amdgcn.targets import Targets

_FARTHEST_COMPARISON = 32  # instructions before its branch


def lower(expansion: Expansion, chip: Chip, wave: int, decoder: Decoder | None = None) -> AmdgcnFunction:
    """`wave` is 0 if either size will do."""
    assert chip.family
    decoded = (decoder or Decoder()).all(expansion.items.keys, load_table(chip.name), wave)
    function = from_decoded(expansion, decoded, chip, wave)
    has_banks = any(op.sets_vgpr_banks for op in function.distinct_ops)
    return from_decoded(expansion, with_banks(function), chip, wave) if has_banks else function


def from_decoded(expansion: Expansion, decoded: Sequence[DecodedInstruction], chip: Chip, wave: int) -> AmdgcnFunction:
    assert chip.family
    items, ops = expansion.items, list(map(attrgetter("op"), decoded))
    spend(100 + 3 * len(ops))
    flowing = {op for op in set(ops) if op.flow is not Flow.NEXT}
    leaving = [index for index, op in enumerate(ops) if op in flowing]
    targets = Targets(expansion, decoded, leaving)
    function = AmdgcnFunction(
        registers=registers.REGISTERS,
        ops=ops,
        lines=OnDemand(len(items), items.line_of),
        reads=list(map(attrgetter("reads"), decoded)),
        writes=list(map(attrgetter("writes"), decoded)),
        guards=[None] * len(ops),
        entries={0, *(index for name in expansion.kernels for index in targets.labels.get(name, ()))},
        is_whole=bool(expansion.functions),
        chip=chip,
        table=load_table(chip.name),
        wave=wave,
        expansion=expansion,
        decoded=decoded,
        instructions=OnDemand(len(items), lambda index: Instruction(decoded[index], *items[index])),
        targets=targets,
    )
    unread = function.where(lambda op: op is UNKNOWN)
    function.unknown = {*unread, *function.where(lambda op: op.writes_by_index)}
    labelled = {index for _, _, index in expansion.labels}
    aimed_at = {index: targets.all_of(index) for index in leaving}
    landings = labelled.union(*aimed_at.values())
    branches = {index: _branch(function, index, own, landings) for index, own in aimed_at.items()}
    function.branches = branches | dict(_across_sections(expansion, branches))
    # A line that cannot be read may be a branch by a distance, and so may one above a fragment of a dump.
    is_open = unread or (not function.is_whole and any(isinstance(decoded[index].target, int) for index in leaving))
    function.side_entries = labelled.union(index + 1 for index in leaving) if is_open else labelled
    lost = (index for index, each in branches.items() if each.flow is Flow.INDIRECT_JUMP and not each.targets)
    function.landings = labelled if any(map(targets.is_computed, lost)) else ()
    return function


def _branch(function: AmdgcnFunction, index: int, targets: tuple[int, ...], landings: set[int]) -> Branch:
    op = function.ops[index]
    tested = op.taken_if_set or op.taken_if_clear
    if not tested:
        is_return = op.flow is Flow.INDIRECT_JUMP and not targets and function.targets.is_return(index)
        return Branch(Flow.RETURN if is_return else op.flow, targets, op.is_conditional)
    if_set = [Condition(tested, True, registers.named(tested).mask)]
    if tested == "scc" and (comparison := _comparison(function, index, landings)):
        if_set.append(comparison)
    sides = tuple(if_set), tuple(condition.negated for condition in if_set)
    return Branch(op.flow, targets, True, *(sides if op.taken_if_set else sides[::-1]))


def _comparison(function: AmdgcnFunction, branch: int, landings: set[int]) -> Condition | None:
    """What SCC being set means at a branch, if a comparison in its block has set it and its operands are unchanged."""
    written = 0
    for index in range(branch - 1, max(-1, branch - _FARTHEST_COMPARISON), -1):
        op, reads = function.ops[index], function.reads[index]
        if index + 1 in landings or index in function.unknown or op.flow is Flow.CALL:
            return None
        if function.writes[index] & registers.SCC:
            if not (op.compares or op.denies):
                return None
            code, _, bindings = function.expansion.items[index]
            # The immediate of s_cmpk is extended in its own way, so the format is part of the test.
            form = function.decoded[index].form
            kind = (op.compares or op.denies, op.mnemonic[-3:], form and form.format)
            operands = "".join(code[code.lower().rfind(op.mnemonic) :].split()[1:])
            reads |= zero_tests(function.decoded[index]) if "z" in operands else 0
            return None if reads & written else Condition((kind, operands, bindings, reads), bool(op.compares), reads)
        written |= function.writes[index]
    return None


def _across_sections(expansion: Expansion, branches: dict[int, Branch]) -> Iterator[tuple[int, Branch]]:
    """Where the text leaves a section, the code goes on with the next lines of that section."""
    runs = sorted(expansion.sections.runs(len(expansion.items)), key=lambda run: run[0])
    for (section, run), (other, later) in pairwise([*runs, (("", 0), range(0))]) if len(runs) > 1 else ():
        following = (later.start,) if later and section[0] == other[0] else ()
        branch = branches.get(run[-1], Branch(Flow.NEXT, is_conditional=True))
        if following != (run.stop,) and branch.is_conditional:
            targets = (*branch.targets, *following)
            yield run[-1], Branch(Flow.JUMP if targets else Flow.EXIT, targets)
