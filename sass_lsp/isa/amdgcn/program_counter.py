"""Addresses that are worked out from `s_getpc_b64`: where they lead, and which lines must not move apart for them.

s_getpc_b64 s[4:5]                   s[4:5] is the address of the next line
s_add_u32 s4, s4, f@rel32@lo+4       the +4 counts on this being that line
s_addc_u32 s5, s5, f@rel32@hi+12
s_setpc_b64 s[4:5]
"""

from typing import NamedTuple

from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.preprocess.gaps import symbols_in
from sass_lsp.isa.amdgcn.preprocess.texts import Items

_REACH = 32  # instructions between reading the counter and using it
_ADJUSTS = ("s_add", "s_sub", "s_sext")


class Destination(NamedTuple):
    """Of a jump or call through a register pair."""

    name: str = ""  # a label or an external symbol
    counter: int = 0  # the index of the `s_getpc_b64`
    distance: int | None = None  # from the instruction behind that, if it is a plain number


class ProgramCounters:
    def __init__(self, items: Items, decoded_all: list[DecodedInstruction], labels: dict[str, list[int]]) -> None:
        self._items, self._meanings, self._labels = items, decoded_all, labels
        self.reads = [index for index, decoded in enumerate(decoded_all) if decoded.mnemonic == "s_getpc_b64"]

    def names_in(self, index: int) -> list[str]:
        """The labels and external symbols whose address an instruction takes, other than by branching there."""
        code = self._items[index].code
        if "branch" in self._meanings[index].mnemonic:
            return []
        return [name for name in symbols_in(code)[1:] if name in self._labels or f"{name}@" in code or name == "."]

    def destination(self, index: int) -> Destination | None:
        pair, names, added = self._meanings[index].reads, set[str](), list[int | None]()
        for before in range(index - 1, max(-1, index - _REACH), -1):
            decoded = self._meanings[before]
            if decoded.mnemonic == "s_getpc_b64" and decoded.writes & pair:
                # The compiler subtracts a label that stands behind the counter.
                names = {name for name in names if self._labels.get(name) != [before + 1]}
                if len(names) == 1:
                    return Destination(names.pop())
                return Destination("", before, added[0]) if not names and len(added) == 1 else None
            if decoded.form is None or (decoded.writes & pair and not decoded.mnemonic.startswith(_ADJUSTS)):
                return None
            names.update(self.names_in(before))
            if decoded.writes & pair & -pair:  # the low half
                added.append(_constant_added(decoded))
        return None

    def rigid_stretches(self) -> list[range] | None:
        """The instructions before which none may be put in. None for all: a number is added to a counter."""
        stretches = []
        for read, following in zip(self.reads, [*self.reads[1:], len(self._meanings)], strict=False):
            users = [index for index in range(read + 1, min(following, read + _REACH)) if self.names_in(index)]
            if not users:
                return None
            stretches.append(range(read + 1, users[-1] + 1))
        return stretches


def _constant_added(decoded: DecodedInstruction) -> int | None:
    if decoded.mnemonic not in ("s_add_u32", "s_add_co_u32") or decoded.encoding is None:
        return None
    values = (operand.value for operand in decoded.encoding.matches[0].operands.values())
    return next(((value + (1 << 31)) % (1 << 32) - (1 << 31) for value in values if isinstance(value, int)), None)
