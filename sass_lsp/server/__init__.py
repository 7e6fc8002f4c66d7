"""Private. The pygls handlers and the conversion to LSP types."""
