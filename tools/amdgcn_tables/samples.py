"""Finds one line that assembles for each form of a chip."""

import hashlib
import re
import subprocess
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sass_lsp.isa.amdgcn.chips import generation, wave_sizes
from sass_lsp.isa.amdgcn.encoding.table import split_suffix
from tools import llvm
from tools.vendor import CACHE

_WORD = re.compile(r"(?:[^\s,(\[]|\([^)]*\)|\[(?:[^\[\]]|\[[^\]]*\])*\])+(,?)")
# Plain operands leave some lines short of a modifier that they cannot do without.
_MENDS = (
    (r"(?<=atomic)(.*)$", r"\1 glc"),
    (r"(?<=atomic)(.*)$", r"\1 sc0"),
    (r"(?<=atomic)(.*)$", r"\1 th:TH_ATOMIC_RETURN"),
    # 64-bit operands have only one lane control, and the printer gives a remark in place of any other.
    *((r"(?: quad_perm:\S+)? row_mask", f" {control}:1 row_mask") for control in ("row_newbcast", "row_share")),
    (r"^(ds_.*)$", r"\1 gds"),
    (r"^(s_waitcnt_\w+cnt) s\d+", r"\1 null"),
    (r" op_sel_hi:\S+", ""),
    (r"^(v_mac.*dst_sel:)\w+", r"\1DWORD"),
    # LLVM prints some encodings alike, so that only a suffix reaches the longer one.
    (r"^(v_\w+) ?$", r"\1_sdwa"),
    (r"^(v_\w+)\b(?<!_e32|_e64|_dpp)(?<!_sdwa)", r"\1_e64"),
    *((r"^(image_.*\])", rf"\1 dmask:{mask}") for mask in (1, 3, 15)),
    *((r"(f8f6f4.*)$", rf"\1 cbsz:{a} blgp:{b}") for a in (0, 2, 4) for b in (0, 2, 4)),
    *(
        (r"^(v_wmma.*f8f6f4.*)$", rf"\1 matrix_a_fmt:MATRIX_FMT_{a} matrix_b_fmt:MATRIX_FMT_{b}")
        for a in ("FP8", "FP6", "FP4")
        for b in ("FP8", "FP6", "FP4")
    ),
    (r"^(image_msaa.*\]) dim:\S+", r"\1 dmask:1 dim:SQ_RSRC_IMG_2D_MSAA"),
)
_RENAMINGS = (
    (r"_[a-z]+\d+$", ""),
    ("^image_", ""),
    ("_num_", "_"),
    ("_flt$", "_num_flt"),
    ("_t_", "_tru_"),
    ("_nc_", "_"),
    ("_add3_", "_add3_nc_"),
    ("_xad_", "_xor_add_"),
    ("_rsub_", "_subrev_"),
    ("_sub_clamp_", "_csub_"),
    ("_p2_f32$", "_p2_new_f32"),
    ("_mix_f32$", "_mix_f32_f16"),
    (r"_tr\d+_", "_tr_"),
    (r"_tr(\d+)_(b\d+)", r"_\2_tr_b\1"),
)


class Opcode(NamedTuple):
    definitions: int
    tied: tuple[int, ...]  # the definitions that are read too
    reads: tuple[str, ...]
    writes: tuple[str, ...]
    flags: int
    profile: str
    texts: tuple[str, ...]


class Text(NamedTuple):
    mnemonic: str
    operands: tuple[str, ...]
    modifiers: tuple[str, ...]

    @classmethod
    def of(cls, printed: str) -> "Text":
        mnemonic, _, rest = re.sub(r"^(exp\w* \w+),?", r"\1,", printed).partition(" ")
        if mnemonic.startswith(("s_wait", "s_delay")) and "(" in rest:  # a packed number, printed by its fields
            return cls(mnemonic, ("0",), ())
        operands = [word[0][:-1] for word in _WORD.finditer(rest) if word[1]]
        words = [word[0] for word in _WORD.finditer(rest) if not word[1]]
        is_operand = bool(words) and not re.fullmatch(r"\w+:.*|gds|glc|lds", words[0])
        return cls(mnemonic, (*operands, *words[:is_operand]), tuple(words[is_operand:]))

    def __str__(self) -> str:
        return " ".join([self.mnemonic, ", ".join(self.operands), *self.modifiers])

    def with_operand(self, index: int, operand: str) -> "Text":
        return self._replace(operands=(*self.operands[:index], operand, *self.operands[index + 1 :]))

    def without(self, *modifiers: str) -> "Text":
        return self._replace(modifiers=tuple(each for each in self.modifiers if each not in modifiers))


