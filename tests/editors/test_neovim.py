import os
import subprocess
import sys
from pathlib import Path

from tests.marked import ROOT

PLUGIN = ROOT / "nvim-plugin"


def test_in_headless_neovim(program, folder, tmp_path):
    drive(program("nvim"), "drive.lua", folder, tmp_path)


def test_binaries_and_their_sources(program, binaries, tmp_path):
    drive(program("nvim"), "binaries.lua", binaries, tmp_path)


def drive(nvim, script, folder, tmp_path):
    homes = {f"XDG_{name}_HOME": str(tmp_path / name) for name in ("CACHE", "CONFIG", "DATA", "STATE")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    set_up = f"lua vim.opt.runtimepath:append([[{PLUGIN}]])"
    result = subprocess.run(
        [nvim, "--clean", "--headless", "-n", "--cmd", set_up, "-l", PLUGIN / "test" / script],
        cwd=folder,
        env=os.environ | homes | {"PATH": path},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stderr
