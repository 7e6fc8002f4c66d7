"""What the expander makes of a file: instructions, the names around them, and the gaps."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sass_lsp.base.files import Revision
from sass_lsp.base.limits import spend
from sass_lsp.base.locations import Span
from sass_lsp.base.parsing import Token
from sass_lsp.isa.amdgcn.preprocess import gaps
from sass_lsp.isa.amdgcn.preprocess.choices import Choices
from sass_lsp.isa.amdgcn.preprocess.gaps import Cause, Gap
from sass_lsp.isa.amdgcn.preprocess.macros import Macro
from sass_lsp.isa.amdgcn.preprocess.origins import Origin
from sass_lsp.isa.amdgcn.preprocess.sections import Sections
from sass_lsp.isa.amdgcn.preprocess.texts import Items, Text
from sass_lsp.isa.amdgcn.syntax.expressions import Symbols

Descriptor = dict[str, tuple[int | None, Origin]]  # by key, without `.amdhsa_`


@dataclass(eq=False)
class Expansion:
    items: Items
    choices: Choices
    labels: list[tuple[Token, Origin, int]] = field(default_factory=list)  # with the index of the next item
    assignments: list[tuple[Token, Origin, int | None]] = field(default_factory=list)
    macros: dict[str, Macro[Sequence[Text]]] = field(default_factory=dict)
    macro_spans: dict[str, Span] = field(default_factory=dict)
    target: str = ""  # of an `.amdgcn_target` or its kin, such as gfx90a:xnack+
    functions: set[str] = field(default_factory=set)
    kernels: set[str] = field(default_factory=set)  # of those, the ones that have a descriptor
    aliases: dict[str, int | str | None] = field(default_factory=dict)  # symbols set to a label, or to an item by `.`
    names_in_distances: set[str] = field(default_factory=set)  # that an expression adds to, and `.` for an `.org`
    sections: Sections = field(default_factory=Sections)
    exported: set[str] = field(default_factory=set)  # the global names that are not said to be data
    descriptors: dict[str, Descriptor] = field(default_factory=dict)  # by kernel
    stray_fields: list[tuple[Token, Origin, Origin | None]] = field(default_factory=list)  # unknown, or with the first
    unset_in_descriptors: list[tuple[str, Origin]] = field(default_factory=list)  # symbols, when they were read
    words: dict[int, bytes | None] = field(default_factory=dict)  # by item, the data that stands among the code
    decoded_words: dict[int, bytes] = field(default_factory=dict)  # by item, what an instruction was written as
    gaps: list[Gap] = field(default_factory=list)
    unknown: dict[str, Cause] = field(default_factory=dict)  # why a symbol that is set has no value
    unseen: Cause | None = None  # the first thing that may define any symbol or macro
    unclosed: int = 0  # the instructions in a block that never ends
    includes: dict[Path, Revision] = field(default_factory=dict)  # each place that was tried
    stops: list[tuple[Origin, str]] = field(default_factory=list)  # where a limit was reached
    errors: list[tuple[Origin, str]] = field(default_factory=list)
    is_complete: bool = True  # every macro and label has been seen
    is_rga: bool = False  # its lines are in the syntax of AMD's own assembler
    wave: int = 0  # if such a dump says
    uses_cpp: bool = False
    has_includer: bool = False  # it starts in a file that includes this one
    reaches_own_lines: bool = True
    _meant: dict[str, str | None] = field(default_factory=dict)

    def unseen_above(self, origin: Origin) -> Cause | None:
        blamed = self.unseen and self.unseen.origin
        return self.unseen if blamed and (blamed.line <= origin.line or blamed.call or origin.call) else None

    def cause_of(self, expression: str, symbols: Symbols, origin: Origin) -> Cause:
        """Why it has no value. One missing file or symbol is to blame for all that is worked out from it."""
        for name in gaps.symbols_in(expression):
            if symbols.get(name) is None:
                return self.unknown.get(name) or self.unseen_above(origin) or gaps.no_value(name, origin)
        return gaps.not_computed(expression)

    def symbol_meant_by(self, name: str) -> str | None:
        """If nothing sets the name, and it is a slip away from one that is set."""
        if name not in self._meant:
            spend(len(self.assignments))
            names = dict.fromkeys(token.text for token, _, _ in self.assignments)
            is_known = name in names or any(label.text == name for label, _, _ in self.labels)
            self._meant[name] = None if is_known or not self.is_complete else gaps.slip_of(name, names)
        return self._meant[name]
