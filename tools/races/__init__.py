"""Measures the analysis of races on correct kernels, and on those same kernels with a barrier or a wait taken out."""
