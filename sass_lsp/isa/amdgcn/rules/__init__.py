"""The amdgcn rules, one a module."""

from sass_lsp.isa.amdgcn.rules import (
    bad_macro,
    constant_bus,
    duplicate_label,
    illegal_literal,
    illegal_modifiers,
    illegal_operands,
    illegal_pair,
    misaligned_register,
    missing_nop,
    missing_wait,
    out_of_range,
    register_count,
    suspect_symbol,
    syntax_error,
    truncated_value,
    unawaited_copy,
    unchecked,
    undefined_label,
    unknown_mnemonic,
    wrong_wave_size,
)

# These hold for an instruction seen alone, as `explain` sees it.
LINE_RULES = (
    syntax_error.check,
    unknown_mnemonic.check,
    illegal_operands.check,
    illegal_modifiers.check,
    out_of_range.check,
    misaligned_register.check,
    constant_bus.check,
    illegal_literal.check,
    illegal_pair.check,
    wrong_wave_size.check,
    truncated_value.check,
    suspect_symbol.check,
)
RULES = (
    *LINE_RULES,
    bad_macro.check,
    undefined_label.check,
    duplicate_label.check,
    missing_wait.check,
    missing_nop.check,
    unawaited_copy.check,
    register_count.check,
    unchecked.check,
)
