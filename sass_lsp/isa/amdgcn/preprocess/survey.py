"""What lines of the assembler's language hold, as far as that shows without running them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sass_lsp.base.limits import spend
from sass_lsp.isa.amdgcn.preprocess import directives
from sass_lsp.isa.amdgcn.preprocess.macros import Macro
from sass_lsp.isa.amdgcn.preprocess.texts import Text

_MAY_HOLD_CODE = (".include", *directives.DATA_SIZES, ".incbin", ".inst")


class Survey(NamedTuple):
    instructions: int  # a macro's body counts once, however often it is called
    assigned: set[str]  # with a backslash if an argument completes the name


def survey(body: Sequence[Text], macros: Mapping[str, Macro[Sequence[Text]]]) -> Survey:
    instructions, assigned, bodies, called = 0, set[str](), [body], set[str]()
    while bodies:
        is_data = False
        for code, _, _ in bodies.pop():
            spend(4)
            statement = directives.LABELS.sub("", code)
            name = statement.split(None, 1)[0] if statement else "#"
            if assignment := directives.ASSIGNED.match(statement):
                assigned.add(assignment[1] or assignment[2])
            elif name in macros:
                bodies += [macros[name].body] if name not in called else []
                called.add(name)
            elif directives.FOREIGN_BLOCK.fullmatch(name) or name.startswith(".end_"):
                is_data = not name.startswith(".end_")
            elif not is_data and name[0] != "#":
                instructions += name.lower() not in directives.KNOWN or name.lower() in _MAY_HOLD_CODE
    return Survey(instructions, assigned)
