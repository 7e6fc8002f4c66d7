"""Which fields a kernel descriptor has on each chip, and which registers it fills before the kernel starts."""

from sass_lsp.ir.registers import RegSet
from sass_lsp.isa.amdgcn.chips import UNIFIED, generation
from sass_lsp.isa.amdgcn.encoding import registers
from sass_lsp.isa.amdgcn.preprocess.expansion import Descriptor

REQUIRED = ("next_free_vgpr", "next_free_sgpr", "accum_offset")

_NUMBERS = ("_size", "_count", "_vgpr", "_sgpr", "_length", "preload_offset")  # most other fields are flags
_GENERATIONS = {
    "fp16_overflow": range(9, 99),
    **dict.fromkeys(
        ("forward_progress", "memory_ordered", "wavefront_size32", "workgroup_processor_mode"), range(10, 99)
    ),
    "shared_vgpr_count": range(10, 12),
    "inst_pref_size": range(11, 99),
    "round_robin_scheduling": range(12, 99),
    **dict.fromkeys(("dx10_clamp", "ieee_mode"), range(12)),
}
_CHIPS = {
    **dict.fromkeys(("accum_offset", "tg_split"), UNIFIED),
    **dict.fromkeys(("user_sgpr_kernarg_preload_length", "user_sgpr_kernarg_preload_offset"), (*UNIFIED, "gfx1250")),
    "named_barrier_count": ("gfx1250",),
}
# Where the hardware does not set scratch memory up itself.
_FOR_SCRATCH = (
    "reserve_flat_scratch",
    "system_sgpr_private_segment_wavefront_offset",
    "user_sgpr_flat_scratch_init",
    "user_sgpr_private_segment_buffer",
)
_USER_SGPRS = {"private_segment_buffer": 4, "private_segment_size": 1, "kernarg_preload_length": 1}
_USER_SGPRS |= dict.fromkeys(
    ("dispatch_ptr", "queue_ptr", "kernarg_segment_ptr", "dispatch_id", "flat_scratch_init"), 2
)
_SYSTEM_SGPRS = {"workgroup_id_x": 1, "workgroup_id_y": 0, "workgroup_id_z": 0, "workgroup_info": 0}  # and defaults
_SYSTEM_SGPRS |= {"private_segment_wavefront_offset": 0}


def values_of(key: str) -> range:
    if key == "accum_offset":
        return range(4, 257, 4)
    if key.startswith("float_") or key == "system_vgpr_workitem_id":
        return range(4)
    return range(1 << 32) if key.endswith(_NUMBERS) and key != "user_sgpr_private_segment_size" else range(2)


def has_field(family: str, key: str) -> bool:
    sets_scratch_up = generation(family) >= 11 or family in ("gfx942", "gfx950")
    if key in _FOR_SCRATCH or key == "enable_private_segment":
        return sets_scratch_up != (key in _FOR_SCRATCH)
    if key == "workgroup_processor_mode" and family == "gfx1250":
        return False
    return family in _CHIPS.get(key, (family,)) and generation(family) in _GENERATIONS.get(key, range(99))


def argument_pointer(descriptor: Descriptor) -> RegSet:
    """0 if the kernel does not ask for it."""
    asked = {name: descriptor.get(f"user_sgpr_{name}", (0,))[0] or 0 for name in _USER_SGPRS}
    first = sum(_USER_SGPRS[name] * asked[name] for name in ("private_segment_buffer", "dispatch_ptr", "queue_ptr"))
    return registers.Register("s", first, 2).mask if asked["kernarg_segment_ptr"] == 1 and 0 <= first <= 8 else 0


def user_sgprs(descriptor: Descriptor) -> int:
    """How many come before the work-group's numbers."""
    asked = {name: descriptor.get(f"user_sgpr_{name}", (0,))[0] or 0 for name in (*_USER_SGPRS, "count")}
    return max(asked["count"], sum(size * asked[name] for name, size in _USER_SGPRS.items()))


def packs_thread_index(family: str) -> bool:
    """v0 has all three of the work-item's numbers."""
    return family in UNIFIED or generation(family) >= 11


def set_on_entry(descriptor: Descriptor, family: str) -> RegSet:
    """Of the numbered registers. A field whose value is not known may fill any."""
    values = {key: value for key, (value, _) in descriptor.items() if "user_sgpr" in key or "system_" in key}
    known = {key: value for key, value in values.items() if value is not None and 0 <= value < 64}
    if len(known) < len(values):
        return registers.SCALARS & ~registers.NAMED_SCALARS | registers.Register("v", 0, 3).mask
    scalars = user_sgprs(descriptor)
    scalars += sum(known.get(f"system_sgpr_{name}", default) for name, default in _SYSTEM_SGPRS.items())
    vectors = 1 if packs_thread_index(family) else 1 + known.get("system_vgpr_workitem_id", 0)
    return (1 << scalars) - 1 & ~registers.NAMED_SCALARS | registers.Register("v", 0, vectors).mask
