"""Control codes: their fields, notations and legal values."""
