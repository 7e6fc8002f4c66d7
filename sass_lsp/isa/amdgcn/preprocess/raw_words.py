"""Instructions that are written as data, such as `.long 0xbf8c0f70`."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import accumulate

from sass_lsp.base.limits import spend, spend_once
from sass_lsp.isa.amdgcn.chips import Chip
from sass_lsp.isa.amdgcn.encoding import printer
from sass_lsp.isa.amdgcn.encoding.table import Table, load_table
from sass_lsp.isa.amdgcn.encoding.templates import Decoder
from sass_lsp.isa.amdgcn.ops import op_in
from sass_lsp.isa.amdgcn.preprocess.expansion import Expansion
from sass_lsp.isa.amdgcn.preprocess.origins import Origin
from sass_lsp.isa.amdgcn.preprocess.texts import Items, Key, Text, code_of
from sass_lsp.isa.amdgcn.syntax import comments

_UNITS_A_WORD = 20
_NOP = bytes.fromhex("000080bf")  # on every chip

_Piece = tuple[Text, bytes | None]  # an instruction or a gap, with the bytes that it stands for


def with_words_decoded(expansion: Expansion, chip: Chip, wave: int, decoder: Decoder, is_known: bool) -> Expansion:
    """Only where the flow leads into them, since tables and padding stand among code too.

    Words tell nothing about their chip, so unless its encodings are known they stay gaps.
    """
    assert chip.family
    items, table = expansion.items, load_table(chip.name)
    decoded: dict[range, list[_Piece]] = {}
    runs_on, entries = True, _entries(expansion) if expansion.words else set()
    for run in _runs(expansion):
        if run.start - 1 not in expansion.words:
            runs_on = not run.start or op_in(code_of(items.keys[run.start - 1])).runs_on
        if runs_on or run.start in entries:
            pieces = decoded[run] = list(_pieces(expansion, run, table, wave, not is_known, decoder))
            runs_on = bool(pieces[-1][0].code) and op_in(pieces[-1][0].code).runs_on
    if not any(text.code for pieces in decoded.values() for text, _ in pieces):
        return expansion
    return _spliced(expansion, decoded)


def with_listed_words(expansion: Expansion, chip: Chip, wave: int, decoder: Decoder) -> Expansion:
    """RGA spells a few things as LLVM does not. A line that cannot be read is taken from the words in its comment."""
    if not expansion.is_rga:
        return expansion
    items, table, pieces = expansion.items, load_table(chip.name), dict[range, list[_Piece]]()
    for index, decoded in enumerate(decoder.all(items.keys, table, wave)):
        if not decoded.is_plain and (data := comments.listed_bytes(items.written_line(index))):
            size, code = _instruction_in(data, table, wave, decoder)
            if code and size == len(data):
                pieces[range(index, index + 1)] = [(Text(code, items[index].origin.rewritten()), None)]
    return _spliced(expansion, pieces) if pieces else expansion


def _runs(expansion: Expansion) -> Iterator[range]:
    """Of lines whose bytes are known. A label starts a new one."""
    known = [index for index, data in expansion.words.items() if data is not None]
    labelled = {index for _, _, index in expansion.labels} if known else set()
    start = 0
    for place, index in enumerate(known):
        if known[place + 1 : place + 2] != [index + 1] or index + 1 in labelled:
            yield range(known[start], index + 1)
            start = place + 1


def _entries(expansion: Expansion) -> set[int]:
    codes = map(code_of, set[Key](expansion.items.keys))
    names = {code.replace(",", " ").split()[-1] for code in codes if op_in(code).has_target_operand}
    names |= expansion.functions | expansion.exported
    return {index for label, _, index in expansion.labels if label.text in names}


def _pieces(
    expansion: Expansion, run: range, table: Table, wave: int, is_guessed: bool, decoder: Decoder
) -> Iterator[_Piece]:
    parts = [expansion.words[index] or b"" for index in run]
    data, ends = b"".join(parts), list(accumulate(map(len, parts)))

    def origin_at(offset: int) -> Origin:
        return expansion.items[run[bisect_right(ends, offset)]].origin.rewritten()

    offset = farthest_target = 0
    runs_on, is_code_throughout = True, False
    while offset < len(data) and (runs_on or offset <= farthest_target):
        spend(12)
        if is_guessed and not data.startswith(_NOP, offset):
            break
        size, code = _instruction_in(data[offset : offset + printer.LONGEST_INSTRUCTION], table, wave, decoder)
        if code is None:  # its length is not known either, so nothing behind it can be trusted
            break
        yield Text(code, origin_at(offset)), data[offset : offset + size]
        op = op_in(code)
        if op.has_target_operand:
            distance = int.from_bytes(data[offset : offset + 2], "little", signed=True)
            farthest_target = max(farthest_target, offset + 4 + 4 * distance)
        offset += size
        runs_on = op.runs_on or is_code_throughout
        is_code_throughout |= op.reads_program_counter  # so it may jump anywhere
    if offset < len(data):
        yield Text("", origin_at(offset)), data[offset:]


def _instruction_in(data: bytes, table: Table, wave: int, decoder: Decoder) -> tuple[int, str | None]:
    """The first one, with its size."""
    code, size = printer.decode_known(table, data, wave) or (None, 0)
    spend_once((table.name, data[:size]), _UNITS_A_WORD)
    return size, code if code and decoder.one(code, table, wave).form else None


def _spliced(expansion: Expansion, decoded: dict[range, list[_Piece]]) -> Expansion:
    items, words, decoded_words = Items(expansion.items.written), dict[int, bytes | None](), dict[int, bytes]()
    starts = {run.start: (run, pieces) for run, pieces in decoded.items()}
    old_indices, new_indices = [], []
    index = 0
    while index < len(expansion.items):
        old_indices.append(index)
        new_indices.append(len(items))
        run, pieces = starts.get(index) or (range(index + 1), [(expansion.items[index], expansion.words.get(index))])
        for text, data in pieces:
            if not text.code and index in expansion.words:
                words[len(items)] = data
            elif data:
                decoded_words[len(items)] = data
            items.append(text)
        index = run.stop
    new_indices.append(len(items))
    labels = [(token, origin, new_indices[bisect_left(old_indices, old)]) for token, origin, old in expansion.labels]
    sections = copy(expansion.sections)
    sections.starts = {new_indices[bisect_left(old_indices, old)]: own for old, own in sections.starts.items()}
    aliases = {
        name: new_indices[bisect_left(old_indices, place)] if isinstance(place, int) else place
        for name, place in expansion.aliases.items()
    }
    return replace(
        expansion,
        items=items,
        labels=labels,
        words=words,
        decoded_words=decoded_words,
        sections=sections,
        aliases=aliases,
    )
