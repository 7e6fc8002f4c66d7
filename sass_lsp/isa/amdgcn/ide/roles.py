"""What the assembler takes a word for, by where it stands in a statement.

done:  exp mrt0 v0, v0, v0, v0 done      a label, and a flag
       s_branch done                     a symbol
       .asciz "done"                     text
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

# In the body of a macro, a word may hold \parameter, \@, \+ or \().
WORD = r"(?:\\\(\)|\\[@+]|[\w.$?\\])+"
_TOKEN = re.compile(rf"""'\\?.'|"(?P<string>(?:[^"\\]|\\.)*)"|{WORD}""")
_WORD = re.compile(WORD)
_OPERATORS = tuple("+-*/%|&^<>=!~:")

_EXPORTS = re.compile(r"\.(globa?l|weak\w*|hidden|protected|internal|amdhsa_kernel|amdgpu_hsa_kernel)")
_MESSAGES = re.compile(r"\.(print|warning|error|ifn?b)")
_TEXTS = re.compile(
    r"\.(asci[iz]|string|ident|file|incbin|loc|purgem|ifn?c|if(eq|ne)s|float|single|double|amdgcn_target|amd_amdgpu_isa"
    r"|hsa_code_object_isa|cfi_sections|cfi_startproc)"
)
_KEYWORD_SECOND = (".type", ".reloc", ".symver")
_SECTION_KEYWORDS = ("comdat", "unique")
_NAMED_VALUES = re.compile(r"\b(dim|th|scope|format|dst_sel|dst_unused|src[01]_sel|matrix_\w+)\s*:\s*(\[[^\]]*)?$")
_NAMED_FIELDS = re.compile(r"\b(hwreg|sendmsg|swizzle|gpr_idx|instid[01]|instskip)\s*\(([^()]*,)?\s*$")
_VECTOR_KEYWORDS = re.compile(r"(no)?(clamp|high)|row_(half_)?mirror|p[12]?0|attr\d+\.[xyzw]")
_SCALAR_MEMORY = re.compile(r"s_\w*(load|store|atomic|probe)")
_MEMORY = re.compile(r"(ds|flat|global|scratch|t?buffer|image|lds|cluster|tensor)_|exp(ort)?$")
_ANY = re.compile(".*")
_LONGEST_LOOK = 200  # characters before a word


class NameRole(Enum):
    LABEL = auto()  # where it is defined
    SYMBOL = auto()
    EXPORT = auto()  # a symbol that the linker or the loader looks for
    METADATA = auto()  # a symbol in YAML
    OTHER_NAME = auto()  # of a section or a macro
    TEXT = auto()  # a mnemonic, a modifier, a keyword, or part of a string
    IDLE = auto()  # the object file is the same however it is spelt
    UNKNOWN = auto()


class Lexeme(NamedTuple):
    text: str
    start: int
    role: NameRole
    keywords: re.Pattern[str] | None = None  # spellings that mean something else in this place
    as_keyword: NameRole = NameRole.TEXT

    def role_as(self, spelling: str) -> NameRole:
        return self.as_keyword if self.keywords and self.keywords.fullmatch(spelling) else self.role


def words_in(code: str, start: int, role: NameRole, end: int | None = None) -> Iterator[Lexeme]:
    return (Lexeme(word[0], word.start(), role) for word in _WORD.finditer(code, start, end or len(code)))


def expression_tokens(code: str, start: int, in_strings: NameRole = NameRole.TEXT) -> Iterator[Lexeme]:
    """A string of one word is a quoted symbol. The words of a longer one get the role `in_strings`."""
    for token in _TOKEN.finditer(code, start):
        if token[0][0] == "'":
            continue
        first, end = token.span("string" if token[0][0] == '"' else 0)
        if not _WORD.fullmatch(code, first, end):
            yield from words_in(code, first, in_strings, end)
            continue
        before = code[max(start, token.start() - _LONGEST_LOOK) : token.start()]
        after = code[token.end() : token.end() + _LONGEST_LOOK].lstrip()[:1]
        is_text = (
            before.endswith("@")
            or after in ("(", "[")
            or (after == ":" and before.count("[") <= before.count("]"))
            or _NAMED_VALUES.search(before)
            or (after in (",", ")") and _NAMED_FIELDS.search(before))
        )
        yield Lexeme(code[first:end], first, NameRole.TEXT if is_text else NameRole.SYMBOL)


def directive_tokens(name: str, code: str, start: int) -> Iterator[Lexeme]:
    if _MESSAGES.fullmatch(name) or _TEXTS.fullmatch(name):
        yield from words_in(code, start, NameRole.TEXT if _TEXTS.fullmatch(name) else NameRole.IDLE)
        return
    for token in expression_tokens(code, start):
        place = code.count(",", start, token.start)
        if name in (".section", ".pushsection"):  # its name, flags and type; then a group or a linked symbol
            is_text = place < 3 or token.text in _SECTION_KEYWORDS
            yield token._replace(role=NameRole.OTHER_NAME if not place else NameRole.TEXT if is_text else token.role)
        elif name in _KEYWORD_SECOND and place == 1:
            yield token._replace(role=NameRole.TEXT)
        else:
            yield (
                token._replace(role=NameRole.EXPORT)
                if token.role is NameRole.SYMBOL and _EXPORTS.fullmatch(name)
                else token
            )


def operand_tokens(mnemonic: str, code: str, start: int) -> Iterator[Lexeme]:
    """A word that is no part of an expression may be a flag."""
    for token in expression_tokens(code, start):
        before, after = code[start : token.start].rstrip(), code[token.start + len(token.text) :].lstrip()
        is_alone = not before.rstrip("|").endswith((*_OPERATORS, "(", "[")) and not after.startswith((*_OPERATORS, "@"))
        if token.role is not NameRole.SYMBOL or not is_alone:
            yield token
        elif _MEMORY.match(mnemonic) or _SCALAR_MEMORY.match(mnemonic):  # these take no label
            yield token._replace(role=NameRole.TEXT)
        elif mnemonic.startswith("s_"):
            yield token
        else:
            is_behind_operands = "," in before and not before.endswith(",")
            keywords = _ANY if is_behind_operands and not mnemonic.startswith("v_") else _VECTOR_KEYWORDS
            is_flag = is_behind_operands and mnemonic.startswith("v_")
            yield token._replace(keywords=keywords, as_keyword=NameRole.TEXT if is_flag else NameRole.UNKNOWN)
