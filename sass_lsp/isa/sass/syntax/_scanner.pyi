MOST_LINES_A_ROW: int  # the second half of a word may stand below the first, behind an empty line

def possible_landmarks(lines: list[str], /) -> list[int]: ...
def scan(
    lines: tuple[str, ...], /
) -> tuple[
    # A row for each line that is no blank, comment, lone label, or data before any code.
    list[int],  # its offset in `lines`
    list[str | int | None],  # its control code as written, or else bits 105 to 121 from its @sched or its word
    list[int | None],  # its address
    list[str],  # its template, such as "MOV R0, 0x0 ;". Empty if the line is left to the reader.
    list[tuple[str, ...]],  # its guard, then what was lifted out of the template: ("@!P1", "R7", "-0x4")
    list[int | None],  # its word
    # The labels, but for those on lines that are left to the reader.
    list[tuple[int, int, str]],  # the offset, the column and the name
]: ...
