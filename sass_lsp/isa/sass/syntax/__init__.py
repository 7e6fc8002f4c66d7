"""From the lines of a file to statements, before any chip is consulted."""
