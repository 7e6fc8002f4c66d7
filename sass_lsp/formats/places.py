"""Findings in a binary are placed by kernel and address, since nobody has the listing that was checked."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sass_lsp.base.messages import LineReference, reworded
from sass_lsp.isa.machine_code import MachineCode

_ADDRESS = re.compile(r"\s*/\*([0-9a-f]+)\*/|\t.*// ([0-9A-F]{12}):")


class Place(NamedTuple):
    kernel: str
    address: int  # from the kernel's start
    arch: str
    member: str = ""  # of an archive


def places_of(function: MachineCode, listing: Sequence[str]) -> list[Place]:
    """For each line."""
    places, place = [], Place(function.name, 0, function.target, function.member)
    for line in listing:
        if address := _ADDRESS.match(line):
            place = place._replace(address=int(address[1] or address[2], 16) - function.address)
        places.append(place)
    return places


def by_address(text: str, places: Sequence[Place]) -> str:
    def address(line: LineReference) -> str:
        return f"{'at' if line.preposition == 'on' else line.preposition} {places[line.line].address:#06x}".lstrip()

    return str(reworded(text, address))
