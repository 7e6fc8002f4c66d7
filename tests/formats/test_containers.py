"""Each container gives back the objects that the vendor's tool finds in it, and refuses damage."""

import random
import struct
import subprocess

import pytest

from sass_lsp.formats import elf
from sass_lsp.formats.code_object import CodeObject
from sass_lsp.formats.containers import pieces_in
from sass_lsp.formats.damage import Damaged
from sass_lsp.isa.amdgcn.chips import FAMILY_OF_CHIP
from tests.binaries import CLEAN, code_object, cubin
from tools import fuzz_binaries, packing, vendor


def objects_in(data):
    return [(own.chip, bytes(own.data)) for each in pieces_in(memoryview(data)) for own in each.objects()]


@pytest.mark.parametrize("method", ["", "lz4", "zstd"])
def test_a_fat_binary_as_cuobjdump_unpacks_it(method, tmp_path):
    data = packing.fat_binary({80: cubin(CLEAN, "sm_80"), 90: cubin()}, method)
    (tmp_path / "k.fatbin").write_bytes(data)
    vendor.run("cuobjdump", "-xelf", "all", "k.fatbin", cwd=tmp_path)
    theirs = [(path.suffixes[-2][1:], path.read_bytes()) for path in sorted(tmp_path.glob("*.cubin"))]
    assert len(theirs) == 2
    host = packing.host_object(".nv_fatbin", data + bytes(8) + data)
    assert objects_in(data) == theirs
    assert objects_in(packing.archive({"a.txt": b"odd", "k.o": host})) == theirs * 2


@pytest.mark.parametrize("packed", [None, (2, "zlib"), (3, "zstd")])
def test_a_bundle_as_llvm_objdump_unpacks_it(packed, llvm_mc, tmp_path):
    objects = {chip: code_object(llvm_mc, tmp_path, chip) for chip in ("gfx1030", "gfx906")}
    data = packing.packed_bundle(packing.bundle(objects), *packed) if packed else packing.bundle(objects)
    (tmp_path / "k.o").write_bytes(host := packing.host_object(".hip_fatbin", data))
    listed = subprocess.run(
        [llvm_mc.with_name("llvm-objdump"), "--offloading", "k.o"], cwd=tmp_path, capture_output=True
    )
    assert [chip for chip in objects if chip.encode() in listed.stdout] == list(objects)
    assert objects_in(host) == list(objects.items())


def test_a_code_object_names_the_chip_that_llvm_mc_was_given(llvm_mc):
    older = {f"gfx{number}" for number in (600, 601, 602, 700, 701, 702, 703, 704, 705)}
    for chip in (FAMILY_OF_CHIP.keys() | older) - {"gfx940", "gfx941"}:  # LLVM 22 has dropped those
        command = [llvm_mc, "-triple=amdgcn-amd-amdhsa", f"-mcpu={chip}", "-filetype=obj", "-o", "-"]
        data = subprocess.run(command, input=b"", capture_output=True, check=True).stdout
        assert CodeObject(elf.Elf(memoryview(data))).chip == chip


def test_what_would_unpack_past_the_limit_is_not_unpacked():
    data = bytearray(packing.fat_binary({90: cubin()}, "zstd"))
    struct.pack_into("<Q", data, 16 + 56, 1 << 40)
    with pytest.raises(Damaged, match="past the limit of 1,024 MB"):
        objects_in(bytes(data))


def test_a_bundle_within_itself_ends():
    data = packing.bundle({})
    for _ in range(10):
        data = packing.packed_bundle(data, 3, "zstd")
    with pytest.raises(Damaged, match="nested too deep"):
        objects_in(data)


def test_random_damage_is_refused_or_read(llvm_mc, tmp_path):
    amd = code_object(llvm_mc, tmp_path, options=["-g"])
    fat = packing.host_object(".nv_fatbin", packing.fat_binary({90: cubin()}, "lz4"))
    seeds = (
        cubin(),
        amd,
        packing.archive({"k.o": fat}),
        packing.packed_bundle(packing.bundle({"gfx906": amd}), 3, "zstd"),
    )
    cases = [fuzz_binaries.damaged(seeds[case % len(seeds)], random.Random(case)) for case in range(400)]
    assert len(set(cases)) > 350
    for data in cases:
        fuzz_binaries.read_whole(data)
