"""What every ISA lowers to: functions as columns, register sets, opcode properties and the flow graph."""
