"""What SCC means at a branch, so that branches on the same value can be told to agree.

s_cmp_eq_u32 s50, 1        one test,
s_mov_b32 s5, s50
s_sub_i32 s5, s5, 1
s_cmp_eq_i32 s5, 0         and the same again. Where it holds, `s_cmp_gt_u32 s50, 4` does not.
"""

import operator
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sass_lsp.base.limits import spend
from sass_lsp.ir.cfg import Branch, Condition
from sass_lsp.ir.opinfo import Flow
from sass_lsp.ir.registers import RegSet
from sass_lsp.isa.amdgcn.encoding.constraints import sources_of
from sass_lsp.isa.amdgcn.encoding.operands import Operand
from sass_lsp.isa.amdgcn.encoding.registers import SCC
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.hazards.operands import zero_tests

_FARTHEST = 32  # instructions before the branch
_MOST_RELATED = 16  # tests of one value
_WORD = 1 << 32
_RELATIONS = {"eq": operator.eq, "lt": operator.lt, "gt": operator.gt}


class _Value(NamedTuple):
    """Something that is not known, plus a number."""

    unknown: Hashable  # None for a plain number
    number: int
    registers: RegSet  # that it is worked out from


class _Test(NamedTuple):
    relation: str
    kind: str  # such as u32
    left: _Value
    right: _Value

    @property
    def is_with_a_number(self) -> bool:
        return self.relation in _RELATIONS and self.right.unknown is None and self.kind[1:] == "32"

    def holds_for(self, value: int) -> bool:
        shift = _WORD // 2 * (self.kind[0] == "i")
        return bool(_RELATIONS[self.relation]((value + shift) % _WORD, (self.right.number + shift) % _WORD))


def with_comparisons(function: AmdgcnFunction) -> AmdgcnFunction:
    """The same function, whose branches on SCC also have the conditions that follow from their comparisons."""
    tested = (index for index in function.where(lambda op: "scc" in (op.taken_if_set, op.taken_if_clear)))
    direct = {index: list(_conditions(function, index)) for index in tested if function.branches[index].if_taken}
    related: dict[_Value, dict[_Test, None]] = {}
    for test in (condition.test for own in direct.values() for condition in own):
        if isinstance(test, _Test) and test.is_with_a_number:
            related.setdefault(test.left, {})[test] = None
    branches = dict(function.branches)
    for index, if_set in direct.items():
        sides = [if_set, [condition.negated for condition in if_set]]
        if_taken, if_not = (
            [*side, *(each for condition in side for each in _implied(condition, related))]
            for side in (sides if function.ops[index].taken_if_set else sides[::-1])
        )
        branch = branches[index]
        branches[index] = branch._replace(
            if_taken=(*branch.if_taken, *if_taken), if_not_taken=(*branch.if_not_taken, *if_not)
        )
    for end, known in _after_constants(function, related):
        branch = branches.get(end, Branch(Flow.NEXT, is_conditional=True))
        if branch.flow in (Flow.NEXT, Flow.JUMP):
            taken = (*branch.if_taken, *known) if branch.targets else ()
            branches[end] = branch._replace(if_taken=taken, if_not_taken=(*branch.if_not_taken, *known))
    return replace(function, branches=branches)


