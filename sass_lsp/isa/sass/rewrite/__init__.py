"""Assembling, relocating and converting a listing."""
