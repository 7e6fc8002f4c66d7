"""`sass-lsp check`"""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sass_lsp.cli import report, rewrite
from sass_lsp.core.findings import Severity
from sass_lsp.core.language import Language
from sass_lsp.core.wording import counted
from sass_lsp.features import fixes
from sass_lsp.workspace.document import INTERNAL_ERROR, Document
from sass_lsp.workspace.languages import LANGUAGES, choose_language, languages_of_path


class _Refused(NamedTuple):
    """A file that is not checked, and why."""

    reason: str | None
    data: bytes | None = None  # if it could be read at all


class _Text(NamedTuple):
    text: str
    data: bytes


class Fixing(Enum):
    NONE = auto()
    WRITE = auto()
    PREVIEW = auto()


def _may_be_assembly(source: _Text | _Refused, languages: Sequence[Language]) -> bool:
    if source.data is None:
        return True
    # Of a refused file, only to tell whether it is worth a complaint.
    text = source.text if isinstance(source, _Text) else source.data.replace(b"\0", b"").decode("ascii", "ignore")
    return any(language.recognises(text) for language in languages)


def run(paths: Sequence[str], chip: str | None, output_format: str, fail_on: Severity, fixing: Fixing) -> int:
    records = []
    severities: Counter[Severity] = Counter()
    checked = fixed = 0
    troubled = False
    for path, source in (found for given in paths for found in _sources(given)):
        if isinstance(source, _Refused):
            report.complain(f"{path}: {source.reason}")
            troubled = True
            continue
        open_document = partial(Document, source.text, choose_language(source.text, chip, Path(path)), chip)
        document = open_document()
        findings = document.findings()
        checked += 1
        if fixing is not Fixing.NONE and (count := fixes.apply_certain(document)):
            data = rewrite.with_lines(source.data, document.lines)
            if fixing is Fixing.PREVIEW:
                sys.stdout.buffer.write(rewrite.diff(path, source.data, data))
                fixed += count
            elif _written(path, data):
                findings, fixed = document.findings(), fixed + count
            else:
                document, troubled = open_document(), True
        for finding in findings:
            severities[finding.severity] += 1
            troubled |= finding.code == INTERNAL_ERROR
            if output_format == "json":
                records.append(report.as_json(path, finding))
            elif fixing is not Fixing.PREVIEW:
                print(report.as_text(path, finding, document.lines), end="\n\n")
    if output_format == "json":
        print(json.dumps(records, indent=2))
    elif checked and fixing is Fixing.PREVIEW:
        print(
            f"{counted(checked, 'file')} checked: {_tally(severities)}; --fix would apply {_fixes(fixed)}.",
            file=sys.stderr,
        )
    elif checked:
        applied = f", {_fixes(fixed)} applied" * (fixing is Fixing.WRITE)
        print(f"{counted(checked, 'file')} checked{applied}: {_tally(severities)}.")
    if troubled:
        return report.EXIT_TROUBLE
    return report.EXIT_FINDINGS if any(severity <= fail_on for severity in severities) else report.EXIT_CLEAN


def _fixes(count: int) -> str:
    return f"{count} fix{'es' * (count != 1)}"


def _written(path: str, data: bytes) -> bool:
    try:
        rewrite.replace_file(path, data)
    except OSError as error:
        report.complain(f"{path}: not fixed, and left as it was: {error.strerror}")
        return False
    return True


def _tally(severities: Counter[Severity]) -> str:
    nouns = {severity: "note" if severity is Severity.INFORMATION else severity.label for severity in severities}
    return ", ".join(counted(severities[severity], nouns[severity]) for severity in sorted(nouns)) or "no findings"


def _sources(given: str) -> Iterator[tuple[str, _Text | _Refused]]:
    """A file named outright is checked whatever its name. In a folder, name and content must both fit."""
    if given == "-" or not os.path.isdir(given):
        yield ("<stdin>" if given == "-" else given), _read(given)
        return
    found = False
    unreadable: list[OSError] = []
    for folder, subfolders, names in os.walk(given, onerror=unreadable.append):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for path in (Path(folder, name) for name in sorted(names)):
            if languages := languages_of_path(path):
                source = _read(str(path))
                if _may_be_assembly(source, languages):
                    found = True
                    yield str(path), source
    yield from ((error.filename, _Refused(error.strerror)) for error in unreadable)
    if not found:
        extensions = ", ".join(extension for language in LANGUAGES for extension in language.extensions)
        yield given, _Refused(f"no GPU assembly in this folder (looked at {extensions} files)")


def _read(path: str) -> _Text | _Refused:
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        if data.startswith(b"\x7fELF"):
            return _Refused("this is a binary; check the listing that `nvdisasm -hex` or `cuobjdump -sass` prints")
        text = data.decode("utf-8-sig")
    except OSError as error:
        return _Refused(error.strerror)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        return _Refused(f"not UTF-8 (byte {error.object[error.start]:#04x} on line {line}); save it as UTF-8", data)
    if "\0" in text:
        return _Refused("not UTF-8 text (it has NUL bytes, as UTF-16 does); save it as UTF-8", data)
    return _Text(text, data)
