"""A certain fix changes nothing but the waits, under every reading of the file."""

import random
import re
import subprocess

import pytest

from sass_lsp.ide import fixes
from tests.marked import open_document

LOAD, USE = "ds_read_b32 v0, v1", "v_mov_b32 v2, v0"


def fixed(source, arch="gfx942"):
    document = open_document(source, arch)
    fixes.apply_certain(document)
    return "\n".join(document.lines)


def fix_of(source):
    (finding,) = (each for each in open_document(source, "gfx942").findings() if each.code == "missing-wait")
    return finding.fix


@pytest.mark.parametrize(
    "source",
    [
        "s_load_dword s4, s[0:1], 0\ns_getpc_b64 s[6:7]\ns_add_u32 s8, s4, f@rel32@lo+4",
        f"{LOAD}\ns_getpc_b64 s[4:5]\ns_add_u32 s4, s4, f@rel32@lo+4\n{USE}\ns_addc_u32 s5, s5, f@rel32@hi+16",
        f"{LOAD}\ns_getpc_b64 s[4:5]\ns_add_u32 s4, s4, 64\ns_cbranch_scc1 end\nend:\n{USE}",
        f".long 0xbf850003\n{LOAD}\n{USE}\ns_endpgm",
        f"top:\ns_cbranch_scc1 top+16\n{LOAD}\n{USE}\ns_endpgm",
        f"s_call_b64 s[4:5], 3\n{LOAD}\n{USE}\ns_endpgm",
    ],
)
def test_nothing_is_put_where_a_number_spans_it(source):
    assert fix_of(source) is None


@pytest.mark.parametrize(
    "source",
    [
        f".ifndef N\n.set N, 1\n.endif\n{LOAD}\n.rept N\nds_read_b32 v5, v1\n.endr\n{USE}",
        f"{LOAD}\n.ifndef ONE\nds_read_b32 v5, v1\n.endif\n{USE}",
        f".ifndef N\nN = 0\n.endif\n{LOAD}\nds_read_b32 v5, v1\nv_mov_b32 v2, v[N]",
        f"some_macro 3\n{LOAD}\n{USE}",
        f"{LOAD} // 000000001300: D86C0000 00000001\n{USE} // 000000001308: 7E040300",
    ],
)
def test_a_fix_for_one_reading_is_left_to_the_editor(source):
    assert not fix_of(source).certain
    assert fixed(source) == source


@pytest.mark.parametrize(
    "header", [".ifndef GUARD\n.set GUARD, 1\n.set one, 1\n.endif", ".ifndef one\none = 1\n.endif"]
)
def test_a_default_that_changes_no_wait_leaves_the_fix_certain(header):
    assert fix_of(f"{header}\n{LOAD} offset:one\n{USE}").certain


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("s_waitcnt vmcnt(0) /* a */ lgkmcnt(1) /* b */ ; c", "s_waitcnt vmcnt(0) lgkmcnt(0) /* a */ /* b */ ; c"),
        # The words are llvm-mc's.
        ("s_waitcnt lgkmcnt(1) // 000000001308: BF8CC17F", "s_waitcnt lgkmcnt(0) // 000000001308: BF8CC07F"),
        (
            "s_waitcnt lgkmcnt(1) ; encoding: [0x7f,0xc1,0x8c,0xbf]",
            "s_waitcnt lgkmcnt(0) ; encoding: [0x7f,0xc0,0x8c,0xbf]",
        ),
    ],
)
def test_a_lowered_wait_keeps_its_comments_and_gets_its_word(before, after):
    assert fixed(f"{LOAD}\n{before}\n{USE}") == f"{LOAD}\n{after}\n{USE}"


