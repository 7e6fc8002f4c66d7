"""The text of the two table files: one record a line, with tabs between its columns.

docs/dev/sass-tables.md has the details.

A form that several chips have is one line. Fields, groups and slots recur in many forms, so each is a *part*, named by
a hash of its contents.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from sass_lsp.base.bits import Bits, set_bits
from sass_lsp.isa.sass.encoding.form import OPCODE, Access, Aliases, Exclusion, Field, Form, Group, Slots, Width

_Json = dict[str, Any]
_EMITTED = "*"


class Texts(NamedTuple):
    forms: str
    parts: str


def dump(about: _Json, chips: Mapping[str, Iterable[tuple[Form, int]]]) -> Texts:
    """Each form comes with the number of kinds of compiled word that the chip's code has of it."""
    parts: dict[str, str] = {}

    def shared(record: object) -> str:
        text = _compact(record)
        name = hashlib.sha256(text.encode()).hexdigest()[:8]
        if parts.setdefault(name, text) != text:
            raise ValueError(f"two different parts are both named {name}")
        return name

    holders: dict[tuple[str, int, int, str], dict[str, int]] = {}
    for chip, forms in chips.items():
        for form, uses in forms:
            columns = (
                form.layout,
                f"{form.word:x}",
                _ranges(form.free),
                shared([field and _dump_field(field) for field in form.fields]),
                shared([shared(_dump_group(group)) for group in form.groups]),
                shared(_dump_slots(form.slots)) if form.slots else "",
                shared(_dump_limits(form)),
                shared(_dump_aliases(form.aliases)) if form.aliases else "",
            )
            # Of two carry predicates, one written is the first: so of unused twins, the one with lower fields leads.
            places = sum(field.bits.mask for field in form.fields if field)
            holders.setdefault((form.mnemonic, OPCODE.read(form.word), places, "\t".join(columns)), {})[chip] = uses
    lines = []
    for key in sorted(holders, key=lambda key: (key[0], -sum(holders[key].values()), key)):
        mnemonic, opcode, _, body = key
        marked = (chip.removeprefix("sm_") + _EMITTED * bool(uses) for chip, uses in holders[key].items())
        lines.append(f"{mnemonic}\t{opcode:x}\t{' '.join(marked)}\t{body}\n")
    named = [("about", _compact(about)), *sorted(parts.items())]
    return Texts("".join(lines), "".join(f"{name}\t{text}\n" for name, text in named))


class Record(NamedTuple):
    """A form, not yet parsed."""

    mnemonic: str
    opcode: int
    chips: Mapping[str, bool]  # those that have it, and whether a compiler was seen to emit it there
    body: str

    @property
    def layout(self) -> str:
        return self.body.partition("\t")[0]


class Records:
    """Indexes the lines at once, and parses each only when it is needed."""

    def __init__(self, texts: Texts) -> None:
        self._parts = dict(line.split("\t") for line in texts.parts.splitlines())
        self._group = cache(lambda name: _load_group(self._part(name)))
        self._slots = cache(lambda name: _load_slots(self._part(name)))
        self._aliases = cache(lambda name: _load_aliases(self._part(name)))
        self.by_mnemonic: dict[str, list[Record]] = {}
        for line in texts.forms.splitlines():
            mnemonic, opcode, chips, body = line.split("\t", 3)
            self.by_mnemonic.setdefault(mnemonic, []).append(Record(mnemonic, int(opcode, 16), _chips(chips), body))

    def of_chip(self, chip: str) -> Iterator[Record]:
        return (record for records in self.by_mnemonic.values() for record in records if chip in record.chips)

    def form(self, record: Record, chip: str) -> Form:
        layout, word, free, fields, groups, slots, limits_name, aliases = record.body.split("\t")
        limits = self._part(limits_name)
        return Form(
            record.mnemonic,
            layout,
            int(word, 16),
            _mask(free),
            tuple(field and _load_field(field) for field in self._part(fields)),
            tuple(map(self._group, self._part(groups))),
            self._aliases(aliases) if aliases else None,
            tuple(Exclusion(Bits.parse(bits), frozenset(raws)) for bits, raws in limits.get("exclusions", ())),
            limits["guard"],
            limits["barriers"],
            _mask(limits["stalls"]),
            self._slots(slots) if slots else None,
            record.chips[chip],
        )

    def _part(self, name: str) -> Any:
        return json.loads(self._parts[name])


