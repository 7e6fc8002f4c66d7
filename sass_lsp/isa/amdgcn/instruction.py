"""An instruction in its place: on a line of the file, or in what a line expands to."""

from typing import NamedTuple

from sass_lsp.base.findings import Related
from sass_lsp.base.locations import Span
from sass_lsp.base.parsing import Token
from sass_lsp.base.rules import Report
from sass_lsp.base.wording import shortened
from sass_lsp.ir.registers import RegSet
from sass_lsp.isa.amdgcn.encoding.decoded import DecodedInstruction
from sass_lsp.isa.amdgcn.preprocess.origins import Origin
from sass_lsp.isa.amdgcn.syntax.expressions import Bindings


class Instruction(NamedTuple):
    decoded: DecodedInstruction
    code: str
    origin: Origin
    bindings: Bindings

    def span(self, token: Token | None = None) -> Span:
        return self.origin.span(token or self.decoded.parsed.head)

    @property
    def name(self) -> str:
        """`ds_read_b32 on line 4`"""
        head, macro = self.decoded.parsed.head, self.origin.macro
        inside = f" in {shortened(macro)}" if macro else ""
        return f"{shortened(head.text) if head else 'the code'}{inside} " + self.origin.on_its_line

    def token_of(self, registers: RegSet, writes: bool) -> Token | None:
        """The operand that has one of these registers, unless that is implicit."""
        uses = (use for use in self.decoded.uses if use.writes == writes and use.register.mask & registers)
        return next((use.token for use in uses), None)

    def note(self, message: str, token: Token | None = None) -> Related:
        return self.origin.note(message, token or self.decoded.parsed.head)

    def report(self, token: Token | None, message: str, help_text: str = "", *related: Related) -> Report:
        """Inside a macro, it is placed on the call, and links to the line itself."""
        if not self.origin.is_as_written:
            start = f"In {shortened(self.origin.macro)}, the" if self.origin.macro else "The"
            message += f" {start} line reads: {' '.join(self.code.split())[:160]}"
        return self.origin.report(token or self.decoded.parsed.head, message, help_text, *related)
