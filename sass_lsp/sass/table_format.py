"""The text of a table file: one record a line, as `kind <tab> name <tab> JSON`. docs/tables.md has the details.

Groups, aliases and slots recur in many forms, so each is a record of its own, named by a hash of its contents.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from sass_lsp.core.bits import Bits, set_bits
from sass_lsp.sass.form import OPCODE, Access, Aliases, Field, Form, Group, Slots, Width

_Json = dict[str, Any]


def dump(about: _Json, forms: Iterable[Form]) -> str:
    parts: dict[str, str] = {}

    def shared(record: _Json) -> str:
        text = _compact(record)
        name = hashlib.sha256(text.encode()).hexdigest()[:8]
        if parts.setdefault(name, text) != text:
            raise ValueError(f"two different parts are both named {name}")
        return name

    lines = [f"about\ttable\t{_compact(about)}"]
    for form in forms:
        record = {
            "layout": form.layout,
            "word": f"{form.word:x}",
            "free": _ranges(form.free),
            "fields": [field and _dump_field(field) for field in form.fields],
            "groups": [shared(_dump_group(group)) for group in form.groups],
            "aliases": form.aliases and shared(_dump_aliases(form.aliases)),
            "slots": shared(_dump_slots(form.slots)) if form.slots else None,
            "control": shared({"guard": form.guard, "barriers": form.barriers, "stalls": _ranges(form.stalls)}),
            "observed": form.observed,
        }
        stated = {key: value for key, value in record.items() if value}
        lines.append(f"form\t{form.mnemonic} {OPCODE.read(form.word):x}\t{_compact(stated)}")
    lines += (f"part\t{name}\t{text}" for name, text in sorted(parts.items()))
    return "\n".join(lines) + "\n"


class Records:
    """Indexes a table's lines at once, and parses each only when it is needed."""

    def __init__(self, text: str) -> None:
        self._parts: dict[str, str] = {}
        self._forms: dict[str, list[str]] = {}
        self.mnemonics_by_opcode: dict[int, dict[str, None]] = {}
        self._group = cache(lambda name: _load_group(self._part(name)))
        self._slots = cache(lambda name: _load_slots(self._part(name)))
        self._aliases = cache(lambda name: _load_aliases(self._part(name)))
        for line in text.splitlines():
            kind, name, body = line.split("\t")
            if kind == "part":
                self._parts[name] = body
            elif kind == "form":
                mnemonic, opcode = name.split()
                self._forms.setdefault(mnemonic, []).append(body)
                self.mnemonics_by_opcode.setdefault(int(opcode, 16), {})[mnemonic] = None
        self.mnemonics = list(self._forms)

    def forms(self, mnemonic: str) -> Iterator[Form]:
        for body in self._forms.get(mnemonic, ()):
            record = json.loads(body)
            control = self._part(record["control"])
            yield Form(
                mnemonic,
                record.get("layout", ""),
                int(record["word"], 16),
                _mask(record.get("free", "")),
                tuple(field and _load_field(field) for field in record.get("fields", ())),
                tuple(self._group(name) for name in record.get("groups", ())),
                self._aliases(record["aliases"]) if "aliases" in record else None,
                control["guard"],
                control["barriers"],
                _mask(control["stalls"]),
                self._slots(record["slots"]) if "slots" in record else None,
                "observed" in record,
            )

    def _part(self, name: str) -> _Json:
        part: _Json = json.loads(self._parts[name])
        return part


def _compact(record: _Json) -> str:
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
    }
    return {key: value for key, value in record.items() if value}


def _load_slots(record: _Json) -> Slots:
    widths = tuple(map(_load_width, record.get("atoms", ())))
    return Slots(widths, tuple(record.get("reads", ())), tuple(record.get("writes", ())))


def _dump_width(width: Width) -> str | _Json:
    raws: dict[str, list[int]] = {}
    for raw, access in sorted(width.cases.items()):
        raws.setdefault(f"{_ranges(access.reads)}/{_ranges(access.writes)}", []).append(raw)
    return {"bits": str(width.bits), "cases": raws} if width.bits.width else next(iter(raws))


def _load_width(record: str | _Json) -> Width:
    bits, raws = ("", {record: [0]}) if isinstance(record, str) else (record["bits"], record["cases"])
    return Width(Bits.parse(bits), {raw: Access(*map(_mask, text.split("/"))) for text in raws for raw in raws[text]})