def random_kernel(chance, name):
    def piece(place):
        v, s = chance.randrange(4), chance.randrange(4, 8)
        use = chance.choice([f"v_mov_b32 v9, v{v}", f"s_mov_b32 s20, s{s}", f"v_mov_b32_dpp v10, v{v} row_shl:1"])
        ahead = f"{name}_{min(11, place + chance.randrange(1, 4))}"
        common = [
            f"ds_read_b32 v{v}, v8",
            f"global_load_dword v{v}, v8, s[0:1]",
            f"s_load_dword s{s}, s[0:1], 0",
            f"v_mov_b32 v{v}, 0",
            f"s_waitcnt vmcnt({v}) /* kept */ lgkmcnt({v})\n{use}",
            f"s_cbranch_scc1 {ahead}",
            use,
            use,
        ]
        rare = [
            f"s_getpc_b64 s[{s & 6}:{s | 1}]\ns_add_u32 s10, s{s}, table@rel32@lo+4",
            f"s_getpc_b64 s[10:11]\n{use}\ns_add_u32 s10, s10, table@rel32@lo+4",
            f".long 0xbf850001\nv_mov_b32 v9, v{v}",
            f"s_cbranch_scc0 1\nv_mov_b32 v9, v{v}",
            f".ifndef OTHER\nds_read_b32 v7, v8\n.endif\n{use}",
        ]
        return chance.choice(rare if chance.random() < 0.1 else common)

    body = "".join(f"{name}_{place}:\n{piece(place)}\n" for place in range(11))
    return f"{name}:\n{body}{name}_11:\ns_endpgm\n"


def behaviour(llvm_mc, folder, source):
    """What LLVM makes of it: the words but for waits and NOPs, with each distance as the instruction it leads to."""
    options = ["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx942", "-filetype=obj", "-o", folder / "k.o"]
    subprocess.run([llvm_mc, *options], input=source, text=True, check=True)
    dump = [llvm_mc.with_name("llvm-objdump"), "-dr", "--mcpu=gfx942", folder / "k.o"]
    listing = subprocess.run(dump, capture_output=True, text=True, check=True).stdout
    rows = re.findall(r"\t(\w+).*// ([0-9A-F]+): ([0-9A-F ]+).*(?:\n\s+\w+:\s+(R_AMDGPU.*))?", listing)
    kept = [(name, int(at, 16), words.strip(), fixup) for name, at, words, fixup in rows]
    kept = [row for row in kept if row[0] not in ("s_waitcnt", "s_nop")]
    found, counter = [], 0
    for name, address, words, fixup in kept:
        counter = address if name == "s_getpc_b64" else counter
        if "branch" in name:
            words = sum(other < address + 4 + 4 * int(words[-4:], 16) for _, other, _, _ in kept)
        found.append((name, words, fixup, address - counter if fixup else None))
    return found, len(rows) - len(kept)


def test_any_certain_fix_leaves_the_other_words_and_all_distances_alone(llvm_mc, tmp_path):
    chance = random.Random(14)
    kernels = [random_kernel(chance, f"k{number}") for number in range(150)]
    mended = list(map(fixed, kernels))
    (before, waits_before), (after, waits_after) = (behaviour(llvm_mc, tmp_path, "".join(e)) for e in (kernels, mended))
    assert after == before
    assert waits_after > waits_before + 50
    for old, new in zip(kernels, mended, strict=True):
        assert old.count("/* kept */") == new.count("/* kept */")
        if new != old:
            for reading in ("", ".set OTHER, 1\n"):
                assert not any(each.fix for each in open_document(reading + new, "gfx942").findings())
                assert (fixed(reading + old)) == reading + new


@pytest.mark.parametrize(
    "source",
    [
        f"{LOAD}\nthere = .+12\ns_cbranch_scc1 there\n{USE}\ns_nop 0\ns_endpgm",
        f"{LOAD}\n{USE}\ns_endpgm\n.org 16\n.long 1",
        "s_getpc_b64 s[4:5]\nhere:\ns_add_u32 s4, s4, table-here\ns_add_u32 s4, s4, s6\ns_setpc_b64 s[4:5]\n"
        f"table:\n{LOAD}\n{USE}\ns_endpgm\ns_nop 0\ns_endpgm",
    ],
    ids=["dot", "org", "jump table"],
)
def test_nothing_is_put_into_code_whose_size_is_relied_on(source):
    assert not getattr(fix_of(source), "certain", False)
