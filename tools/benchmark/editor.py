"""Times the server through a client on its standard input and output."""

import asyncio
import random
import statistics
import time
from collections.abc import Iterator

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from tools.benchmark.processes import COMMAND, resident_megabytes
from tools.benchmark.subjects import Subject

_URI = "untitled:benchmark"
_EDITED_PLACES, _EDITS_FOR_A_LEAK = 30, 1000
_SECONDS_BETWEEN_HOVERS, _MOST_SECONDS = 0.05, 600

Row = tuple[str, str, str]  # what, the figure, and its target


class _Editor(LanguageClient):
    def __init__(self, subject: Subject, lines: list[str]) -> None:
        super().__init__("benchmark", "1")
        self._subject, self._lines, self._version = subject, lines, 0
        self._published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()

        @self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def receive(params: types.PublishDiagnosticsParams) -> None:
            self._published.put_nowait(params)

    def open(self) -> None:
        item = types.TextDocumentItem(_URI, self._subject.language, 0, "\n".join(self._lines))
        self.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def edit(self, start: tuple[int, int], end: tuple[int, int], text: str) -> None:
        self._version += 1
        edited = types.VersionedTextDocumentIdentifier(version=self._version, uri=_URI)
        change = types.TextDocumentContentChangePartial(types.Range(types.Position(*start), types.Position(*end)), text)
        self.text_document_did_change(types.DidChangeTextDocumentParams(edited, [change]))

    async def hover(self, number: int) -> None:
        mnemonic = self._subject.instruction.match(self._lines[number])
        assert mnemonic
        where = types.HoverParams(types.TextDocumentIdentifier(_URI), types.Position(number, mnemonic.start(1)))
        if await self.text_document_hover_async(where) is None:
            raise RuntimeError(f"no hover on line {number + 1}")

    async def answers(self, number: int, started: float) -> tuple[float, float]:
        """Milliseconds until the hover, and until the diagnostics."""
        await self.hover(number)
        hovered = time.perf_counter()
        while (await self._published.get()).version != self._version:
            pass
        return 1000 * (hovered - started), 1000 * (time.perf_counter() - started)

    async def first_check(self, places: list[int]) -> list[Row]:
        """The window is far down, on a slip, and the pointer moves about until the check has ended."""
        shown = places[len(places) * 3 // 4]
        self._lines[shown] = self._subject.instruction.sub(r"\g<0>_SLIP", self._lines[shown], 1)
        places.remove(shown)
        started, hovers = time.perf_counter(), []
        self.open()
        window = types.Range(types.Position(shown - 20, 0), types.Position(shown + 20, 0))
        hints = self.text_document_inlay_hint_async(types.InlayHintParams(types.TextDocumentIdentifier(_URI), window))
        looking, visible = asyncio.ensure_future(hints), asyncio.ensure_future(self._told_of(shown))
        ended = asyncio.ensure_future(self._ended())
        for number in random.Random(0).choices(places, k=10_000):
            asked = time.perf_counter()
            await self.hover(number)
            hovers.append(1000 * (time.perf_counter() - asked))
            await asyncio.sleep(_SECONDS_BETWEEN_HOVERS)
            if ended.done() and len(hovers) > 1:
                break
        await looking
        return [
            ("first hover after opening", f"{hovers[0]:.0f} ms", "1 s"),
            ("diagnostics of the visible kernel", f"{await visible - started:.1f} s", "1 s"),
            ("diagnostics of the whole file", f"{await ended - started:.1f} s", "4 s"),
            ("hover meanwhile", f"{statistics.median(hovers[1:]):.0f} ms, worst {max(hovers[1:]):.0f}", "100 ms"),
        ]

    async def _told_of(self, number: int) -> float:
        while not any(each.range.start.line == number for each in (await self._published.get()).diagnostics):
            pass
        return time.perf_counter()

    async def _ended(self) -> float:
        await self.protocol.send_request_async("sassLsp/coverage", {"uri": _URI})
        return time.perf_counter()

    def megabytes(self, field: str) -> float:
        assert self._server
        return resident_megabytes(self._server.pid, field)


async def _session(subject: Subject, lines: list[str], further_edits: int) -> list[Row]:
    editor, started = _Editor(subject, list(lines)), time.perf_counter()
    await editor.start_io(*COMMAND)
    await editor.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    rows = [("server start to first answer", f"{1000 * (time.perf_counter() - started):.0f} ms", "1 s")]
    places = [number for number, line in enumerate(lines) if subject.instruction.match(line)]
    rows += await editor.first_check(places)
    timings = []
    for number in places[:: len(places) // _EDITED_PLACES]:
        # An instruction is added, which moves all that follows, and taken out again.
        for end, text in (((number, 0), f"{lines[number]}\n"), ((number + 1, 0), "")):
            started = time.perf_counter()
            editor.edit((number, 0), end, text)
            timings.append(await editor.answers(number, started))
    for name, times, target in zip(
        ("hover", "diagnostics"), zip(*timings, strict=True), ("100 ms", "250 ms"), strict=True
    ):
        rows.append((f"{name} after an edit", f"{statistics.median(times):.0f} ms, worst {max(times):.0f}", target))
    before = editor.megabytes("VmRSS")
    rows.append(("peak memory", f"{editor.megabytes('VmHWM'):.0f} MB", "500 MB"))
    end = (places[0], len(lines[places[0]]))
    for _ in range(further_edits):
        editor.edit(end, end, " ")
        await editor.answers(places[0], 0)
    rows.append((f"growth over {further_edits:,} more edits", f"{editor.megabytes('VmRSS') - before:.0f} MB", "0"))
    await editor.shutdown_async(None)
    editor.exit(None)
    await editor.stop()  # type: ignore[no-untyped-call]
    return rows


def server_rows(subject: Subject, lines: list[str]) -> Iterator[Row]:
    yield from asyncio.run(asyncio.wait_for(_session(subject, lines, _EDITS_FOR_A_LEAK), _MOST_SECONDS))


def edit_rows(subject: Subject, lines: list[str]) -> Iterator[Row]:
    rows = asyncio.run(asyncio.wait_for(_session(subject, lines, 0), _MOST_SECONDS))
    return ((f"in it, {what}", figure, "") for what, figure, _ in rows if what.endswith("after an edit"))
