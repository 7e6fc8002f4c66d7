"""The check lines of an LLVM test. They are not the whole code, so each is judged alone."""