def _after_constants(
    function: AmdgcnFunction, related: dict[_Value, dict[_Test, None]]
) -> Iterator[tuple[int, list[Condition]]]:
    """By the end of a block that leaves a number in a tested register, how those tests turn out."""
    flags = {
        value.registers: tests
        for value, tests in related.items()
        if isinstance(value.unknown, str) and not value.number
    }
    known: dict[int, list[Condition]] = {}
    for index in function.where(lambda op: op.chooses_a_source and op.is_pure) if flags else ():
        register, end = function.writes[index], function.cfg.block_of(index).end
        if register in flags and not function.reads[index] and end < len(function):
            spend(30 + (end - index) // 8)
            number, later = _sources(function, index)[0].value, range(index + 1, end)
            is_kept = _last_write(function, later, register) is None and not any(i in function.unknown for i in later)
            tests = list(flags[register])[:_MOST_RELATED] if is_kept else []
            if isinstance(number, int):
                known.setdefault(end - 1, []).extend(
                    Condition(test, test.holds_for(number), register) for test in tests
                )
    return iter(known.items())


def _implied(condition: Condition, related: dict[_Value, dict[_Test, None]]) -> Iterator[Condition]:
    """A test can change its outcome only next to its number, or where a word wraps around."""
    test = condition.test
    assert isinstance(test, _Test)
    for other in list(related.get(test.left, ()))[:_MOST_RELATED] if test.is_with_a_number else ():
        spend(10)
        edges = (test.right.number, other.right.number, 0, _WORD // 2)
        values = (edge + step for edge in edges for step in (-1, 0, 1))
        outcomes = {other.holds_for(value) for value in values if test.holds_for(value) == condition.outcome}
        if other != test and len(outcomes) == 1:
            yield Condition(other, outcomes.pop(), condition.registers)


def _conditions(function: AmdgcnFunction, branch: int) -> Iterator[Condition]:
    """What SCC being set means, if a comparison in the branch's block has set it."""
    spend(30)
    start = max(function.cfg.block_of(branch).start, branch - _FARTHEST)
    start = max([start, *(index + 1 for index in range(start, branch) if index in function.unknown)])
    index = _last_write(function, range(start, branch), SCC)
    if index is None or not ((op := function.ops[index]).compares or op.denies):
        return
    kind, sources = op.mnemonic[-3:], _sources(function, index)
    for depth in (index, start):  # as it is written, and in terms of what its operands were worked out from
        left, right = (_value(function, range(depth, index), branch, index, each) for each in sources)
        if left is None or right is None:
            continue
        if op.mnemonic.startswith("s_cmpk") and kind[0] == "i":
            right = right._replace(number=((right.number + 0x8000) % 0x10000 - 0x8000) % _WORD)
        if (op.compares or op.denies) == "eq" and kind[1:] == "32":
            left, right = (right, left) if left.unknown is None else (left, right)
            kind, left, right = (
                "u32",
                left._replace(number=0),
                right._replace(number=(right.number - left.number) % _WORD),
            )
        test = _Test(op.compares or op.denies, kind, left, right)
        yield Condition(test, bool(op.compares), left.registers | right.registers)


def _value(function: AmdgcnFunction, above: range, branch: int, reader: int, operand: Operand) -> _Value | None:
    """None if it rests on a register that is overwritten before the branch."""
    if operand.register is None:
        number = operand.value
        return _Value(None, number % _WORD, 0) if isinstance(number, int) else _Value(operand.token.text, 0, 0)
    registers = operand.register.mask or zero_tests(function.decoded[reader]) or SCC
    writer = _last_write(function, above, registers)
    if writer is not None and function.writes[writer] & ~SCC == registers and operand.register.width == 1:
        op, earlier = function.ops[writer], range(above.start, writer)
        if op.is_pure and (value := _result(function, earlier, branch, writer)):
            return value
    is_kept = _last_write(function, range(reader, branch), registers) is None
    return _Value(str(operand.register), 0, registers) if is_kept else None


def _result(function: AmdgcnFunction, above: range, branch: int, index: int) -> _Value | None:
    spend(30)
    op = function.ops[index]
    found = [_value(function, above, branch, index, each) for each in _sources(function, index)]
    if len(values := [value for value in found if value]) < len(found):
        return None
    first, last = values[0], values[-1]
    if len(values) == 1:
        return first
    if op.sign and last.unknown is None:
        return first._replace(number=(first.number + op.sign * last.number) % _WORD)
    return _Value((op.mnemonic, first, last), 0, first.registers | last.registers)


def _sources(function: AmdgcnFunction, index: int) -> Sequence[Operand]:
    encoding = function.decoded[index].encoding
    assert encoding
    return sources_of(encoding.matches[0])


def _last_write(function: AmdgcnFunction, indices: range, registers: RegSet) -> int | None:
    return next((index for index in reversed(indices) if function.writes[index] & registers), None)
