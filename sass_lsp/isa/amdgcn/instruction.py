"""An instruction in its place: on a line of the file, or in what a line expands to."""

from typing import NamedTuple

from sass_lsp.base.findings import Related
from sass_lsp.base.locations import Span
from sass_lsp.base.messages import on_line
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
        head, call = self.decoded.parsed.head, self.origin.call
        inside = f" in {shortened(call.name)}" if call else ""
        return f"{shortened(head.text) if head else 'the code'}{inside} " + on_line(self.origin.line)

    def token_of(self, registers: RegSet, writes: bool) -> Token | None:
        """The operand that has one of these registers, unless that is implicit."""
        uses = (use for use in self.decoded.uses if use.writes == writes and use.register.mask & registers)
        return next((use.token for use in uses), None)

    def report(self, token: Token | None, message: str, help_text: str = "", *related: Related) -> Report:
        """Inside a macro or an included file, it is placed on the call, and links to the line itself."""
        call = self.origin.call
        if not self.origin.is_exact:
            start = f"In {shortened(call.name)}, the" if call else "The"
            message += f" {start} line reads: {' '.join(self.code.split())[:160]}"
        inside = [Related(call.body, f"in the body of {shortened(call.name)}", call.path)] if call else []
        return Report(self.span(token), message, help_text, (*related, *inside))
