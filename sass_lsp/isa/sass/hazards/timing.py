"""What compiled code shows about a chip's latencies and orderings, from data/timing.table.

An operation with thin evidence has no entry, and nothing is then concluded about it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib import resources
from typing import NamedTuple

ANY_CONSUMER = "*"
NO_ORDER = "none"  # as a unit or queue: not even two of the same operation keep their order
# There the compiler lets an LDG replace the unread result of another with no wait. It takes a branch to leave a result
# unread, and the miner looks only inside blocks.
_LOADS_OVERWRITE_IN_ORDER = ("sm_70", "sm_72", "sm_75")


class Latency(NamedTuple):
    least: int  # compiled code never leaves fewer cycles
    enough: int  # and it has left no more than these, so they are safe
    observations: int


class Timing:
    def __init__(self, families: Iterable[str], records: Iterable[Sequence[str]]) -> None:
        """A record is a kind, a key of words, a value and a number of observations."""
        entries: dict[str, dict[str, str]] = defaultdict(dict)
        counts: dict[str, int] = {}
        for kind, key, value, count in records:
            entries[kind][key], counts[key] = value, int(count)
        self.variable = {key for key, value in entries["latency"].items() if value == "variable"}
        self.fixed = {key for key, value in entries["latency"].items() if value == "fixed"}
        self.units = entries["unit"]  # operations of one unit deliver their results in order
        self.queues = entries["queue"]  # operations of one queue read their sources in order
        # The queues whose sources, as compilers rely on, have been read after a block-wide barrier.
        self.synced_queues = {self.queues.get(key) for key in entries["synced"]}
        self.global_loads_overwrite_in_order = any(family in _LOADS_OVERWRITE_IN_ORDER for family in families)
        self._late = entries["late"]
        cycles = {key: value.split() for key, value in entries["stall"].items()}
        self._stalls = {key: Latency(int(least), int(enough), counts[key]) for key, (least, enough) in cycles.items()}
        # The most cycles that any use of a variant's result needs: in a predicate, and in another register.
        self.horizons: dict[tuple[str, bool], int] = defaultdict(int)
        # The same for one reader, and for a guard apart.
        self._ceilings: dict[tuple[str, str, str], int] = defaultdict(int)
        for key, latency in self._stalls.items():
            result, role, consumer = key.split(" ")
            variant, file = result.removesuffix("+"), role.rstrip("+")
            self.horizons[variant, "P" in file] = max(latency.least, self.horizons[variant, "P" in file])
            self._ceilings[variant, file, consumer] = max(latency.least, self._ceilings[variant, file, consumer])

    def ceiling(self, variant: str, role: str, consumer: str) -> int:
        """No `latency` of these is greater, whichever halves are meant."""
        return max(self._ceilings.get((variant, role, each), 0) for each in (consumer, ANY_CONSUMER))

    def reads_late(self, operation: str, file: str) -> bool:
        """Whether it may read sources in this register file after the next instruction has issued."""
        return f"{operation} {file}" in self._late

    def latency(self, variant: str, role: str, consumer: str) -> Latency | None:
        return self._stalls.get(f"{variant} {role} {consumer}") or self._stalls.get(f"{variant} {role} {ANY_CONSUMER}")


@lru_cache(maxsize=64)
def timing_of(*families: str) -> Timing:
    """What holds on all of them."""
    text = resources.files("sass_lsp.isa.sass").joinpath("data", "timing.table").read_text("utf-8")
    starts = tuple(f"{family}\t" for family in families)
    by_entry: dict[tuple[str, str], list[list[str]]] = defaultdict(list)
    for _, kind, key, *rest in (line.split("\t") for line in text.splitlines() if line.startswith(starts)):
        by_entry[kind, key].append(rest)
    records: list[Sequence[str]] = []
    for (kind, key), found in by_entry.items():
        values = [value for value, _ in found]
        if kind == "stall":
            if len(found) == len(families) or key.endswith(ANY_CONSUMER):
                least, enough = zip(*(map(int, value.split()) for value in values), strict=True)
                records.append((kind, key, f"{min(least)} {max(enough)}", found[0][1]))
        elif kind not in ("latency", "late") or (len(found) == len(families) and len(set(values)) == 1):
            records.append((kind, key, *found[0]))
    return Timing(families, records)
