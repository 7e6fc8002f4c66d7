"""Plants faults in llc's functions, by editing their text, and looks for each on its line."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sass_lsp.isa.evergreen.chips import FAMILY_OF_CHIP, Family
from sass_lsp.isa.frontend import Region
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import language_of_chip

_SITES = 3  # for each fault and listing
_LONGEST_FUNCTION = 600


class Fault(NamedTuple):
    """Replaces a match of `pattern` in a function. The finding belongs on the line with the `!`."""

    code: str
    pattern: str
    replacement: str | Callable[[re.Match[str]], str]
    families: Sequence[Family] = tuple(Family)


_WITH_T = (Family.EVERGREEN, Family.R700, Family.R600)
_WITH_LDS = (Family.EVERGREEN, Family.CAYMAN)
_CAYMAN = (Family.CAYMAN,)
_HEADER = r"^ALU clause starting at \d+:\n"
_LITERALS = r"-?\d+\(.*\n"
# A group of one instruction, behind another group.
_LONE = (
    rf"(?<=\n)(?P<before>\w+ \* .*\n(?:{_LITERALS})*)(?P<name>ADD_INT|MUL_IEEE|LSHR) \* (?P<dst>T\d+)\.(?P<channel>.)"
)
_REGISTER = r"T\d+\.[XYZW]"


def _first(lines: str) -> tuple[str, str]:
    """New lines at the start of a real clause."""
    return _HEADER, r"\g<0>" + lines.replace(" // ", "\n") + "\n"


def _bump(by: int) -> Callable[[re.Match[str]], str]:
    return lambda match: f"!{match[1]}{int(match[2]) + by}"


FAULTS = (
    Fault("syntax-error", r"^(\w+ .*KC0\[\d+)\]", r"!\1"),
    Fault("unknown-mnemonic", r"^ADD_INT ", "!ADD_IMT "),
    Fault("unknown-mnemonic", r"^CNDE_INT ", "!BFE_INT ", (Family.R600, Family.R700)),
    Fault("unknown-mnemonic", r"^ADD_INT ", "!MUL_INT24 ", _WITH_T),
    Fault("illegal-operands", rf"^(ADD_INT .*, ){_REGISTER},$", r"!\1"),
    Fault("illegal-modifiers", rf"^(CNDE_INT .*, )({_REGISTER}),", r"!\1|\2|,"),
    Fault("illegal-modifiers", r"^(LDS_WRITE \* )", r"!\1-", _WITH_LDS),
    Fault("out-of-range", r"^(\w+ \* T)(\d+)", _bump(128)),
    Fault("out-of-range", r"^(\w+ .*, KC0\[)(\d+)(?=\]\.)", _bump(32)),
    Fault("out-of-range", r"^(VTX_READ_\d+ \S+ \S+ )(\d+)", _bump(65536)),
    Fault("out-of-range", r"^(TEX_SAMPLE .* SID:)(\d+)", _bump(32)),
    Fault("illegal-lock", r"^(ALU .*CB0:)(0)", _bump(8)),
    Fault("clause-too-long", r"^(ALU\w* )(\d+)", _bump(128)),
    Fault("clause-too-long", r"^(TEX )(\d+)", _bump(16)),
    Fault("literal-mismatch", r"^()([1-9]\d?)(?=\()", _bump(1)),
    Fault(
        "slot-conflict",
        _LONE,
        r"\g<before>MOV T99.\g<channel>, 0.0,\nMOV T98.\g<channel>, 0.0,\n!\g<name> * \g<dst>.\g<channel>",
        _WITH_T,
    ),
    Fault("slot-conflict", _LONE, r"\g<before>MOV T99.\g<channel>, 0.0,\n!\g<name> * \g<dst>.\g<channel>", _CAYMAN),
    Fault("slot-conflict", *_first("SIN T0.X, T1.X, // !COS * T0.Y, T1.X,"), _WITH_T),
    Fault("slot-order", _LONE.replace("(?P<channel>.)", "X"), r"\g<before>MOV T99.W, 0.0,\n!\g<name> * \g<dst>.X"),
    Fault("double-write", _LONE, r"\g<before>MOV \g<dst>.\g<channel>, 0.0,\n!\g<name> * \g<dst>.\g<channel>", _WITH_T),
    Fault("incomplete-idiom", r"^(DOT4|CUBE)( T\d+\.X.*\n)\1 .*\n", r"!\1\2"),
    Fault("incomplete-idiom", r"^(MULLO_INT|RECIP_IEEE)( T\d+\.X.*\n)\1 .*\n", r"!\1\2", _CAYMAN),
    Fault("inconsistent-idiom", r"^(CUBE T\d+\.X, T\d+\.)Z", r"!\1W"),
    Fault("inconsistent-idiom", r"^DOT4( T\d+\.Z)", r"!DOT4_SAT\1"),
    Fault("inconsistent-idiom", r"^(MULLO_INT T\d+\.Z(?: \(MASKED\))?, T)(\d+)", _bump(1), _CAYMAN),
    Fault("no-producer", rf"({_HEADER})(\w+ (?:\* )?{_REGISTER}, )(?:T|KC)[^,(]*,", r"\1!\2PV.X,"),
    Fault("no-producer", r"(\w+ \* .*\nADD_INT \* T\d+\.W.*\n)(\w+ .*)PV\.W", r"\1!\2PV.Y"),
    Fault("no-producer", r"^(\w+ .*), PV\.[XYZW]", r"!\1, PS", _CAYMAN),
    Fault("no-producer", r"(\w+ \* .*\n(?:MULLO_INT|RECIP_IEEE) \* T\d+\.(.).*\n)(\w+ .*, )PS", r"\1!\3PV.\2", _WITH_T),
    Fault("doubtful-producer", r"^(LDS_READ_RET .*\n)(?=MOV \* )", r"\1!MOV * T99.X, PV.X,\n", _WITH_LDS),
    Fault("doubtful-producer", r"^(DOT4 \* .*\n)(\w+ .*)PV\.X", r"\1!\2PV.Y"),
    Fault(
        "doubtful-producer",
        r"^((?:MOV|ADD\w*) \* T\d+\.(.).*Pred_sel_zero\n)(?!-?\d)",
        r"\1!MOV * T99.X, PV.\2,\n",
        _CAYMAN,
    ),
    Fault("unterminated-group", rf"^(\w+) \*( .*\n(?:{_LITERALS}|ALU clause))", r"!\1\2"),
    Fault("literal-count", rf"(\w+ \* .*\n)(\w+ \* .*literal\.x.*\n){_LITERALS}(?!-?\d)", r"\1!\2"),
    Fault("literal-count", r"(\w+ \* .*\n\w+ \* (?!.*literal).*\n)", r"\1!0(0.000000e+00), 0(0.000000e+00)\n"),
    Fault("read-port-conflict", *_first("MOV T0.X, T1.X, // !MOV * T0.Y, T2.X,")),
    # llc gives a swizzle only where the group needs one. Here it is the only one, and is for a first source.
    Fault("read-port-conflict", r"(\w+ \* .*\nMOV T\d+\.X, T\d+\.(.),\n)(MOV \* T\d+\.Y, T\d+\.\2,) BS:.*", r"\1!\3"),
    Fault("trans-swizzle", r"^((?:MULLO_INT|RECIP_IEEE) \* (?!.*(?:BS:|Pred)).*)$", r"!\1 BS:VEC_210", _WITH_T),
    Fault("trans-swizzle", *_first("MOV T0.X, T3.Y, // !CNDE * T1.X, 0.0, 1.0, T2.X,"), _WITH_T),
    Fault("trans-swizzle", *_first("MOV T0.X, T3.Y, // !CNDE * T1.X, 0.0, 1.0, 0.5,"), _WITH_T),
    Fault(
        "constant-ports",
        *_first("MOV T0.X, KC0[0].X, // ADD T0.Y, KC0[0].Y, KC0[1].X, // !ADD * T0.Z, KC0[2].X, KC0[3].X,"),
    ),
    Fault("unlocked-constant", r"^(\w+ \* T\d+\.., )KC0(?=\[\d+\]\.)", r"!\1KC1"),
    Fault("clause-count", r"^(ALU\w* )(\d\d?)(?=,)", _bump(1)),
    Fault("clause-count", r"^(TEX )([1-6])", _bump(-1)),
    Fault("clause-address", r"^(ALU\w* \d+, @)([1-9]\d*)(?=(?s:.*)\nCF_END)", _bump(1000)),
    Fault("clause-address", r"^(ALU clause starting at )(\d+)", _bump(1000)),
    Fault("wrong-clause", r"^(VTX_READ|TEX_SAMPLE).*\n", r"\g<0>!MOV * T0.X, T1.X,\n"),
    Fault("wrong-clause", *_first("!VTX_READ_32 T0.X, T1.X, 0, #1")),
    Fault("suspect-address", r"^(Fetch clause starting at )(\d+)", _bump(1)),
    Fault("suspect-address", r"^(JUMP @)(\d+)(?=(?s:.*)\nCF_END)", _bump(1000)),
    Fault("suspect-address", r"^((?:END_LOOP|LOOP_BREAK|LOOP_START_DX10) @)(\d+)(?=(?s:.*)\nCF_END)", _bump(-1)),
    Fault("dependent-fetch", r"^(VTX_READ_\d+ (T\d+).*\n)(VTX_READ_\d+ \S+ )T\d+", r"\1!\3\2"),
    Fault("empty-queue", r"^LDS_READ_RET \* OQAP, (\S+)\n(?=MOV \*)", r"MOV * T99.X, \1,\n!", _WITH_LDS),
    Fault(
        "unread-queue",
        r"^(LDS_READ_RET .*\nMOV \* \S+ )OQAP(?=,\n(?:(?!.*OQAP).*\n)*?(?:ALU|\.L))",
        r"!\1T1.X",
        _WITH_LDS,
    ),
    Fault("queue-read-slot", r"^(MOV \* \S+ OQAP,)$", r"!\1 BS:VEC_120/SCL_212", _WITH_LDS),
    Fault(
        "queue-read-slot",
        r"^(LDS_READ_RET .*\n)(MOV \* T\d+\.(.), OQAP,)$",
        r"\1MOV T99.\3, 0.0,\n!\2",
        (Family.EVERGREEN,),
    ),
    Fault("unset-predicate", rf"({_HEADER})((?!.*BS:)[A-Z]\w+ .*,)$", r"\1!\2 Pred_sel_one"),
    Fault("predicate-update", r"^(ADD_INT \* )", r"!\1Pred,"),
    Fault("predicate-update", r"^(?=PRED_SET\w+ \* )", r"KILLGT T99.W (MASKED), 0.0, 1.0,\n!"),
    Fault(
        "clause-goes-on", r"^(GROUP_BARRIER|PRED_SET\w+ \* ExecMask(?!.*literal).*)\n", r"\g<0>!NOT_INT * T0.X, T1.X,\n"
    ),
    Fault("unset-index", rf"({_HEADER})(MOV \* \S+ )(?:T|KC)[^,(]*,", r"\1!\2T(0 + AR.x).X+,"),
    Fault("unset-index", r"^MOVA_INT \* (.*\n)(MOV \* \S+ T\()", r"MOVA_INT \1!\2"),
)


def planted_faults(regions: Sequence[Region], chip: str, name: str) -> Iterator[tuple[str, bool, str]]:
    """For each fault planted: its code, whether it was found on its line, and where it was."""
    short = (region for region in regions if len(region.lines) <= _LONGEST_FUNCTION)
    functions = ["".join(_bare(line) for line in region.lines) for region in short]
    for fault in FAULTS:
        if FAMILY_OF_CHIP[chip] not in fault.families:
            continue
        sites = [match for text in functions for match in re.finditer(fault.pattern, text, re.MULTILINE)]
        for match in random.Random(name).sample(sites, min(len(sites), _SITES)):
            edit = match.expand(fault.replacement) if isinstance(fault.replacement, str) else fault.replacement(match)
            before, _, after = (match.string[: match.start()] + edit + match.string[match.end() :]).partition("!")
            document = Document(before + after, language_of_chip(chip), chip)
            number = before.count("\n")
            found = [finding.code for finding in document.findings() if finding.span.line == number]
            context = " // ".join(document.lines[max(0, number - 2) : number + 2])
            yield fault.code, fault.code in found, f"{name}: {context} gave {found}"


def _bare(line: str) -> str:
    code = " ".join(line.partition(";")[0].split())
    return f"{code}\n" if code else ""
