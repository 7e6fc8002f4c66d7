"""Wait counters and wait states. The rules only judge and word what is found here."""
