"""Which chips a build may be for if it names none, and its wave size."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile

from sass_lsp.isa.amdgcn.builds import PREFERRED, Build, context_of
from sass_lsp.isa.amdgcn.chips import FAMILY_OF_CHIP, Chip, generation, wave_sizes
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.encoding.printer import fixed_mask
from sass_lsp.isa.amdgcn.encoding.table import load_table
from sass_lsp.isa.amdgcn.encoding.templates import Decoder
from sass_lsp.isa.amdgcn.syntax import comments
from sass_lsp.isa.chip_guess import fewest_misfits
from sass_lsp.isa.frontend import Region

_MENTION = re.compile(r"gfx\d{1,2}(?:-\d)?-generic|gfx\d{2,3}[0-9a-f](?![0-9a-z])")
_LINES_WITH_MENTIONS, _PARTS_WITH_MENTIONS = 200, 4
_FIRST_SAMPLES, _SAMPLES_AT_ONCE, _MOST_SAMPLES = 16, 400, 100_000
_FEWEST_FOREIGN_MNEMONICS, _LEAST_FOREIGN_SHARE = 5, 0.02
_VOTES = 5
_WAVE_OF_FLAGS: dict[tuple[int | None, ...], int] = {(0,): 64, (1,): 32}


class ChipGuess:
    def __init__(self, build: Build, region: Region, decoder: Decoder) -> None:
        self._build, self._region, self._decoder = build, region, decoder
        self._expansion, self._keys = build.expansion, build.expansion.items.keys
        self._fitted: set[str] = set()

    def chip(self) -> Chip | None:
        """None if no table fits."""
        if self._build.chip:
            return Chip(self._build.chip)
        best = next(self.fitting())
        if self.fits(best):
            return Chip(best, assumed=True)
        if self._mentioned and FAMILY_OF_CHIP.keys().isdisjoint(self._mentioned):
            return Chip(self._mentioned[0])
        return None if self._is_foreign_to(best) else Chip(best, assumed=True)

    def fitting(self) -> Iterator[str]:
        """The chips on which fewest lines fail. If one of them is mentioned, only that."""
        possible = self._build.families
        mentioned = [family for name in self._mentioned if (family := FAMILY_OF_CHIP.get(name)) in possible and family]
        fitting = fewest_misfits(list(dict.fromkeys((*mentioned, *possible))), self._misfits)
        best = next(fitting)
        yield best
        yield from takewhile(mentioned.__contains__, fitting) if best in mentioned else fitting

    @cached_property
    def tells_encodings(self) -> bool:
        """Whether raw words can be decoded: all chips that fit the rest of the text read them alike."""
        return bool(self._build.chip) or not self._expansion.words or len(set(map(generation, self.fitting()))) == 1

    def fits(self, family: str) -> bool:
        return family in self._fitted or not any(self._misfits(family))

    def is_for_another_chip(self, family: str) -> bool:
        return not self.fits(family) and any(map(self.fits, PREFERRED))

    def _misfits(self, family: str) -> Iterator[int]:
        """For some lines a weight: how ill they fit. A few come first, on which most chips already fail."""
        table, keys, total = load_table(family), self._keys, 0
        for index in range(0, len(keys), 1 + len(keys) // _FIRST_SAMPLES):
            yield self._misfit(index, self._decoder.one(keys[index], table, 0))
        seen, wave = set[DecodedInstruction](), self.wave(family)
        for start in range(0, min(len(keys), _MOST_SAMPLES), _SAMPLES_AT_ONCE):
            decoded = self._decoder.all(keys[start : start + _SAMPLES_AT_ONCE], table, wave)
            by_template = {each.template or each: index for index, each in enumerate(decoded, start)}
            weights = [self._misfit(index, template) for template, index in by_template.items() if template not in seen]
            seen.update(by_template)
            total += sum(weights)
            yield from weights
        if not total:
            self._fitted.add(family)

    def _misfit(self, index: int, decoded: DecodedInstruction) -> int:
        if decoded.form is None:
            return 1 + (not decoded.encoding.matches) if decoded.encoding else 0
        listed = comments.listed_word(self._expansion.items.written_line(index))
        return bool(listed and (decoded.form.word ^ listed[0]) & listed[1] & fixed_mask(decoded.form))

    def _is_foreign_to(self, family: str) -> bool:
        """So many kinds of line fail that these are no slips."""
        decoded = self._decoder.all(self._keys[:_MOST_SAMPLES], load_table(family), self.wave(family))
        failing = [each.parsed.head.text for each in decoded if not each.form and each.encoding and each.parsed.head]
        return len(set(failing)) >= _FEWEST_FOREIGN_MNEMONICS and len(failing) >= _LEAST_FOREIGN_SHARE * len(decoded)

    @cached_property
    def _mentioned(self) -> Sequence[str]:
        """Chips in the file's first lines, its name or its nearest folders."""
        path = context_of(self._region).path
        parts = reversed(path.parts[-_PARTS_WITH_MENTIONS:]) if path else ()
        return _MENTION.findall("\n".join((*islice(parts, 1), *self._region.lines[:_LINES_WITH_MENTIONS], *parts)))

    def wave(self, family: str) -> int:
        """As it is stated, else as most of the first lane masks have it. 0 for several functions, which may differ."""
        descriptors = self._expansion.descriptors.values()
        stated = {own["wavefront_size32"][0] for own in descriptors if "wavefront_size32" in own}
        wave = _WAVE_OF_FLAGS.get(tuple(stated), 0) if stated else self._expansion.wave or context_of(self._region).wave
        if len(sizes := wave_sizes(family)) == 1 or wave or len(self._expansion.functions) > 1:
            return sizes[0] if len(sizes) == 1 else wave
        forms = (self._decoder.one(key, load_table(family), 0).form for key in self._keys)
        votes = Counter(islice((form.wave for form in forms if form and form.wave), _VOTES))
        return 64 if votes[64] > votes[32] else 32
