"""amdgcn projects: findings in includes, and the ways in which a file is built."""

import json

import pytest

LOAD, USE = "ds_read_b32 v0, v1", "v_mov_b32 v2, v0"
TARGET = '.amdgcn_target "amdgcn-amd-amdhsa--gfx942"'


@pytest.fixture
def check(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check(files, *arguments):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text + "\n")
        return json.loads(run("check", "--format", "json", *arguments).out)

    return check


def places(findings):
    return [(each["path"], each["line"], each["code"]) for each in findings]


def test_each_finding_stands_on_its_line_of_the_include_with_the_way_there(check):
    files = {
        "k.s": '.include "chip.inc"\n.include "body.inc"\ns_endpgm',
        "chip.inc": TARGET,
        "body.inc": f"{LOAD}\n{USE}\n{LOAD}\n{USE}",
    }
    findings = check(files, "k.s")
    assert places(findings) == [("body.inc", 2, "missing-wait"), ("body.inc", 4, "missing-wait")]
    assert ("k.s", 2) in [(each.get("path"), each["line"]) for each in findings[0]["related"]]
    assert places(check({}, ".")) == places(findings)


def test_an_include_alone_is_checked_through_its_includer(check):
    files = {"k.s": f'{TARGET}\n.set out, 2\n{LOAD}\n.include "use.inc"\ns_endpgm', "use.inc": "v_mov_b32 v[out], v0"}
    assert places(check(files, "use.inc")) == [("use.inc", 1, "missing-wait")]


def test_a_comment_in_an_include_silences_its_line(check):
    files = {"k.s": f'{TARGET}\n.include "body.inc"', "body.inc": f"{LOAD}\n{USE} ; sass-lsp: ignore=missing-wait"}
    assert check(files, "k.s") == []


def test_each_configuration_is_checked_and_named(check):
    settings = """
        [[configurations]]
        files = "*.s"
        include = ["inc"]
        arch = "gfx942"
        [[configurations]]
        name = "narrow"
        defsym = { WIDTH = 1 }
        [[configurations]]
        name = "wide"
        defsym = { WIDTH = 2 }
    """
    files = {
        "sass-lsp.toml": settings,
        "inc/load.inc": f".rept WIDTH\n{LOAD}\n.endr",
        "k.s": f'.include "load.inc"\nds_write_b32 v1, v1\n.if WIDTH < 2\ns_waitcnt lgkmcnt(1)\n.endif\n{USE}',
    }
    (finding,) = check(files, "k.s")
    assert (finding["severity"], finding["message"].endswith("This is with configuration wide.")) == ("error", True)


def test_a_condition_that_nobody_has_set_is_checked_both_ways(check):
    files = {"k.s": f"{TARGET}\n{LOAD}\n.if MODE == 4\ns_nop 0\n.else\ns_waitcnt 0\n.endif\n{USE}"}
    (finding,) = check(files, "k.s")
    assert (finding["severity"], finding["message"].endswith("--defsym MODE=4.")) == ("warning", True)
    assert check({}, "--defsym", "MODE=0", "k.s") == []


def test_each_chip_that_a_condition_tells_apart_is_checked(check):
    body = f"{LOAD}\n.if .amdgcn.gfx_generation_number == 9\ns_waitcnt 0\n.endif\n{USE}"
    assert [each["code"] for each in check({"k.s": body}, "k.s") if each["severity"] != "information"] == [
        "missing-wait"
    ]
    assert check({}, "--arch", "gfx906", "k.s") == []
