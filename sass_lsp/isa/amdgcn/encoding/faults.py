"""What can be wrong with one line. Each is reported by the rule of its code."""

from typing import NamedTuple

from sass_lsp.base.parsing import Token

UNKNOWN_MNEMONIC = "unknown-mnemonic"
OPERANDS = "illegal-operands"
MODIFIERS = "illegal-modifiers"
RANGE = "out-of-range"
ALIGNMENT = "misaligned-register"
CONSTANT_BUS = "constant-bus"
LITERAL = "illegal-literal"
DUAL = "illegal-pair"
WAVE = "wrong-wave-size"
# These two assemble.
TRUNCATED = "truncated-value"
SUSPECT_SYMBOL = "suspect-symbol"


class Fault(NamedTuple):
    code: str
    token: Token
    message: str
    help: str = ""
    weight: int = 2  # the likelier it is to be the writer's only slip, the less it counts against a form

    @property
    def is_fatal(self) -> bool:
        return self.code not in (TRUNCATED, SUSPECT_SYMBOL)


class Malformed(Exception):
    """A fault that leaves a number without a value."""

    def __init__(self, code: str, token: Token, message: str) -> None:
        self.fault = Fault(code, token, message)
