"""A checked file cannot make us read or write outside its project."""

import pytest

from tests.marked import EXAMPLES

SECRET = "hunter2"
SLIP = "ds_read_b32 v0, v1\nv_mov_b32 v2, v0\n"
TARGET = '.amdgcn_target "amdgcn-amd-amdhsa--gfx942"\n.type k,@function\nk:\n'


@pytest.fixture
def project(tmp_path):
    (tmp_path / "outside").write_text(f"v_mov_b32 {SECRET} {SECRET} [\n")
    (tmp_path / "project/src").mkdir(parents=True)
    (tmp_path / "project/common.inc").write_text(SLIP)
    return tmp_path / "project"


@pytest.mark.parametrize("name", ["../../outside", "{outside}", "link", "up/outside", "../.git/config"])
@pytest.mark.parametrize("options", [[], ["--via-lsp"]])
def test_an_include_does_not_lead_out(run, project, name, options):
    outside = project.parent / "outside"
    (project / ".git").mkdir()
    (project / ".git/config").write_text(outside.read_text())
    (project / "src/link").symlink_to(outside)
    (project / "src/up").symlink_to(project.parent)
    (project / "src/k.s").write_text(f'{TARGET}.include "{name.format(outside=outside)}"\n')
    result = run("check", *options, project / "src/k.s")
    assert (result.status, "is outside the project" in result.out) == (1, True)
    assert SECRET not in result.out + result.err


def test_whether_a_file_outside_exists_does_not_show(run, project):
    (project / "k.s").write_text(f'{TARGET}.include "../outside"\n')
    before = run("check", project / "k.s")
    (project.parent / "outside").unlink()
    assert run("check", project / "k.s") == before


def test_the_project_is_the_work_tree_else_the_named_folder_else_the_files_own(run, project):
    path = project / "src/k.s"
    path.write_text(f'{TARGET}.include "../common.inc"\n')
    (project / "sass-lsp.toml").write_text('exclude = ["*.inc"]')
    assert "outside the project" in run("check", path).out
    assert "missing-wait" in run("check", project).out
    assert "missing-wait" in run("check", "--allow-path", project, path).out
    (project / ".git").write_text("gitdir: elsewhere")
    assert "missing-wait" in run("check", path).out


def test_a_folder_scan_does_not_follow_a_link_out(run, project):
    outside = project.parent / "theirs.cuasm"
    outside.write_bytes(faulty := (EXAMPLES / "forgotten-wait.cuasm").read_bytes())
    for name in ("k.cuasm", "k.txt"):
        (project / "src" / name).symlink_to(outside)
    (project / "src/up").symlink_to(project.parent)
    result = run("check", "--fix", project / "src")
    assert (result.status, result.out, outside.read_bytes()) == (2, "", faulty)
    assert "k.cuasm: not read: it is a link that leads out of the project" in result.err
    assert run("check", "--fix", "--allow-path", project.parent, project / "src").status == 0
    assert outside.read_bytes() != faulty


@pytest.mark.parametrize("command", [["check", "--fix"], ["convert", "--to", "tokens", "--in-place"]])
def test_a_named_link_is_not_written_through(run, project, command):
    outside, link = project.parent / "theirs.cuasm", project / "k.cuasm"
    outside.write_bytes(faulty := (EXAMPLES / "forgotten-wait.cuasm").read_bytes())
    link.symlink_to(outside)
    assert (run(*command, link).status, outside.read_bytes()) == (2, faulty)
    assert "missing-wait" in run("check", link).out
    (project / ".git").mkdir()
    assert run("check", link)[:2] == (2, "")


def test_a_linked_folder_is_not_written_through(run, project):
    (project / ".git").mkdir()
    (project.parent / "k.s").write_text(TARGET + SLIP)
    (project / "up").symlink_to(project.parent)
    assert run("check", "--fix", project / "up/k.s").status == 2
    assert (project.parent / "k.s").read_text() == TARGET + SLIP


def test_linked_settings_do_not_lead_out(run, project):
    (project.parent / "outside").write_text(f"{SECRET} = 1\n")
    (project / "sass-lsp.toml").symlink_to(project.parent / "outside")
    (project / "k.s").write_text(TARGET + SLIP)
    result = run("check", project / "k.s")
    assert (result.status, SECRET in result.out + result.err) == (2, False)
