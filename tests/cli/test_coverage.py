"""Exit status 0 means that the code was checked."""

import json

import pytest

from tests.marked import DATA, EXAMPLES

SLIP = "ds_read_b32 v0, v1\nv_mov_b32 v2, v0\n"
TARGET = '.amdgcn_target "amdgcn-amd-amdhsa--gfx942"\n'
MACROS = ".macro load to\nds_read_b32 \\to, v1\n.endm\n.macro copy from\nv_mov_b32 v2, \\from\n.endm\n"
LICENCE = "/*\n" + "Permission is hereby granted to do with this whatever one likes.\n" * 2000 + "*/\n"


def found(result):
    return [each["code"] for each in json.loads(result.out) if each["severity"] != "information"]


@pytest.mark.parametrize(
    "files",
    [
        {"k.asm": LICENCE + SLIP},
        {"k.txt": LICENCE[:3000] + "*/\n" + SLIP},
        {"k.asm": LICENCE + (EXAMPLES / "forgotten-wait.cuasm").read_text()},
        {"k.asm": MACROS + "load v5\n" * 50 + "load v0\ncopy v0\n"},
        {"k.s": '.include "a.inc"\nload v0\ncopy v0\n', "a.inc": '.include "b.h"', "b.h": MACROS},
        {"k.asm": SLIP.replace(" ", "\N{NO-BREAK SPACE}")},
    ],
    ids=["licence", "licence in a text", "licence above SASS", "macro calls", "included macros", "no-break spaces"],
)
def test_a_missing_wait_is_found_through_a_folder_and_the_hook(run, tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    for arguments in ([tmp_path], ["--only-assembly", tmp_path / next(iter(files))]):
        assert found(run("check", "--format", "json", *arguments)) == ["missing-wait"]


def test_other_processors_assembly_is_passed_over(run, tmp_path):
    (tmp_path / "x86.asm").write_text('.include "x86.inc"\nmov eax, [s_table]\nvmovaps ymm0, [rsi]\n')
    (tmp_path / "x86.inc").write_text(".macro zero r\nxor \\r, \\r\n.endm\n")
    (tmp_path / "arm.asm").write_text("MOV R0, #SR_MODE\nADD R0, R1, R2\n" + "bl somewhere\n" * 9)
    assert run("check", "--only-assembly", *tmp_path.iterdir()) == (0, "", "")


@pytest.mark.parametrize("text", [b"", b" \n\n", b"\xef\xbb\xbf", b"// to do\n"])
@pytest.mark.parametrize("options", [[], ["--via-lsp"]])
def test_empty_input(run, tmp_path, text, options):
    (tmp_path / "k.cuasm").write_bytes(text)
    result = run("check", "--format", "json", *options, tmp_path / "k.cuasm", "-", stdin=text)
    assert (result.status, found(result)) == (1, ["skipped-code"] * 2)


@pytest.mark.parametrize("options", [[], ["--via-lsp"]])
def test_the_summary_counts_what_was_done(run, tmp_path, options):
    functions = ".type a,@function\na:\n.rept 1200\ns_nop 0\n.endr\ns_endpgm\n.type b,@function\nb:\n"
    (tmp_path / "k.s").write_text(TARGET + functions + "v_mov_b32 v[x], 0\n" * 3 + SLIP)
    (tmp_path / "k.cuasm").write_bytes((EXAMPLES / "forgotten-wait.cuasm").read_bytes())
    summary = run("check", *options, tmp_path).out.splitlines()[-1]
    assert summary == "2 files, 3 kernels, 1,228 instructions checked; 3 skipped: 2 errors, 1 warning."


def test_what_is_asked_for_can_be_supplied(run, tmp_path):
    (tmp_path / "include").mkdir()
    (tmp_path / "include/m.inc").write_text(MACROS)
    (tmp_path / "src").mkdir()
    path = tmp_path / "src/k.s"
    path.write_text(TARGET + '.include "m.inc"\n.ifdef FAST\nload v[FAST]\ncopy v8\n.endif\n')
    options = ["check", "--format", "json", path]
    assert found(run(*options)) == ["skipped-code"]
    assert found(run(*options, "-I", tmp_path / "include")) == ["skipped-code"]
    assert found(run(*options, "-I", tmp_path / "include", "--defsym", "FAST=010")) == ["missing-wait"]
    assert found(run(*options, "-I", tmp_path / "include", "--defsym", "FAST=0x10")) == []


def test_an_include_that_is_not_utf_8(run, tmp_path):
    (tmp_path / "m.h").write_bytes(b"; gr\xf6\xdfer\n" + SLIP.encode())
    (tmp_path / "k.s").write_text(TARGET + '.include "m.h"\n')
    result = run("check", tmp_path / "k.s")
    assert (result.status, "m.h is not UTF-8 (byte 0xf6 on line 1)" in result.out) == (1, True)


def test_an_included_file_is_not_blamed_for_the_symbols_of_its_includer(run, tmp_path):
    (tmp_path / "body.inc").write_text("v_mov_b32 v[result], 0\n")
    assert run("check", tmp_path).status == 1
    (tmp_path / "k.s").write_text(TARGET + '.set result, 1\n.include "body.inc"\n')
    assert run("check", tmp_path).status == 0


def test_the_warning_can_be_turned_off_and_is_still_counted(run, tmp_path):
    (tmp_path / "sass-lsp.toml").write_text('[rules]\nskipped-code = "off"\n')
    (tmp_path / "k.s").write_text(TARGET + "v_mov_b32 v[result], 0\n")
    assert run("check", tmp_path)[:2] == (0, "1 file, 1 kernel, 0 instructions checked; 1 skipped: no findings.\n")


def test_an_evergreen_listing_that_is_cut_off(run):
    lines = (DATA / "saxpy.redwood.s").read_bytes().splitlines(keepends=True)
    first = next(number for number, line in enumerate(lines) if b"ALU " in line)
    last = max(number for number, line in enumerate(lines) if b"literal" in line or b"T0" in line)
    statuses = {
        run("check", "--arch", "redwood", "-", stdin=b"".join(lines[:end])).status for end in range(first + 1, last)
    }
    assert statuses == {1}
