"""Audits amdgcn on compiled code: it must parse, give no finding, and encode and print as llvm-mc does."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from sass_lsp.base.findings import Severity
from sass_lsp.isa.amdgcn.check import Unit
from sass_lsp.isa.amdgcn.encoding.templates import Decoder
from sass_lsp.isa.amdgcn.function import AmdgcnFunction
from sass_lsp.isa.amdgcn.ide import hover_content
from sass_lsp.isa.amdgcn.language import Amdgcn
from sass_lsp.isa.amdgcn.syntax.parser import LANGUAGE
from sass_lsp.workspace.document import Document
from tools import llvm
from tools.amdgcn_tables.samples import modes
from tools.audit.tally import Tally


def meets_target(tally: Tally) -> bool:
    is_quiet = not any(severity <= Severity.WARNING for severity, _ in tally.findings)
    return is_quiet and tally.share("lines parsed") == 1 and tally.share("words exact") >= 0.999


def agrees(tally: Tally) -> bool:
    return tally.share("verdicts equal") >= 0.995


def functions_of(document: Document) -> Iterator[AmdgcnFunction]:
    decoder = Decoder()
    return filter(None, (Unit(region, decoder).function for region in document.frontend.regions()))


def assembled_in_any_mode(chip: str, lines: list[str], wave: int = 0) -> list[llvm.Assembled]:
    """Both spellings of 16-bit operands count, and with a `wave` of 0 both wave sizes."""
    answers: dict[str, llvm.Assembled] = {}
    for features in (features for size, features in modes(chip) if wave in (0, size)):
        left = [line for line in lines if line not in answers or answers[line].error]
        answers |= dict(zip(left, llvm.assemble(chip, features, left), strict=True))
    return [answers[line] for line in lines]


def audit_listing(recipe: Callable[[], Path], chip: str) -> Tally:
    tally, path = Tally(), recipe()
    text = path.read_text()
    # llvm-objdump names no chip, so its listings also try the guess.
    document = Document(text, Amdgcn())
    tally.count_parse(LANGUAGE, text, path.name)
    for finding in document.findings():
        if not finding.once_per_file or "No chip" not in finding.message:
            tally.count_finding(finding, document.lines, path.name)
    functions = functions_of(Document(text, Amdgcn(), chip))
    decoded_all = Counter((line.code, line.decoded) for each in functions for line in each.instructions if line.code)
    tally.instructions = decoded_all.total()
    answers = assembled_in_any_mode(chip, [code for code, _ in decoded_all])
    for (code, decoded), theirs in zip(decoded_all, answers, strict=True):
        encoding, name = decoded.encoding, code.split()[0]
        is_exact = (
            encoding
            and decoded.form
            and (encoding.word & ~encoding.unknown, encoding.size) == (theirs.word, theirs.size)
        )
        tally.count("words exact", bool(is_exact), name, f"{code}: {theirs.error or hex(theirs.word)}")
        if encoding and is_exact and not encoding.unknown:
            ours = hover_content.canonical_text(encoding)
            tally.count("texts exact", ours == theirs.text, name, f"{theirs.text} | {ours}")
    return tally
