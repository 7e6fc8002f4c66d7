"""Counts what was right and wrong, and keeps an example of each kind of miss."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tree_sitter import Language, Node, Parser

from sass_lsp.base.findings import Finding, Severity


@dataclass
class Tally:
    right: Counter[str] = field(default_factory=Counter)
    total: Counter[str] = field(default_factory=Counter)
    apart: Counter[str] = field(default_factory=Counter)  # what is not measured, by the reason
    findings: Counter[tuple[Severity, str]] = field(default_factory=Counter)
    planted: Counter[str] = field(default_factory=Counter)  # by rule
    misses: Counter[tuple[str, str]] = field(default_factory=Counter)  # by measure and instruction name
    examples: dict[tuple[str, str], str] = field(default_factory=dict)

    instructions: int = 0

    def count(self, measure: str, right: bool, name: str, example: str, is_miss: bool = True) -> None:
        self.total[measure] += 1
        self.right[measure] += right
        if not right and is_miss:
            self.miss(measure, name, example)

    def miss(self, measure: str, name: str, example: str) -> None:
        self.misses[measure, name] += 1
        self.examples.setdefault((measure, name), example)

    def count_parse(self, language: Language, text: str, name: str) -> None:
        """Parses the listing whole, as an editor's highlighter does."""
        damaged = set(_damaged_lines(Parser(language).parse(text.encode()).root_node))
        self.total["lines parsed"] += text.count("\n")
        self.right["lines parsed"] += text.count("\n") - len(damaged)
        for number in damaged:
            self.miss("lines parsed", name, f"line {number + 1}")

    def count_finding(self, finding: Finding, lines: Sequence[str], name: str) -> None:
        self.findings[finding.severity, finding.code] += 1
        source = " ".join(lines[finding.span.line].split())
        self.miss(finding.code, finding.severity.label, f"{name}:{finding.span.line + 1}: {finding.message} {source}")

    def add(self, other: "Tally") -> None:
        for counter in ("right", "total", "apart", "findings", "planted", "misses"):
            getattr(self, counter).update(getattr(other, counter))
        self.instructions += other.instructions
        self.examples = other.examples | self.examples

    @property
    def errors(self) -> int:
        return sum(count for (severity, _), count in self.findings.items() if severity is Severity.ERROR)

    def share(self, measure: str) -> float:
        return self.right[measure] / max(1, self.total[measure])

    def report(self, examples: int) -> Iterator[str]:
        if self.instructions:
            yield f"  {'instructions':<22} {self.instructions:>11,}"
        width = max([22, *map(len, self.total)])
        # Planted faults have the kind in front of a colon, and are listed by it.
        for measure, total in sorted(self.total.items(), key=lambda each: each[0] * (":" in each[0])):
            right = self.right[measure]
            yield f"  {measure:<{width}} {right:>11,} of {total:>11,}  {100_000 * right // max(1, total) / 1000:7.3f}%"
        if self.planted:
            yield f"  {'rules planted for':<22} {len(self.planted):>11}, each {min(self.planted.values())}+ times"
        for reason, count in sorted((+self.apart).items()):
            yield f"  {'apart':<22} {count:>11,} {reason}"
        kinds = "".join(f", {n} {severity.label}[{code}]" for (severity, code), n in sorted(self.findings.items()))
        yield f"  {'findings':<22} {self.errors:>11,} errors{kinds}"
        for (measure, name), count in self.misses.most_common(examples):
            yield f"    {count} x {measure}, {name}: {self.examples[measure, name]}"


def _damaged_lines(node: Node) -> Iterator[int]:
    if node.is_error or node.is_missing:
        yield from range(node.start_point.row, node.end_point.row + 1)
    elif node.has_error:
        for child in node.children:
            yield from _damaged_lines(child)
