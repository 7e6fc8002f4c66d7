"""A language server and checker for GPU assembly.

The public surface is the `sass-lsp` command (docs/commands.md). Every module of this package is private.
"""

__version__ = "0.1.0"