@dataclass
class Sample:
    text: Text
    assembled: llvm.Assembled
    opcode: Opcode
    features: str  # with which it assembles
    waves: set[int] = field(default_factory=set)


def modes(chip: str) -> Iterator[tuple[int, str]]:
    """Each wave size, and each spelling of 16-bit operands, with LLVM's features for it."""
    for wave in wave_sizes(chip):
        for halves in (",-real-true16", ",+real-true16") if generation(chip) >= 11 else ("",):
            yield wave, f"+wavefrontsize{wave}{halves}"


@cache
def describer() -> Path:
    source, prefix = Path(__file__).with_name("describe.cpp"), llvm.prefix()
    program = CACHE / f"describe-{llvm.VERSION}-{hashlib.sha256(source.read_bytes()).hexdigest()[:12]}"
    if not program.exists():
        flags = ["-std=c++17", "-O1", "-fno-rtti", f"-I{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib"]
        subprocess.run(["g++", *flags, source, f"-lLLVM-{llvm.VERSION.partition('.')[0]}", "-o", program], check=True)
    return program


def opcodes(chip: str, features: str) -> dict[str, Opcode]:
    output = subprocess.run([describer(), chip, features], capture_output=True, check=True).stdout.decode("latin-1")
    found = {}
    for name, count, tied, reads, writes, flags, profile, *texts in (
        row.split("\t") for row in output.split("\n")[:-1]
    ):
        plain = (re.sub(r"\s*/\*.*?\*/", "", text) for text in texts)
        found[name] = Opcode(
            int(count),
            tuple(map(int, tied.split())),
            tuple(reads.lower().split()),
            tuple(writes.lower().split()),
            int(flags),
            profile,
            tuple(text for text in plain if re.fullmatch(r"[a-z]\w+( [ -~]*)?", text)),
        )
    return found


def _candidates(described: dict[str, Opcode]) -> list[str]:
    printed = {text for opcode in described.values() for text in opcode.texts if "::" not in text}
    # `compr` moves an export's registers, which changes no bit if they are v0.
    texts = sorted({re.sub(r"\bv\d+", "v0", text) if text.startswith("exp") else text for text in printed})
    mended = (re.sub(pattern, replacement, text) for text in texts for pattern, replacement in _MENDS)
    return list(dict.fromkeys([*texts, *mended]))


def differing_mnemonics(chip: str, family: str) -> set[str]:
    """Those that only one of the two chips has, in any of their encodings."""
    features = next(modes(chip))[1]
    names, known = _names_on(family)
    return set(map(_bare, known ^ known_mnemonics(chip, features, names)))


@cache
def _names_on(family: str) -> tuple[set[str], set[str]]:
    """Of all chips, and of this one."""
    features = next(modes(family))[1]
    texts = {text.partition(" ")[0] for opcode in opcodes(family, features).values() for text in opcode.texts}
    names = texts | {name for text in texts for name in _spellings(text)}
    return names, known_mnemonics(family, features, names)


def find_samples(chip: str, only: Collection[str] | None = None) -> tuple[list[Sample], dict[str, str]]:
    """Also the other names of mnemonics: those that assemble, and print as something else."""
    samples: dict[tuple[str, str], Sample] = {}
    aliases: dict[str, str] = {}
    known: set[str] = set()
    for wave, features in modes(chip):
        described = opcodes(chip, features)
        lines = _candidates(described)
        names = {name for mnemonic in set(map(_bare, lines)) for name in _spellings(mnemonic)}
        known |= known_mnemonics(chip, features, (names if only is None else set(only)) - known)
        lines = [line for line in lines if _bare(line) in known]
        for line, assembled in zip(lines, llvm.assemble(chip, features, lines), strict=True):
            if assembled.error:
                continue
            text = Text.of(assembled.text)
            if _bare(line) != _bare(text.mnemonic):
                aliases[_bare(line)] = _bare(text.mnemonic)
                continue
            if not split_suffix(text.mnemonic)[1]:
                suffix = "_sdwa" if "_sdwa" in assembled.opcode else split_suffix(line.partition(" ")[0])[1]
                text = text._replace(mnemonic=text.mnemonic + suffix)
            # The widths of an image instruction follow from its modifiers, so one form stands for all.
            shape = [re.sub(r"^(\D+)\d+$", r"\1", re.sub(r"\[.*", "[", each)) for each in text.operands]
            key = (
                (text.mnemonic, str(shape[0] == "off")) if line.startswith("image_") else (assembled.opcode, str(shape))
            )
            sample = Sample(text, assembled, described[assembled.opcode], features)
            samples.setdefault(key, sample).waves.add(wave)
    found = _trimmed(chip, list(samples.values()))
    return found, aliases | _other_aliases(
        chip, found, known - {*aliases, *(_bare(each.text.mnemonic) for each in found)}
    )


