"""`sass-lsp convert`"""

import codecs
import sys

from sass_lsp.cli import report, rewrite
from sass_lsp.cli.inputs import Input, Refused, load
from sass_lsp.core.language import Environment, Unconvertible
from sass_lsp.workspace.languages import converted


def run(name: str, chip: str | None, notation: str, in_place: bool, given: Environment) -> int:
    item = Input(name, is_named=True)
    try:
        loaded = load(item, chip, given)
        assert loaded
        if in_place and (loaded.is_binary or name == "-"):
            raise Refused(f"{item.shown}: --in-place needs a text file")
        document = loaded.open(chip)
        text = "\n".join(converted(document.source, document.lines, notation))
        data = codecs.BOM_UTF8 * loaded.data.startswith(codecs.BOM_UTF8)
        data += (text.replace("\n", "\r\n") if "\r\n" in loaded.text else text).encode()
        if in_place:
            rewrite.replace_file(name, loaded.data, data, loaded.environment.files)
            return report.EXIT_CLEAN
    except Refused as refusal:
        report.complain(str(refusal))
    except (Unconvertible, rewrite.NotWritten) as error:
        report.complain(f"{item.shown}: not converted: {error}")
    else:
        sys.stdout.buffer.write(data)
        return report.EXIT_CLEAN
    return report.EXIT_TROUBLE
