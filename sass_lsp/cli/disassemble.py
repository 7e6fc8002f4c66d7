"""`sass-lsp disassemble`"""

import json
import sys
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from sass_lsp.cli import report
from sass_lsp.cli.inputs import Input, LoadedBinary, Refused, load
from sass_lsp.cli.parallel import in_order
from sass_lsp.formats import names
from sass_lsp.formats.binary import Binary, Selection
from sass_lsp.formats.containers import Piece
from sass_lsp.formats.damage import Damaged
from sass_lsp.isa.frontend import Environment
from sass_lsp.workspace.listings import language_for, listing_of

FORMATS = ("text", "json")


class Request(NamedTuple):
    path: str
    selection: Selection
    is_list: bool
    output_format: str
    processes: int
    environment: Environment


def run(request: Request) -> int:
    item = Input(request.path, is_named=True)
    try:
        loaded = load(item, None, request.environment)
        if not isinstance(loaded, LoadedBinary):
            raise Refused(f"{item.shown}: this is text, and no binary; `sass-lsp check` reads a listing as it is")
        binary = Binary(loaded.data, request.selection)
        missing = _print_list(binary, request) if request.is_list else _print_listings(binary, request.processes)
    except Refused as refusal:
        missing = str(refusal).removeprefix(f"{item.shown}: ")
    except Damaged as damage:
        missing = str(damage)
    if missing:
        report.complain(f"{item.shown}: {missing}")
    return report.EXIT_TROUBLE if missing else report.EXIT_CLEAN


def listings_in(binary: Binary, piece: Piece) -> Iterator[tuple[str, str | None]]:
    """Each function's chip, and its listing if it can be decoded."""
    for holder, function in binary.functions(piece):
        language = language_for(function)
        lines = listing_of(function, language, holder.sources(function)) if language else None
        yield function.chip, "\n".join([*lines, "\n"]) if lines else None


def _print_listings(binary: Binary, processes: int) -> str:
    """Returns what is missing from them."""
    undecoded, count = dict[str, None](), 0
    for listings in in_order(
        lambda piece: list(listings_in(binary, piece)), binary.pieces, processes, "object", ahead=2
    ):
        for chip, text in listings:
            count += 1
            undecoded |= {} if text else {chip: None}
            sys.stdout.write(text or "")
    if undecoded:
        return f"its code for {', '.join(undecoded)} cannot be decoded; choose another chip with --arch"
    return "" if count else binary.why_empty()


def _rows(binary: Binary, piece: Piece) -> list[dict[str, object]]:
    return [
        {
            "arch": each.chip,
            "kernel": each.name,
            "name": names.demangled(each.name),
            "bytes": len(each.code),
            "registers": each.registers,
            "shared_bytes": each.shared_bytes,
            "max_threads": each.most_threads,
        }
        for _, each in binary.functions(piece)
    ]


def _print_list(binary: Binary, request: Request) -> str:
    rows = [row for own in in_order(partial(_rows, binary), binary.pieces, request.processes, "object") for row in own]
    if request.output_format == "json":
        print(json.dumps(rows, indent=2))
    else:
        sys.stdout.writelines(f"{row['arch']}\t{row['kernel']}\t{report.printable(str(row['name']))}\n" for row in rows)
    return "" if rows else binary.why_empty()
