"""Which rows meet a condition. One implementation serves every engine, so a figure and its rows always agree."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engines.base import Chunk, Engine, Names
from workbench.engines.memory.text import mask_of
from workbench.engines.values import OPERATORS, Flags, Values, regex_flags, with_unicode_words
from workbench.model.conditions import Condition, Test
from workbench.model.control import WorkbenchError
from workbench.model.results import Row
from workbench.model.values import Kind, magnitude, shorten
from workbench.profiles.flaws import TEXT_FLAWS, VARIANT
from workbench.profiles.semantic.matching import Library
from workbench.sources.arrow import TEXT, to_numpy

Orphans = Callable[[Condition], Sequence[Row]]
_NULL, _JOINER = "\U0010fffe", "\U0010ffff"  # no text holds these non-characters


def _key(row: Row) -> str:
    return _JOINER.join(_NULL if text is None else text for text in row)


def within(number: Fraction | int, condition: Condition, kind: Kind = Kind.DECIMAL, zone: str = "") -> bool:
    try:
        return all(OPERATORS[sign](number, magnitude(text, kind, zone)) for sign, text in bounds(condition))
    except ValueError as error:
        raise WorkbenchError(
            f"A bound is not a {'date or time' if kind.is_moment else 'number'}.", f'"{error}"'
        ) from None


def bounds(condition: Condition) -> list[tuple[str, str]]:
    signs = (
        (">" if condition.above_low else ">=", condition.low),
        ("<" if condition.below_high else "<=", condition.high),
    )
    return [(sign, text) for sign, text in signs if text]


class Matcher:
    """What a test needs to know of the whole table, such as which values repeat, is asked once and kept."""

    def __init__(self, engine: Engine, library: Library, orphans: Orphans) -> None:
        self.engine, self._library, self._orphans = engine, library, orphans
        self._known: dict[Condition, list[pa.Array]] = {}

    def count(self, condition: Condition) -> int:
        if not (columns := tuple(condition.all_columns())):
            return self.engine.rows
        if condition.test is Test.NULL:
            nulls = self.engine.nulls(columns[0])
            return self.engine.rows - nulls if condition.negated else nulls
        if (count := self.engine.count_where(condition)) is not None:
            return count
        in_order = any(part.test is Test.SURPLUS for part in condition.walk())
        return sum(
            int(np.count_nonzero(flags) if chunk.weights is None else chunk.weights[flags].sum())
            for chunk, flags in self.scan(columns, condition, grouped=not in_order)
        )

    def scan(
        self, columns: Names, condition: Condition, grouped: bool = False, limit: int | None = None
    ) -> Iterator[tuple[Chunk, Flags]]:
        """Only an engine that tests the condition itself heeds the `limit`."""
        if (chunks := self.engine.rows_where(columns, condition, limit)) is not None:
            yield from ((chunk, np.ones(chunk.rows, bool)) for chunk in chunks)
            return
        for part in condition.walk():  # first, because a connection cannot answer questions while it sends rows
            if part not in self._known:
                self._known[part] = [pa.array(list(map(_key, rows)), TEXT) for rows in self._learn(part)]
        seen: set[str] = set()
        for chunk in self.engine.scan(columns, condition, grouped):
            yield chunk, self._flags(condition, chunk, seen)

    def _learn(self, condition: Condition) -> list[Sequence[Row]]:
        engine, columns = self.engine.ignoring_case() if condition.ignore_case else self.engine, condition.columns
        match condition.test:
            case Test.UNIQUE | Test.SURPLUS:
                return [[repeat.values for repeat in engine.repeats(columns, engine.rows).largest]]
            case Test.DISSENTS:
                groups = engine.dissents(columns[:-1], columns[-1], engine.rows).largest
                return [
                    [group.determinant for group in groups],
                    [(*group.determinant, group.commonest) for group in groups],
                ]
            case Test.FOUND_IN:
                return [self._orphans(condition)]
            case Test.FLAW if condition.values[0] == VARIANT:
                values = engine.distinct(columns[0])
                return [[(text,) for text in values.spelled.filter(TEXT_FLAWS[VARIANT](values)).to_pylist()]]
        return []

    def _flags(self, condition: Condition, chunk: Chunk, seen: set[str]) -> Flags:
        parts = [self._flags(part, chunk, seen) for part in condition.parts]
        if condition.test in (Test.ALL, Test.NOT):
            return np.asarray(np.all([np.ones(chunk.rows, bool), *parts], axis=0) ^ (condition.test is Test.NOT))
        if condition.test is Test.ANY:
            return np.asarray(np.any([np.zeros(chunk.rows, bool), *parts], axis=0))
        columns = [chunk.values[name] for name in condition.columns]
        filled = np.array([values.encoded.codes < len(values) for values in columns])
        match condition.test:
            case Test.NULL | Test.EMPTY:
                empty = ~filled[0] | (columns[0].by_row(columns[0].blank()) if condition.test is Test.EMPTY else False)
                return np.asarray(empty ^ condition.negated)
            case Test.COMPARE:
                return np.asarray(
                    (
                        _compared(condition.values[0], columns[0], columns[1], np.asarray(filled.all(axis=0)))
                        ^ condition.negated
                    )
                    & filled.all(axis=0)
                )
            case Test.UNIQUE | Test.SURPLUS | Test.DISSENTS | Test.FOUND_IN:
                relevant = {Test.UNIQUE: filled.any(axis=0), Test.FOUND_IN: filled.all(axis=0)}.get(
                    condition.test, True
                )
                return np.asarray((self._across_rows(condition, columns, seen) ^ condition.negated) & relevant)
        return columns[0].by_row(self._of_values(condition, columns[0]) ^ condition.negated)

    def _across_rows(self, condition: Condition, columns: list[Values], seen: set[str]) -> Flags:
        def keys(of: list[Values]) -> pa.Array:
            folded = [
                pc.utf8_lower(v.spelled) if condition.ignore_case and v.column.kind is Kind.TEXT else v.spelled
                for v in of
            ]
            texts = [
                pa.concat_arrays([own, pa.array([_NULL], TEXT)]).take(v.encoded.codes)
                for v, own in zip(of, folded, strict=True)
            ]
            return pc.binary_join_element_wise(*texts, pa.scalar(_JOINER, TEXT))

        whole, known = keys(columns), self._known[condition]
        listed = to_numpy(pc.is_in(whole, known[-1])).copy()
        if condition.test is Test.DISSENTS:
            return np.asarray(to_numpy(pc.is_in(keys(columns[:-1]), known[0])) & ~listed)
        if condition.test is not Test.SURPLUS:
            return np.asarray(~listed)
        for position, key in zip(np.flatnonzero(listed), whole.filter(listed).to_pylist(), strict=True):
            listed[position] = key in seen
            seen.add(key)
        return listed

    def _of_values(self, condition: Condition, values: Values) -> Flags:
        given = condition.values
        match condition.test:
            case Test.ONE_OF:
                return values.one_of(given, condition.ignore_case, condition.by_value)
            case Test.BETWEEN:
                tests = [values.compared(sign, text) for sign, text in bounds(condition)]
                return np.asarray(np.all([np.ones(len(values), bool), *tests], axis=0))
            case Test.LENGTH:
                lengths = (
                    values.octets() if "bytes" in given else values.lengths("leading" in given, "trailing" in given)
                )
                return np.isin(lengths, [length for length in np.unique(lengths).tolist() if within(length, condition)])
            case Test.MATCHES:
                return regex_flags(values.texts, given[0], True, condition.ignore_case)
            case Test.SPELLED:
                return regex_flags(values.meant(), given[0], True)
            case Test.CONTAINS:  # Great Expectations' test, so in Python's sense
                return regex_flags(values.texts, with_unicode_words(given[0]), False, condition.ignore_case)
            case Test.MASK:
                return np.array([shorten(mask) == given[0] for mask in mask_of(values.texts).to_pylist()], bool)
            case Test.TYPE:
                return self._library.flags(self._library.named(given[0]), values.texts)
            case Test.PARSES if given:
                return values.are(given[0])
            case Test.PARSES:
                return values.numbers[0] if values.column.parses_as else np.ones(len(values), bool)
            case Test.FLAW if given[0] == VARIANT:
                return to_numpy(pc.is_in(values.spelled, self._known[condition][0]))
            case Test.FLAW if values.column.kind is Kind.TEXT and len(values):
                return TEXT_FLAWS[given[0]](values)
            case Test.FLAW:
                return np.zeros(len(values), bool)
        raise WorkbenchError(f'"{condition.test}" is about a whole table, and cannot be combined with tests of rows.')


def _compared(sign: str, left: Values, right: Values, filled: Flags) -> Flags:
    """Both columns' values are ranked together, so that any two kinds of number or date compare exactly."""
    kinds = [values.column.measured_kind for values in (left, right)]
    families = {
        "number" if kind.is_number else "date" if kind in (Kind.DATE, Kind.DATETIME) else kind for kind in kinds
    }
    if not filled.any():
        return filled
    if len(families) > 1:
        raise WorkbenchError(
            f"{left.column.name} ({kinds[0]}) cannot be compared with {right.column.name} ({kinds[1]})."
        )
    comparable = []
    for values in (left, right):
        if not values.is_measured:
            comparable.append(values.spelled.to_pylist())
            continue
        valid, entries, unit = values.numbers
        if Kind.FLOAT in kinds:
            numbers = [entry if isinstance(entry, float) else float(entry * unit) for entry in entries.tolist()]
        else:
            numbers = [entry * (unit.numerator if unit.denominator == 1 else unit) for entry in entries.tolist()]
        found = iter(numbers)
        comparable.append([next(found) if is_valid else None for is_valid in valid.tolist()])
    ranks = {
        value: rank
        for rank, value in enumerate(sorted({v for own in comparable for v in own if v is not None and v == v}))
    }
    first, second = (
        np.array([ranks.get(value, -1) for value in own] + [-1])[values.encoded.codes]
        for own, values in zip(comparable, (left, right), strict=True)
    )
    return np.asarray(OPERATORS[sign](first, second) & (first >= 0) & (second >= 0))
