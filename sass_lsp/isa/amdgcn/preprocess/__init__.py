"""The assembler's own language: symbols, macros, conditions, includes and data."""
