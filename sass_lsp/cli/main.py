"""The `sass-lsp` command: its arguments, and which function serves each subcommand."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence

from sass_lsp import __version__
from sass_lsp.cli import check, explain, rule
from sass_lsp.cli.report import EXIT_TROUBLE, complain
from sass_lsp.core.findings import Severity
from sass_lsp.workspace.languages import UnknownChip, known_chip

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sass-lsp",
        description="A language server and checker for GPU assembly. With no command, it serves LSP on stdio.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--stdio", action="store_true", help="accepted for editors that pass it; the default")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    checking = commands.add_parser("check", help="check files or folders")
    checking.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
    checking.add_argument("--arch", metavar="CHIP", help="such as sm_90 (default: the chip that the file names)")
    checking.add_argument("--format", choices=("text", "json"), default="text")
    checking.add_argument(
        "--fail-on",
        choices=[severity.label for severity in Severity],
        default=Severity.WARNING.label,
        help="the mildest severity that gives exit status 1 (default: %(default)s)",
    )
    checking.add_argument("--fix", action="store_true", help="apply the certain fixes, and report what is left")
    checking.add_argument("--diff", action="store_true", help="print what --fix would change, and write nothing")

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
    # A listing becomes millions of long-lived objects, which the collector would otherwise walk again and again.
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
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_TROUBLE
    return status


def _run(options: argparse.Namespace) -> int:
    if options.command == "rule":
        return rule.run(options.code)
    chip = None if options.arch is None else known_chip(options.arch)
    if options.command == "explain":
        return explain.run(options.text, chip, options.json)
    fixing = check.Fixing.PREVIEW if options.diff else check.Fixing.WRITE if options.fix else check.Fixing.NONE
    if fixing is check.Fixing.PREVIEW and options.format != "text":
        complain("--diff prints a patch, so it cannot go with --format json")
        return EXIT_TROUBLE
    if fixing is check.Fixing.WRITE and "-" in options.paths:
        complain("--fix cannot write to standard input; name a file, or use --diff")
        return EXIT_TROUBLE
    return check.run(options.paths, chip, options.format, Severity[options.fail_on.upper()], fixing)


def _serve() -> int:
    from sass_lsp.server.server import server  # half a second, which the other commands do not pay

    server.start_io()
    return 0
