"""Analyses of the IR. They know no ISA, do no I/O and read no clock."""
