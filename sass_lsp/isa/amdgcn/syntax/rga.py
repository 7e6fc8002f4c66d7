"""The lines around the instructions in a dump of AMD's Radeon GPU Analyzer, or of its drivers.

shader main
  asic(GFX10_3)
  wave_size(64)
  s_endpgm          // 000000000000: BF810000
end                 statistics follow
"""

import re

START = re.compile(r"shader +[\w.$&]+$")
END = "end"
CAPTION = re.compile(r"-{4,} ?[A-Z].*|(?:Disassembly|AMD Kernel Code) for .*")
SETTING = re.compile(r"([a-z_]+) ?\(([\w.]+)\)$")
_PADDED = re.compile(r" *\w+  +[^\s/][^/]{0,300}// [0-9A-F]{12}: ")
FIRST_LETTERS = frozenset("s-DA")

_CHIPS = {
    **dict.fromkeys(("VI", "GFX8"), "gfx803"),
    "GFX9": "gfx906",
    **dict.fromkeys(("GFX10", "GFX10_1"), "gfx1010"),
    "GFX10_3": "gfx1030",
    "GFX11": "gfx1100",
    "GFX11_5": "gfx1150",
    "GFX12": "gfx1201",
}


def is_line(line: str) -> bool:
    """RGA pads the mnemonic, and llvm-objdump does not."""
    return _PADDED.match(line) is not None


def chip_of(asic: str) -> str:
    """One that is not known keeps its name."""
    return _CHIPS.get("_".join(asic.upper().replace(".", "_").split("_")[:2]), asic)
