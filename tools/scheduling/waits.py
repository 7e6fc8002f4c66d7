"""Strips the waits and NOPs from llc's output, schedules it, and has LLVM's own pass judge the result."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tools import llvm
from tools.audit import llvm_passes
from tools.scheduling.running import sass_lsp

_FILLER = re.compile(r"^\s+(s_wait(?!_xcnt|_event)|s_nop|s_delay_alu)\w*(.*)\n", re.MULTILINE)
_COUNTED = re.compile(r"(s_get_?pc.*?32@hi)", re.DOTALL)
_FUNCTION = re.compile(r"^[\w.$]+:\s+; @(\S+)\n(.*?)^\.Lfunc_end", re.MULTILINE | re.DOTALL)
_LINE = re.compile(r"^(\.L\w+):|^\s+([a-z][^;\n]*)", re.MULTILINE)
_LEFT_OUT = (
    "s_delay_alu",
    "s_clause",
    "s_code_end",
    "s_sendmsg",
    "s_set_inst_prefetch",
    "s_inst_prefetch",
)


def stripped(source: str) -> str:
    """But for those that the offset of an address counts on."""
    parts = _COUNTED.split(source)
    return "".join(part if place % 2 else _FILLER.sub("", part) for place, part in enumerate(parts))


def _fillers(source: str, who: str) -> Counter[str]:
    counts = Counter[str]()
    for kind, operand in _FILLER.findall(source):
        counts[f"{who} {kind}"] += int(operand.split()[0], 0) + 1 if kind == "s_nop" else 1
    return counts


def _alarms(path: Path, chip: str) -> Counter[str]:
    findings = json.loads(sass_lsp("check", path, "--arch", chip, "--format", "json", "--time-limit", "0").stdout)
    return Counter(each["code"] for each in findings if each["severity"] in ("error", "warning"))


def added_by_llvm(source: str, chip: str) -> dict[str, list[str] | None]:
    """By function, the waits that si-insert-waitcnts adds or makes stronger. None if it cannot be put into MIR."""
    is_wide = ".amdhsa_wavefront_size32 1" not in source
    bodies = {}
    for name, body in _FUNCTION.findall(source):
        lines = [label or code.strip() for label, code in _LINE.findall(body) if not code.startswith(_LEFT_OUT)]
        bodies[name] = llvm_passes.function_body(chip, lines, is_wide)
    known = {name: body for name, body in bodies.items() if body}
    added = llvm_passes.added(chip, "si-insert-waitcnts", list(known.values()), is_wide)
    return dict.fromkeys(bodies) | dict(zip(known, added, strict=True))


def measure(chip: str, listings: Sequence[Path], scratch: Path) -> bool:
    own, counts = scratch / "k.s", Counter[str]()

    def fail(what: str, detail: object) -> None:
        counts[what] += 1
        if counts[what] <= 4:
            print(f"  {what}: {path}: {str(detail)[:400]}")

    for path in listings:
        source = path.read_text()
        own.write_text(stripped(source))
        if (result := sass_lsp("schedule", own, "--in-place", "--arch", chip, "--time-limit", "0")).status > 1:
            fail("refused", result.stderr)
            continue
        scheduled = own.read_text()
        counts += _fillers(source, "llc's") + _fillers(scheduled, "our")
        if (alarms := _alarms(own, chip)) and alarms - _alarms(path, chip):
            fail("with a new finding", alarms)
        command = llvm.assembler_for(source, chip)
        if llvm.run(*command, own, check=False).returncode and not llvm.run(*command, path, check=False).returncode:
            fail("not assembled", "")
        for name, added in added_by_llvm(scheduled, chip).items():
            counts["functions" if added is not None else "functions without MIR"] += 1
            if added and any(each.startswith("S_WAIT") for each in added):
                fail("LLVM adds a wait", (name, added[:3]))
    print(f"{chip}: {dict(sorted(counts.items()))}", flush=True)
    return not counts.keys() & {"refused", "with a new finding", "not assembled", "LLVM adds a wait"}
