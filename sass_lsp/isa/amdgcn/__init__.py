"""Private. AMD GCN, CDNA and RDNA: syntax, macros, encodings, waits and rules."""