@cache
def _chips(column: str) -> dict[str, bool]:
    return {f"sm_{name.removesuffix(_EMITTED)}": name.endswith(_EMITTED) for name in column.split()}


def _dump_limits(form: Form) -> _Json:
    limits: _Json = {"guard": form.guard, "barriers": form.barriers, "stalls": _ranges(form.stalls)}
    if form.exclusions:
        limits["exclusions"] = [(str(bits), sorted(raws)) for bits, raws in form.exclusions]
    return limits


def _compact(record: object) -> str:
    return json.dumps(record, separators=(",", ":"))


def _ranges(mask: int) -> str:
    return str(Bits.of(set_bits(mask)))


@cache
def _mask(ranges: str) -> int:
    return Bits.parse(ranges).mask


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(int(number, 0) for number in text.split(",") if number)


def _dump_field(field: Field) -> str:
    options = {
        f"scale={field.scale}": field.scale != 1,
        f"bias={field.bias}": field.bias,
        "signed": field.signed,
        "relative": field.relative,
        f"format={field.float_format}": field.float_format,
        f"reserved={_ranges(sum(1 << raw for raw in field.reserved))}": field.reserved,
        f"nans={','.join(map(hex, field.nans))}": field.nans,
    }
    return " ".join([f"{field.kind}={field.bits}", *(option for option, stated in options.items() if stated)])


@cache
def _load_field(text: str) -> Field:
    (kind, _, bits), *rest = (item.partition("=") for item in text.split())
    options = {name: value for name, _, value in rest}
    return Field(
        kind,
        Bits.parse(bits),
        int(options.get("scale", 1)),
        int(options.get("bias", 0)),
        "signed" in options,
        "relative" in options,
        options.get("format", ""),
        tuple(set_bits(_mask(options.get("reserved", "")))),
        _numbers(options.get("nans", "")),
    )


def _dump_group(group: Group) -> _Json:
    spellings: dict[str, list[int]] = {}
    for raw, tokens in group.values.items():
        spellings.setdefault(" ".join(tokens), []).append(raw)
    return {"bits": str(group.bits), "prints": spellings}


def _load_group(record: _Json) -> Group:
    values = {raw: tuple(spelling.split()) for spelling, raws in record["prints"].items() for raw in raws}
    return Group(Bits.parse(record["bits"]), values)


def _dump_aliases(aliases: Aliases) -> _Json:
    cases: dict[str, list[tuple[int | None, ...]]] = {}
    for case, name in sorted(aliases.cases.items(), key=repr):
        cases.setdefault(name, []).append(case)
    return {"bits": str(aliases.bits), "atoms": aliases.atoms, "prints": cases}


def _load_aliases(record: _Json) -> Aliases:
    cases = {tuple(case): name for name, listed in record["prints"].items() for case in listed}
    return Aliases(Bits.parse(record["bits"]), tuple(record["atoms"]), cases)


def _dump_slots(slots: Slots) -> _Json:
    record = {
        "atoms": [*map(_dump_width, slots.widths)],
        "reads": slots.implicit_reads,
        "writes": slots.implicit_writes,
        "descriptor": slots.descriptor and _dump_field(slots.descriptor),
    }
    return {key: value for key, value in record.items() if value}


def _load_slots(record: _Json) -> Slots:
    widths = tuple(map(_load_width, record.get("atoms", ())))
    descriptor = _load_field(record["descriptor"]) if "descriptor" in record else None
    return Slots(widths, tuple(record.get("reads", ())), tuple(record.get("writes", ())), descriptor)


def _dump_width(width: Width) -> str | _Json:
    raws: dict[str, list[int]] = {}
    for raw, access in sorted(width.cases.items()):
        raws.setdefault(f"{_ranges(access.reads)}/{_ranges(access.writes)}", []).append(raw)
    return {"bits": str(width.bits), "cases": raws} if width.bits.width else next(iter(raws))


def _load_width(record: str | _Json) -> Width:
    bits, raws = ("", {record: [0]}) if isinstance(record, str) else (record["bits"], record["cases"])
    return Width(Bits.parse(bits), {raw: Access(*map(_mask, text.split("/"))) for text in raws for raw in raws[text]})
