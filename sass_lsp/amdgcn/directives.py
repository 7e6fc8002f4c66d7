"""The names of the assembler's directives, by what the expander does with them."""

import operator
import re
from functools import lru_cache

DIRECTIVE = re.compile(r"\s*(\.\w+)")
ASSIGNED = re.compile(r"\s*(?:\.(?:set|equ|equiv)\s+([\w.$\\]+)|([\w.$\\]+)\s*=(?!=))")
ASSIGNMENTS = (".set", ".equ", ".equiv")
REPEATS = (".rept", ".rep", ".irp", ".irpc")
BLOCKS = {
    ".macro": ((".macro",), (".endm", ".endmacro")),
    **dict.fromkeys(REPEATS, (REPEATS, (".endr",))),
}
SIGN_TESTS = {"": operator.ne, "ne": operator.ne, "eq": operator.eq, "gt": operator.gt, "ge": operator.ge}
SIGN_TESTS |= {"lt": operator.lt, "le": operator.le}
CONDITION = re.compile(r"\.if(n?(?:ot)?def|n?[bc]|eqs?|nes?|[gl][te])?")
CLOSERS = {
    ".endm": ".macro",
    ".endmacro": ".macro",
    ".endr": ".rept",
    ".endif": ".if",
    ".else": ".if",
    ".elseif": ".if",
}
FOREIGN_BLOCK = re.compile(r"\.(amd\w*_metadata|amd_kernel_code_t)")
RAW_WORDS = (".long", ".int", ".byte", ".short", ".quad", ".word", ".4byte", ".8byte", ".inst", ".incbin")
HARMLESS = re.compile(
    r"\.(amd\w+|hsa\w*|end\w*|cfi_\w+|cv_\w+|text|data|bss|rodata|\w*section|previous|globa?l|local|weak\w*|hidden|protected"
    r"|internal|extern|type|size|b?align\w*|p2align\w*|fill|zero|space|skip|org|file|loc\w*|ident|addrsig\w*|l?comm|asci[iz]"
    r"|string|[su]leb128|2byte|float|double|print|warning|reloc|symver|cg_profile|(no)?list|option|unaligned|macros_o\w+)"
)


# `#` also starts a comment, which may well begin with `if` or `define`.
FOR_CPP = re.compile(
    r"#(include|define|if|ifn?def|elif|else|endif)\b"
    r'|#\s+(include\s*["<]|define\s+\w*[A-Z_(]|ifn?def\s+\w+$|endif\b|if\s+[!(]*(defined|[A-Z_\d]))'
)


@lru_cache(maxsize=1024)
def opens_block(name: str) -> bool:
    return name in BLOCKS or bool(CONDITION.fullmatch(name) or FOREIGN_BLOCK.fullmatch(name))
