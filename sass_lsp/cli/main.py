"""The `sass-lsp` command: its arguments, and which function serves each subcommand."""

import argparse
import gc
import io
import os
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from sass_lsp import __version__
from sass_lsp.base.files import FileAccess, real_path
from sass_lsp.base.findings import Severity
from sass_lsp.cli import check, convert, disassemble, explain, rule
from sass_lsp.cli.outcome import Fixing, Job
from sass_lsp.cli.parallel import cores
from sass_lsp.cli.report import EXIT_TROUBLE, complain
from sass_lsp.formats.binary import Selection
from sass_lsp.ir.launch import Shape, parse_shape, why_no_shape
from sass_lsp.isa.frontend import Environment
from sass_lsp.workspace.languages import NOTATIONS, UnknownChip, known_chip

# A kernel becomes many objects at once, which the collector would otherwise walk again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_SECONDS_BETWEEN_THREAD_SWITCHES = 0.0002  # a request waits this long for the analysis, at each of its steps


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) >= 0:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is no number of seconds")


def _folder(text: str) -> Path:
    if not os.path.isdir(text):
        raise argparse.ArgumentTypeError(f"{text!r} is no folder")
    return real_path(text)


def _symbol(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    with suppress(ValueError):
        if re.fullmatch(r"[A-Za-z_.$][\w.$]*", name):
            return name, int(value, 8 if re.fullmatch(r"-?0\d+", value) else 0)
    raise argparse.ArgumentTypeError(f"{text!r} is not of the form NAME=INTEGER")


def _shape(text: str) -> Shape:
    if shape := parse_shape(text):
        return shape
    raise argparse.ArgumentTypeError(why_no_shape(text))


def _add_allow_path(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--allow-path",
        action="append",
        default=[],
        type=_folder,
        metavar="DIR",
        help="a folder outside the project into which includes and links may lead",
    )


def _add_kernel(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--kernel", action="append", default=[], metavar="GLOB", help="only the kernels of this name, mangled or not"
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sass-lsp",
        description="A language server and checker for GPU assembly. With no command, it serves LSP on stdio.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--stdio", action="store_true", help="accepted for editors that pass it; the default")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    checking = commands.add_parser("check", help="check files or folders")
    checking.add_argument(
        "paths", nargs="+", metavar="PATH", help="a listing, a binary, a folder, or - for standard input"
    )
    checking.add_argument("--arch", metavar="CHIP", help="such as sm_90 (default: the chip that the file names)")
    checking.add_argument(
        "-I",
        action="append",
        default=[],
        type=_folder,
        dest="include_folders",
        metavar="DIR",
        help="a further folder in which to look for amdgcn's included files",
    )
    checking.add_argument(
        "--defsym", action="append", default=[], type=_symbol, metavar="NAME=VALUE", help="an amdgcn symbol to define"
    )
    checking.add_argument(
        "--block-size",
        type=_shape,
        metavar="X[,Y,Z]",
        help="the threads of a block, for kernels that do not demand others",
    )
    _add_kernel(checking)
    _add_allow_path(checking)
    checking.add_argument("--format", choices=check.FORMATS, default="text")
    checking.add_argument(
        "--fail-on",
        choices=[severity.label for severity in Severity],
        default=Severity.WARNING.label,
        help="the mildest severity that gives exit status 1 (default: %(default)s)",
    )
    checking.add_argument("--fix", action="store_true", help="apply the certain fixes, and report what is left")
    checking.add_argument("--diff", action="store_true", help="print what --fix would change, and write nothing")
    checking.add_argument("--via-lsp", action="store_true", help="report what the real server publishes")
    checking.add_argument("--jobs", type=int, default=cores(), metavar="N", help="processes (default: one a core)")
    checking.add_argument(
        "--time-limit",
        type=_seconds,
        metavar="SECONDS",
        help="of CPU time a file, in place of the limit on work; 0: no limit",
    )
    checking.add_argument(
        "--only-assembly",
        action="store_true",
        help="pass over named files that are excluded or hold no GPU assembly, as in a folder; for commit hooks",
    )

    listing = commands.add_parser("disassemble", help="print the GPU code of a library, an object or a cubin")
    listing.add_argument("path", metavar="PATH", help="a binary, or a folder of them")
    listing.add_argument("--arch", metavar="CHIP", help="only the code for this chip")
    _add_kernel(listing)
    listing.add_argument("--member", metavar="NAME", help="only the code in this member of an archive")
    listing.add_argument("--list", action="store_true", help="only name the kernels and their chips")
    listing.add_argument("--format", choices=disassemble.FORMATS, default="text", help="of --list")
    listing.add_argument("--jobs", type=int, default=cores(), metavar="N", help="processes (default: one a core)")
    _add_allow_path(listing)

    converting = commands.add_parser("convert", help="rewrite a SASS listing's control codes in another notation")
    converting.add_argument("path", metavar="PATH", help="a listing, a cubin, or - for standard input")
    converting.add_argument("--to", required=True, type=str.lower, choices=NOTATIONS)
    converting.add_argument("--arch", metavar="CHIP", help="default: the chip that the file names")
    converting.add_argument("--in-place", action="store_true", help="replace the file, and print nothing")
    _add_allow_path(converting)

    explaining = commands.add_parser("explain", help="explain one instruction, machine word or mnemonic")
    explaining.add_argument(
        "text", metavar="TEXT", help="an instruction, a word written 0x..., a mnemonic, or - for standard input"
    )
    explaining.add_argument("--arch", metavar="CHIP", help="default: sm_90")
    explaining.add_argument("--json", action="store_true", help="one JSON object for each line of input")

    ruling = commands.add_parser("rule", help="list the rules, or explain one")
    ruling.add_argument("code", nargs="?", metavar="CODE")
    return parser


def _with_text_last(arguments: list[str]) -> list[str]:
    """argparse would take an instruction with the control code `--:-:-:-:1` for an option."""
    texts = [argument for argument in arguments if argument.startswith("--:")]
    if arguments[:1] != ["explain"] or not texts or "--" in arguments:
        return arguments
    return [*(argument for argument in arguments if argument not in texts), "--", *texts]


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(_with_text_last(list(sys.argv[1:] if arguments is None else arguments)))
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if options.command is None:
        return _serve()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(options)
        sys.stdout.flush()
    except UnknownChip as error:
        complain(str(error))
        return EXIT_TROUBLE
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # in which case the reader, such as `head`, has had enough
            with suppress(OSError):
                complain(f"{error.filename or 'the output'}: {error.strerror}")
        with suppress(OSError):
            sys.stdout.flush()
        _discard_output()
        return EXIT_TROUBLE
    return status


def _discard_output() -> None:
    """Or Python would complain again when it flushes at exit."""
    with suppress(io.UnsupportedOperation):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _main_and_exit() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, whatever its threads are waiting for
    status = main()
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(status)  # freeing a listing's objects one by one would take a tenth as long again


def _run(options: argparse.Namespace) -> int:
    if options.command == "rule":
        return rule.run(options.code)
    chip = None if options.arch is None else known_chip(options.arch)
    if options.command == "explain":
        return explain.run(options.text, chip, options.json)
    allowed = FileAccess((*options.allow_path, *getattr(options, "include_folders", ())))
    if options.command == "convert":
        return convert.run(options.path, chip, options.to, options.in_place, Environment(allowed))
    features = tuple((options.arch or "").lower().split(":")[1:])
    if odd := [each for each in features if not re.fullmatch(r"(xnack|sramecc)[+-]", each)]:
        complain(f"--arch has no feature {odd[0]!r}; there are xnack and sramecc, each with + or -")
        return EXIT_TROUBLE
    if options.command == "disassemble":
        if options.format != "text" and not options.list:
            complain(f"a listing is text, so --format {options.format} needs --list")
            return EXIT_TROUBLE
        selection = Selection(chip, options.kernel, features, options.member)
        request = disassemble.Request(
            options.path, selection, options.list, options.format, options.jobs, Environment(allowed)
        )
        return disassemble.run(request)
    fixing = Fixing.PREVIEW if options.diff else Fixing.WRITE if options.fix else Fixing.NONE
    if fixing is Fixing.PREVIEW and options.format != "text":
        complain(f"--diff prints a patch, so it cannot go with --format {options.format}")
    elif fixing is Fixing.WRITE and "-" in options.paths:
        complain("--fix cannot write to standard input; name a file, or use --diff")
    elif fixing is not Fixing.NONE and options.via_lsp:
        complain("--via-lsp only reports, so it cannot go with --fix or --diff")
    elif options.via_lsp and (options.include_folders or options.defsym or options.kernel):
        complain("the server takes neither -I nor --defsym nor --kernel, so they cannot go with --via-lsp")
    elif options.via_lsp and options.block_size:
        complain("the server takes the block's size from the settings, so --block-size cannot go with --via-lsp")
    elif fixing is not Fixing.NONE and options.kernel:
        complain("--fix and --diff are for whole files, so they cannot go with --kernel")
    else:
        environment = Environment(allowed, tuple(options.include_folders), tuple(options.defsym), options.block_size)
        job, fail_on = (
            Job(chip, fixing, environment, options.jobs, options.time_limit, tuple(options.kernel), features),
            Severity[options.fail_on.upper()],
        )
        return check.run(
            check.Request(options.paths, job, options.format, fail_on, options.via_lsp, options.only_assembly)
        )
    return EXIT_TROUBLE


def _serve() -> int:
    # Half a second, which the other commands do not pay.
    from sass_lsp.server import notifications, requests  # noqa: F401 (they register their handlers)
    from sass_lsp.server.server import server

    sys.setswitchinterval(_SECONDS_BETWEEN_THREAD_SWITCHES)
    server.start_io()
    return 0
