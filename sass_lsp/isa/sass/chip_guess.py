"""What the instructions themselves say about their chip, and about how their barriers are numbered."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from sass_lsp.base.limits import spend, spend_once
from sass_lsp.base.parsing import Token
from sass_lsp.isa.chip_guess import fewest_misfits
from sass_lsp.isa.sass.chips import ASSUMED_CHIP, FAMILIES, LEGACY_CHIPS, Chip
from sass_lsp.isa.sass.control.code import BARRIER_COUNT, Control, Notation, read_prefix
from sass_lsp.isa.sass.encoding.encoder import encode
from sass_lsp.isa.sass.encoding.form import SCHEDULE, WORD_BYTES
from sass_lsp.isa.sass.encoding.table import load_table
from sass_lsp.isa.sass.instruction import Instruction
from sass_lsp.isa.sass.reader import Reader
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax._scanner import MOST_LINES_A_ROW, scan
from sass_lsp.isa.sass.syntax.dialect import Dialect
from sass_lsp.isa.sass.syntax.parser import parse_line
from sass_lsp.isa.sass.syntax.statement import Statement

# Of chips that fit equally well, the commoner one is shown.
_PREFERRED = tuple(dict.fromkeys((ASSUMED_CHIP, "sm_86", "sm_120", "sm_100", "sm_75", "sm_70", *FAMILIES)))
_LEGACY = re.compile(
    r"(XMAD|SSY|SYNC|PBK|BRK|CAL|PCNT|CONT|BFE|BFI|ISCADD|\w+32I|LOP|SHL|SHR|RRO|TEXS|TLDS|[IF]CMP|ISET|PSETP?)\b"
)
_MODERN = re.compile(r"IMAD\.(MOV|WIDE|SHL|IADD)|BSSY|BSYNC|WARPSYNC|PLOP3|U[A-Z]{3}|[HI]MMA|.*\.(SYS|STRONG)\b")
_LAST_NARROW_UNIFORM = 62
_WIDE_UNIFORMS = frozenset(f"UR{number}" for number in range(_LAST_NARROW_UNIFORM + 1, 256))
_COLON_CODE = re.compile(r"\s*(?:[\w.$]+:\s+)?(?:/\*.*?\*/\s*)?([0-9a-fA-F-]{1,2}(?::[0-9A-Za-z-]{1,2}){4})\s")
_UNITS_A_SAMPLE = 100


class Samples:
    """One instruction of each shape. Few chips need to be tried on them, unless there is something to report."""

    def __init__(self, texts: Sequence[str], dialect: Dialect, reader: Reader) -> None:
        """`reader` has no table."""
        lines = [line for line in _one_of_each_template(texts, dialect, reader) if line.statement]
        self._is_maxas = dialect.colons is Notation.MAXAS and dialect.names is not None
        self._has_short_words = any((line.address or 0) % WORD_BYTES == WORD_BYTES // 2 for line in lines)
        # CuAssembler reads Pascal too, but not without a header.
        self._has_modern_codes = any(
            line.spelt and line.spelt.notation not in (Notation.COLONS, Notation.MAXAS) for line in lines
        )
        shapes = {_shape(line.statement): line for line in lines if line.statement}
        self._samples = [
            (line.statement, line.dumped and line.dumped & ~SCHEDULE.mask) for line in shapes.values() if line.statement
        ]

    def likeliest(self) -> Chip:
        if self._is_legacy():
            return Chip(LEGACY_CHIPS[0], assumed=True)
        return Chip(next(fewest_misfits(_PREFERRED, self._misfits)), assumed=True)

    def fitting_like(self, chip: Chip) -> Chip:
        return chip._replace(others=tuple(fewest_misfits(FAMILIES, self._misfits)))

    def _misfits(self, family: str) -> Iterator[int]:
        for statement, word in self._samples:
            text = statement.plain_text()
            spend_once((family, text, word), _UNITS_A_SAMPLE)
            yield _misfit(family, text, word)

    def _is_legacy(self) -> bool:
        names = [statement.name.upper() for statement, _ in self._samples]
        modern = sum(bool(_MODERN.match(name)) for name in names)
        modern += sum(word is not None or "UR" in statement.pattern for statement, word in self._samples)
        modern += 2 * self._has_modern_codes
        legacy = sum(bool(_LEGACY.match(name)) for name in names)
        legacy += sum(token.text.upper().endswith(".CC") for each, _ in self._samples for token in each.tokens())
        return self._has_short_words or legacy > modern or (self._is_maxas and not modern)


def _one_of_each_template(texts: Sequence[str], dialect: Dialect, reader: Reader) -> list[Instruction]:
    """With every line that has none."""
    offsets, codes, addresses, templates, operands, _, _ = scan(dialect.plain_texts(texts))
    spend(len(texts) // 4 + 2 * len(offsets))
    rows = zip(offsets, templates, codes, addresses, operands, strict=True)
    chosen = {
        (template or offset, type(code), (address or 0) % WORD_BYTES, _WIDE_UNIFORMS.isdisjoint(own)): offset
        for offset, template, code, address, own in rows
    }
    nexts = dict(zip(offsets, [*offsets[1:], len(texts)], strict=False))
    ends = {offset: min(nexts[offset], offset + MOST_LINES_A_ROW) for offset in sorted(chosen.values())}
    sample = [line for offset, end in ends.items() for line in texts[offset:end]]
    return reader.read(sample, 0, dialect, with_words=True)


def _shape(statement: Statement) -> tuple[object, ...]:
    uniforms = (atom.value for atom in statement.atoms() if atom.kind == "UR" and isinstance(atom.value, int))
    marks = tuple(
        token.text for token in statement.tokens() if kinds.token_text(token.text) not in ("-", "|", ".reuse")
    )
    return statement.mnemonic.text, statement.pattern, marks, max(uniforms, default=0) > _LAST_NARROW_UNIFORM


@lru_cache(maxsize=20_000)
def _misfit(family: str, text: str, word: int | None) -> int:
    """A chip that lacks the mnemonic is further off than one that refuses the operands."""
    table, statement = load_table(family), parse_line(text).statement
    if statement is None or not table.forms(statement.mnemonic.text.upper()):
        return 2
    encoding = encode(table, statement)
    if encoding.faults or word is None or word == encoding.word or encoding.unplaced:
        return bool(encoding.faults)
    theirs, ours = (table.decode(each | Control().bits) for each in (word, encoding.word))
    return theirs is None or ours is None or theirs.text != ours.text


def colon_codes(texts: Iterable[str]) -> set[Token]:
    """Such as `01:-:2:-:5`"""
    return {Token(match[1], 0, len(match[1])) for match in map(_COLON_CODE.match, texts) if match}


def colon_notation(codes: Collection[Token]) -> Notation:
    """maxas counts barriers from 1 and TuringAs from 0. The reading in which more waits meet their barriers wins."""

    def oddities(notation: Notation) -> tuple[int, int]:
        controls = [read_prefix(code, notation).control for code in codes]
        waited = signalled = 0
        for control in filter(None, controls):
            waited |= control.wait
            signalled |= 1 << control.write_barrier | 1 << control.read_barrier
        return controls.count(None), ((waited ^ signalled) % (1 << BARRIER_COUNT)).bit_count()

    maxas, turingas = oddities(Notation.MAXAS), oddities(Notation.COLONS)
    is_maxas = maxas[0] < turingas[0] or (maxas[0] == turingas[0] and maxas[1] == 0 < turingas[1])
    return Notation.MAXAS if is_maxas else Notation.COLONS
