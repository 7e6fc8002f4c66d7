"""Sorts the bits that are not numbers into independent groups, and lists what each group's values print."""

from collections import Counter
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise

from sass_lsp.base.bits import Bits, set_bits
from sass_lsp.isa.sass.encoding.form import Group, Tokens
from sass_lsp.isa.sass.syntax.statement import token_place
from tools.sass_solver.fields import Sample
from tools.sass_solver.probe import Probing, Reading
from tools.sass_solver.subject import Subject, Unsolvable

_MAX_GROUP_BITS = 15
_NEIGHBOURHOOD = 2


class GroupFinder:
    """Starts from a group a bit, and joins groups whenever they turn out to depend on each other."""

    def __init__(self, subject: Subject, base: Sample, numeric: int) -> None:
        self._subject = subject
        self._base = base
        self._bits = [bit for bit in subject.bits if not numeric >> bit & 1]
        self._printed: dict[int, Tokens | None] = {0: base.reading.tokens}  # by the bits flipped in the base
        self._sequences: dict[Tokens, None] = {}
        self._absorbed: dict[str, int] = {}  # fixed tokens that stand amid a group's, and bits of that group
        self.masks: list[int] = []
        self.free = 0

    def start(self) -> Probing[None]:
        words = [self._base.word ^ 1 << bit for bit in self._bits]
        readings = yield words
        undecodable = set()
        for bit, word, reading in zip(self._bits, words, readings, strict=True):
            self._record(word, reading)
            if self._printed[1 << bit] == self._base.reading.tokens:
                self.free |= 1 << bit
            else:
                self.masks.append(1 << bit)
                if reading is None:
                    undecodable.add(bit)
        cared = [mask.bit_length() - 1 for mask in self.masks]
        printing = {bit for bit in cared if self._printed[1 << bit] is not None}
        # A bit that changes the shape mostly belongs to a hidden operand, so it is only tried with its neighbours.
        pairs = [
            (low, high)
            for low, high in combinations(cared, 2)
            if high - low <= _NEIGHBOURHOOD or ({low, high} <= printing | undecodable and {low, high} & printing)
        ]
        yield from self._print(1 << low | 1 << high for low, high in pairs)
        for low, high in pairs:
            if not self._independent(1 << low, 1 << high):
                self.join(1 << low | 1 << high)

    def join(self, mask: int) -> bool:
        """Makes one group of all that `mask` touches. False if they are one already."""
        touched = [other for other in self.masks if other & mask]
        for other in touched:
            mask |= other
        if touched == [mask]:
            return False
        if mask.bit_count() > _MAX_GROUP_BITS:
            raise Unsolvable(f"bits {Bits.of(set_bits(mask))} all depend on each other")
        self.masks = sorted([*(other for other in self.masks if other not in touched), mask])
        self.free &= ~mask
        return True

    def saw(self, tokens: Tokens) -> None:
        self._sequences[tokens] = None

    def groups(self) -> Probing[list[Group]]:
        """The groups in printing order. A token that no bit changes is a group without bits."""
        while True:
            yield from self._print(flips for mask in self.masks for flips in _subsets(mask))
            owners: dict[str, int] = {}
            joined = False
            for mask in list(self.masks):
                for token in self._vocabulary(mask):
                    joined |= self.join(mask | owners.setdefault(token, mask))
            if joined:
                continue
            try:
                order = self._order(owners)
            except CycleError as error:
                # One group's tokens stand on both sides of another's.
                cycle = set(error.args[1])
                masks = [owner for owner in cycle if isinstance(owner, int)]
                if not masks:
                    raise Unsolvable("fixed modifiers come in no one order") from error
                self.join(sum(masks))
                self._absorbed.update({owner: masks[0] for owner in cycle if isinstance(owner, str)})
                continue
            return [self._group(owner, owners) for owner in order]

    def _order(self, owners: dict[str, int]) -> list[int | str]:
        """Sorts the groups, each known by its mask, and the fixed tokens, known by their text."""
        sorter: TopologicalSorter[int | str] = TopologicalSorter()
        for mask in dict.fromkeys(owners.values()):
            sorter.add(mask)
        for token in self._base.reading.tokens:
            sorter.add(owners.get(token, token))
        known = {*owners, *self._base.reading.tokens}
        edges = dict.fromkeys(pair for tokens in self._sequences for pair in pairwise(t for t in tokens if t in known))
        for first, second in edges:
            before, after = owners.get(first, first), owners.get(second, second)
            if before != after and token_place(first) == token_place(second):
                sorter.add(after, before)
        # Bits that print nothing can still have illegal values.
        silent = [mask for mask in self.masks if mask not in owners.values() and len(self._legal(mask)) > 1]
        return [*sorter.static_order(), *silent]

    def _group(self, owner: int | str, owners: dict[str, int]) -> Group:
        if isinstance(owner, str):
            return Group(Bits(()), {0: (owner,) * self._base.reading.tokens.count(owner)})
        legal = {self._base.word ^ flips: tokens for flips, tokens in self._legal(owner).items()}
        varying = 0
        for word in legal:
            varying |= word ^ self._base.word
        bits = Bits.of(set_bits(varying))
        values = {bits.read(word): tuple(t for t in tokens if owners.get(t) == owner) for word, tokens in legal.items()}
        return Group(bits, dict(sorted(values.items())))

    def _legal(self, mask: int) -> dict[int, Tokens]:
        return {flips: tokens for flips in _subsets(mask) if (tokens := self._printed[flips]) is not None}

    def _vocabulary(self, mask: int) -> list[str]:
        base = Counter(self._base.reading.tokens)
        changing = {token: None for token, owner in self._absorbed.items() if owner & mask}
        for tokens in dict.fromkeys(self._legal(mask).values()):
            difference = Counter(tokens)
            difference.subtract(base)
            changing.update({token: None for token, count in difference.items() if count})
        return list(changing)

    def _independent(self, first: int, second: int) -> bool:
        one, other, both = self._printed[first], self._printed[second], self._printed[first | second]
        if one is None or other is None:
            return both is None
        return both is not None and sorted(one + other) == sorted(both + self._base.reading.tokens)

    def _print(self, flip_sets: Iterable[int]) -> Probing[None]:
        words = [self._base.word ^ flips for flips in flip_sets if flips not in self._printed]
        if words:
            for word, reading in zip(words, (yield words), strict=True):
                self._record(word, reading)

    def _record(self, word: int, reading: Reading | None) -> None:
        own = self._subject.own(word, reading)
        if own and own.values != self._base.reading.values:
            # A modifier that reads the number differently (.BF16_V2 on a half immediate) makes another form.
            self._subject.note_lead(word, own)
            own = None
        self._printed[word ^ self._base.word] = own.tokens if own else None
        if own:
            self.saw(own.tokens)


def _subsets(mask: int) -> list[int]:
    subsets = [0]
    for bit in set_bits(mask):
        subsets += [subset | 1 << bit for subset in subsets]
    return subsets
