"""Finds guards that can be true only if another predicate is, so that a branch on that one tells whether they were.

1  ISETP.LT.AND P3, PT, R0, R1, P1     P3 implies P1
2  @!P1 R2P PR, RZ, 0x10               and so does P4, which is cleared unless P1 holds
3  @P3 LDG.E R2, [R4.64]
4  @!P1 BRA skip                       where this is taken, the load has not run
"""

from sass_lsp.analysis.path_conditions import unaffected
from sass_lsp.base.limits import spend
from sass_lsp.ir.cfg import Condition
from sass_lsp.ir.registers import RegSet
from sass_lsp.isa.sass.function import SassFunction
from sass_lsp.isa.sass.registers import PREDICATES, condition_on

_COMBINED = 4  # the operand of a comparison that its results are combined with

_Implying = dict[Condition, RegSet]  # by a condition, the predicates that are false without it


def implied_by_guards(function: SassFunction) -> dict[int, list[Condition]]:
    """By instruction, what else holds whenever its guard does. Each block is looked at alone."""
    implied = {}
    for block in function.cfg.blocks:
        implying: _Implying = {}
        for index in block.indices:
            guard, written = function.guards[index], function.writes[index] & PREDICATES
            if guard and (conditions := _implied_by(guard, implying)):
                implied[index] = conditions
            if index in function.unknown:
                implying = {}
            elif written:
                spend(10)
                conditions = _needed_for_true(function, index, implying)
                implying = {each: own if each == guard else own & ~written for each, own in implying.items()}
                implying |= {each: implying.get(each, 0) | written for each in conditions}
                implying = unaffected(implying, written)
    return implied


def _implied_by(condition: Condition, implying: _Implying) -> list[Condition]:
    return [each for each, own in implying.items() if condition.outcome and own & condition.registers]


def _needed_for_true(function: SassFunction, index: int, implying: _Implying) -> list[Condition]:
    """Without any one of these, every predicate that the instruction writes is false behind it."""
    statement, guard = function.instructions[index].statement, function.guards[index]
    if statement is None:
        return []
    (mnemonic, *modifiers), operands = statement.name.upper().split("."), statement.operands
    if guard:
        return [guard.negated] if mnemonic == "R2P" and operands[1].atoms[0].text.upper() == "RZ" else []
    if "SETP" in mnemonic and "AND" in modifiers and len(operands) > _COMBINED:
        combined = operands[_COMBINED]
        condition = condition_on(combined.atoms[0].text.upper(), not combined.marks)
        if combined.pattern in ("P", "UP") and condition.registers:
            return [condition, *_implied_by(condition, implying)]
    return []
