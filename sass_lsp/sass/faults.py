"""The ways in which a line can fail to be an instruction of the chip. Each is worded by one rule."""

from typing import NamedTuple

from sass_lsp.core.parsing import Word
from sass_lsp.sass.form import Field, Group


class UnknownMnemonic(NamedTuple):
    word: Word


class UnknownModifier(NamedTuple):
    """No form of the mnemonic has it. On an operand, `word` is spelt as a token."""

    word: Word
    known: tuple[str, ...]


class ModifierClash(NamedTuple):
    """The tokens written for `group` are none of its values: they conflict, or one is missing."""

    word: Word
    group: Group
    written: tuple[str, ...]


class WrongAlias(NamedTuple):
    word: Word
    right: str | None


class NoForm(NamedTuple):
    """No form takes these operands together with these modifiers."""

    word: Word


class UnfitToken(NamedTuple):
    """The form has no bit for this decoration, or no such name, at this operand."""

    word: Word
    fitting: tuple[str, ...]


class WrongGuard(NamedTuple):
    word: Word
    kind: str


class WrongNumber(NamedTuple):
    """A float where an integer belongs, a number that contradicts another in the same bits, or a reserved one."""

    word: Word
    reason: str


class OutOfRange(NamedTuple):
    word: Word
    field: Field


class LosesBits(NamedTuple):
    """A float that its field would change by more than rounding a decimal fraction does."""

    word: Word
    field: Field
    nearest: str


class RunsOffTheEnd(NamedTuple):
    """The last of the operand's registers would be the zero register."""

    word: Word
    length: int


class MisalignedRegister(NamedTuple):
    word: Word
    kind: str
    number: int
    length: int
    alignment: int


class MisalignedConstant(NamedTuple):
    word: Word
    offset: int
    alignment: int
    certain: bool


Fault = (
    UnknownMnemonic
    | UnknownModifier
    | ModifierClash
    | WrongAlias
    | NoForm
    | UnfitToken
    | WrongGuard
    | WrongNumber
    | OutOfRange
    | LosesBits
    | RunsOffTheEnd
    | MisalignedRegister
    | MisalignedConstant
)
