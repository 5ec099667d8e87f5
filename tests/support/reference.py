"""What every figure means, in slow and obvious Python. `check` holds a report to it."""

import math
import re
import statistics
import unicodedata
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import pyarrow as pa
import pyarrow.compute as pc
import pytest

from workbench.model import results
from workbench.model.report import Level
from workbench.model.values import Kind, native

NAN = "the one NaN"


def same(value):
    return NAN if isinstance(value, float) and math.isnan(value) else value


def in_order(value):
    return (0, 0) if value is None else (2, 0) if value is NAN else (1, value)


def by_count(counts, key=in_order, sign=-1):
    return sorted(counts.items(), key=lambda item: (sign * item[1], key(item[0])))


def row_order(row):
    return [in_order(value) for value in row]


def mask(text):
    stand_ins = {"Lu": "A", "Ll": "a", "Lo": "x", "Lm": "x", "Lt": "x"}
    return "".join("9" if c in "0123456789" else stand_ins.get(unicodedata.category(c), c) for c in text)


def shape(text):
    return re.sub("[ \t\r\n]+", " ", re.sub("9+", "9", re.sub("[Aax]+", "a", mask(text))))


def number(value):
    """Dates and times as exact numbers of seconds."""
    if isinstance(value, time):
        value = datetime.combine(date(1970, 1, 1), value)
    if isinstance(value, date) and not isinstance(value, datetime):
        value = datetime.combine(value, time())
    if isinstance(value, datetime):
        start = datetime(1970, 1, 1, tzinfo=value.tzinfo and UTC)
        return Fraction((value - start) // timedelta(microseconds=1), 10**6)
    return Fraction(value)


def quantile(ordered, percent):
    position = Fraction(percent, 100) * (len(ordered) - 1)
    below, above = ordered[math.floor(position)], ordered[math.ceil(position)]
    return below + (above - below) * (position - math.floor(position))


def groups(data, determinant, dependent):
    found = {}
    for *key, value in zip(*(data[name] for name in (*determinant, dependent)), strict=True):
        found.setdefault(tuple(key), Counter())[value] += 1
    return found


def combos(data, columns):
    return Counter(zip(*(data[name] for name in columns), strict=True))


def violating_rows(data, determinant, dependent):
    return sum(counts.total() - max(counts.values()) for counts in groups(data, determinant, dependent).values())


def minimal(names, width, passes):
    found = []
    for size in range(1, width + 1):
        found += [s for s in combinations(names, size) if not any(set(f) <= set(s) for f in found) and passes(s)]
    return found


def by_chance(data, rows, determinant, dependent):
    return (rows - len(combos(data, determinant))) * (1 - Fraction(max(Counter(data[dependent]).values()), rows))


def telling(data, rows, determinant, dependent, threshold):
    distinct, violations = len(combos(data, determinant)), violating_rows(data, determinant, dependent)
    return (
        Fraction(distinct, rows) < Fraction(95, 100)
        and len(set(data[dependent])) > 1
        and violations <= (1 - threshold) * (rows - distinct)
        and violations <= by_chance(data, rows, determinant, dependent) / 2
    )


def check(table, data, written=None, width=1, threshold=0.95, all_dependencies=False, most=100):
    """`data` maps each column to its values; `written`, for a text file, to their spellings."""
    assert not [message for message in table.messages if message.level is Level.FAILED]
    data = {name: [same(value) for value in values] for name, values in data.items()}
    rows = len(next(iter(data.values())))
    assert (table.rows, [column.name for column in table.columns]) == (rows, list(data))
    for column in table.columns:
        present = [value for value in data[column.name] if value is not None]
        assert table.find(results.NullRatio, column.name).nulls == rows - len(present)
        check_values(table.find(results.ValueDistribution, column.name), present, rows, column.kind)
        if column.has_text:
            check_text(table, column, [text for text in (written or data)[column.name] if text is not None])
        if column.kind.is_number or column.kind.is_moment:
            check_statistics(table.find(results.Statistics, column.name), present, column.kind)
    check_keys(table, data, rows, width, Fraction(str(threshold)), most)
    check_dependencies(table, data, rows, width, Fraction(str(threshold)), all_dependencies, most)


def read(text, kind):
    return None if text is None else same(native(text, kind))


def read_row(table, columns, texts):
    return tuple(read(text, table.column(name).kind) for name, text in zip(columns, texts, strict=True))


def check_values(found, present, rows, kind):
    counts = Counter(present)
    frequent = sum(count > Fraction(rows, 1000) for count in counts.values())
    assert (found.distinct, found.unique, found.frequent) == (len(counts), list(counts.values()).count(1), frequent)
    assert [(read(i.value, kind), i.count) for i in found.commonest] == by_count(counts)[: max(frequent, 20)]
    assert [(read(i.value, kind), i.count) for i in found.rarest] == by_count(counts, sign=1)[:20]
    samples = {read(text, kind) for text in found.samples}
    assert len(samples) == min(20, len(counts))
    assert samples <= set(counts)


def check_text(table, column, texts):
    lengths = table.find(results.LengthDistribution, column.name).lengths
    assert [(i.length, i.count) for i in lengths] == sorted(Counter(len(t.rstrip(" ")) for t in texts).items())
    widest = table.find(results.LengthDistribution, column.name)
    assert widest.most_characters == max(map(len, texts), default=None)
    assert widest.most_bytes == max((len(text.encode()) for text in texts), default=None)
    if column.kind is Kind.TEXT:
        assert table.find(results.NullRatio, column.name).blanks == sum(not text.strip(" ") for text in texts)
    found, masks = table.find(results.Patterns, column.name), Counter(map(mask, texts))
    assert ([(m.text, m.count) for m in found.masks], found.distinct_masks) == (by_count(masks)[:50], len(masks))
    expected = []
    for _, count in by_count(Counter(map(shape, texts)))[:10]:
        if sum(expected) < Fraction(95, 100) * len(texts):
            expected.append(count)
    assert [pattern.count for pattern in found.expressions] == expected
    check_expressions(found, texts)


def check_expressions(found, texts):
    for pattern in found.expressions:
        matching = pc.match_substring_regex(pa.array(texts, pa.string()), f"^(?:{pattern.text})$")
        assert pc.sum(matching).as_py() == pattern.count, pattern.text


def check_statistics(found, present, kind):
    finite = [value for value in present if value is not NAN and value not in (math.inf, -math.inf)]
    nans = sum(value is NAN for value in present)
    assert (found.count, found.nans, found.infinities) == (len(finite), nans, len(present) - len(finite) - nans)
    if not finite:
        assert (found.minimum, found.mean, found.histogram) == (None, None, ())
        return
    assert (read(found.minimum, kind), read(found.maximum, kind)) == (min(finite), max(finite))
    ordered = sorted(map(number, finite))
    for item in found.quantiles:
        expected = quantile(ordered, item.percent)
        if kind.is_moment:  # Python's own types stop at microseconds
            assert abs(number(read(re.sub(r"(\.\d{6})\d+", r"\1", item.value), kind)) - expected) < Fraction(1, 10**6)
        else:
            assert number(read(item.value, kind)) == (Fraction(float(expected)) if kind is Kind.FLOAT else expected)
    assert [item.percent for item in found.quantiles] == [5, 25, 50, 75, 95]
    check_histogram(found.histogram, ordered, kind)
    if kind.is_number:
        check_sums(found, ordered, kind)


def check_histogram(bins, ordered, kind):
    assert 1 <= len(bins) <= 33
    assert sum(item.count for item in bins) == len(ordered)
    for position, item in enumerate(bins[1:], 1):
        assert item.low == bins[position - 1].high
        edge = number(read(item.low, kind))
        assert sum(earlier.count for earlier in bins[:position]) == sum(value < edge for value in ordered)


def check_sums(found, ordered, kind):
    def close(text, expected):
        return abs(Fraction(Decimal(text)) - expected) <= abs(expected) / 10**15 + Fraction(5e-324)

    assert close(found.sum, sum(ordered)) if kind is Kind.FLOAT else Fraction(Decimal(found.sum)) == sum(ordered)
    assert close(found.mean, statistics.mean(ordered))
    if max(map(abs, ordered)) < 1e300:
        assert float(found.deviation) == pytest.approx(statistics.pstdev(ordered), rel=1e-14, abs=1e-320)
        if len(ordered) > 1:
            assert float(found.sample_deviation) == pytest.approx(statistics.stdev(ordered), rel=1e-14, abs=1e-320)


def check_repeats(table, data, columns, listed, repeated, most):
    expected = [(key, count) for key, count in by_count(combos(data, columns), row_order) if count > 1]
    assert [(read_row(table, columns, item.values), item.count) for item in listed] == expected[:most]
    assert repeated == len(expected)


def check_inclusion(found, table, subset, superset):
    """`subset` and `superset` are lists of rows."""
    rows = [tuple(map(same, row)) for row in subset if None not in row]
    known = {tuple(map(same, row)) for row in superset}
    missing = Counter(row for row in rows if row not in known)
    assert (found.compared, found.missing_rows, found.missing_values) == (len(rows), missing.total(), len(missing))
    assert found.strength == ((len(rows) - missing.total()) / len(rows) if rows else 1)
    listed = [(read_row(table, found.columns, item.values), item.count) for item in found.violations]
    assert listed == by_count(missing, row_order)[:100]


def check_keys(table, data, rows, width, threshold, most):
    (duplicates,) = table.all(results.DuplicateRows)
    assert duplicates.surplus == rows - len(combos(data, list(data)))
    check_repeats(table, data, list(data), duplicates.examples, duplicates.repeated, most)
    expected = minimal(list(data), width, lambda s: len(combos(data, s)) >= threshold * rows) if rows else []
    assert [key.columns for key in table.all(results.CandidateKey)] == expected
    for key in table.all(results.CandidateKey):
        assert (key.distinct, key.strength) == (len(combos(data, key.columns)), len(combos(data, key.columns)) / rows)
        check_repeats(table, data, key.columns, key.violations, key.repeated, most)


def check_dependencies(table, data, rows, width, threshold, list_all, most):
    expected = {
        (determinant, dependent)
        for dependent in (data if rows else ())
        for determinant in minimal(
            [name for name in data if name != dependent],
            width,
            lambda s, dependent=dependent: rows - violating_rows(data, s, dependent) >= threshold * rows,
        )
        if list_all or telling(data, rows, determinant, dependent, threshold)
    }
    assert {(found.columns, found.dependent) for found in table.all(results.Dependency)} == expected
    for found in table.all(results.Dependency):
        assert found.violating_rows == violating_rows(data, found.columns, found.dependent)
        assert found.strength == (rows - found.violating_rows) / rows
        assert found.too_few_repeats == (by_chance(data, rows, found.columns, found.dependent) < 10)
        dissents = [
            (key, *by_count(counts)[0], counts.total() - max(counts.values()))
            for key, counts in groups(data, found.columns, found.dependent).items()
            if len(counts) > 1
        ]
        kind = table.column(found.dependent).kind
        listed = [
            (read_row(table, found.columns, d.determinant), read(d.commonest, kind), d.support, d.violations)
            for d in found.violations
        ]
        assert listed == sorted(dissents, key=lambda d: (-d[3], row_order(d[0])))[:most]
        assert found.violating_groups == len(dissents)
