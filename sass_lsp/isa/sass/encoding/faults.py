"""The ways in which a line can fail to be an instruction of the chip. Each is worded by one rule."""

from typing import NamedTuple

from sass_lsp.base.parsing import Token
from sass_lsp.isa.sass.encoding.form import Field, Group


class UnknownMnemonic(NamedTuple):
    word: Token


class UnknownModifier(NamedTuple):
    """No form of the mnemonic has it. On an operand, `word` is spelt as a token."""

    word: Token
    known: tuple[str, ...]


class ModifierClash(NamedTuple):
    """The tokens written for `group` are none of its values: they conflict, or one is missing."""

    word: Token
    group: Group
    written: tuple[str, ...]


class WrongAlias(NamedTuple):
    word: Token
    right: str | None


class NoForm(NamedTuple):
    """No form takes these operands together with these modifiers."""

    word: Token


class UnfitToken(NamedTuple):
    """The form has no bit for this decoration, or no such name, at this operand."""

    word: Token
    fitting: tuple[str, ...]


class WrongGuard(NamedTuple):
    word: Token
    kind: str


class WrongNumber(NamedTuple):
    """A float where an integer belongs, a number that contradicts another in the same bits, or a reserved one."""

    word: Token
    reason: str


class OutOfRange(NamedTuple):
    word: Token
    field: Field


class LosesBits(NamedTuple):
    """A float that its field would change by more than rounding a decimal fraction does."""

    word: Token
    field: Field
    nearest: str


class RunsOffTheEnd(NamedTuple):
    """The last of the operand's registers would be the zero register."""

    word: Token
    length: int


class MisalignedRegister(NamedTuple):
    word: Token
    kind: str
    number: int
    length: int
    alignment: int


class MisalignedConstant(NamedTuple):
    word: Token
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
