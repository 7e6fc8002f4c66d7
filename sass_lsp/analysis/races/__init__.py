"""Races in shared memory, found by running one block of a kernel on its integers. docs/dev/races.md has the method."""
