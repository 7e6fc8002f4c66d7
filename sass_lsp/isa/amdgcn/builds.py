"""The ways in which a region is assembled: each configuration of the project, and both ways of what nobody has set.

.ifdef FAST                      one build has no FAST, and one has --defsym FAST=1
.if WIDTH == 4                   if nothing sets WIDTH: one build with 0, and one with 4
.if .amdgcn.gfx_generation...    if no chip is named: one build for each group of chips that get the same code
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sass_lsp.base.wording import shortened
from sass_lsp.isa.amdgcn.chips import ASSUMED_CHIP, FAMILIES, FAMILY_OF_CHIP, version
from sass_lsp.isa.amdgcn.preprocess.choices import Assumption
from sass_lsp.isa.amdgcn.preprocess.expander import Expander
from sass_lsp.isa.amdgcn.preprocess.expansion import Expansion
from sass_lsp.isa.amdgcn.preprocess.texts import Written
from sass_lsp.isa.amdgcn.syntax.outline import Context
from sass_lsp.isa.frontend import Configuration, Environment, Region

# Of chips that fit equally well, the commoner one is shown.
PREFERRED = tuple(dict.fromkeys((ASSUMED_CHIP, "gfx90a", "gfx906", "gfx1100", "gfx1030", "gfx1201", *FAMILIES)))

_MOST_TRIES, _MOST_ITEMS = 32, 150_000  # for one configuration
_VERSION_SYMBOLS = tuple(f".amdgcn.gfx_generation_{part}" for part in ("number", "minor", "stepping"))


class Build(NamedTuple):
    expansion: Expansion
    chip: str | None  # if it is named
    families: Sequence[str] = PREFERRED  # else those that it may be for
    configuration: str = ""
    assumed: tuple[Assumption, ...] = ()

    @property
    def is_for_some_chips(self) -> bool:
        return self.families is not PREFERRED

    @property
    def options(self) -> list[str]:
        """What sets it apart from other builds, but for its chip."""
        named = [f"configuration {shortened(self.configuration)}"] if self.configuration else []
        return [*named, *(f"--defsym {shortened(name)}={value}" for name, value in self.assumed)]


class _Try(NamedTuple):
    assumed: tuple[Assumption, ...] = ()
    family: str | None = None


def context_of(region: Region) -> Context:
    assert isinstance(region.context, Context)
    return region.context


class Search:
    """For one configuration."""

    def __init__(self, region: Region, written: Written, configuration: Configuration) -> None:
        context = self._context = context_of(region)
        self._written, self._name, given = written, configuration.name, context.environment
        folders, symbols = (
            (*given.include_folders, *configuration.include_folders),
            configuration.symbols + given.symbols,
        )
        self._environment = Environment(given.files, folders, symbols)
        self._chip = context.chip or configuration.chip or context.default_chip
        self._includer = context.includer
        self.tried: list[Expansion] = []
        self.first = self._build(_Try())
        stated = self.first.expansion.target.partition(":")[0]
        if stated and not context.chip and stated != self._chip:  # an included file names the chip
            self._chip = stated
            self.first = self._build(_Try())

    def _build(self, attempt: _Try) -> Build:
        chip, path = self._chip or attempt.family, self._context.path
        predefined = dict(zip(_VERSION_SYMBOLS, version(chip), strict=True)) if chip and chip in FAMILY_OF_CHIP else {}
        expander = Expander(self._written, predefined, path, self._environment, attempt.assumed)
        self.tried.append(expander.expand(self._includer))
        families = [attempt.family] if attempt.family else PREFERRED
        return Build(self.tried[-1], self._chip, families, self._name, attempt.assumed)

    def builds(self) -> Iterator[Build]:
        """The first is the one to show. Those that the assembler would refuse are left out, unless all are so."""
        whole = (build for build in self._explored() if build.expansion.reaches_own_lines)
        first = next(whole, None)
        if first is None and self._includer:  # so it is read alone
            self._includer, self.tried = None, self.tried[:1]
            self.first = self._build(_Try())
            yield from self.builds()
        elif first is None or not first.is_for_some_chips:
            yield first or self.first
            yield from whole
        else:
            yield from _merged_by_chip([first, *whole])

    def _explored(self) -> Iterator[Build]:
        queue, seen, flipped = deque([_Try()]), {_Try()}, set[Assumption]()
        while queue and len(self.tried) < _MOST_TRIES + len(PREFERRED):
            attempt = queue.popleft()
            build = self.first if attempt == _Try() else self._build(attempt)
            choices, following = build.expansion.choices, []
            if choices.rests_on_assumption:
                continue
            if choices.needs_chip and not (self._chip or attempt.family):
                following = [attempt._replace(family=family) for family in PREFERRED]
            elif choices.undecided or choices.ways_out is not None:
                following = [_with(attempt, each) for each in choices.undecided or choices.ways_out or ()]
            else:
                yield build
                others = [each for each in choices.alternatives if each not in flipped]
                flipped.update(others, attempt.assumed)
                queue += (_with(attempt, each) for each in others if each not in attempt.assumed)
            queue.extendleft(each for each in reversed(following) if each not in seen)
            seen.update(following)
            if sum(len(each.items) for each in self.tried) > _MOST_ITEMS:
                return


def _with(attempt: _Try, assumption: Assumption) -> _Try:
    return attempt._replace(assumed=tuple(sorted(dict((*attempt.assumed, assumption)).items())))


def _merged_by_chip(builds: Sequence[Build]) -> Iterator[Build]:
    alike: dict[object, list[Build]] = {}
    for build in builds:
        alike.setdefault(tuple(build.expansion.items.keys), []).append(build)
    for same in sorted(alike.values(), key=lambda each: len(each[0].expansion.items) <= 1):
        yield same[0]._replace(families=list(dict.fromkeys(family for each in same for family in each.families)))
