"""Listings of RGA, and the words that llvm-objdump cannot decode."""

from tests.isa.amdgcn.marked import codes
from tests.marked import open_document

RGA = """\
-------- Disassembly --------------------
shader main
  asic(GFX10_3)
  type(CS)
  sgpr_count(14)
  wave_size(64)
  s_version     UC_VERSION_GFX10 | UC_VERSION_W64_BIT   // 000000000000: B0802004
  s_cbranch_execz  label_0018                           // 000000000004: BF880004
  buffer_load_dword  v1, v0, s[0:3], 0 offen            // 000000000008: E0301000 80000100
  {}
  v_mov_b32     v2, sel_lo(v1)                          // 000000000014: 7E040301
label_0018:
  s_endpgm                                              // 000000000018: BF810000
end
codeLenInByte        = 28 bytes;
"""


def test_rga_names_its_chip_and_its_own_spellings_are_read_from_the_words():
    document = open_document(RGA.format("s_waitcnt     vmcnt(0)"), None)
    assert (document.findings(), document.verdict().coverage) == ([], (1, 6, 0))
    assert codes(RGA.format("s_nop 0"), None) == ["missing-wait"]


def test_what_follows_an_undecoded_word_may_be_its_other_half():
    listing = """\
0000000000001000 <k>:
	.long 0xd76d003a                       // 000000001000: D76D003A
	v_add_f64_e32 v[1:2], v[88:89], v[8:9] // 000000001004: 04021158
	s_nop 0                                // 000000001008: BF800000
	v_mov_b32_e32 v0, v300                 // 00000000100C: 7E000301
	s_endpgm                               // 000000001010: BFB00000
"""
    assert codes(listing, "gfx1250") == ["skipped-code", "out-of-range"]


def test_a_branch_to_a_label_that_is_not_printed():
    listing = """\
0000000000001000 <k>:
	ds_read_b32 v0, v1     // 000000001000: D86C0000 00000001
	s_branch second_name   // 000000001008: BF820001
	s_endpgm               // 00000000100C: BF810000
0000000000001010 <first_name>:
	v_mov_b32_e32 v2, v0   // 000000001010: 7E040300
	s_endpgm               // 000000001014: BF810000
"""
    assert codes(listing) == ["missing-wait"]
