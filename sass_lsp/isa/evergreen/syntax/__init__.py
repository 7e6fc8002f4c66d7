"""From the lines of a listing or an LLVM test to parts."""
