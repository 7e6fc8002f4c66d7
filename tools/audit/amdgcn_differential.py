"""Mutates a line of each amdgcn form, and compares our verdict and word with llvm-mc's."""

import random
from collections.abc import Iterator

from sass_lsp.isa.amdgcn.chips import FAMILY_OF_CHIP, wave_sizes
from sass_lsp.isa.amdgcn.encoding import printer
from sass_lsp.isa.amdgcn.encoding.registers import spell
from sass_lsp.isa.amdgcn.encoding.table import Table, load_table, split_suffix
from sass_lsp.isa.amdgcn.encoding.templates import Decoder
from tools.amdgcn_tables.operands import width_of
from tools.amdgcn_tables.samples import Text
from tools.audit.amdgcn import assembled_in_any_mode
from tools.audit.tally import Tally

_MUTATIONS_A_FORM = 6
_PAIRS = 1500
_NAMES = [
    "vcc",
    "vcc_lo",
    "vcc_hi",
    "exec",
    "exec_lo",
    "m0",
    "null",
    "scc",
    "off",
    "src_shared_base",
    "src_vccz",
    "flat_scratch",
    "lds_direct",
]
_NUMBERS = [
    "0",
    "1",
    "64",
    "65",
    "-1",
    "-16",
    "-17",
    "0.5",
    "-4.0",
    "1.5",
    "0.1",
    "1e9",
    "0x1234",
    "0xffff",
    "0x10000",
    "0x3c00",
    "0x3f800000",
    "0xffffffff",
    "0x123456789",
]
_MODIFIERS = [
    "clamp",
    "mul:2",
    "div:2",
    "mul:3",
    "glc",
    "slc",
    "dlc",
    "sc0",
    "sc1",
    "nt",
    "gds",
    "lds",
    "tfe",
    "offen",
    "idxen",
    "d16",
    "a16",
    "unorm",
    "high",
    "offset:16",
    "offset:-8",
    "offset:4096",
    "offset:70000",
    "offset0:4",
    "offset1:256",
    "op_sel:[1,0]",
    "op_sel:[0,1,1]",
    "op_sel_hi:[0,1]",
    "neg_lo:[1,0]",
    "neg_hi:[0,1,0]",
    "row_shl:1",
    "row_shr:16",
    "quad_perm:[1,0,3,2]",
    "row_bcast:15",
    "row_share:2",
    "wave_ror:1",
    "row_mask:0x3",
    "bank_mask:0x1",
    "bound_ctrl:0",
    "fi:1",
    "dpp8:[7,6,5,4,3,2,1,0]",
    "dst_sel:BYTE_1",
    "src0_sel:WORD_1",
    "dst_unused:UNUSED_PAD",
    "cbsz:1",
    "abid:1",
    "blgp:2",
    "dmask:0x3",
    "dim:2D",
    "th:TH_LOAD_NT",
    "th:TH_STORE_NT",
    "th:TH_ATOMIC_RETURN",
    "scope:SCOPE_DEV",
    "scale_offset",
    "nv",
    "matrix_a_reuse",
    "matrix_b_fmt:MATRIX_FMT_BF8",
]


def _operand(old: str, source: random.Random) -> str:
    width = width_of(old) if source.random() < 0.8 else source.choice((1, 2, 3, 4, 8))
    first = source.choice((0, 1, 2, 4, 8, 101, 104, 130, 252, 255))
    register = spell(source.choice(("v", "v", "s", "s", "a", "ttmp")), first, width)
    marked = source.choice(("-{}", "|{}|", "-|{}|", "sext({})", "neg({})")).format(old)
    half = old.replace(".l", ".h") if ".l" in old else register
    return source.choice((register, register, half, marked, source.choice(_NAMES), source.choice(_NUMBERS)))


def _mutated(text: Text, source: random.Random) -> Text:
    kind, operands, modifiers = source.random(), text.operands, list(text.modifiers)
    if kind < 0.62 and operands:
        index = source.randrange(len(operands))
        return text.with_operand(index, _operand(operands[index], source))
    if kind < 0.67:
        return text._replace(operands=source.choice((operands[:-1], (*operands, "v1"))))
    if kind < 0.75 and modifiers:
        return text.without(source.choice(modifiers))
    modifiers.insert(source.randint(0, len(modifiers)), source.choice(_MODIFIERS))
    return text._replace(modifiers=tuple(modifiers))


def mutated_lines(table: Table, source: random.Random) -> Iterator[str]:
    halves: dict[str, list[Text]] = {"X": [], "Y": []}
    for form in (form for mnemonic in table.mnemonics for form in table.forms(mnemonic)):
        text = Text.of(printer.spell(form, form.word, table) or form.mnemonic)
        if form.side:
            halves[form.side].append(text)
            continue
        yield str(text)
        for _ in range(_MUTATIONS_A_FORM):
            mutated = _mutated(text, source) if source.random() < 0.7 else _mutated(_mutated(text, source), source)
            yield str(mutated._replace(mnemonic=split_suffix(text.mnemonic)[0]) if source.random() < 0.5 else mutated)
    for _ in range(_PAIRS * bool(halves["X"])):
        pair = [source.choice(texts) for texts in halves.values()]
        pair = [
            text._replace(
                operands=tuple(
                    f"v{source.randrange(8)}" if each[0] == "v" and "[" not in each else each for each in text.operands
                )
            )
            for text in pair
        ]
        yield " :: ".join(str(_mutated(text, source) if source.random() < 0.3 else text) for text in pair)


def compare(chip: str, seed: str) -> Tally:
    tally, table, wave = Tally(), load_table(chip), wave_sizes(chip)[0]
    # A chip that lacks some of its family's instructions is asked about those too.
    tables = dict.fromkeys((table, load_table(FAMILY_OF_CHIP[chip])))
    mutated = (line for each in tables for line in mutated_lines(each, random.Random(f"{seed} {chip}")))
    lines, decoder = list(dict.fromkeys(mutated)), Decoder()
    for line, theirs in zip(lines, assembled_in_any_mode(chip, lines, wave), strict=True):
        decoded = decoder.one(line, table, wave)
        encoding, is_accepted = decoded.encoding, decoded.form is not None
        kind = theirs.error or f"we refuse it as {decoded.faults[0].code if decoded.faults else 'syntax'}"
        reason = "" if is_accepted or not decoded.faults else decoded.faults[0].message
        tally.count("verdicts equal", is_accepted != bool(theirs.error), f"{kind}, {line[:5]}", f"{line} {reason}")
        if not theirs.error:
            tally.count("of its legal, accepted", is_accepted, "", "", is_miss=False)
        if is_accepted and encoding and not theirs.error:
            is_exact = (encoding.word & ~encoding.unknown, encoding.size) == (theirs.word, theirs.size)
            tally.count(
                "words exact",
                is_exact,
                encoding.matches[0].form.format,
                f"{line}: {theirs.word:#x} | {encoding.word:#x}",
            )
    return tally
