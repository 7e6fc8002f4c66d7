"""Opens the files of someone's project as its author would: a source as it is, a code object through llvm-objdump."""

import random
import re
from pathlib import Path
from typing import Any, NamedTuple

from sass_lsp.base.files import FileAccess, real_path
from sass_lsp.base.findings import Finding, Severity
from sass_lsp.isa.amdgcn.language import Amdgcn
from sass_lsp.isa.frontend import Environment
from sass_lsp.workspace.document import Document
from tools import llvm
from tools.audit.amdgcn import functions_of
from tools.audit.amdgcn_mutations import plant_in_function
from tools.audit.tally import Tally
from tools.shipped_code import verdicts

_OBJECTS, _SOURCES = (".co", ".hsaco"), (".s",)
_TARGET = re.compile(rb"amdhsa--(gfx\w+)")
_PLACES_A_FILE = 2


class Options(NamedTuple):
    folder: Path
    symbols: tuple[tuple[str, int], ...]
    guesses: bool
    seed: str


class Result(NamedTuple):
    checked: int
    skipped: int
    findings: list[dict[str, Any]]


def kernels_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (*_OBJECTS, *_SOURCES) and path.is_file())


def _opened(options: Options, path: Path) -> Document:
    environment = Environment(FileAccess((real_path(options.folder),)), (options.folder,), options.symbols)
    if path.suffix in _SOURCES:
        return Document(path.read_text(errors="replace"), Amdgcn(), path=path, environment=environment)
    listing = llvm.run("llvm-objdump", "-d", path).stdout
    target = _TARGET.search(path.read_bytes())
    named = target[1].decode() if target else next(iter(re.findall(r"gfx\w+", str(path))), None)
    return Document(listing, Amdgcn(), None if options.guesses else named)


def check(options: Options, path: Path) -> Result:
    document = _opened(options, path)
    verdict = document.verdict()
    findings = [_row(path, each, document) for each in verdict.findings if each.severity is not Severity.INFORMATION]
    return Result(verdict.coverage.checked, verdict.coverage.skipped, findings)


def _row(path: Path, finding: Finding, document: Document) -> dict[str, Any]:
    own, span = (finding.place.path, finding.place.span) if finding.place else (path, finding.span)
    message = finding.message
    verdict, kind = verdicts.verdict_on(finding.code, message, path)
    return {
        "path": str(own),
        "line": span.line + 1,
        "through": str(path),
        "code": finding.code,
        "severity": finding.severity.label,
        "message": message,
        "related": [{"path": str(each.path or path), "line": each.span.line + 1} for each in finding.related],
        "verdict": verdict,
        "kind": kind,
    }


def plant(options: Options, path: Path) -> Tally:
    tally, source = Tally(), random.Random(f"{options.seed} {path.name}")
    if functions := list(functions_of(_opened(options, path))):
        plant_in_function(source.choice(functions), _PLACES_A_FILE, source, tally, path.name)
    return tally
