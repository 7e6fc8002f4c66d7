"""Private. What every ISA shares; nothing in here knows one."""
