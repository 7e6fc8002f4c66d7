"""Hover, completion, navigation, rename and `explain` for SASS."""
