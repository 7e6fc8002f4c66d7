"""Audits amdgcn on the kernels that people ship."""
