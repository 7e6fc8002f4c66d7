"""Places, messages, findings, limits and text. Nothing here knows an instruction."""
