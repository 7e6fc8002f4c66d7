"""From the lines of a file to terms, before any macro or chip is consulted."""
