"""Private. Documents, and which ISA and chip each one is."""
