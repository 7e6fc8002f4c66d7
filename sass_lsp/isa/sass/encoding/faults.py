"""The ways in which a line can fail to be an instruction of the chip. Each is worded by one rule."""

from typing import NamedTuple

from sass_lsp.base.parsing import Token
from sass_lsp.isa.sass.encoding.form import Field, Group


class UnknownMnemonic(NamedTuple):
    token: Token


class UnknownModifier(NamedTuple):
    """No form of the mnemonic has it. On an operand, `word` is spelt as a token."""

    token: Token
    known: tuple[str, ...]


class ModifierClash(NamedTuple):
    """The tokens written for `group` are none of its values: they conflict, or one is missing."""

    token: Token
    group: Group
    written: tuple[str, ...]


class WrongAlias(NamedTuple):
    token: Token
    right: str | None


class NoForm(NamedTuple):
    """No form takes these operands together with these modifiers."""

    token: Token


class UnfitToken(NamedTuple):
    """The form has no bit for this decoration, or no such name, at this operand."""

    token: Token
    fitting: tuple[str, ...]


class WrongGuard(NamedTuple):
    token: Token
    kind: str


class WrongNumber(NamedTuple):
    """A float where an integer belongs, a number that contradicts another in the same bits, or a reserved one."""

    token: Token
    reason: str


class OutOfRange(NamedTuple):
    token: Token
    field: Field


class LosesBits(NamedTuple):
    """A float that its field would change by more than rounding a decimal fraction does."""

    token: Token
    field: Field
    nearest: str


class RunsOffTheEnd(NamedTuple):
    """The last of the operand's registers would be the zero register."""

    token: Token
    length: int


class MisalignedRegister(NamedTuple):
    token: Token
    kind: str
    number: int
    length: int
    alignment: int


class MisalignedConstant(NamedTuple):
    token: Token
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
