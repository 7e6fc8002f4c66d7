"""The `sass-lsp` command: which function serves each subcommand, and how the process ends."""

import gc
import io
import os
import re
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from sass_lsp.base.files import FileAccess
from sass_lsp.base.findings import Severity
from sass_lsp.base.refusal import Refused
from sass_lsp.cli import check, convert, disassemble, explain, rule
from sass_lsp.cli.arguments import parse
from sass_lsp.cli.outcome import Fixing, Job
from sass_lsp.cli.report import EXIT_TROUBLE, complain
from sass_lsp.isa.frontend import Environment
from sass_lsp.workspace.languages import UnknownChip, known_chip

# A kernel becomes many objects at once, which the collector would otherwise walk again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_SECONDS_BETWEEN_THREAD_SWITCHES = 0.0002  # a request waits this long for the analysis, at each of its steps


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse(list(sys.argv[1:] if arguments is None else arguments))
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if options.command is None:
        return _serve(options.client_process)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _COMMANDS[options.command](options, _job(options))
        sys.stdout.flush()
    except (UnknownChip, Refused) as error:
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


def _job(options: Namespace) -> Job:
    chip = None if options.arch is None else known_chip(options.arch)
    features = tuple((options.arch or "").lower().split(":")[1:])
    if odd := [each for each in features if not re.fullmatch(r"(xnack|sramecc)[+-]", each)]:
        raise Refused(f"--arch has no feature {odd[0]!r}; there are xnack and sramecc, each with + or -")
    allowed = FileAccess((*options.allow_path, *options.includes))
    environment = Environment(allowed, tuple(options.includes), tuple(options.defsym), options.block_size)
    return Job(chip, Fixing.NONE, environment, options.jobs, options.time_limit, tuple(options.kernel), features)


def _check(options: Namespace, job: Job) -> int:
    fixing = Fixing.PREVIEW if options.diff else Fixing.WRITE if options.fix else Fixing.NONE
    if fixing is Fixing.PREVIEW and options.format != "text":
        raise Refused(f"--diff prints a patch, so it cannot go with --format {options.format}")
    if fixing is Fixing.WRITE and "-" in options.paths:
        raise Refused("--fix cannot write to standard input; name a file, or use --diff")
    if fixing is not Fixing.NONE and options.via_lsp:
        raise Refused("--via-lsp only reports, so it cannot go with --fix or --diff")
    if options.via_lsp and (options.includes or options.defsym or options.kernel):
        raise Refused("the server takes neither -I nor --defsym nor --kernel, so they cannot go with --via-lsp")
    if options.via_lsp and options.block_size:
        raise Refused("the server takes the block's size from the settings, so --block-size cannot go with --via-lsp")
    if fixing is not Fixing.NONE and options.kernel:
        raise Refused("--fix and --diff are for whole files, so they cannot go with --kernel")
    job = job._replace(fixing=fixing, names_kernels=bool(options.baseline or options.write_baseline))
    fail_on = Severity[options.fail_on.upper()]
    if options.write_baseline and (
        options.baseline or options.kernel or fixing is not Fixing.NONE or "-" in options.paths
    ):
        raise Refused("--write-baseline is for whole files as they are, without --baseline, --kernel, --fix or --diff")
    more = options.via_lsp, options.only_assembly, options.baseline, options.write_baseline
    return check.run(check.Request(options.paths, job, options.format, fail_on, *more))


def _analyze(options: Namespace, job: Job) -> int:
    from sass_lsp.cli import analyze  # only when it is used, like those below, so that `check` starts quickly
    from sass_lsp.ide.performance.report import Assumptions

    assumptions = Assumptions(options.memory_latency, options.dynamic_shared)
    return analyze.run(analyze.Request(options.paths, job, assumptions, options.format, options.sort))


def _diff(options: Namespace, job: Job) -> int:
    from sass_lsp.cli import diff
    from sass_lsp.ide.performance.report import Assumptions

    assumptions, on_change = Assumptions(options.memory_latency, options.dynamic_shared), options.fail_on == "change"
    return diff.run(
        diff.Request(
            options.old, options.new, job, assumptions, options.format, on_change, options.tolerance, options.context
        )
    )


def _schedule(options: Namespace, job: Job) -> int:
    from sass_lsp.cli import schedule

    return schedule.run(options.path, job, options.in_place, options.only_missing)


def _assemble(options: Namespace, job: Job) -> int:
    from sass_lsp.cli import assemble

    return assemble.run(assemble.Request(options.listing, options.into, options.output, options.force), job)


def _disassemble(options: Namespace, job: Job) -> int:
    if options.format == "json" and not options.list:
        raise Refused("a listing is text, so --format json needs --list")
    if options.format == "asm" and options.list:
        raise Refused("--format asm prints the code, so it cannot go with --list")
    selection = job.selection._replace(member=options.member)
    return disassemble.run(
        disassemble.Request(options.path, selection, options.list, options.format, job.processes, job.environment)
    )


_COMMANDS: dict[str, Callable[[Namespace, Job], int]] = {
    "check": _check,
    "analyze": _analyze,
    "diff": _diff,
    "disassemble": _disassemble,
    "schedule": _schedule,
    "assemble": _assemble,
    "convert": lambda options, job: convert.run(options.path, job.chip, options.to, options.in_place, job.environment),
    "explain": lambda options, job: explain.run(options.text, job.chip, options.json),
    "rule": lambda options, job: rule.run(options.code),
}


def _serve(client_process: int | None) -> int:
    # Half a second, which the other commands do not pay.
    from sass_lsp.server import editing, notifications, performance, requests, symbols  # noqa: F401 (their handlers)
    from sass_lsp.server.protocol import Protocol, end_with
    from sass_lsp.server.server import server

    if client_process is not None:
        end_with(client_process)
    sys.setswitchinterval(_SECONDS_BETWEEN_THREAD_SWITCHES)
    server.start_io()
    assert isinstance(server.protocol, Protocol)
    return server.protocol.exit_status
