"""Takes AMD code objects through `disassemble --format asm` and llvm-mc."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sass_lsp.formats import elf
from sass_lsp.formats.code_object import CodeObject
from tools import llvm
from tools.scheduling.running import sass_lsp


def contents_of(path: Path) -> dict[str, tuple[bytes, bytes, object]]:
    """By function: its code, its descriptor without the distance to that code, and its metadata."""
    holder = CodeObject(elf.Elf(memoryview(path.read_bytes())))
    metadata = {each[".symbol"][:-3]: each for each in holder.metadata.get("amdhsa.kernels", ())}
    return {
        each.name: (each.code, each.descriptor[:16] + each.descriptor[24:], metadata.get(each.name))
        for each in holder.functions(lambda name: True)
    }


def measure(chip: str, sources: Sequence[Path], scratch: Path) -> bool:
    counts, old, new = Counter[str](), scratch / "old.o", scratch / "new.o"
    for path in sources:
        command = *llvm.assembler_for(path.read_text(), chip), "-filetype=obj", "-o"
        if llvm.run(*command, old, path, check=False).returncode:  # Triton's own LLVM is newer
            continue
        before = contents_of(old)
        listings = dict(
            re.findall(r"<(\S+)>:\n(.*?)(?:amdgcn_target|\Z)", sass_lsp("disassemble", old).stdout, re.DOTALL)
        )
        names = [name for name, own in before.items() if own[1] and not re.search("s_get_?pc", listings[name])]
        counts["refused for s_getpc_b64"] += sum(bool(own[1]) for own in before.values()) - len(names)
        if names:
            source = sass_lsp("disassemble", "--format", "asm", *(f"--kernel={name}" for name in names), old).stdout
            llvm.run(*command, new, stdin=source)
            after = contents_of(new)
            counts.update("the same" if before[name] == after.get(name) else "changed" for name in names)
    print(f"{chip}: {dict(counts)}", flush=True)
    return not counts["changed"]
