"""A limit counts work, so a file gets one verdict whatever the machine does."""

import json
import time
from itertools import count

import pytest

from sass_lsp.base import limits
from sass_lsp.base.locations import Point
from sass_lsp.cli import one_file
from sass_lsp.cli.main import main
from sass_lsp.workspace import checking
from sass_lsp.workspace.document import Document
from sass_lsp.workspace.languages import choose_language
from tests.marked import DATA

LISTINGS = ["kernels.nvdisasm.sass", "amdgcn/lanes.gfx1201.s"]


def opened(text):
    return Document(text, choose_language(text))


@pytest.fixture(params=LISTINGS)
def text(request, monkeypatch):
    """A listing whose budget runs out half way."""
    text = (DATA / request.param).read_text()
    check = opened(text).check()
    works = [check.verdict_on(number).work for number in range(len(check.regions))]
    shared = {key: units for work in works for key, units in work.shared.items()}
    monkeypatch.setattr(checking, "_LEAST_UNITS", (sum(work.units for work in works) + sum(shared.values())) * 2 // 3)
    return text


def test_the_clock_and_the_caches_change_no_verdict(text, monkeypatch):
    first = opened(text).verdict()
    assert first.coverage.checked and first.coverage.skipped
    monkeypatch.setattr(time, "thread_time", count(step=1000).__next__)
    assert opened(text).verdict()[:2] == first[:2]


def test_nor_does_what_an_editor_remembers(text):
    document = opened(text)
    first = document.verdict()
    for _ in range(3):
        document.edit(Point(0, 0), Point(0, 0), "")
        assert document.verdict()[:2] == first[:2]


def test_nor_does_the_number_of_processes(text, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(one_file, "_FEWEST_SHARED_LINES", 0)
    (path := tmp_path / "k.s").write_text(text)
    reports = []
    for options in (["--jobs", "1"], ["--jobs", "3"], ["--time-limit", "0"]):
        main(["check", "--format", "json", *options, str(path)])
        reports.append([each for each in json.loads(capsys.readouterr().out) if each["code"] == "over-limit"])
    assert reports[0] == reports[1] != reports[2] == []


def is_value(key):
    return all(map(is_value, key)) if isinstance(key, tuple) else isinstance(key, str | bytes | int | None)


@pytest.mark.parametrize("name", [*LISTINGS, "saxpy.turingas.txt", "saxpy.triton.sass", "saxpy.redwood.s"])
def test_shared_work_has_the_same_key_in_each_process(name, monkeypatch):
    keys = []
    monkeypatch.setattr(limits, "hash", lambda key: keys.append(key) or hash(key), raising=False)
    opened((DATA / name).read_text()).verdict()
    assert keys and [key for key in keys if not is_value(key)] == []


def test_two_prices_for_one_key_cost_the_same_in_any_order():
    def spent(prices):
        with limits.Budget().metered() as work:
            for price in prices:
                limits.spend_once("key", price)
                limits.spend_once_each(["key"], price)
        return work.shared_units

    assert spent([10, 50]) == spent([50, 10]) == 60
