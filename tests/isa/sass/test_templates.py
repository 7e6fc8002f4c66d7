"""Most lines are matched by their template. That must give what decoding each line gives."""

import random
import re
from itertools import count

import pytest

from sass_lsp.base.locations import Span
from sass_lsp.base.rules import apply_rules
from sass_lsp.isa.sass.chips import Chip
from sass_lsp.isa.sass.control.code import Control
from sass_lsp.isa.sass.function import Setting
from sass_lsp.isa.sass.lower import lower
from sass_lsp.isa.sass.rules import RULES
from tests.marked import DATA, EXAMPLES, open_document
from tools.listings import in_full

COLUMNS = ("lines", "reads", "writes", "guards", "controls", "reused", "addresses", "branches", "defined_labels")
REGISTERS = ("0", "1", "2", "3", "6", "7", "62", "63", "64", "252", "254", "255", "Z", "T")
NUMBERS = ("0x0", "0x1", "0x4", "0x1f", "0x20", "0x100", "0xffff", "0x10000", "0xffffffff", "-0x1", "1.5")
KERNELS = 5
LISTINGS = [
    (DATA / "kernels.nvdisasm.sass", "sm_90"),
    (DATA / "kernels.sm_86.cuobjdump.sass", "sm_86"),
    (EXAMPLES / "saxpy.cuasm", "sm_90"),
    (DATA / "saxpy.triton.sass", "sm_90"),
    (DATA / "saxpy.tokens.sass", "sm_90"),
]


def compared(lines, setting):
    quick, full = lower(lines, 0, setting), in_full(lines, setting)
    # Operations compare by identity, and their cache may have dropped one in between.
    assert list(map(vars, quick.ops)) == list(map(vars, full.ops))
    for column in COLUMNS:
        assert getattr(quick, column) == getattr(full, column), column
    assert apply_rules(RULES, quick, Span(0, 0, 0)) == apply_rules(RULES, full, Span(0, 0, 0))
    return quick


def retyped(line, chance):
    line = re.sub(r"\b(U?[RP])\d+", lambda m: m[1] + chance.choice(REGISTERS) if chance.random() < 0.1 else m[0], line)
    line += chance.choice(("", "", "", " // why", " /* why */", " /* @sched 0x7e1 */", " /* open"))
    if "BRA" in line:  # a lost target leaves the guard in the columns, which does no harm
        return line
    return re.sub(r"(?<!\* )0x\w+", lambda m: chance.choice(NUMBERS) if chance.random() < 0.2 else m[0], line)


@pytest.mark.parametrize(("path", "chip"), LISTINGS)
@pytest.mark.parametrize("seed", range(6))
def test_a_template_changes_no_column_and_no_finding(path, chip, seed):
    chance, text, matched = random.Random(seed), path.read_text(), 0
    text = re.sub(r"/\* 0x\w{16} \*/", "", text) if seed % 2 else text
    for region in open_document(text, None).frontend.regions():
        lines = [retyped(line, chance) if seed else line for line in region.lines]
        quick = compared(lines, Setting(Chip.named(chip), region.context.dialect, is_whole=True))
        matched += len(quick) - len(quick.irregular)
    assert matched > 5


def colons(control):
    read, write = (str(barrier).replace("7", "-") for barrier in (control.read_barrier, control.write_barrier))
    return f"{control.wait}:{read}:{write}:{'-y'[control.yields]}:{control.stall:x}"


def tokens(control):
    waits = ", ".join(str(barrier) for barrier in range(6) if control.wait >> barrier & 1)
    barriers = (f"&{name}={n}" for name, n in (("rd", control.read_barrier), ("wr", control.write_barrier)) if n < 6)
    return (
        f"&req={{{waits}}}" * bool(waits) + " ".join(barriers) + f" ?{('trans', 'wait')[control.yields]}{control.stall}"
    )


def named(text):
    return re.sub(r"\bR(\d+)\b", r"x\1", text)


