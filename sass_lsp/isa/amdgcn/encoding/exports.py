"""With `compr`, an export's four operands name two registers, each twice, and the word holds each once."""

_FIRST_SOURCE = 32


def _with_sources(word: int, enabled: int, sources: list[int]) -> int:
    return word % (1 << _FIRST_SOURCE) & ~0xF | enabled | int.from_bytes(bytes(sources), "little") << _FIRST_SOURCE


def compressed(word: int) -> int:
    """From the word with each operand in its own place. The second and the fourth are ignored."""
    sources = (word >> _FIRST_SOURCE).to_bytes(4, "little")
    return _with_sources(word, 3 * (word & 0b0101), [sources[0], sources[2]])


def expanded(word: int) -> int:
    sources = (word >> _FIRST_SOURCE & 0xFFFF).to_bytes(2, "little")
    return _with_sources(word, word & 0xF, [sources[0], sources[0], sources[1], sources[1]])
