"""Learns latencies and orderings from what compilers emit. docs/dev/sass-timing.md describes the method."""
