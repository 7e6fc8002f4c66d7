"""What one run of a command costs."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

COMMAND = (sys.executable, "-m", "sass_lsp")
_RUNS = 3


class Cost(NamedTuple):
    cpu: float  # seconds, with its children's
    wall: float
    megabytes: float  # at its peak
    status: int
    complaints: str


@cache
def _launcher() -> ProcessPoolExecutor:
    """A child's peak memory starts at its parent's, so the parent must be small."""
    return ProcessPoolExecutor(1, get_context("spawn"))


def cost_of(command: Sequence[str | Path], output: Path | None = None, memory_cap: int | None = None) -> Cost:
    return _launcher().submit(_run, command, output, memory_cap).result()


def _run(command: Sequence[str | Path], output: Path | None, memory_cap: int | None) -> Cost:
    def cap() -> None:
        if memory_cap:
            resource.setrlimit(resource.RLIMIT_AS, (memory_cap, memory_cap))

    with open(output or os.devnull, "w") as stream, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=stream, stderr=errors, preexec_fn=cap)
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        errors.seek(0)
        return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1000, process.returncode, errors.read())


def succeeding(command: Sequence[str | Path], output: Path | None = None, worst_status: int = 0) -> Cost:
    cost = cost_of(command, output)
    if not 0 <= cost.status <= worst_status:
        raise RuntimeError(f"{' '.join(map(str, command))} exits {cost.status}: {cost.complaints}")
    return cost


def least_cpu(command: Sequence[str | Path], output: Path | None = None, worst_status: int = 0) -> float:
    """Of a few runs, since other work on the machine only ever adds."""
    return min(succeeding(command, output, worst_status).cpu for _ in range(_RUNS))


def resident_megabytes(pid: int, field: str) -> float:
    """VmRSS is now, and VmHWM the peak."""
    rows = dict(row.split(":", 1) for row in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(rows[field].split()[0]) / 1000
