"""Where a block such as `.macro`, `.rept` or `.if` ends."""

from collections.abc import Sequence

from sass_lsp.base.limits import spend
from sass_lsp.isa.amdgcn.preprocess import directives
from sass_lsp.isa.amdgcn.preprocess.texts import Text
from sass_lsp.isa.amdgcn.syntax.parser import parse_start


def block_end(texts: Sequence[Text], first: int) -> int:
    """The index of the line that closes the block which this line opens, if it opens one."""
    head = parse_start(texts[first].code).head
    name = head.text.lower() if head else ""
    if not directives.opens_block(name):
        return first
    openers, closers = directives.BLOCKS.get(
        name, ((), (f".end_{name[1:]}",) if directives.FOREIGN_BLOCK.fullmatch(name) else (".endif",))
    )
    depth = 1
    for index in range(first + 1, len(texts)):
        spend(2)
        other = directive_of(texts[index])
        if other in closers:
            depth -= 1
        elif other in openers or (name.startswith(".if") and directives.CONDITION.fullmatch(other)):
            depth += 1
        if not depth:
            return index
    return len(texts)


def directive_of(text: Text) -> str:
    match = directives.DIRECTIVE.match(text.code)
    return match[1].lower() if match else ""
