"""The SASS rules, one a module. Of findings at one place, those of an earlier rule are listed first."""

from sass_lsp.isa.sass.rules import (
    depbar_count,
    divergent_barrier,
    duplicate_label,
    early_release,
    early_wait,
    illegal_control_code,
    illegal_modifiers,
    illegal_operands,
    ineffective_barrier,
    misaligned_constant,
    misaligned_register,
    missing_barrier,
    missing_fence,
    missing_wait,
    needless_reuse,
    needless_wait,
    out_of_range,
    register_count,
    runs_off_end,
    shared_bounds,
    shared_race,
    short_stall,
    stale_encoding,
    syntax_error,
    unawaited_copy,
    unawaited_mma,
    unchecked,
    undefined_label,
    unknown_mnemonic,
    unknown_modifier,
    unwritten_register,
    write_after_read,
    write_after_write,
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
HAZARD_RULES = (
    missing_wait.check,
    write_after_write.check,
    write_after_read.check,
    missing_barrier.check,
    depbar_count.check,
    unawaited_mma.check,
    unawaited_copy.check,
    shared_race.check,
    early_release.check,
    missing_fence.check,
    divergent_barrier.check,
    shared_bounds.check,
    runs_off_end.check,
    early_wait.check,
    short_stall.check,
    ineffective_barrier.check,
    register_count.check,
    needless_wait.check,
    needless_reuse.check,
    unwritten_register.check,
)
RULES = (
    *LINE_RULES,
    stale_encoding.check,
    undefined_label.check,
    duplicate_label.check,
    *HAZARD_RULES,
    unchecked.check,
)

STALL_RULES = (early_wait.check, short_stall.check)

# What these find may be legal on another chip.
CHIP_SPECIFIC_RULES = tuple(
    module.check for module in (unknown_mnemonic, unknown_modifier, illegal_modifiers, illegal_operands, out_of_range)
)
