"""Runs basalt, the public checker for sm_120, beside our rules on the same cubins and the same planted faults."""

import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools import listings, vendor
from tools.audit import hazards
from tools.audit.mutations import Mutator
from tools.audit.tally import Tally

_LONGEST_MUTATED = 3000  # instructions in the cubin; basalt reads all of it for each fault
_TRIED = 40
_SUMMARY = re.compile(r"dependencies checked [a-z ]+: (?:clean|(\d+) errors, (\d+) warnings)")


def _basalt(image: bytes) -> tuple[int, int]:
    """Its errors and warnings."""
    ptxas = shutil.which("ptxas")
    if ptxas is None:
        raise RuntimeError("basalt needs ptxas on the PATH")
    with tempfile.TemporaryDirectory() as folder:
        for tool in (Path(ptxas), vendor.program("nvdisasm")):  # it wants them in one folder
            Path(folder, tool.name).symlink_to(tool)
        Path(folder, "k.cubin").write_bytes(image)
        command = [str(Path(sys.executable).with_name("basalt")), "--cuda-bin", folder, "verify", f"{folder}/k.cubin"]
        result = subprocess.run(command, capture_output=True, text=True)
    summary = _SUMMARY.search(result.stdout)
    if summary is None:
        raise RuntimeError(f"basalt gave no verdict: {result.stderr}")
    return int(summary[1] or 0), int(summary[2] or 0)


def compare_on_cubin(path: Path, chip: str, seed: str) -> Tally:
    tally, image = hazards.audit_cubin(path, chip), path.read_bytes()
    errors, warnings = _basalt(image)
    tally.apart.update({"errors from basalt": errors, "warnings from basalt": warnings})
    if tally.instructions > _LONGEST_MUTATED:
        return tally
    function = max(listings.kernels_of(listings.listing_of(path, chip)), key=lambda each: len(each.instructions))
    mutations = Mutator(function, random.Random(f"{seed} {path.name}")).mutations("drop a wait", _TRIED)
    for of_result, mutation in {each.witness.of_result: each for each in mutations if each.witness}.items():
        kind = "result" if of_result else "source"
        tally.count(f"{kind} unawaited: certain, found by us", hazards.is_flagged(mutation.function), "", path.name)
        found = sum(_basalt(listings.patched(image, function, mutation.function))) > errors + warnings
        tally.count(f"{kind} unawaited: found by basalt", found, "", "", is_miss=False)
    return tally
