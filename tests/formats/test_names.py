import pytest

from sass_lsp.base.parsing import MAX_LINE_LENGTH
from sass_lsp.formats import names
from sass_lsp.formats.signatures import remarks
from sass_lsp.isa.machine_code import MachineCode

# c++filt: void ns::gemm<float, 4>(float const*, ns::Pair<int, char>, unsigned long)
GEMM = "_ZN2ns4gemmIfLi4EEEvPKT_NS_4PairIicEEm"


@pytest.mark.parametrize("glob", [GEMM, "gemm", "ns::gemm", "ns::gemm<float, 4>", "*gemm*", "ns::ge*", "_ZN2ns*"])
def test_a_kernel_is_chosen_by_either_name(glob):
    assert names.matches(GEMM, glob)
    assert names.telltale(glob) in GEMM.encode()


@pytest.mark.parametrize("glob", ["gem", "Pair", "ns::gemm<double, 4>"])
def test_another_name(glob):
    assert not names.matches(GEMM, glob)


def test_the_types_of_parameters():
    assert names.parameter_types(GEMM) == ["float const*", "ns::Pair<int, char>", "unsigned long"]
    assert names.parameter_types("saxpy") == names.parameter_types("_Z1kv") == []


def test_a_static_function_of_relocatable_code():
    name = f"__nv_static_25__0123abcd_4_k_cu_89abcdef_{GEMM}"
    assert names.demangled(name) == names.demangled(GEMM)
    assert names.matches(name, "gemm")


def test_a_name_that_demangles_to_more_than_a_line_holds():
    name = f"_Z1k500{'a' * 500}" + "S_" * 50  # each repeats the first parameter
    assert len(names.demangled(name)) > MAX_LINE_LENGTH > max(map(len, remarks(MachineCode(name, "sm_90", b""))))