# Of an instruction's number, control code, text and two halves.
SPELLINGS = {
    "lower case": lambda n, code, text, _: f"{code} {text} ;".lower(),
    "upper case": lambda n, code, text, _: f"{code} {text} ;".upper().replace("`(.L_X", "`(.L_x"),
    "sched": lambda n, code, text, _: f"{text} ; /* @sched 0x{code.bits >> 105:05x} */",
    "sched first": lambda n, code, text, _: f"/*@SCHED 0X{code.bits >> 105:x}*/ {text};",
    "numbered": lambda n, code, text, _: f"{code} {text} ; /* {n} */",
    "comments all over": lambda n, code, text, _: (
        f"/* \u00e9{n} */ {code}/**/{text.replace(',', f'/*-{n}*/,')}; //{n} /*"
    ),
    "comments between": lambda n, code, text, _: f"/* line {n} */\n{code} {text} ;",
    "annotations": lambda n, code, text, _: f'{code} {text} (*"note {n}"*) ;',
    "labels": lambda n, code, text, _: f"line{n}: /*{16 * n:04x}*/ {code} {text} ;",
    "bare labels": lambda n, code, text, _: f"{code} " + re.sub(r"`\((.*)\)", r"\1", text) + " ;",
    "no-break spaces": lambda n, code, text, _: f" {code} {text} ;".replace(" ", "\u00a0"),
    "spaced": lambda n, code, text, _: f"{str(code).replace(':', ' : ')}{text.replace(', ', ' ,').replace('@', '@ ')};",
    "always guarded": lambda n, code, text, _: f"{code} {'@PT ' * (text[0] != '@')}{text} ;",
    "decimal": lambda n, code, text, _: f"{code} " + re.sub(r" 0x(\w+)", lambda m: f" +{int(m[1], 16)}", text) + ";",
    "short colons": lambda n, code, text, _: f"{colons(code)} {text}; # {n}",
    "names": lambda n, code, text, _: (
        "<REGS>\n0-250 : x<0-250>\n</REGS>\n" * (n == 0) + f"{colons(code)} {named(text)};"
    ),
    "tokens": lambda n, code, text, _: f"{text} {tokens(code)} /* {n} */ ;",
    "tight hex": lambda n, code, text, halves: "{}; /*{}*/ /*{}*/".format(text, *halves),
    "hex and remarks": lambda n, code, text, halves: "{} ; /* {} */ // {n}\n/* {} */ /* {n}. */".format(
        text, *halves, n=n
    ),
    "double spaced": lambda n, code, text, halves: "{} ; /* {} */\n\n/* {} */\n".format(text, *halves),
}


def respelt(listing, spelling):
    numbers = count()

    def instruction(match):
        code = Control.of(int(match[3], 16) << 64)
        return SPELLINGS[spelling](next(numbers), code, match[1], match.groups()[1:])

    return re.sub(r" */\*\w+\*/ +(.*?) *; +/\* (0x\w+) \*/\n +/\* (0x\w+) \*/", instruction, listing)


def kernels_in(spelling):
    text = respelt((DATA / "kernels.nvdisasm.sass").read_text(), spelling)
    regions = [each for each in open_document(text, None).frontend.regions() if ".text." in each.lines[0]][:KERNELS]
    return [(each.lines, Setting(Chip.named("sm_90"), each.context.dialect, is_whole=True)) for each in regions]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_listing_in_any_spelling_is_matched_by_templates(spelling):
    """Decoding each line would put a long one past the limit of work."""
    functions = [compared(lines, setting) for lines, setting in kernels_in(spelling)]
    assert sum(len(each.irregular) for each in functions) < sum(map(len, functions)) // 10
    assert not any(line.decoded.parsed.fault for each in functions for line in each.irregular.values())


SLIPS = (
    *"@!+-,;:[]| \u00a0e0xf.?&{}",
    *("", "/*", "*/", "//", "/**/", "/*10*/", "/*0x*/", "(*", "(*a*)", "(*(a):*)", "a:", "aa: ", "@pt ", "@!PT ", "\n"),
    *("/* 0x000fe20000000f00 */", "/* @sched 0x7e1 */", "/* @sched 1 */", "/* a @sched 0x7e2 */", " ?trans1 "),
)


def damaged(lines, chance):
    for line in lines:
        place = chance.choice([0, len(line), *(gap.start() for gap in re.finditer(r"\W", line))])
        place = chance.choice([place, chance.randint(0, len(line))])
        slip = line[:place] + chance.choice(SLIPS) + line[place + chance.randint(0, 1) :]
        # A lost target leaves the guard in the columns, which does no harm.
        yield from (slip if chance.random() < 0.3 and "bra" not in line.lower() else line).split("\n")


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_scanner_takes_no_line_otherwise_than_the_grammar(spelling):
    chance = random.Random(spelling)
    for lines, setting in kernels_in(spelling):
        compared(list(damaged(lines, chance)), setting)


@pytest.mark.parametrize("name", ["L1", "l1", ".L_x_1", "$a1", "a1.b", "sb0", "R1000", "r1x", "inf", ".1", "2D"])
@pytest.mark.parametrize("branch", ["BRA {}", "BSSY B0,{}", "BRA/**/{}", "BRX R2 {}", "MOV R0, {}"])
def test_a_bare_label(branch, name):
    lines = [f"{name}:", f"[B------:R-:W-:-:S05] {branch.format(name)} ;"]
    function = compared(lines, Setting(Chip.named("sm_90"), is_whole=True))
    if name in ("L1", "l1", ".L_x_1") and branch in ("BRA {}", "BSSY B0,{}"):
        assert not function.irregular
