"""Containers that hold GPU code."""
