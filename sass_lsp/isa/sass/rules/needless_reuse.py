"""An operand is kept in the reuse cache, and no instruction can take it from there.

`.reuse` saves a later instruction a read of the same register. It is wasted if the instruction yields, or if the
register is overwritten, or the kernel ends, before anything reads it again.

Wrong:

```sass
[B------:R-:W-:-:S01]  FMUL R0, R2.reuse, R3 ;
[B------:R-:W-:-:S01]  FMUL R1, R4, R5 ;
[B------:R-:W-:-:S05]  EXIT ;
```

Right:

```sass
[B------:R-:W-:-:S01]  FMUL R0, R2.reuse, R3 ;
[B------:R-:W-:-:S01]  FMUL R1, R2, R5 ;
[B------:R-:W-:-:S05]  EXIT ;
```
"""

from collections.abc import Iterator
from functools import lru_cache

from sass_lsp.base.findings import Severity
from sass_lsp.base.parsing import Token
from sass_lsp.base.rules import Report, rule
from sass_lsp.isa.sass.encoding.decoded import DecodedInstruction
from sass_lsp.isa.sass.encoding.form import REUSE
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.hazards.analysis import Analysis, analysis_of
from sass_lsp.isa.sass.instruction import Instruction
from sass_lsp.isa.sass.syntax import statement as kinds

_LOOKAHEAD = 16


@rule("needless-reuse", Severity.HINT)
def check(function: SassFunction) -> Iterator[Report]:
    analysis = analysis_of(function)
    for index, line in function.where(_reuses):
        assert line.control
        for word, register in _kept(line.decoded):
            if reason := "this instruction yields" if line.control.yields else _why_unused(analysis, index, register):
                yield Report(line.span(word), f"{register} is kept for reuse in vain: {reason}.", "remove .reuse")


def _reuses(line: Instruction) -> object:
    encoding = line.decoded.encoding
    return encoding and encoding.word & REUSE.mask and line.control and line.control.stall  # else it is illegal


@lru_cache(maxsize=60_000)
def _kept(decoded: DecodedInstruction) -> list[tuple[Token, str]]:
    statement = decoded.parsed.statement
    assert statement
    marks = (token for token in statement.tokens() if token.text[2:].lower() == ".reuse")
    atoms = ((token, statement.operands[kinds.token_operand(token.text) or 0].atoms[0]) for token in marks)
    return [(token, atom.text.upper()) for token, atom in atoms if atom.kind == "R" and atom.value != kinds.ZERO]


def _why_unused(analysis: Analysis, index: int, register: str) -> str:
    block = analysis.paths.block_of(index)
    for later in range(index, min(block.end, index + _LOOKAHEAD)):
        decoded, effects = analysis.lines[later].decoded, analysis.effects[later]
        if not decoded.has_slots or (later > index and register in effects.reads):
            return ""
        if register in effects.writes and decoded.guard is None:
            return f"{analysis.name(later)} overwrites it first" if later > index else "this instruction overwrites it"
    ends = later == block.end - 1 and not (block.successors or block.returns or block.leads_elsewhere)
    return "nothing reads it again" if ends else ""
