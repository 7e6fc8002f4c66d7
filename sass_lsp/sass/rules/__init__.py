"""The SASS rules, one a module. Of findings at one place, those of an earlier rule are listed first."""

from sass_lsp.sass.rules import (
    duplicate_label,
    illegal_control_code,
    illegal_modifiers,
    illegal_operands,
    misaligned_constant,
    misaligned_register,
    missing_wait,
    out_of_range,
    stale_encoding,
    syntax_error,
    unchecked,
    undefined_label,
    unknown_mnemonic,
    unknown_modifier,
)

# These hold for an instruction seen alone, as `explain` sees it.
LINE_RULES = (
    syntax_error.check,
    unknown_mnemonic.check,
    unknown_modifier.check,
    illegal_modifiers.check,
    illegal_operands.check,
    out_of_range.check,
    misaligned_register.check,
    misaligned_constant.check,
    illegal_control_code.check,
)
RULES = (
    *LINE_RULES,
    stale_encoding.check,
    undefined_label.check,
    duplicate_label.check,
    missing_wait.check,
    unchecked.check,
)

# What these find may be legal on another chip.
CHIP_SPECIFIC_CODES = frozenset(
    module.check.code
    for module in (unknown_mnemonic, unknown_modifier, illegal_modifiers, illegal_operands, out_of_range)
)
