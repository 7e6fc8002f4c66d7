"""The control-flow graph of a kernel."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.analysis.dataflow import closure
from sass_lsp.base.parsing import Token
from sass_lsp.isa.sass.encoding.decoded import DecodedInstruction, names_of
from sass_lsp.isa.sass.function import SassFunction, has_target
from sass_lsp.isa.sass.instruction import Instruction
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax.statement import Atom


class Transfer(Enum):
    JUMP = auto()
    INDIRECT = auto()
    CALL = auto()
    RETURN = auto()
    END = auto()


INDIRECT_JUMPS = ("BRX", "BRXU", "JMX", "JMXU")
# Before Volta, these go to an address that an earlier instruction has put on a stack.
_STACKED_JUMPS = {"SYNC": "SSY", "BRK": "PBK", "CONT": "PCNT"}
_TRANSFERS = {
    **dict.fromkeys(("BRA", "JMP"), Transfer.JUMP),
    **dict.fromkeys(INDIRECT_JUMPS, Transfer.INDIRECT),
    **dict.fromkeys(_STACKED_JUMPS, Transfer.JUMP),
    **dict.fromkeys(("CALL", "CAL", "JCAL"), Transfer.CALL),
    "RET": Transfer.RETURN,
    **dict.fromkeys(("EXIT", "KILL", "RTT"), Transfer.END),
}
_ON_DIVERGENCE = {".DIV", ".CONV"}
_LOCAL_BRANCHES = {"BRA", "BSSY", "WARPSYNC"}


class Block(NamedTuple):
    number: int
    start: int
    end: int
    jumps: tuple[int, ...] = ()  # blocks
    falls_through: bool = True
    guard_decides: bool = False  # the last instruction jumps or ends exactly when its guard holds
    calls: bool = False  # `jumps` is then the callee, if it is in this kernel
    returns: bool = False
    leads_elsewhere: bool = False  # it jumps to, calls or runs on into code that is not in this text

    @property
    def successors(self) -> tuple[int, ...]:
        return (*self.jumps, self.number + 1) if self.falls_through else self.jumps


class _Exit(NamedTuple):
    transfer: Transfer
    conditional: bool  # on something other than its guard


@lru_cache(maxsize=60_000)
def _exit(decoded: DecodedInstruction) -> _Exit | None:
    statement = decoded.parsed.statement
    if statement is None or decoded.never_runs:
        return None
    transfer = Transfer.END if statement.name.upper() == "BPT.TRAP" else _TRANSFERS.get(statement.mnemonic.text.upper())
    if transfer is None:
        return None
    tests_predicate = any(
        operand.pattern in ("P", "UP") and (operand.atoms[0].value != kinds.ZERO or operand.marks)
        for operand in statement.operands
    )
    return _Exit(transfer, tests_predicate or any(word.text.upper() in _ON_DIVERGENCE for word in statement.modifiers))


def runs_on(decoded: DecodedInstruction) -> bool:
    """Whether the next instruction may run after this one. A call need not return."""
    leaving = _exit(decoded)
    return leaving is None or leaving.conditional or decoded.guard is not None


def _is_exit(line: Instruction) -> bool:
    return _exit(line.decoded) is not None


def _targets(function: SassFunction, decoded: DecodedInstruction, transfer: Transfer) -> list[int]:
    statement = decoded.parsed.statement
    assert statement
    found: list[int | None] = [function.labels.get(name) for name in decoded.parsed.branch_targets]
    direct = transfer in (Transfer.JUMP, Transfer.CALL) and " " not in statement.pattern
    if direct and statement.operands and statement.operands[-1].pattern in (kinds.INTEGER, kinds.SYMBOL):
        found.append(function.target(statement.operands[-1].atoms[0]))
    return [index for index in found if index is not None and index < len(function.instructions)]


def _stacked_targets(function: SassFunction) -> Iterator[tuple[int, list[int]]]:
    """Taken to be those of the innermost push that encloses the jump in the text."""
    pushed: dict[str, list[int]] = {name: [] for name in _STACKED_JUMPS.values()}
    for index, line in enumerate(function.instructions):
        mnemonic = line.statement.mnemonic.text.upper() if line.statement else ""
        if mnemonic in pushed:
            pushed[mnemonic] += _targets(function, line.decoded, Transfer.JUMP)
        elif mnemonic in _STACKED_JUMPS:
            stack = pushed[_STACKED_JUMPS[mnemonic]]
            while len(stack) > 1 and stack[-1] <= index and mnemonic != "CONT":
                stack.pop()
            yield index, stack[-1:]


def blocks_of(function: SassFunction) -> list[Block]:
    """In the order of the text, so a block falls through to the next."""
    count = len(function.instructions)
    exits = {index: found for index, line in function.where(_is_exit) if (found := _exit(line.decoded))}
    targets = {
        index: _targets(function, function.instructions[index].decoded, exits[index].transfer) for index in exits
    }
    if function.table is None:
        targets |= {index: found for index, found in _stacked_targets(function) if targets.get(index) == []}
    leaders = {0, *(index + 1 for index in exits), *(target for found in targets.values() for target in found)}
    starts = sorted(leaders - {count})
    number = {start: block for block, start in enumerate(starts)}
    blocks = []
    for start, end in zip(starts, [*starts[1:], count], strict=False):
        leaving = exits.get(end - 1)
        if leaving is None:
            blocks.append(
                Block(
                    number[start],
                    start,
                    end,
                    falls_through=end < count,
                    leads_elsewhere=end == count and not function.whole,
                )
            )
            continue
        calls = leaving.transfer is Transfer.CALL
        goes_on = calls or leaving.conditional or function.instructions[end - 1].decoded.guard is not None
        jumps = tuple(number[target] for target in targets[end - 1])
        decides, returns = not (calls or leaving.conditional), leaving.transfer is Transfer.RETURN
        elsewhere = (not jumps and leaving.transfer not in (Transfer.RETURN, Transfer.END)) or (
            goes_on and end == count
        )
        blocks.append(
            Block(number[start], start, end, jumps, goes_on and end < count, decides, calls, returns, elsewhere)
        )
    return _with_calls_as_jumps(function, blocks)


def _with_calls_as_jumps(function: SassFunction, blocks: list[Block]) -> list[Block]:
    """Compilers leave long loops by a CALL to code that never returns."""
    returning = reaching(blocks, [block.number for block in blocks if block.returns], into_calls=False)
    for block in blocks:
        if block.calls and block.jumps and returning.isdisjoint(block.jumps):
            goes_on = block.falls_through and function.instructions[block.end - 1].decoded.guard is not None
            blocks[block.number] = block._replace(calls=False, falls_through=goes_on, guard_decides=True)
    return blocks


def _ways_on(block: Block, into_calls: bool) -> tuple[int, ...]:
    return block.successors[len(block.jumps) :] if block.calls and not into_calls else block.successors


def reachable(blocks: Sequence[Block], starts: Iterable[int], into_calls: bool = True) -> set[int]:
    """With the starts themselves."""
    return closure(starts, lambda number: _ways_on(blocks[number], into_calls))


def reaching(blocks: Sequence[Block], ends: Iterable[int], into_calls: bool = True) -> set[int]:
    """The blocks from which one of `ends` can be reached, with the ends themselves."""
    ways_in: list[list[int]] = [[] for _ in blocks]
    for block in blocks:
        for successor in _ways_on(block, into_calls):
            ways_in[successor].append(block.number)
    return closure(ends, ways_in.__getitem__)


def implied_guards(
    function: SassFunction, blocks: Sequence[Block], wanted: Collection[int]
) -> Iterator[tuple[int, list[tuple[str, bool]]]]:
    """The guards that hold at some instructions because the one way to them leads through a branch on them."""
    ways_in: list[list[tuple[int, bool]]] = [[] for _ in blocks]
    for number, block in enumerate(blocks):
        for target in block.jumps:
            ways_in[target].append((number, True))
        if block.falls_through:
            ways_in[number + 1].append((number, False))
    stops = sorted({*wanted, *(index for index, _ in function.where(_writes_predicate))})
    on_leaving: list[dict[str, bool]] = []
    for number, block in enumerate(blocks):
        known: dict[str, bool] = {}
        if len(ways_in[number]) == 1 and ways_in[number][0][0] < number:
            source, jumped = ways_in[number][0]
            guard = function.instructions[blocks[source].end - 1].decoded.guard
            known = {} if blocks[source].calls else dict(on_leaving[source])
            if guard and (jumped or blocks[source].guard_decides):
                known[guard[0]] = guard[1] == jumped
        places = slice(bisect_left(stops, block.start), bisect_left(stops, block.end))
        for index in stops[places] if known else ():
            for use in function.instructions[index].decoded.writes:
                for name in use.names:
                    known.pop(name, None)
            if index in wanted:
                yield index, list(known.items())
        on_leaving.append(known)


def _writes_predicate(line: Instruction) -> bool:
    return any("P" in name for name in names_of(line.decoded.writes))


def lost_branches(function: SassFunction) -> Iterator[tuple[Instruction, Atom, Token]]:
    """The targets that must be in this kernel, and are not."""
    for index, line in function.where(has_target):
        encoding, statement = line.decoded.encoding, line.statement
        if encoding and encoding.form and statement and encoding.form.mnemonic in _LOCAL_BRANCHES:
            atom = statement.atoms()[encoding.unplaced[-1]]
            is_expression = atom.value == atom.text and atom.kind == kinds.REFERENCE
            is_out_of_range = atom.kind == kinds.INTEGER and function.encode(index) is None
            if function.target(atom) is None and not is_expression and not is_out_of_range:
                yield line, atom, statement.atom_tokens()[encoding.unplaced[-1]]
