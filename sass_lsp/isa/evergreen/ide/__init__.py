"""Hover, completion and `explain` for Evergreen."""
