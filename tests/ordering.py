"""Small kernels that share memory."""

import re
import textwrap

from tests.marked import open_document

DESCRIPTOR = """
.amdhsa_kernel k
.amdhsa_user_sgpr_kernarg_segment_ptr 1
.amdhsa_group_segment_fixed_size {shared}
.amdhsa_next_free_vgpr 16
.amdhsa_next_free_sgpr 16
{more}
.end_amdhsa_kernel
"""


def sass(body, block="64", head=""):
    """R0 is tid.x and R1 four times that. A line may start with what it waits for and sets, as in `w0 r1 s2 |`."""

    def line(text):
        code, _, text = text.strip().rpartition("|")
        waits = "".join(str(number) if f"w{number}" in code else "-" for number in range(6))
        reads, writes = ((re.findall(f"{letter}(\\d)", code) or "-")[0] for letter in "rs")
        return text if text.endswith(":") else f"[B{waits}:R{reads}:W{writes}:Y:S15] {text.strip()} ;"

    lines = ["s0 | S2R R0, SR_TID.X", "w0 | SHF.L.U32 R1, R0, 0x2, RZ", *body.strip().splitlines()]
    return (f"// sass-lsp: block-size={block}\n" if block else "") + head + "\n".join(map(line, lines))


def amdgcn(body, block="128", shared=0, chip="gfx942"):
    """v1 is four times tid.x, and v2 is that of a thread in the other wave."""
    more = ".amdhsa_accum_offset 16" if chip == "gfx942" else ""
    head = f'.amdgcn_target "amdgcn-amd-amdhsa--{chip}"\nk:\nv_lshlrev_b32 v1, 2, v0\nv_xor_b32 v2, 0x100, v1\n'
    comment = f"; sass-lsp: block-size={block}\n" if block else ""
    return comment + head + textwrap.dedent(body).strip() + "\ns_endpgm" + DESCRIPTOR.format(shared=shared, more=more)


def _document(text):
    return open_document(text, None if ".amdgcn_target" in text else "sm_90")


def findings(text):
    return [each for each in _document(text).findings() if each.severity.label in ("error", "warning")]


def codes(text):
    return [each.code for each in findings(text)]


def fixed(text):
    (finding,) = findings(text)
    lines = text.split("\n")
    for (line, start, end), new in sorted(finding.fix.edits, reverse=True):
        lines[line] = lines[line][:start] + new + lines[line][end:]
    return "\n".join(lines)
