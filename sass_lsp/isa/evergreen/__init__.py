"""Private. AMD R600, R700, Evergreen and Cayman assembly, as llc prints it."""
