"""What the analysis finds. It needs no NumPy, so that the rules can import it."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from sass_lsp.ir.effects import Access
from sass_lsp.ir.launch import Shape


class Cause(Enum):
    NO_BARRIER = auto()
    STILL_PENDING = auto()  # the barrier is there, but the earlier access had not ended
    UNAWAITED_COPY = auto()
    NO_FENCE = auto()
    DIVERGENT_BARRIER = auto()
    OUT_OF_BOUNDS = auto()
    MISALIGNED = auto()


class Witness(NamedTuple):
    instruction: int
    access: Access
    thread: int
    bytes: range


class Chance(NamedTuple):
    """An instruction at which the earlier access could have been waited for."""

    instruction: int
    counter: str
    pending: int  # how many may stay so there


class Race(NamedTuple):
    cause: Cause
    earlier: Witness | None  # None if the later access is wrong by itself
    later: Witness
    has_base: bool = False  # the bytes count from an address that is not known
    barriers: tuple[int, ...] = ()  # of a divergent barrier, the two at which warps met
    wait: Chance | None = None  # the last wait for its counter that the later access is behind
    release: Chance | None = None  # the last such arrival; or the later access itself, if it is of the same warp
    is_reached_by_all: bool = False  # the later access
    shared_bytes: int = 0  # that an access lies past
    shape: Shape = (1, 1, 1)
    is_shape_stated: bool = False
    is_certain: bool = False  # neither a parameter nor the block had to be chosen


class Races(NamedTuple):
    hangs: Sequence[tuple[int, int]] = ()  # a barrier that never completes, and a thread that waits there
    races: Sequence[Race] = ()
    shape: Shape | None = None  # of the block that was run
    is_shape_stated: bool = False
    compared: frozenset[int] = frozenset()  # the accesses whose address was known in some threads
    separated: Mapping[int, tuple[set[int], set[int]]] = {}  # by barrier, the accesses before and behind it
    addresses: Mapping[int, tuple[Sequence[tuple[int, int]], int]] = {}  # by access: one warp's threads, and the size
