"""What is worth a look, in sentences. Findings are pure functions of results, so they hide whatever those hide."""

import re
from collections.abc import Iterator
from dataclasses import replace

from workbench.conditions import (
    AllOf,
    AnyOf,
    Between,
    Dissents,
    HasFlaw,
    HasType,
    IsNull,
    Matches,
    OneOf,
    Parses,
    Surplus,
    Unique,
    flaws,
)
from workbench.conditions.base import Negatable, row_test
from workbench.conditions.measuring import scale_of
from workbench.model import results
from workbench.model.conditions import Condition, Link
from workbench.model.names import counted, listing
from workbench.model.report import Column, TableReport
from workbench.model.rules import Finding, Rule
from workbench.model.thresholds import MEASURED_KINDS, is_constant, is_mostly_null, is_near_key
from workbench.model.values import Kind
from workbench.model.views import percent, visible
from workbench.profiles import hygiene, view_of

# How surely each kind is a fault, from 0 to 1. Within a kind, more rows come first.
_WEIGHTS = {
    "duplicate-rows": 0.95, flaws.GARBLED: 0.9, flaws.PLACEHOLDER: 0.85, "invalid": 0.8, hygiene.IMPLAUSIBLE: 0.8,
    "near-key": 0.7, flaws.STRAY_SPACES: 0.7, hygiene.OUTLIER: 0.65, flaws.VARIANT: 0.6, "near-dependency": 0.55,
    "held-as-text": 0.5, "rare-pattern": 0.45, "mostly-null": 0.3, "constant": 0.25, "personal": 0.2,
}  # fmt: skip
_FLAW_WORDS = {
    flaws.PLACEHOLDER: "a placeholder instead of a value",
    flaws.STRAY_SPACES: "stray spaces at an end",
    flaws.GARBLED: "garbled letters, as from a wrong encoding",
    flaws.VARIANT: "a spelling that differs from a commoner one only in case or accents",
    hygiene.OUTLIER: "a value far from all the others",
    hygiene.IMPLAUSIBLE: f"a date before {hygiene.FIRST_YEAR} or over {hygiene.YEARS_AHEAD} years ahead",
}
_FAULTS = {
    "duplicate-rows": "The row is a copy of another.",
    "near-key": "The value repeats, in a column that is otherwise unique.",
    "rare-pattern": "It does not have the usual format of its column.",
}
_PERSONAL = re.compile(
    r"(first|last|sur|given|family|full|middle|customer|employee|patient|contact).?name|salary|birth|(^|[^a-z])dob$|street|passport|phone|mobile",
    re.IGNORECASE,
)
_NEAR_DEPENDENCY = 0.97
_USUAL_PATTERN = 0.05
_RARE_ROWS = 0.02
_LEAST_FOR_PATTERNS = 50
_LEAST_REPEATS = 2


def _finding(
    kind: str, columns: tuple[str, ...], sentence: str, link: Link | None, demand: Condition | None
) -> Finding:
    rows = (link.rows or 0) if link else 0
    weight = _WEIGHTS[kind] + 0.04 * rows / (rows + 20)
    return Finding(kind, columns, sentence, weight, link, Rule(demand) if demand else None)


def _in_rows(count: int) -> str:
    return f"in {counted(count, 'row')}"


def _such_as(examples: tuple[str, ...] | list[str]) -> str:
    return f", such as {listing([visible(text)[:40] for text in examples[:3]])}" if examples else ""


def find(table: TableReport) -> tuple[Finding, ...]:
    found = [finding for column in table.columns for finding in _about_column(column, table)]
    found += [*_across_columns(table), *_shared_placeholders(table)]
    spread = {
        name
        for finding in found
        if finding.kind == flaws.PLACEHOLDER and len(finding.columns) > 1
        for name in finding.columns
    }
    kept = [f for f in found if not (f.kind == flaws.PLACEHOLDER and len(f.columns) == 1 and f.columns[0] in spread)]
    return tuple(sorted(kept, key=lambda finding: -finding.weight))


def fault_of(finding: Finding) -> str:
    """What is wrong with each of its rows, without quoting any. Nothing for a finding that only describes."""
    rows = finding.link.condition if finding.link else None
    demand = finding.rule.check if finding.rule else None
    if finding.kind in _FLAW_WORDS:
        return f"It has {_FLAW_WORDS[finding.kind]}."
    if isinstance(demand, HasType):
        return f"It is not a valid {demand.type_name}."
    if isinstance(demand, Parses) and isinstance(rows, Parses) and rows.negated:
        return f"It is not a {demand.scale}, unlike the rest of its column."
    if finding.kind == "near-dependency":
        return f"{finding.columns[-1]} differs from the usual one for its {', '.join(finding.columns[:-1])}."
    return _FAULTS.get(finding.kind, "")


