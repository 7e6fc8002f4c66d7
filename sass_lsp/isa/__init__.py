"""The instruction sets, and what they share. None imports another."""
