"""A guess at the registers of an instruction that no table has, as on Maxwell. Only navigation uses it."""

from sass_lsp.isa.sass.encoding.decoded import Use
from sass_lsp.isa.sass.syntax import statement as kinds
from sass_lsp.isa.sass.syntax.statement import Statement

_WITHOUT_RESULT = ("ST", "RED", "SUST", "SURED", "BR", "JM", "CAL", "RET", "EXIT", "BAR", "SSY", "PBK", "PCNT", "CCTL")
_TWO_RESULTS = ("SETP", "SHFL", "VOTE", "TEXS", "TLDS", "TLD4S")
_DOUBLES = ("DADD", "DMUL", "DFMA", "DSETP", "DMNMX")
_WIDTHS = {".64": 2, ".128": 4}


def estimated_slots(statement: Statement) -> tuple[tuple[Use, ...], tuple[Use, ...]]:
    """Its reads and its writes. Results come first, and a name that is no register's may be one that a table gives."""
    mnemonic, modifiers = statement.mnemonic.text.upper(), [token.text.upper() for token in statement.modifiers]
    results = 0 if mnemonic.startswith(_WITHOUT_RESULT) else 1 + mnemonic.endswith(_TWO_RESULTS)
    width = 2 if mnemonic in _DOUBLES else max((_WIDTHS.get(modifier, 1) for modifier in modifiers), default=1)
    reads, writes = list[Use](), list[Use]()
    if statement.guard and (token := statement.guard_token()) and statement.guard.atoms[0].value != kinds.ZERO:
        reads.append(Use((statement.guard.atoms[0].text.upper(),), token, None))
    words = iter(enumerate(statement.atom_tokens()))
    for place, operand in enumerate(statement.operands):
        is_address = "[" in operand.pattern
        for atom, (index, token) in zip(operand.atoms, words, strict=False):
            names: tuple[str, ...] = ()
            if atom.kind in kinds.ZERO_NAMES and isinstance(atom.value, int) and atom.value != kinds.ZERO:
                count = 1 if "P" in atom.kind else 1 + (".E" in modifiers) if is_address else width
                names = tuple(kinds.register_name(atom.kind, atom.value + offset) for offset in range(count))
            elif atom.kind == kinds.SYMBOL and results + is_address and not atom.text.isupper():
                names = (atom.text.partition(".")[0],)
            if names:
                (writes if place < results and not is_address else reads).append(Use(names, token, index))
    return tuple(reads), tuple(writes)
