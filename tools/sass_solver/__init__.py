"""Derives a chip's encoding table by probing nvdisasm. The method is in docs/dev/sass-tables.md."""
