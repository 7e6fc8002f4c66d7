"""From an instruction to its form, bits and registers on one chip, and back."""