def _about_column(column: Column, table: TableReport) -> Iterator[Finding]:
    name = column.name
    own = (column.name,)
    rows = table.rows or 0
    nulls = table.find(results.NullRatio, name)
    values = table.find(results.ValueDistribution, name)
    cleanliness = table.find(results.Hygiene, name)
    meaning = table.find(results.Meaning, name)
    explained = 0
    for flaw in cleanliness.flaws if cleanliness else ():
        sentence = f"{name} has {_FLAW_WORDS[flaw.kind]} {_in_rows(flaw.rows)}{_such_as(flaw.examples)}."
        if flaw.kind in (flaws.PLACEHOLDER, flaws.STRAY_SPACES):
            explained += flaw.rows
        link = Link(flaw.condition, flaw.rows) if flaw.condition else None
        yield _finding(flaw.kind, own, sentence, link, flaw.condition and _forbidden(flaw.kind, flaw.condition))
    if nulls and is_mostly_null(nulls, table):
        share = (
            "every row" if nulls.nulls == rows else f"{nulls.nulls:,} of {rows:,} rows ({percent(nulls.nulls / rows)})"
        )
        yield _finding(
            "mostly-null",
            own,
            f"{name} is null in {share}.",
            Link(IsNull(name), nulls.nulls),
            IsNull(name, negated=True),
        )
    elif values and is_constant(values, table):
        value = tuple(item.value for item in values.commonest)
        sentence = f"{name} has the same value in all {rows:,} rows" + "".join(
            f': "{visible(text)[:40]}"' for text in value
        )
        link = Link(IsNull(name, negated=True), rows) if values.nulls == 0 else None
        yield _finding("constant", own, sentence + ".", link, OneOf(name, value) if value else None)
    if meaning and meaning.validates and meaning.invalid > explained:
        examples = _such_as([item.value for item in meaning.invalid_values])
        sentence = f"{name} is not a valid {meaning.type_name} {_in_rows(meaning.invalid)}{examples}."
        yield _finding(
            "invalid",
            own,
            sentence,
            view_of(meaning).link(meaning, table),
            HasType(name, meaning.type_name),
        )
    if (meaning and meaning.personal) or (cleanliness and _PERSONAL.search(name)):
        reason = f"its type is {meaning.type_name}" if meaning and meaning.personal else "its name suggests so"
        link = Link(IsNull(name, negated=True), rows - nulls.nulls) if nulls else None
        yield _finding("personal", own, f"{name} is likely personal data: {reason}.", link, None)
    if column.kind is Kind.TEXT:
        yield from _held_as_text(column, table, explained)
    if column.kind is Kind.TEXT and not column.parses_as and not (meaning and meaning.validates):
        yield from _rare_patterns(column, table, explained)


def _forbidden(kind: str, flawed: Condition) -> Condition:
    """What a rule demands, so that no row has this flaw."""
    if kind == hygiene.OUTLIER and isinstance(flawed, Between):  # beyond the cut, not just up to today's extreme
        if flawed.below_high:
            return Between(flawed.column, low=flawed.high)
        return Between(flawed.column, high=flawed.low, below_high=True)
    parts = flawed.children() or (flawed,)
    denied = [row_test(part.opposite()) for part in parts if isinstance(part, Negatable)]
    return denied[0] if kind == hygiene.IMPLAUSIBLE or not flawed.children() else AllOf(tuple(denied))


def _shared_placeholders(table: TableReport) -> Iterator[Finding]:
    """Placeholders in three or more columns are reported together, as one finding."""
    found = {
        r.columns[0]: f
        for r in table.all(results.Hygiene)
        for f in r.flaws
        if f.kind == flaws.PLACEHOLDER and isinstance(f.condition, HasFlaw)
    }
    if len(found) < 3:
        return
    counts: dict[str, int] = {}
    for name, flaw in found.items():
        statistics = table.find(results.Statistics, name)
        values = table.find(results.ValueDistribution, name)
        listed = {
            i.value: i.count
            for i in (*(statistics.unparsed if statistics else ()), *(values.commonest if values else ()))
        }
        counts |= {text: counts.get(text, 0) + listed.get(text, 0) for text in flaw.examples}
    cells = sum(flaw.rows for flaw in found.values())
    commonest = sorted(counts, key=lambda text: -counts[text])[:3]
    exact = ": " + ", ".join(f'{counts[text]:,} read "{visible(text)}"' for text in commonest)
    sentence = f"{len(found):,} columns have placeholders instead of values in {counted(cells, 'cell')}"
    whole = AnyOf(tuple(HasFlaw(name, flaws.PLACEHOLDER) for name in found))
    finding = _finding(
        flaws.PLACEHOLDER,
        tuple(found),
        f"{sentence}{exact if sum(counts.values()) == cells else _such_as(commonest)}.",
        Link(whole, None),
        _forbidden(flaws.PLACEHOLDER, whole),
    )
    yield replace(finding, weight=finding.weight + 0.04)


