"""Gives compiled kernels other register numbers, and then one other operand, and asks `diff` what has changed."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from tools.scheduling.control_codes import stripped
from tools.scheduling.running import sass_lsp

_GROUP = 4  # registers that one operand may span, and that therefore move together
_REGISTER = re.compile(r"\bR(\d+)\b")
# These span more, or use registers that they do not name.
_PINNED = re.compile(r"GMMA|DMMA|LDTM|STTM|\.256|CALL\.ABS")
_LAST_SOURCE = re.compile(r"\b((?:FFMA|FADD|FMUL|IMAD|SEL) R\d+, [^;]*)\bR\d+ ;")


def _renumbered(kernel: str, chance: random.Random) -> str:
    """The first group has the stack pointer, and the last decides the register count, so both stay."""
    last = max((int(each) for each in _REGISTER.findall(kernel)), default=0) // _GROUP
    moved = dict(zip(range(1, last), chance.sample(range(1, last), max(last - 1, 0)), strict=True))

    def other(match: re.Match[str]) -> str:
        group, place = divmod(int(match[1]), _GROUP)
        return f"R{moved.get(group, group) * _GROUP + place}"

    return _REGISTER.sub(other, kernel)


def _changes(old: str, new: str, scratch: Path) -> list[tuple[str, int | None]]:
    (scratch / "old.sass").write_text(old)
    (scratch / "new.sass").write_text(new)
    output = sass_lsp("diff", scratch / "old.sass", scratch / "new.sass", "--format", "json", "--time-limit", "0")
    changes = (each for kernel in json.loads(output.stdout) for each in kernel["changes"])
    return [(each["kind"], each["new"] and each["new"]["line"]) for each in changes]


def measure(chip: str, cubins: Iterable[Path], scratch: Path) -> bool:
    counts = Counter[str]()
    for path in cubins:
        chance = random.Random(path.name)
        for text in stripped(sass_lsp("disassemble", path).stdout).split("\t.target")[1:]:
            old = f"\t.target{text}"
            if _PINNED.search(old) or (new := _renumbered(old, chance)) == old:
                continue
            counts.update(renumbered=1, empty=not _changes(old, new, scratch))
            if places := list(_LAST_SOURCE.finditer(new)):
                place = chance.choice(places)
                changed = f"{new[: place.start()]}{place[1]}RZ ;{new[place.end() :]}"
                line = new.count("\n", 0, place.start()) + 1
                counts.update(changed=1, exact=_changes(old, changed, scratch) == [("changed", line)])
    print(f"{chip}: {dict(counts)}", flush=True)
    return 0 < counts["renumbered"] == counts["empty"] and counts["changed"] == counts["exact"]
