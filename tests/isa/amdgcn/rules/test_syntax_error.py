from tests.isa.amdgcn.marked import check_amdgcn


def test_a_broken_line_may_wait_and_spoils_no_other():
    check_amdgcn("""
        ds_read_b32 v0, v1
        s_waitcnt lgkmcnt(0
        ;                ^ error: syntax-error
        v_mov_b32 v2, v0
    """)


def test_every_way_of_writing_that_llvm_mc_takes():
    check_amdgcn("""
        # a comment
        top: V_ADD_F32 v0 v1 v2,   // no commas
        v_add_f32_e64 v[0], -|v1|, neg(abs(s2)) clamp mul:2 /* two
        lines */ s_mov_b64 [s0,s1], vcc
        s_waitcnt vmcnt(0) & lgkmcnt(0), expcnt(0)
        1: s_cbranch_scc1 1b
        s_add_u32 s0, s0, g@gotpcrel32@lo+12
        .amdgpu_metadata
        amdhsa.kernels:
          - .size: 8
        .end_amdgpu_metadata
    """)
