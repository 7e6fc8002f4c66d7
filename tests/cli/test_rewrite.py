"""A write loses nothing."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sass_lsp.ide import fixes
from tests.cli.test_fix import FAULTY, MENDED

COMMAND = [sys.executable, "-m", "sass_lsp"]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "k.cuasm").write_bytes(FAULTY)
    return tmp_path / "k.cuasm"


def test_a_save_during_the_check_is_kept(run, path, monkeypatch):
    def apply_while_the_user_saves(document, apply=fixes.apply_certain):
        path.write_bytes(FAULTY + b"// new\n")
        return apply(document)

    monkeypatch.setattr(fixes, "apply_certain", apply_while_the_user_saves)
    result = run("check", "--fix", path)
    assert (result.status, path.read_bytes()) == (2, FAULTY + b"// new\n")
    assert "has changed since it was read" in result.err


@pytest.mark.parametrize("jobs", [1, 2])
def test_hard_links_stay_one_file(run, path, jobs):
    os.link(path, other := path.with_name("other.cuasm"))
    assert run("check", "--fix", "--jobs", jobs, path.parent).status == 0
    assert (other.read_bytes(), other.samefile(path), len(os.listdir(path.parent))) == (MENDED, True, 2)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("may_give_away", [True, False])
def test_the_owner_stays(run, path, monkeypatch, may_give_away):
    def refuse(*_):
        raise PermissionError

    os.chown(path, 1234, 5678)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", refuse)
    run("check", "--fix", path)
    assert (path.read_bytes(), path.stat().st_uid, path.stat().st_gid) == (MENDED, 1234, 5678)


def test_a_failure_while_writing_in_place_is_undone(run, path, monkeypatch):
    def full_at_the_second(_, outcomes=iter([None, OSError(28, "No space left on device"), None])):  # noqa: B008
        if error := next(outcomes):
            raise error

    os.link(path, path.with_name("other"))
    monkeypatch.setattr(os, "fsync", full_at_the_second)
    assert (run("check", "--fix", path).status, path.read_bytes()) == (2, FAULTY)


def status_of(process):
    try:
        return Path(f"/proc/{process}/status").read_text()
    except OSError:
        return "zombie"


def is_running(process):
    return "zombie" not in status_of(process)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_the_command(tmp_path, ending):
    for name in "ab":
        os.mkfifo(tmp_path / name)  # on which a worker waits for ever
    command = subprocess.Popen([*COMMAND, "check", "--fix", "--jobs", "2", "a", "b"], cwd=tmp_path)
    with command, (tmp_path / "a").open("w"), (tmp_path / "b").open("w"):
        processes = (each.name for each in Path("/proc").glob("[0-9]*"))
        workers = [each for each in processes if f"PPid:\t{command.pid}\n" in status_of(each)]
        command.send_signal(ending)
        deadline = time.monotonic() + 30
        while any(map(is_running, workers)) and time.monotonic() < deadline:
            time.sleep(0.02)
        assert [is_running(each) for each in workers] == [False, False]


@pytest.mark.parametrize("name", ["my kernel.cuasm", "größe.cuasm", 'a "b"\t\\.cuasm', "./k.cuasm"])
@pytest.mark.parametrize("patcher", [["git", "apply", "-p0"], ["patch", "-p0", "--binary"]], ids=["git", "patch"])
@pytest.mark.parametrize("ending", [b"\n", b"\r"])
def test_a_patch_applies_whatever_the_name(run, tmp_path, monkeypatch, name, patcher, ending):
    monkeypatch.chdir(tmp_path)
    Path(name).write_bytes(FAULTY.replace(b"\n", ending))
    subprocess.run(patcher, input=run("check", "--diff", name).out.encode(), check=True)
    assert Path(name).read_bytes() == MENDED.replace(b"\n", ending)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs /dev/full")
@pytest.mark.parametrize("command", [["check"], ["check", "--format", "sarif"], ["convert", "--to", "hex"]])
def test_a_full_disk_is_one_line(path, command):
    with open("/dev/full", "w") as full:
        result = subprocess.run([*COMMAND, *command, path], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (2, "sass-lsp: the output: No space left on device\n")
