"""Finds every form of some opcodes: any word that no known form decodes exactly is the seed of a new one."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sass_lsp.core.bits import set_bits
from sass_lsp.sass.form import FORM_MASK, OPCODE, REUSE, Form
from tools.sass_solver.forms import solve_form
from tools.sass_solver.probe import RESERVED, Disassembler, Reading, Shape, plain, run_together

_SWEEP_ROUNDS = 8
_SWEEP_BACKGROUNDS = 40
_WALK_ROUNDS = 8
_SCATTER = 600
_CLIMBS = 4
_SHAKES = 120
_OPERAND_BITS = set_bits(FORM_MASK & ~OPCODE.mask)
_ATTEMPTS_PER_SHAPE = 14


@dataclass
class Findings:
    forms: dict[Form, int] = field(default_factory=dict)  # each with an example word
    unsolved: list[str] = field(default_factory=list)


def background(opcode: int, source: random.Random, sparseness: int) -> int:
    bits = -1 if sparseness else 0
    for _ in range(sparseness):
        bits &= source.getrandbits(128)
    return plain(OPCODE.write(bits & ~REUSE.mask, opcode))


def sweep(disassembler: Disassembler, opcodes: Sequence[int]) -> list[int]:
    """The opcodes that print anything. nvdisasm refuses 49 of 50 random words of some, so many are tried."""
    unseen = list(opcodes)
    source = random.Random(opcodes[0])
    for _ in range(_SWEEP_ROUNDS):
        tried = [opcode for opcode in unseen for _ in range(_SWEEP_BACKGROUNDS)]
        words = [
            background(opcode, source, index % _SWEEP_BACKGROUNDS and 1 + index % 2)
            for index, opcode in enumerate(tried)
        ]
        seen = {opcode for opcode, text in zip(tried, disassembler.texts(words), strict=True) if text}
        unseen = [opcode for opcode in unseen if opcode not in seen]
    return sorted(set(opcodes) - set(unseen))


def _walk(disassembler: Disassembler, opcodes: Sequence[int]) -> list[int]:
    """Words that nvdisasm prints: random ones, and where those are seldom accepted, mutations of the few that are."""
    accepted: dict[int, list[int]] = {opcode: [] for opcode in opcodes}
    sources = {opcode: random.Random(opcode) for opcode in opcodes}
    for _ in range(_WALK_ROUNDS):
        words = []
        for opcode, known in accepted.items():
            source = sources[opcode]
            for index in range(_SCATTER if len(known) < _SCATTER // 2 else 0):
                mutating = bool(known) and index % 4 > 0
                word = background(opcode, source, 3 if mutating else index and 1 + index % 3)
                words.append(plain(OPCODE.write(word ^ source.choice(known), opcode)) if mutating else word)
        for word, text in zip(words, disassembler.texts(words), strict=True):
            if text:
                accepted[OPCODE.read(word)].append(word)
    return [word for known in accepted.values() for word in known]


def _scatter(disassembler: Disassembler, opcodes: Sequence[int]) -> list[int]:
    """Random words of each opcode. Where all of one kind hold reserved values, the best is mended bit by bit."""
    words = _walk(disassembler, opcodes)
    trying = list(words)
    for _ in range(_CLIMBS):
        best: dict[tuple[int, str, int], tuple[int, int]] = {}
        for word, text in zip(trying, disassembler.texts(trying), strict=True):
            if text:
                score = (len(RESERVED.findall(text[0])), word)
                kind = (OPCODE.read(word), re.split("[. ]", text[0])[0], text[0].count(","))
                best[kind] = min(score, best.get(kind, score))
        words += [word for reserved, word in best.values() if not reserved]
        trying = [word ^ 1 << bit for reserved, word in best.values() if reserved for bit in _OPERAND_BITS]
    return words


def operation(opcode: int) -> int:
    """The other bits of an opcode mostly choose which source is a register, an immediate or a constant."""
    return opcode & 0x1FF


def _relatives(opcode: int, opcodes: Sequence[int]) -> list[int]:
    return [other for other in opcodes if other != opcode and operation(other) == operation(opcode)]


def _shake(forms: Sequence[Form], relatives: Sequence[int]) -> Iterator[int]:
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


def search(disassembler: Disassembler, opcodes: Sequence[int], compiled: Iterable[int]) -> Findings:
    findings = Findings()
    by_opcode: dict[int, list[Form]] = {opcode: [] for opcode in opcodes}
    words = [*_scatter(disassembler, opcodes), *map(plain, compiled)]
    leads = {word: reading for word, reading in zip(words, disassembler.read(words), strict=True) if reading}
    attempts: Counter[tuple[int, Shape]] = Counter()
    tried: Counter[int] = Counter()  # a word is a seed at most twice, the second time narrowly
    troubles: dict[tuple[int, Shape], str] = {}
    shaken_at = 0  # the number of forms when they were last shaken
    while True:
        leads = {word: reading for word, reading in leads.items() if not _decodes(by_opcode, word, reading)}
        seeds: dict[tuple[int, Shape], int] = {}
        for word, reading in leads.items():
            place = (OPCODE.read(word), reading.shape)
            if tried[word] < 2 and attempts[place] < _ATTEMPTS_PER_SHAPE:
                seeds.setdefault(place, word)
        if not seeds:
            if len(findings.forms) == shaken_at:
                break
            shaken_at = len(findings.forms)
            words = [word for opcode, forms in by_opcode.items() for word in _shake(forms, _relatives(opcode, opcodes))]
            leads |= {word: reading for word, reading in zip(words, disassembler.read(words), strict=True) if reading}
            continue
        attempts.update(seeds.keys())
        tried.update(seeds.values())
        jobs = (solve_form(word, shape, narrowly=tried[word] > 1) for (_, shape), word in seeds.items())
        solutions = run_together(jobs, disassembler.read)
        for place, solution in zip(seeds, solutions, strict=True):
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
    left = {(OPCODE.read(word), reading.shape): (word, reading) for word, reading in leads.items()}
    for place, (word, reading) in left.items():
        findings.unsolved.append(f"{word:#034x} {reading.text}: {troubles.get(place, 'no form prints this')}")
    return findings


def _decodes(by_opcode: Mapping[int, list[Form]], word: int, reading: Reading) -> bool:
    texts = (form.text(word, reading.address) for form in by_opcode[OPCODE.read(word)])
    return next(filter(None, texts), None) == reading.text


def _covers(wide: Form, narrow: Form) -> bool:
    """Whether `wide` decodes, to the same text, each value of each group of `narrow`."""
    if (wide.mnemonic, wide.layout, wide.fields) != (narrow.mnemonic, narrow.layout, narrow.fields):
        return False
    if wide.fixed_mask & ~narrow.fixed_mask:
        return False
    words = (group.bits.write(narrow.word, raw) for group in narrow.groups for raw in group.values)
    return all(wide.text(word) == narrow.text(word) for word in (narrow.word, *words))
