import os
from pathlib import Path

import pytest

from tools import llvm
from tools.vendor import CACHE

pytest.register_assert_rewrite("tests.marked")


@pytest.fixture(scope="session")
def llvm_mc():
    """The one that SASS_LSP_LLVM_MC names, or that the audits have installed. LLVM's other tools stand beside it."""
    if named := os.environ.get("SASS_LSP_LLVM_MC"):
        return Path(named)
    cached = CACHE / f"llvm-{llvm.VERSION}" / "bin" / "llvm-mc"
    return cached if cached.exists() else pytest.skip("SASS_LSP_LLVM_MC does not name an llvm-mc")
