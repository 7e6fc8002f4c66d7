def possible_landmarks(lines: list[str], /) -> list[int]: ...
def scan(
    lines: tuple[str, ...], start: int, /
) -> (
    tuple[
        # A row for each line that holds code.
        list[int],  # its number
        list[str],  # its code, without blanks around it
        list[int],  # the rows that may be something other than an instruction
    ]
    | None  # if a line has a block comment, a `#`, a comment behind a quote, or an odd character
): ...
def lift(
    code: str, /
) -> tuple[
    # The template. Each place in it is \1 and a kind: v, a or s; x for a number in hex; o for an offset. Two letters
    # follow, which count from A. The first is a width; or 1 for a long number; or 1 more than an offset's digit. The
    # second is which of the line's scalar registers this one is the same as.
    str,
    tuple[str, ...],  # what stood in the places
]: ...
