import codecs
import json
import os
import subprocess

import pytest

from tests.marked import EXAMPLES

FAULTY = (EXAMPLES / "forgotten-wait.cuasm").read_bytes()
MENDED = FAULTY.replace(b"[B------:R-:W-:Y:S05]  /*0140*/", b"[B--2---:R-:W-:Y:S05]  /*0140*/")
SAVINGS = {
    "as it is": lambda data: data,
    "CRLF and a mark": lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
    "mixed breaks": lambda data: data.replace(b"\n", b"\r\n", 9),
    "a comment, and no last break": lambda data: "// é \u2028 \f 😀\n".encode() + data.rstrip(),
}


@pytest.mark.parametrize("saved", SAVINGS.values(), ids=SAVINGS)
def test_a_fix_changes_no_other_byte(run, tmp_path, saved):
    path = tmp_path / "k.cuasm"
    path.write_bytes(saved(FAULTY))
    summary = "1 file, 1 kernel, 25 instructions checked, 1 fix applied: no findings.\n"
    assert run("check", "--fix", path)[:2] == (0, summary)
    assert path.read_bytes() == saved(MENDED)
    assert os.listdir(tmp_path) == ["k.cuasm"]


@pytest.mark.parametrize("saved", SAVINGS.values(), ids=SAVINGS)
def test_a_diff_writes_nothing_and_is_a_patch(run, tmp_path, monkeypatch, saved):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "k.cuasm"
    path.write_bytes(saved(FAULTY))
    result = run("check", "--diff", path.name)
    assert (result.status, path.read_bytes()) == (1, saved(FAULTY))
    subprocess.run(["git", "apply", "-p0"], input=result.out.encode(), check=True)
    assert path.read_bytes() == saved(MENDED)


def test_several_fixes_on_one_line_and_an_uncertain_one_left(run, tmp_path):
    path = tmp_path / "k.cuasm"
    path.write_text(
        "[B------:R-:W0:-:S01] S2R R0, SR_TID.X ;\n"
        "[B------:R-:W-:-:S01] S2R R1, SR_TID.Y ;\n"
        "[B------:R-:W2:-:S01] S2R R2, SR_TID.Z ;\n"
        "[B------:R-:W-:-:S05] IADD3 R3, R0, R1, R2 ;\n"
    )
    result = run("check", "--fix", "--arch", "sm_90", "--format", "json", path)
    assert [(found["code"], found["fix"]["certain"]) for found in json.loads(result.out)] == [
        ("missing-barrier", False)
    ]
    assert "[B0-2---:" in path.read_text()


def test_a_link_stays_a_link_and_a_file_keeps_its_mode(run, tmp_path):
    target, link = tmp_path / "real.cuasm", tmp_path / "link.cuasm"
    target.write_bytes(FAULTY)
    target.chmod(0o640)
    link.symlink_to(target)
    run("check", "--fix", link)
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, MENDED, 0o640)


def test_a_failed_write_leaves_the_file_and_its_finding(run, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    path = tmp_path / "k.cuasm"
    path.write_bytes(FAULTY)
    result = run("check", "--fix", path)
    assert (result.status, path.read_bytes(), os.listdir(tmp_path)) == (2, FAULTY, ["k.cuasm"])
    assert "No space left" in result.err
    assert "missing-wait" in result.out


@pytest.mark.parametrize("options", [["--fix", "-"], ["--diff", "--format", "json", "-"]])
def test_options_that_cannot_work_are_refused(run, options):
    assert run("check", *options, stdin=FAULTY)[:2] == (2, "")


def test_a_line_that_is_put_in_gets_the_files_line_break(run, tmp_path):
    (tmp_path / "k.s").write_bytes(b"\tds_read_b32 v0, v1\r\n\tv_mov_b32 v2, v0")
    assert run("check", "--fix", "--arch", "gfx942", tmp_path / "k.s").status == 0
    assert (tmp_path / "k.s").read_bytes() == b"\tds_read_b32 v0, v1\r\n\ts_waitcnt lgkmcnt(0)\r\n\tv_mov_b32 v2, v0"


@pytest.mark.parametrize("name", ["a.s", "z.s", "z.inc"])
def test_an_included_file_is_not_fixed_since_its_includer_may_branch_across_it(run, tmp_path, name):
    body = "; sass-lsp: arch=gfx942\nds_read_b32 v0, v1\nv_mov_b32 v2, v0\n"
    (tmp_path / name).write_text(body)
    (tmp_path / "k.s").write_text(f'; sass-lsp: arch=gfx942\ns_cbranch_scc1 3\n.include "{name}"\ns_endpgm\n')
    assert run("check", "--fix", tmp_path).status == 1
    assert (tmp_path / name).read_text() == body
