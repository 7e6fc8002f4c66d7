"""Finds every form of an operation: any word that no known form decodes exactly is the seed of a new one."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sass_lsp.base.bits import set_bits
from sass_lsp.isa.sass.encoding.form import OPCODE, Form
from tools.sass_solver.forms import solve_form
from tools.sass_solver.probe import Asking, Reading, Shape, parsing, plain, reading_of, side_by_side
from tools.sass_solver.scatter import scatter

_SHAKES = 120
_ATTEMPTS_PER_SHAPE = 14

Examples = dict[Form, int]  # each form, with a word of it whose operands have no special value


@dataclass
class Findings:
    forms: Examples = field(default_factory=dict)
    unsolved: list[str] = field(default_factory=list)


def shake(forms: Sequence[Form], relatives: Sequence[int]) -> Iterator[int]:
    """Words just outside an opcode's known forms, where chance alone would seldom land."""
    for form in forms:
        source = random.Random(form.word)
        fixed = set_bits(form.fixed_mask & ~OPCODE.mask)
        for index in range(_SHAKES):
            word = plain(form.word)
            for group in form.groups:
                word = group.bits.write(word, source.choice(list(group.values)))
            for part in filter(None, form.fields):
                # The defaults at which operands are hidden are all runs of ones: 0, PT, RZ, a mask of 0xff.
                ones = (1 << source.choice((0, 4, 8, 16, 64, source.randrange(33)))) - 1
                word = part.bits.write(word, ones if source.random() < 0.3 else source.getrandbits(64))
            if index % 3 == 1:
                hidden = (other := source.choice(forms)).fixed_mask & ~form.fixed_mask
                word = word & ~hidden | other.word & hidden
            for bit in source.sample(fixed, min(len(fixed), index % 4)) if index % 3 == 2 else ():
                word ^= 1 << bit
            yield word
            if relatives and index % 3 == 0:
                yield OPCODE.write(word, source.choice(relatives))


def search(opcodes: Sequence[int], inherited: Examples, hints: Iterable[int]) -> Asking[Findings]:
    """`opcodes` are those of one operation. Those with an inherited form are searched only where `hints` lead."""
    findings = Findings(dict(inherited))
    by_opcode: dict[int, list[Form]] = {opcode: [] for opcode in opcodes}
    for heir in sorted(inherited, key=lambda form: form.generality):
        by_opcode[OPCODE.read(heir.word)].append(heir)
    scattered = yield from side_by_side(scatter(opcode) for opcode in opcodes if not by_opcode[opcode])
    leads = yield from _undecoded(by_opcode, [*(word for words in scattered for word in words), *map(plain, hints)])
    attempts: Counter[tuple[int, Shape]] = Counter()
    tried: Counter[int] = Counter()  # a word is a seed at most twice, the second time narrowly
    troubles: dict[tuple[int, Shape], str] = {}
    shaken_at = len(inherited)  # the number of forms when they were last shaken
    while True:
        seeds: dict[tuple[int, Shape], int] = {}
        for word, reading in leads.items():
            place = (OPCODE.read(word), reading.shape)
            if tried[word] < 2 and attempts[place] < _ATTEMPTS_PER_SHAPE:
                seeds.setdefault(place, word)
        if not seeds:
            if len(findings.forms) == shaken_at:
                break
            shaken_at = len(findings.forms)
            shaken = (shake(forms, [other for other in opcodes if other != each]) for each, forms in by_opcode.items())
            leads |= yield from _undecoded(by_opcode, [word for words in shaken for word in words])
            continue
        attempts.update(seeds.keys())
        tried.update(seeds.values())
        jobs = (solve_form(word, shape, narrowly=tried[word] > 1) for (_, shape), word in seeds.items())
        for place, solution in zip(seeds, (yield from parsing(side_by_side(jobs))), strict=True):
            leads |= solution.leads
            form, siblings = solution.form, by_opcode[place[0]]
            if form is None:
                troubles[place] = solution.trouble
            elif not any(_covers(sibling, form) for sibling in siblings):
                for outdone in [sibling for sibling in siblings if _covers(form, sibling)]:
                    siblings.remove(outdone)
                    del findings.forms[outdone]
                siblings.append(form)
                siblings.sort(key=lambda form: form.generality)
                findings.forms[form] = solution.example
        leads = {word: lead for word, lead in leads.items() if not _decodes(by_opcode, word, lead.text, lead.address)}
    left = {(OPCODE.read(word), reading.shape): (word, reading) for word, reading in leads.items()}
    for place, (word, reading) in left.items():
        findings.unsolved.append(f"{word:#034x} {reading.text}: {troubles.get(place, 'no form prints this')}")
    return findings


def _undecoded(by_opcode: Mapping[int, list[Form]], words: list[int]) -> Asking[dict[int, Reading]]:
    printed = ((word, text) for word, text in zip(words, (yield words), strict=True) if text)
    readings = ((word, reading_of(*text)) for word, text in printed if not _decodes(by_opcode, word, *text))
    return {word: reading for word, reading in readings if reading}


def _decodes(by_opcode: Mapping[int, list[Form]], word: int, text: str, address: int) -> bool:
    texts = (form.text(word, address) for form in by_opcode[OPCODE.read(word)])
    return next(filter(None, texts), None) == text


def _covers(wide: Form, narrow: Form) -> bool:
    """Whether `wide` decodes, to the same text, each value of each group of `narrow`."""
    if (wide.mnemonic, wide.layout, wide.fields) != (narrow.mnemonic, narrow.layout, narrow.fields):
        return False
    if wide.fixed_mask & ~narrow.fixed_mask:
        return False
    words = (group.bits.write(narrow.word, raw) for group in narrow.groups for raw in group.values)
    return all(wide.text(word) == narrow.text(word) for word in (narrow.word, *words))
