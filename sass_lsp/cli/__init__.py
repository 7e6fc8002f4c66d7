"""Private. The commands behind `sass-lsp`."""