def _other_aliases(chip: str, samples: list[Sample], names: set[str]) -> dict[str, str]:
    """The assembler knows these names, with other operands than they have on the chips that print them."""
    shapes = {sample.text[1:]: sample for sample in samples}.values()
    questions = [(sample, sample.text._replace(mnemonic=name)) for name in sorted(names) for sample in shapes]
    answers = zip(questions, answers_to(chip, questions), strict=True)
    found = {text.mnemonic: _bare(answer.text) for (_, text), answer in answers if not answer.error}
    for name in sorted(names):
        if found.get(name, name) == name:
            print(f"{chip} unsolved: {name}", file=sys.stderr)
    return {name: other for name, other in found.items() if name != other}


def _spellings(line: str) -> set[str]:
    """Some aliases are no chip's own name, so nothing prints them. They are shortened or older forms of a name."""
    name = _bare(line)
    names = {name, *(re.sub(pattern, replacement, name) for pattern, replacement in _RENAMINGS)}
    if "mfma" in name:
        joined = re.sub(r"(x\d+)(_\d+b)?_", r"\1", name)
        names |= {re.sub(r"8_(?=[bf][fp]8$)", "8", joined)}
        names |= {joined, joined + "_1k", re.sub(r"(x\d+)_(\d+b)_", r"\1\2_", name), re.sub(r"_\d+b_", "_", name)}
    return names


def _bare(line: str) -> str:
    return split_suffix(line.partition(" ")[0])[0]


def known_mnemonics(chip: str, features: str, names: set[str]) -> set[str]:
    """Without operands, the assembler complains either of the name or of the operands."""
    ordered = sorted(names)
    answers = llvm.assemble(chip, features, ordered)
    return {
        name
        for name, answer in zip(ordered, answers, strict=True)
        if not re.search("not supported|invalid instruction", answer.error)
    }


def answers_to(chip: str, questions: list[tuple[Sample, Text]]) -> list[llvm.Assembled]:
    asked = [(sample.features, str(text)) for sample, text in questions]
    found = dict.fromkeys(asked, llvm.Assembled())
    for features in {own for own, _ in found}:
        lines = [line for own, line in found if own == features]
        found |= zip(((features, line) for line in lines), llvm.assemble(chip, features, lines), strict=True)
    return [found[each] for each in asked]


def may_omit_vcc(chip: str, samples: list[Sample]) -> list[bool]:
    """For each, whether it gives the same word without the vcc that it spells out."""
    short = [
        sample.text._replace(operands=tuple(each for each in sample.text.operands if each not in ("vcc", "vcc_lo")))
        for sample in samples
    ]
    questions = [(sample, text) for sample, text in zip(samples, short, strict=True) if text != sample.text]
    answers = zip(questions, answers_to(chip, questions), strict=True)
    same = {id(sample) for (sample, _), answer in answers if answer.word == sample.assembled.word}
    return [id(sample) in same for sample in samples]


def _trimmed(chip: str, samples: list[Sample]) -> list[Sample]:
    """Without the modifiers that may be left out, so that the word has their defaults."""
    questions = [(sample, sample.text.without(each)) for sample in samples for each in sample.text.modifiers]
    answers = iter(answers_to(chip, questions))
    for sample in samples:
        spare = [each for each in sample.text.modifiers if next(answers).opcode == sample.assembled.opcode]
        sample.text = sample.text.without(*spare)
    for sample, assembled in zip(samples, answers_to(chip, [(sample, sample.text) for sample in samples]), strict=True):
        if assembled.error:
            raise RuntimeError(f"{chip}: {sample.text}: {assembled.error}")
        sample.assembled = assembled
    return samples
