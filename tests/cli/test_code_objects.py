"""AMD code objects that are stripped or not yet linked, against llvm-objdump."""

import json
import re
import subprocess

import pytest

from tests.binaries import assembled

FAULTY = "s_waitcnt 0\nflat_load_dword v1, v[2:3]\nv_mov_b32 v0, v1\ns_setpc_b64 s[30:31]\n"


def function(name, body):
    return f".type {name},@function\n{name}:\n{body}\n.size {name}, .-{name}\n"


def objdump(llvm_mc, *arguments):
    return subprocess.check_output([llvm_mc.with_name("llvm-objdump"), *arguments], text=True)


def instructions(listing):
    return [each for each in re.findall(r"\t(\S.*?) *// ([0-9A-F]{12}):", listing) if each[0] != "s_nop 0"]


@pytest.mark.parametrize("kernel", ["", function("k", "s_endpgm")])
def test_code_without_a_symbol_is_listed_and_checked(run, llvm_mc, tmp_path, kernel):
    source = f"{FAULTY}.p2align 8\n{kernel}{FAULTY}.zero 64\n{FAULTY}.p2align 8\n"
    path = assembled(llvm_mc, tmp_path / "k.o", source)
    assert instructions(run("disassemble", path).out) == instructions(objdump(llvm_mc, "-d", path))
    findings = json.loads(run("check", "--format", "json", path).out)
    assert [each["code"] for each in findings] == ["missing-wait"] * 3
    assert "flat_load" in run("disassemble", "--kernel", findings[-1]["kernel"], path).out


def test_padding_and_data_are_no_code(run, llvm_mc, tmp_path):
    table = ".type t,@object\nt: .long -1\n.byte 1\n.size t, 5\n.zero 3\n"
    path = assembled(llvm_mc, tmp_path / "k.o", function("k", "s_endpgm") + table + ".p2align 8\n.zero 8")
    assert run("disassemble", "--list", path).out == "gfx906\tk\tk\n"


def test_each_section_of_an_object_has_its_own_source_lines(run, llvm_mc, tmp_path):
    parts = (
        f'.section .text.{name},"ax",@progbits\n' + function(name, FAULTY) for name in ("first", "second", "third")
    )
    path = assembled(llvm_mc, tmp_path / "k.o", "".join(parts), "-g")
    theirs = re.findall(r":(\d+)\n\tv_mov", objdump(llvm_mc, "-dl", path))
    findings = json.loads(run("check", "--format", "json", path).out)
    assert [str(each["source"][0]["line"]) for each in findings] == theirs
    assert len(set(theirs)) == 3


def test_relocations_are_named_as_llvm_mc_was_given_them(run, llvm_mc, tmp_path):
    operands = ["f@rel32@lo+4", "f@rel32@hi+12", "g@gotpcrel32@lo+4", "g@gotpcrel32@hi+12", "g@abs32@lo", "g@abs32@hi"]
    caller = function("k", "".join(f"s_add_u32 s0, s0, {each}\n" for each in operands) + "s_endpgm")
    source = "s_nop 0\n" + function("f", "s_setpc_b64 s[30:31]") + '.section .text.k,"ax",@progbits\n' + caller
    path = assembled(llvm_mc, tmp_path / "k.o", source)
    assert re.findall("; relocation: (.*)", run("disassemble", path).out) == operands
