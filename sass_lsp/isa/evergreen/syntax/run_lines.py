"""The RUN lines of an LLVM test that are for these chips."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sass_lsp.isa.evergreen.chips import FAMILY_OF_CHIP, Family
from sass_lsp.isa.run_lines import Run


class Invocation(NamedTuple):
    family: Family | None  # None for a chip that llc does not know
    prefixes: frozenset[str]
    whole_lines: bool


def invocations(runs: Iterable[Run]) -> Iterator[Invocation]:
    for run in runs:
        if run.architecture == "r600":
            yield Invocation(
                FAMILY_OF_CHIP.get(run.chip or "r600"), run.prefixes, run.is_generated or run.matches_full_lines
            )
