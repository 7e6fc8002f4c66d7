"""What several rules say alike."""

from collections.abc import Iterator

from sass_lsp.base.findings import Edit, Fix, Severity
from sass_lsp.base.locations import Span
from sass_lsp.base.messages import on_line
from sass_lsp.base.rules import Report
from sass_lsp.base.wording import listed
from sass_lsp.isa.evergreen.clauses import fixes, ports
from sass_lsp.isa.evergreen.clauses.shader import Group, Instruction, Shader
from sass_lsp.isa.evergreen.encoding.alu import INTERPOLATIONS, SWIZZLES


def line_faults(shader: Shader, code: str) -> Iterator[Report]:
    """What the codec found. Of a pattern, only what it spells out."""
    for line, fault in shader.faults:
        if fault.code == code and (line.whole or fault.spelt_out):
            yield Report(line.span(fault.token), fault.message, severity=None if fault.certain else Severity.WARNING)


def swizzle_remedy(group: Group) -> tuple[str, Fix | None]:
    changeable = [line for line in group.members if line.encoding.name not in INTERPOLATIONS]
    working = ports.working_swizzles(group, changeable)
    if working is None:
        return "no bank swizzle helps: move an instruction to another group", None
    changed = {line: swizzle for line, swizzle in working.items() if swizzle != line.encoding["BANK_SWIZZLE"]}
    steps = [f"{_spelt(swizzle) or 'no swizzle'} " + on_line(line.number) for line, swizzle in changed.items()]
    changes = {line: (swizzle, _edit(line, swizzle)) for line, swizzle in changed.items()}
    return "use " + listed(steps), fixes.set_field("Use " + listed(steps), "BANK_SWIZZLE", changes, group.members)


def _spelt(swizzle: int) -> str:
    return f"BS:{SWIZZLES[swizzle]}" if swizzle else ""


def _edit(line: Instruction, swizzle: int) -> Edit:
    if any(part.kind == "bank_swizzle" for part in line.decoded.parsed.parts):
        return Edit(line.field_span("BANK_SWIZZLE"), _spelt(swizzle))
    end = line.column + len(line.text)
    return Edit(Span(line.number, end, end), f" {_spelt(swizzle)}")
