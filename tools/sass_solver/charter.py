"""Has nvdisasm chart the registers of loose words, by putting them in a kernel."""

from collections.abc import Iterable

from sass_lsp.isa.sass.encoding.decoded import decode
from sass_lsp.isa.sass.encoding.form import OPCODE, WORD_BYTES, Form
from sass_lsp.isa.sass.encoding.table import Table
from tools import chart, cubin, vendor
from tools.chart import Marks
from tools.sass_solver.memory import Memory
from tools.sass_solver.probe import plain

_BATCH = 2_000  # the time for a chart grows faster than its length

# The chart has columns only for the registers that something writes, and refuses a kernel that does not end.
_EPILOGUE = (
    "MOV R254, RZ",
    "UMOV UR62, URZ",
    "PLOP3.LUT P6, PT, PT, PT, PT, 0x0, 0x0",
    "UPLOP3.LUT UP6, UPT, UPT, UPT, UPT, 0x0, 0x0",
    "EXIT",
)
# After these the flow analysis may stop, or go elsewhere. Any other that does so is found by halving, more slowly.
_JUMPS = ("BRA", "BRX", "BRXU", "CALL", "EXIT", "JMP", "JMX", "JMXU", "RET", "RTT", "KILL", "BPT")


class Charter:
    def __init__(self, chip: str, table: Table) -> None:
        self._chip = chip
        # Assembled with the table, so that no encoding has to be typed in.
        encodings = (decode(text, table).encoding for text in _EPILOGUE)
        self._epilogue = [plain(each.word) for each in encodings if each and each.form and not each.faults]
        self._jumps = _opcodes(form for name in _JUMPS for form in table.forms(name))
        self.marks = Memory("marks", chip, self._marks)
        # Otherwise every batch would fail, and be taken for one with a jump in it.
        alone = vendor.nvdisasm(chip, chart.OPTIONS, cubin.with_one_kernel(chip, self._epilogue))
        if alone.status:
            raise RuntimeError(f"nvdisasm does not chart an empty kernel: {alone.stderr}")

    def _marks(self, words: list[int]) -> list[Marks | None]:
        found: dict[int, Marks] = {}
        for jumping in (False, True):
            own = (word for word in words if (OPCODE.read(word) in self._jumps) == jumping)
            ordered = sorted(own, key=lambda word: (OPCODE.read(word), word))
            for start in range(0, len(ordered), _BATCH):
                found |= self._chart(ordered[start : start + _BATCH])
        return [found.get(word) for word in words]

    def _chart(self, words: list[int]) -> dict[int, Marks]:
        kernel = cubin.with_one_kernel(self._chip, [*words, *self._epilogue])
        output = vendor.nvdisasm_afresh(self._chip, chart.OPTIONS, kernel)
        rows = {address // WORD_BYTES: marks for _, address, marks in chart.parse(output.stdout)}
        if len(words) in rows and rows[len(words)].writes:
            return {word: rows[index] for index, word in enumerate(words) if index in rows}
        # Some jump has stopped the flow analysis. Halve the opcodes until it stands alone.
        opcodes = sorted({OPCODE.read(word) for word in words})
        if len(opcodes) == 1:
            return {}
        middle = next(index for index, word in enumerate(words) if OPCODE.read(word) == opcodes[len(opcodes) // 2])
        return self._chart(words[:middle]) | self._chart(words[middle:])


def _opcodes(forms: Iterable[Form]) -> set[int]:
    return {OPCODE.read(form.word) for form in forms}
