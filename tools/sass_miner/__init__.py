"""Learns latencies and orderings from what compilers emit. docs/hazards.md describes the method."""
