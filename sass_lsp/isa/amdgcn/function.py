"""The instructions of a function, or of a hand-written file, for one chip. The rules judge this."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from sass_lsp.base.findings import Related
from sass_lsp.base.limits import tick
from sass_lsp.base.locations import Span
from sass_lsp.base.parsing import Token
from sass_lsp.base.rules import Report
from sass_lsp.base.sequences import OnDemand
from sass_lsp.base.wording import shortened
from sass_lsp.isa.amdgcn.chips import Chip
from sass_lsp.isa.amdgcn.encoding import faults
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction, meanings_of
from sass_lsp.isa.amdgcn.encoding.faults import Fault
from sass_lsp.isa.amdgcn.encoding.operands import Operand
from sass_lsp.isa.amdgcn.encoding.table import Table, load_table
from sass_lsp.isa.amdgcn.preprocess.expansion import Expansion
from sass_lsp.isa.amdgcn.preprocess.origins import Origin
from sass_lsp.isa.amdgcn.program_counter import ProgramCounters
from sass_lsp.isa.amdgcn.syntax import comments
from sass_lsp.isa.amdgcn.syntax.expressions import Bindings

_LIKE_A_MNEMONIC = re.compile(r"(?i)([sv]|ds|flat|global|scratch|t?buffer|image|lds)_")
_LABEL = re.compile(r'[\w.$]{2,}|\w|".*"')
ENDS = ("s_endpgm", "s_setpc", "s_rfe", "s_code_end", "s_branch")
_THROUGH_REGISTERS = ("s_setpc_b64", "s_swappc_b64")
CALLS = ("s_swappc_b64", "s_call_b64")


class Instruction(NamedTuple):
    decoded: DecodedInstruction
    code: str
    origin: Origin
    bindings: Bindings

    def span(self, word: Token | None = None) -> Span:
        return self.origin.span(word or self.decoded.parsed.head)

    @property
    def name(self) -> str:
        """`ds_read_b32 on line 4`"""
        head, call = self.decoded.parsed.head, self.origin.call
        inside = f" in {shortened(call.name)}" if call else ""
        return f"{shortened(head.text) if head else 'the code'}{inside} on line {self.origin.line + 1}"

    def token_of(self, registers: int, writes: bool) -> Token | None:
        """The operand that has one of these registers, unless that is implicit."""
        return next(
            (use.word for use in self.decoded.uses if use.writes == writes and use.register.mask & registers), None
        )

    def report(self, word: Token | None, message: str, help_text: str = "", *related: Related) -> Report:
        """Inside a macro it is placed on the call, and links to the body."""
        call = self.origin.call
        if not self.origin.is_exact:
            start = f"In {shortened(call.name)}, the" if call else "The"
            message += f" {start} line reads: {' '.join(self.code.split())[:160]}"
        inside = [Related(call.body, f"in the body of {shortened(call.name)}")] if call and call.body else []
        return Report(self.span(word), message, help_text, (*related, *inside))


class AmdgcnFunction:
    def __init__(self, expansion: Expansion, texts: Sequence[str], start: int, chip: Chip, wave: int) -> None:
        """`wave` is 0 if either size will do."""
        assert chip.family
        self.expansion, self.chip, self.wave, self._texts, self._start = expansion, chip, wave, texts, start
        self.table: Table = load_table(chip.family)
        items = expansion.items
        decoded_all = self.decoded_all = meanings_of(items.keys, self.table, wave)

        def line(index: int) -> Instruction:
            tick()
            return Instruction(decoded_all[index], *items[index])

        self.lines: Sequence[Instruction] = OnDemand(len(items), line)
        self.labels: dict[str, list[int]] = {}  # to the index of the next instruction
        for label, _, index in expansion.labels:
            self.labels.setdefault(label.text, []).append(index)

    def source_line(self, line: Instruction) -> str:
        return self._texts[line.origin.line - self._start]

    def may_be_a_macro(self, line: Instruction) -> bool:
        """Whether what is wrong with a line may come from something that was not seen."""
        tick()
        decoded, expansion = line.decoded, self.expansion
        head = decoded.parsed.head
        if expansion.uses_cpp and (decoded.parsed.fault or set(decoded.parsed.symbols) - dict(line.bindings).keys()):
            return True
        if head is None or self.table.has(re.sub("_e(32|64)$", "", head.text.lower())):
            return "\\" in line.code
        is_unknown = decoded.parsed.fault or any(fault.code == faults.UNKNOWN_MNEMONIC for fault in decoded.faults)
        is_fragment = not expansion.functions and not _LIKE_A_MNEMONIC.match(head.text)
        return bool(is_unknown) and (not expansion.is_complete or is_fragment)

    @cached_property
    def unusual(self) -> list[tuple[int, Instruction]]:
        """The lines with a fault or something unknown, and their indices."""
        return [(index, self.lines[index]) for index, decoded in enumerate(self.decoded_all) if not decoded.is_plain]

    @cached_property
    def _troubled(self) -> list[Instruction]:
        return [line for _, line in self.unusual if line.decoded.faults or line.decoded.parsed.fault]

    @cached_property
    def faulty(self) -> list[Instruction]:
        return [line for line in self._troubled if line.decoded.form or not self.may_be_a_macro(line)]

    @cached_property
    def doubtful(self) -> list[Instruction]:
        return [line for line in self._troubled if not line.decoded.form and self.may_be_a_macro(line)]

    def faults(self, code: str) -> Iterator[tuple[Instruction, Fault]]:
        return ((line, fault) for line in self.faulty for fault in line.decoded.faults if fault.code == code)

    def reports(self, code: str) -> Iterator[Report]:
        return (line.report(fault.word, fault.message, fault.help) for line, fault in self.faults(code))

    def branch_operand(self, index: int) -> Operand | None:
        decoded = self.decoded_all[index]
        if ("branch" in decoded.mnemonic or decoded.mnemonic == "s_call_b64") and decoded.encoding and decoded.form:
            last = max(decoded.encoding.matches[0].operands.items(), default=None)
            return last[1] if last and decoded.form.profile.slots[last[0]].number else None
        return None

    def target(self, index: int) -> int | None:
        """Of a branch or call: the index of the instruction that its label or distance leads to."""
        if self.decoded_all[index].mnemonic in _THROUGH_REGISTERS:
            return self._computed_target(index)
        operand = self.branch_operand(index)
        if operand is None:
            return None
        if isinstance(operand.value, int):
            distance = (operand.value + 0x8000) % 0x10000 - 0x8000
            addresses, by_address = self._addresses
            return by_address.get(addresses[index] + 4 + 4 * distance)
        name = operand.word.text
        if numbered := re.fullmatch(r"(\d+)([bf])", name):
            places = self.labels.get(numbered[1], [])
            place = bisect_right(places, index) - (numbered[2] == "b")
            return places[place] if 0 <= place < len(places) else None
        return next(iter(self.labels.get(name, ())), None)

    @cached_property
    def counters(self) -> ProgramCounters:
        return ProgramCounters(self.expansion.items, self.decoded_all, self.labels)

    def _computed_target(self, index: int) -> int | None:
        """A declared function is not entered, since by convention it starts with a wait for everything."""
        found = self.counters.destination(index)
        if found and found.distance is not None:
            addresses, by_address = self._addresses
            target = by_address.get(addresses[found.counter] + 4 + found.distance)
            return target or None  # the first instruction is such a function's
        is_local = found and found.name not in self.expansion.functions
        return next(iter(self.labels.get(found.name, ())), None) if found and is_local else None

    def is_computed(self, index: int) -> bool:
        """Whether nothing tells where a jump through registers leads."""
        found = self.counters.destination(index)
        return found is None or not (found.name or found.distance is not None)

    def lost_branches(self) -> Iterator[tuple[Instruction, Token]]:
        for index in self.jumps:
            operand = self.branch_operand(index)
            is_name = operand and operand.term.kind == "symbol" and not self.lines[index].bindings
            if operand and is_name and self.target(index) is None:
                yield self.lines[index], operand.word

    @property
    def has_all_labels(self) -> bool:
        return bool(self.expansion.functions) and self.expansion.is_complete

    def is_address(self, expression: str) -> bool:
        return "@" in expression or any(name in self.labels for name in re.findall(r"[A-Za-z_.$][\w.$]*", expression))

    @cached_property
    def rigid_stretches(self) -> list[range]:
        """The instructions before which none may be put in, since a distance across them is written as a number."""
        calls = (index for index, decoded in enumerate(self.decoded_all) if decoded.mnemonic in CALLS)
        operands = filter(None, map(self.branch_operand, (*self.jumps, *calls)))
        is_counted = any(each.value is not None or not _LABEL.fullmatch(each.word.text) for each in operands)
        stretches = None if is_counted else self.counters.rigid_stretches()
        return [range(len(self.lines))] if stretches is None else stretches

    @cached_property
    def runs_of_line(self) -> Counter[int]:
        """How many instructions each line of the file stands for."""
        return Counter(line.origin.line for line in self.lines)

    @cached_property
    def _addresses(self) -> tuple[list[int], dict[int, int]]:
        """llvm-objdump's, or else counted. No distance is trusted across a line of unknown size."""
        listed = [
            comments.listed_address(self.source_line(line)) if line.origin.is_exact else None for line in self.lines
        ]
        sizes = (decoded.size or 1 << 32 for decoded in self.decoded_all)
        addresses = [
            own if own is not None else counted
            for own, counted in zip(listed, accumulate(sizes, initial=0), strict=False)
        ]
        return addresses, {address: index for index, address in enumerate(addresses)}

    @cached_property
    def jumps(self) -> dict[int, list[int]]:
        """For each instruction that does not simply run on, those that can run next."""
        count, jumps = len(self.lines), {}
        entries = {index for name in self.expansion.functions for index in self.labels.get(name, ())} | {count}
        mnemonics = [decoded.mnemonic for decoded in self.decoded_all]
        leaving = {name for name in set(mnemonics) if name[:2] == "s_" and ("branch" in name or name.startswith(ENDS))}
        places = {index for index, name in enumerate(mnemonics) if name in leaving}
        for index in sorted(places.union(index - 1 for index in entries if index)):
            target = None if mnemonics[index] in CALLS else self.target(index)
            runs_on = index + 1 not in entries and not mnemonics[index].startswith(ENDS)
            jumps[index] = [each for each in [target, *[index + 1] * runs_on] if each is not None and each < count]
        return jumps

    def after(self, index: int) -> list[int]:
        return self.jumps[index] if index in self.jumps else [index + 1]

    @cached_property
    def starts(self) -> list[int]:
        return sorted(self.leaders)

    @cached_property
    def leaders(self) -> set[int]:
        """The first instruction of each block."""
        leaders = {
            0,
            *(index + 1 for index in self.jumps),
            *(each for targets in self.jumps.values() for each in targets),
        }
        return leaders - {len(self.lines)}

    @cached_property
    def blocks(self) -> list[range]:
        return [range(*ends) for ends in zip(self.starts, [*self.starts[1:], len(self.lines)], strict=False)]

    @cached_property
    def graph(self) -> list[list[int]]:
        number = {start: block for block, start in enumerate(self.starts)}
        return [[number[index] for index in self.after(block[-1])] for block in self.blocks]
