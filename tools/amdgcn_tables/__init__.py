"""Derives the amdgcn tables from LLVM. docs/dev/amdgcn-tables.md describes the method."""
