"""What a control-flow instruction or a fetch does, from data/ops.toml. data/opcodes.csv has the ALU's opcodes."""

from functools import cache, lru_cache

from sass_lsp.ir.opinfo import OpInfo, OpTable

GROUP = OpInfo("ALU group")


@cache
def _table() -> OpTable:
    return OpTable("sass_lsp.isa.evergreen")


@lru_cache(maxsize=1024)
def op_named(name: str) -> OpInfo:
    return OpInfo(name, **_table().fields_of(name))
