"""The control-flow graph of a kernel."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from sass_lsp.core.parsing import Word
from sass_lsp.sass import statement as kinds
from sass_lsp.sass.kernel import Kernel
from sass_lsp.sass.lines import Line
from sass_lsp.sass.meaning import Meaning, names_of
from sass_lsp.sass.statement import Atom


class Transfer(Enum):
    JUMP = auto()
    INDIRECT = auto()
    CALL = auto()
    END = auto()


_TRANSFERS = {
    **dict.fromkeys(("BRA", "JMP"), Transfer.JUMP),
    **dict.fromkeys(("BRX", "BRXU", "JMX", "JMXU"), Transfer.INDIRECT),
    "CALL": Transfer.CALL,
    **dict.fromkeys(("EXIT", "RET", "KILL", "RTT"), Transfer.END),
}
_ON_DIVERGENCE = {".DIV", ".CONV"}
_LOCAL_BRANCHES = {"BRA", "BSSY", "WARPSYNC"}


class Block(NamedTuple):
    start: int
    end: int
    jumps: tuple[int, ...] = ()  # blocks
    falls_through: bool = True
    guard_decides: bool = False  # the last instruction jumps or ends exactly when its guard holds
    calls: bool = False  # `jumps` is then the callee, if it is in this kernel


class _Exit(NamedTuple):
    transfer: Transfer
    conditional: bool  # on something other than its guard


@lru_cache(maxsize=60_000)
def _exit(meaning: Meaning) -> _Exit | None:
    statement = meaning.parsed.statement
    if statement is None or meaning.never_runs:
        return None
    transfer = Transfer.END if statement.name.upper() == "BPT.TRAP" else _TRANSFERS.get(statement.mnemonic.text.upper())
    if transfer is None:
        return None
    tests_predicate = any(
        operand.pattern in ("P", "UP") and (operand.atoms[0].value != kinds.ZERO or operand.marks)
        for operand in statement.operands
    )
    return _Exit(transfer, tests_predicate or any(word.text.upper() in _ON_DIVERGENCE for word in statement.modifiers))


def _targets(kernel: Kernel, meaning: Meaning, transfer: Transfer) -> list[int]:
    statement = meaning.parsed.statement
    assert statement
    found: list[int | None] = [kernel.labels.get(name) for name in meaning.parsed.branch_targets]
    direct = transfer in (Transfer.JUMP, Transfer.CALL) and " " not in statement.pattern
    if direct and statement.operands and statement.operands[-1].pattern in (kinds.INTEGER, kinds.SYMBOL):
        found.append(kernel.target(statement.operands[-1].atoms[0]))
    return [index for index in found if index is not None and index < len(kernel.instructions)]


def blocks_of(kernel: Kernel) -> list[Block]:
    """In the order of the text, so a block falls through to the next."""
    count = len(kernel.instructions)
    exits = {index: found for index, line in enumerate(kernel.instructions) if (found := _exit(line.meaning))}
    targets = {index: _targets(kernel, kernel.instructions[index].meaning, exits[index].transfer) for index in exits}
    leaders = {0, *(index + 1 for index in exits), *(target for found in targets.values() for target in found)}
    starts = sorted(leaders - {count})
    number = {start: block for block, start in enumerate(starts)}
    blocks = []
    for start, end in zip(starts, [*starts[1:], count], strict=False):
        leaving = exits.get(end - 1)
        if leaving is None:
            blocks.append(Block(start, end, falls_through=end < count))
            continue
        calls = leaving.transfer is Transfer.CALL
        goes_on = calls or leaving.conditional or kernel.instructions[end - 1].meaning.guard is not None
        jumps = tuple(number[target] for target in targets[end - 1])
        blocks.append(Block(start, end, jumps, goes_on and end < count, not (calls or leaving.conditional), calls))
    return blocks


def implied_guards(kernel: Kernel, blocks: list[Block]) -> Iterator[tuple[Line, tuple[str, bool]]]:
    """The guards that hold at an instruction because the one way to it leads through a branch on them."""
    ways_in: list[list[tuple[int, bool]]] = [[] for _ in blocks]
    for number, block in enumerate(blocks):
        for target in block.jumps:
            ways_in[target].append((number, True))
        if block.falls_through:
            ways_in[number + 1].append((number, False))
    on_leaving: list[dict[str, bool]] = []
    for number, block in enumerate(blocks):
        known: dict[str, bool] = {}
        if len(ways_in[number]) == 1 and ways_in[number][0][0] < number:
            source, jumped = ways_in[number][0]
            guard = kernel.instructions[blocks[source].end - 1].meaning.guard
            known = {} if blocks[source].calls else dict(on_leaving[source])
            if guard and (jumped or blocks[source].guard_decides):
                known[guard[0]] = guard[1] == jumped
        for line in kernel.instructions[block.start : block.end] if known else ():
            for name in names_of(line.meaning.writes):
                known.pop(name, None)
            yield from ((line, guard) for guard in known.items())
        on_leaving.append(known)


def lost_branches(kernel: Kernel) -> Iterator[tuple[Line, Atom, Word]]:
    """The targets that must be in this kernel, and are not."""
    for index, line in enumerate(kernel.instructions):
        encoding, statement = line.meaning.encoding, line.statement
        if encoding and encoding.unplaced and encoding.form and statement and encoding.form.mnemonic in _LOCAL_BRANCHES:
            atom = statement.atoms()[encoding.unplaced[-1]]
            is_expression = atom.value == atom.text and atom.kind == kinds.REFERENCE
            is_out_of_range = atom.kind == kinds.INTEGER and kernel.encode(index) is None
            if kernel.target(atom) is None and not is_expression and not is_out_of_range:
                yield line, atom, statement.atom_words()[encoding.unplaced[-1]]
