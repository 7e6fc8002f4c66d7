def possible_landmarks(lines: list[str], /) -> list[int]: ...
def scan(
    lines: tuple[str, ...], /
) -> tuple[
    # A row for each line that is no blank, comment, lone label, or data before any code.
    list[int],  # its offset in `lines`
    list[str | int | None],  # its control code as written, or else bits 105 to 121 of its word
    list[int | None],  # its address
    list[str],  # its template, such as "MOV R0, 0x0 ;". Empty if the line is not laid out as usual.
    list[tuple[str, ...]],  # its guard, then what was lifted out of the template: ("@!P1", "R7", "-0x4")
    list[int | None],  # its word
    # The lone labels.
    list[tuple[int, int, str]],  # the offset, the column and the name
]: ...