def _held_as_text(column: Column, table: TableReport, explained: int) -> Iterator[Finding]:
    name = column.name
    statistics = table.find(results.Statistics, column.name)
    patterns = table.find(results.Patterns, column.name)
    if statistics and statistics.count:
        noun = "numbers" if column.measured_kind.is_number else "dates or times"
        typed = Parses(name)
        parses = Parses(name, scale_of(column))
        others = statistics.unparsed_rows
        if others > explained:
            sentence = f"{name} holds {noun} as text, because of {counted(others, 'other value')}"
            examples = _such_as([item.value for item in statistics.unparsed])
            yield _finding("held-as-text", (name,), f"{sentence}{examples}.", Link(typed.opposite(), others), parses)
        elif not others:
            sentence = f"{name} holds {statistics.count:,} {noun} as text."
            yield _finding("held-as-text", (name,), sentence, Link(parses, statistics.count), parses)
    elif patterns and patterns.values and not column.written and not table.find(results.Meaning, name):
        cleanliness = table.find(results.Hygiene, name)
        if cleanliness and cleanliness.looks_like:
            sentence = f"{name} holds {cleanliness.looks_like} as text, {_in_rows(patterns.values)}."
            yield _finding("held-as-text", (name,), sentence, Link(IsNull(name, negated=True), patterns.values), None)


def _rare_patterns(column: Column, table: TableReport, explained: int) -> Iterator[Finding]:
    """Only where the usual patterns are formats, with digits in them; names and prose come in every shape."""
    patterns = table.find(results.Patterns, column.name)
    if not patterns or (values := patterns.values or 0) < _LEAST_FOR_PATTERNS:
        return
    usual = [pattern for pattern in patterns.expressions if (pattern.count or 0) >= _USUAL_PATTERN * values]
    rare = values - sum(pattern.count or 0 for pattern in usual)
    if explained < rare <= max(1, _RARE_ROWS * values) and len(usual) <= 4 and all(r"\d" in p.text for p in usual):
        fits = Matches(column.name, "|".join(pattern.text for pattern in usual))
        sentence = (
            f"{column.name} has a rare pattern {_in_rows(rare)}; the others match {' or '.join(p.text for p in usual)}"
        )
        yield _finding("rare-pattern", (column.name,), sentence, Link(fits.opposite(), rare), fits)


def _across_columns(table: TableReport) -> Iterator[Finding]:
    surplus = 0
    for duplicates in (found for found in table.all(results.DuplicateRows) if found.surplus):
        view = view_of(duplicates)
        surplus = duplicates.surplus
        demand = Surplus(duplicates.columns, negated=True)
        yield _finding("duplicate-rows", (), view.sentence(duplicates, table), view.link(duplicates, table), demand)
    has_a_key = any(key.strength == 1 for key in table.all(results.CandidateKey))
    for key in table.all(results.CandidateKey):
        if has_a_key and len(key.columns) > 1:  # many pairs are nearly unique by chance
            continue
        extra = (key.rows or 0) - (key.distinct or key.rows or 0)
        if is_near_key(key, table) and extra > surplus:
            sentence = (
                f"{', '.join(key.columns)} is nearly a key, but {counted(extra, 'row repeats', 'rows repeat')} a value."
            )
            yield _finding("near-key", key.columns, sentence, view_of(key).link(key, table), Unique(key.columns))
    yield from _near_dependencies(table)


def _near_dependencies(table: TableReport) -> Iterator[Finding]:
    """The closest for each dependent column, where it is no accident of a near key or of a measurement."""
    closest: dict[str, results.Dependency] = {}
    for found in sorted(table.all(results.Dependency), key=lambda found: -found.strength):
        values = table.find(results.ValueDistribution, found.columns[0])
        repeats = values is None or values.distinct * _LEAST_REPEATS <= (table.rows or 0)
        named = table.column(found.columns[0]).measured_kind not in MEASURED_KINDS
        if (
            found.violating_rows
            and found.strength >= _NEAR_DEPENDENCY
            and not (found.too_few_repeats or found.trivial)
            and repeats
            and named
        ):
            closest.setdefault(found.dependent, found)
    for found in closest.values():
        view = view_of(found)
        columns = (*found.columns, found.dependent)
        dissent = counted(found.violating_rows or 0, "row dissents", "rows dissent")
        sentence = f"{view.sentence(found, table)[:-1]}, but {dissent}."
        demand = Dissents(columns, negated=True)
        yield _finding("near-dependency", columns, sentence, view.link(found, table), demand)
