"""Why the expander could not read some code, in the words of the `skipped-code` finding."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sass_lsp.base.files import Unreadable
from sass_lsp.base.wording import did_you_mean, shortened
from sass_lsp.isa.amdgcn.preprocess import directives
from sass_lsp.isa.amdgcn.preprocess.origins import Origin

_SYMBOL = re.compile(r"(?<![\w.$@\\])[A-Za-z_.$][\w.$]*+(?![\[(])")


class Cause(NamedTuple):
    text: str
    remedy: str
    origin: Origin | None = None  # of the line to blame, if that is not the line which suffers


class Gap(NamedTuple):
    origin: Origin
    cause: Cause
    instructions: int = 0  # in the lines that were passed over


def symbols_in(expression: str) -> list[str]:
    return _SYMBOL.findall(expression)


def no_value(name: str) -> Cause:
    if name.startswith(".amdgcn.gfx_"):
        return Cause(f"{shortened(name)} depends on the chip, which is not named.", "name it with --arch")
    return Cause(f"{shortened(name)} has no value here.", f"give --defsym {shortened(name)}=VALUE, or .set it above")


def not_computed(expression: str) -> Cause:
    return Cause(f"The value of {shortened(expression)} cannot be worked out.", "write it as an integer expression")


def not_chosen(name: str) -> Cause:
    name = shortened(name)
    return Cause(
        f"These lines are assembled only if the command line sets {name}.",
        f"check them with --defsym {name}=VALUE, or put ; sass-lsp: ignore=skipped-code above them",
    )


def unread_include(name: str, problem: Unreadable, origin: Origin) -> Cause:
    return Cause(f"{shortened(name)} {problem.reason}, so what it holds is not known.", problem.remedy, origin)


def c_preprocessor(origin: Origin) -> Cause:
    return Cause("C's preprocessor is not run.", "check what cpp or clang -E makes of this file", origin)


def cut_short(origin: Origin) -> Cause:
    return Cause("The symbols that this may set are not known.", "split it", origin)


def failing(directive: str, text: str) -> Cause:
    said = f", with {shortened(text)}" if text else ""
    return Cause(
        f"The assembler stops at this {directive}{said}, so the code is not checked as it is built.",
        "give the --defsym or --arch that the build uses",
    )


def unknown_name(name: str, macros: Iterable[str]) -> Cause:
    is_directive = name.startswith(".")
    guess = did_you_mean(name, (*macros, *(directives.KNOWN if is_directive else ())))
    return Cause(
        f"{shortened(name)} is no {'directive' if is_directive else 'instruction'} or macro that is known here.{guess}",
        "correct it, or .include the file that defines it",
    )
