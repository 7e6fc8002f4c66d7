"""The names of the assembler's directives, by what the expander does with them."""

import operator
import re
from functools import lru_cache

DIRECTIVE = re.compile(r"\s*(\.\w+)")
ASSIGNED = re.compile(r"\s*(?:\.(?:set|equ|equiv)\s+([\w.$\\@()]+)|([\w.$\\@()]+)\s*=(?!=))")
ASSIGNMENTS = (".set", ".equ", ".equiv")
REPEATS = (".rept", ".rep", ".irp", ".irpc")
BLOCKS = {
    ".macro": ((".macro",), (".endm", ".endmacro")),
    **dict.fromkeys(REPEATS, (REPEATS, (".endr",))),
}
SIGN_TESTS = {"": operator.ne, "ne": operator.ne, "eq": operator.eq, "gt": operator.gt, "ge": operator.ge}
SIGN_TESTS |= {"lt": operator.lt, "le": operator.le}
CONDITION = re.compile(r"\.if(n?(?:ot)?def|n?[bc]|eqs?|nes?|[gl][te])?")
CLOSERS = {
    ".endm": ".macro",
    ".endmacro": ".macro",
    ".endr": ".rept",
    ".endif": ".if",
    ".else": ".if",
    ".elseif": ".if",
}
FOREIGN_BLOCK = re.compile(r"\.(amdgpu_(pal_|code_object_)?metadata|amd_amdgpu_hsa_metadata|amd_kernel_code_t)")
LABELS = re.compile(r"^(?:[\w.$\\@()]+:(?!:)\s*)+")
FAILING = (".error", ".err", ".abort")
DATA_SIZES = {".byte": 1, ".short": 2, ".2byte": 2, ".value": 2, ".long": 4, ".int": 4, ".4byte": 4, ".word": 4}
DATA_SIZES |= {".quad": 8, ".8byte": 8, ".octa": 16}
FILLS = (".fill", ".zero", ".space", ".skip")


def _dotted(names: str, prefix: str = "") -> tuple[str, ...]:
    return tuple(f".{prefix}{name}" for name in names.split())


DATA = (*DATA_SIZES, *FILLS, *_dotted("incbin inst ascii asciz string float single double sleb128 uleb128"))
_DESCRIPTOR_FIELDS = """
    accum_offset dx10_clamp enable_private_segment exception_fp_denorm_src exception_fp_ieee_div_zero
    exception_fp_ieee_inexact exception_fp_ieee_invalid_op exception_fp_ieee_overflow exception_fp_ieee_underflow
    exception_int_div_zero float_denorm_mode_16_64 float_denorm_mode_32 float_round_mode_16_64 float_round_mode_32
    forward_progress fp16_overflow group_segment_fixed_size ieee_mode inst_pref_size kernarg_size memory_ordered
    named_barrier_count next_free_sgpr next_free_vgpr private_segment_fixed_size reserve_flat_scratch reserve_vcc
    reserve_xnack_mask round_robin_scheduling shared_vgpr_count system_sgpr_private_segment_wavefront_offset
    system_sgpr_workgroup_id_x system_sgpr_workgroup_id_y system_sgpr_workgroup_id_z system_sgpr_workgroup_info
    system_vgpr_workitem_id tg_split user_sgpr_count user_sgpr_dispatch_id user_sgpr_dispatch_ptr
    user_sgpr_flat_scratch_init user_sgpr_kernarg_preload_length user_sgpr_kernarg_preload_offset
    user_sgpr_kernarg_segment_ptr user_sgpr_private_segment_buffer user_sgpr_private_segment_size user_sgpr_queue_ptr
    uses_dynamic_stack wavefront_size32 workgroup_processor_mode
"""
DESCRIPTOR_FIELDS = dict.fromkeys(_DESCRIPTOR_FIELDS.split())
_OF_THE_TARGET = """
    amdgcn_target amdgpu_hsa_kernel amdgpu_hsa_module_global amdgpu_hsa_program_global amdgpu_lds amd_amdgpu_isa
    amd_amdgpu_pal_metadata amdhsa_code_object_version amdhsa_kernel end_amdhsa_kernel hsa_code_object_isa
    hsa_code_object_version hsatext hsadata_global_agent hsadata_global_program hsarodata_readonly_agent
"""
_OF_ANY_ASSEMBLER = """
    text data bss rodata tdata tbss section subsection pushsection popsection previous globl global local weak weakref
    hidden protected internal extern type size align align32 balign balignw balignl p2align p2alignw p2alignl org file
    line loc loc_label ident version addrsig addrsig_sym comm common lcomm print warning reloc symver cg_profile list
    nolist option macros_on macros_off
"""
_OF_FRAMES = """
    sections startproc endproc def_cfa def_cfa_offset adjust_cfa_offset def_cfa_register llvm_def_aspace_cfa offset
    rel_offset val_offset personality lsda remember_state restore_state same_value restore escape return_column
    signal_frame undefined register window_save label llvm_register_pair llvm_vector_registers llvm_vector_offset
    llvm_vector_register_mask
"""
# These put nothing among the instructions.
DECLARATIONS = frozenset(
    (
        *_dotted(_DESCRIPTOR_FIELDS, "amdhsa_"),
        *_dotted(_OF_THE_TARGET + _OF_ANY_ASSEMBLER),
        *_dotted(_OF_FRAMES, "cfi_"),
    )
)
_OF_THE_EXPANDER = """
    macro include end exitm purgem altmacro noaltmacro if ifdef ifndef ifnotdef ifb ifnb ifc ifnc ifeq ifne ifeqs ifnes
    ifgt ifge iflt ifle amdgpu_metadata end_amdgpu_metadata amd_kernel_code_t end_amd_kernel_code_t
"""
KNOWN = dict.fromkeys(
    (*ASSIGNMENTS, *REPEATS, *CLOSERS, *FAILING, *DATA, *_dotted(_OF_THE_EXPANDER), *sorted(DECLARATIONS))
)


# `#` also starts a comment, which may well begin with `if` or `define`.
FOR_CPP = re.compile(
    r"#(include|define|if|ifn?def|elif|else|endif)\b"
    r'|#\s+(include\s*["<]|define\s+\w*[A-Z_(]|ifn?def\s+\w+$|endif\b|if\s+[!(]*(defined|[A-Z_\d]))'
)


@lru_cache(maxsize=1024)
def opens_block(name: str) -> bool:
    return name in BLOCKS or bool(CONDITION.fullmatch(name) or FOREIGN_BLOCK.fullmatch(name))
