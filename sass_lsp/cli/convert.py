"""`sass-lsp convert`"""

import codecs
import re
import sys

from sass_lsp.cli import report, rewrite
from sass_lsp.cli.disassemble import listings_in
from sass_lsp.cli.inputs import Input, Loaded, LoadedBinary, Refused, load
from sass_lsp.formats.binary import Binary, Selection
from sass_lsp.formats.damage import Damaged
from sass_lsp.isa.frontend import Environment, Unconvertible
from sass_lsp.workspace.languages import converted, language_of_chip

_BEHIND_LINE_BREAK = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")


def run(name: str, chip: str | None, notation: str, in_place: bool, given: Environment) -> int:
    item = Input(name, is_named=True)
    try:
        loaded = load(item, chip, given)
        assert loaded
        if in_place and (isinstance(loaded, LoadedBinary) or name == "-"):
            raise Refused(f"{item.shown}: --in-place needs a text file")
        loaded = _listed(loaded, chip) if isinstance(loaded, LoadedBinary) else loaded
        lines = converted(loaded.open(chip).frontend, _BEHIND_LINE_BREAK.split(loaded.text), notation)
        data = codecs.BOM_UTF8 * loaded.data.startswith(codecs.BOM_UTF8) + "".join(lines).encode()
        if in_place:
            rewrite.replace_file(name, loaded.data, data, loaded.environment.files)
            return report.EXIT_CLEAN
    except Refused as refusal:
        report.complain(str(refusal))
    except (Unconvertible, Damaged, rewrite.NotWritten) as error:
        report.complain(f"{item.shown}: not converted: {error}")
    else:
        sys.stdout.buffer.write(data)
        return report.EXIT_CLEAN
    return report.EXIT_TROUBLE


def _listed(loaded: LoadedBinary, chip: str | None) -> Loaded:
    binary = Binary(loaded.data, Selection(chip))
    listings = [each for piece in binary.pieces for each in listings_in(binary, piece)]
    if undecoded := next((each.chip for each in listings if each.text is None), None):
        raise Unconvertible(f"its code for {undecoded} cannot be decoded; choose another chip with --arch")
    if not listings:
        raise Unconvertible(binary.why_empty())
    text = "".join(filter(None, (each.text for each in listings)))
    return Loaded(loaded.path, b"", text, language_of_chip(listings[0].chip), loaded.project, loaded.environment)
