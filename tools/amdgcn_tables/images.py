"""Image instructions, whose data and address are as wide as their modifiers say."""

from dataclasses import replace
from itertools import product

from sass_lsp.isa.amdgcn.chips import generation
from sass_lsp.isa.amdgcn.encoding.registers import spell
from tools.amdgcn_tables.asking import Asking
from tools.amdgcn_tables.modifiers import DIMENSIONS, name_of
from tools.amdgcn_tables.samples import Sample, Text

_ADDRESS_WIDTHS = (*range(1, 13), 16)


def has_sized_operands(sample: Sample) -> bool:
    return sample.text.mnemonic.startswith("image_") and "bvh" not in sample.text.mnemonic


def _address(chip: str, text: Text, width: int) -> Text:
    """From v0, so that it adds no bit to the word. From gfx12 on it is a list, of which the last may be a run."""
    if generation(chip) < 12 or width == 1:
        return text.with_operand(1, spell("v", 0, width))
    single = min(width, 4 if len(text.operands) == 4 or "msaa" in text.mnemonic else 5) - 1
    return text.with_operand(1, f"[{', '.join(['v0'] * single + [spell('v', 0, width - single)])}]")


def variants(chip: str, name: str, text: Text) -> list[Text]:
    if name in ("dim", "a16"):
        return [_address(chip, text, width) for width in _ADDRESS_WIDTHS]
    if name in ("dmask", "d16", "tfe", "lwe"):
        return [text.with_operand(0, spell("v", 48, width)) for width in range(1, 6)]
    return [text]


def with_plain_address(chip: str, sample: Sample) -> Asking[Sample]:
    texts = variants(chip, "dim", sample.text)
    text, assembled = next(pair for pair in zip(texts, (yield texts), strict=True) if not pair[1].error)
    return replace(sample, text=text, assembled=assembled)


def address_widths(chip: str, sample: Sample) -> Asking[dict[str, list[int]]]:
    text = sample.text
    others = tuple(each for each in text.modifiers if name_of(each) != "dim")
    cases = list(product(DIMENSIONS if generation(chip) > 9 else [""], ("", "a16"), _ADDRESS_WIDTHS))
    answers = yield [
        _address(chip, text._replace(modifiers=(*others, *[f"dim:{dim}"] * bool(dim), short)), width)
        for dim, short, width in cases
    ]
    found: dict[str, list[int]] = {}
    for (dim, short, width), answer in zip(cases, answers, strict=True):
        if not answer.error:
            found.setdefault(f"{dim} {short}".strip(), []).append(width)
    return found
