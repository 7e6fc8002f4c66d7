"""Derives the amdgcn tables from LLVM. docs/amdgcn-tables.md describes the method."""
