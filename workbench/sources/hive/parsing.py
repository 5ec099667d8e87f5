"""Numbers, dates and booleans from text, in HiveQL, by the expressions that read them in a local file.

Each way of reading works in steps, since a step's result is used many times by the next.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

import pyarrow as pa

from workbench.model.values import Kind
from workbench.sources.databases.vocabulary import Sql, sql
from workbench.sources.hive.layout import Spelling
from workbench.sources.spelling import booleans, centuries, dates, numbers
from workbench.sources.spelling.base import SPACES
from workbench.sources.spelling.date_patterns import MONTHS

Parts = Mapping[str, Sql]
MEASURES = 4  # so many figures of each value are surveyed; each way gives them its own meaning
Measures = Sequence[int]  # the largest of each over a whole column


def _fields(text: Sql, expressions: Sequence[str], groups: Sequence[Sequence[str]], flags: str = "") -> Sql:
    """An array with the text of each list of `groups`, from the first expression that matches; else NULL."""
    cases = []
    values = list[Sql | str]([text])
    for expression in expressions:
        positions = re.compile(expression).groupindex
        fields = "|".join("".join(f"${positions[name]}" for name in names if name in positions) for names in groups)
        cases.append(
            f"WHEN {{0}} RLIKE {{{len(values)}}} THEN regexp_replace({{0}}, {{{len(values)}}}, {{{len(values) + 1}}})"
        )
        unnamed = re.sub(r"\(\?P<\w+>", "(", expression)
        values += [rf"{flags}\A(?:{unnamed})\z", f"{fields}|."]  # Hive's split drops empty fields at the end
    return sql(f"split(CASE {' '.join(cases)} END, '[|]')", *values)


class Way(ABC):
    """A way to read a column. After the last step, `same` is equal for equal values, and NULL for a misfit."""

    def __init__(self, spelling: Spelling) -> None:
        self.spelling = spelling

    @abstractmethod
    def steps(self) -> list[Callable[[Parts], Parts]]: ...

    def measures(self, parts: Parts) -> list[Sql]:
        return [sql("0")] * MEASURES

    @abstractmethod
    def typed(self, parts: Parts, largest: Measures) -> tuple[pa.DataType, Sql] | None:
        """The type that holds every value, and the key. None if no type does."""

    def caveat(self, largest: Measures) -> str:
        return ""


class Booleans(Way):
    def steps(self) -> list[Callable[[Parts], Parts]]:
        pairs = booleans.word_pairs(self.spelling.chosen)
        cases = " ".join(f"WHEN '{true}' THEN '1' WHEN '{false}' THEN '0'" for true, false in pairs)
        return [lambda parts: {"same": sql(f"CASE lower({{}}) {cases} END", parts["text"])}]

    def typed(self, parts: Parts, largest: Measures) -> tuple[pa.DataType, Sql]:
        return pa.bool_(), sql("CAST({} AS INT)", parts["same"])


class Numbers(Way):
    def steps(self) -> list[Callable[[Parts], Parts]]:
        return [self._split, self._normal, self._same]

    def _split(self, parts: Parts) -> Parts:
        expression = numbers.expression(self.spelling.decimal, self.spelling.chosen)
        groups = [("before", "sign", "after"), ("prefix", "suffix"), ("digits",)]
        return {"fields": _fields(parts["text"], [expression], groups)}

    def _normal(self, parts: Parts) -> Parts:
        fields = parts["fields"]
        unit = self.spelling.shown
        mark = self.spelling.decimal
        digits = sql("translate(lower(regexp_replace({}[2], {}, '')), ',', '.')", fields, rf"[^\deE+\-{mark}]")
        sign = sql("CASE WHEN {0}[0] IN ('-', '−', '()') THEN '-' WHEN {0}[0] IN ('', '+') THEN '' END", fields)
        units = sql("{0}[1] IN ({1}, {2})", fields, unit, unit if unit == "%" else "")
        special = sql("CASE WHEN {0} RLIKE {1} THEN lower({0}) END", parts["text"], rf"\A{numbers.NOT_FINITE}\z")
        normal = sql("CASE WHEN {} THEN concat({}, {}) ELSE {} END", units, sign, digits, special)
        whole_only = self.spelling.chosen and self.spelling.kind == Kind.INTEGER
        return {"normal": sql("CASE WHEN {0} RLIKE '^-?[0-9]+$' THEN {0} END", normal) if whole_only else normal}

    def _same(self, parts: Parts) -> Parts:
        plain = sql("regexp_replace({}, {}, '$1')", parts["normal"], r"(?:(\.\d*[1-9])|\.)0*\z")
        plain = sql("regexp_replace({}, {}, '$1')", plain, r"\A(?:-0*\z|(-?)0+)")
        same = sql(
            "CASE WHEN {} RLIKE '[a-z]' THEN CAST({} AS STRING) ELSE {} END", parts["normal"], _double(parts), plain
        )
        return {"normal": parts["normal"], "same": same}

    def measures(self, parts: Parts) -> list[Sql]:
        lengths = [
            sql("length(regexp_extract({}, {}, 1))", parts["normal"], part) for part in (r"\A-?(\d*)", r"\.(\d*)")
        ]
        return [*lengths, sql("CASE WHEN {} RLIKE '[a-z]' THEN 1 ELSE 0 END", parts["normal"]), sql("0")]

    def typed(self, parts: Parts, largest: Measures) -> tuple[pa.DataType, Sql] | None:
        whole_digits, scale, has_letters, _ = largest  # only floats have letters, as in 1e-9 and nan
        digits = max(1, whole_digits + scale)
        kind = self.spelling.kind
        if has_letters or kind == Kind.FLOAT:
            return pa.float64(), _double(parts)
        if digits > 38:
            return None
        joined = parts["normal"]
        if scale:
            padded = sql("rpad(regexp_extract({}, {}, 1), {}, '0')", parts["normal"], r"\.(\d*)", scale)
            joined = sql("concat(regexp_extract({}, {}, 1), {})", parts["normal"], r"\A(-?\d*)", padded)
        is_integer = not scale and digits <= 18 and not (self.spelling.chosen and kind == Kind.DECIMAL)
        key = sql(f"CAST({{}} AS {'BIGINT' if digits <= 18 else 'DECIMAL(38,0)'})", joined)
        return pa.int64() if is_integer else pa.decimal128(digits, scale), key


def _double(parts: Parts) -> Sql:
    spelled = "CASE WHEN {0} LIKE '%nan' THEN 'NaN' ELSE regexp_replace({0}, 'inf.*', 'Infinity') END"
    return sql(f"CAST({spelled} AS DOUBLE) + 0e0", parts["normal"])


class Moments(Way):
    _GROUPS = ("year", "month", "month_name", "day", "hour", "minute", "second", "fraction", "half", "zone")

    def steps(self) -> list[Callable[[Parts], Parts]]:
        return [self._split, self._numbers, self._instant, self._same]

    def _split(self, parts: Parts) -> Parts:
        text = sql("regexp_replace({}, {}, '')", parts["text"], rf"\A[{SPACES}]+|[{SPACES}]+\z")
        return {"fields": _fields(text, self.spelling.expressions, [(name,) for name in self._GROUPS], "(?iu)")}

    def _numbers(self, parts: Parts) -> Parts:
        text = {name: sql(f"lower({{}}[{at}])", parts["fields"]) for at, name in enumerate(self._GROUPS)}

        def number(name: str, default: int) -> Sql:
            return sql("CASE WHEN {0} = '' THEN {1} ELSE CAST({0} AS BIGINT) END", text[name], default)

        first = centuries.FIRST_SHORT_YEAR
        named = " ".join(f"WHEN '{name}' THEN {month}" for name, month in MONTHS.items())
        year = sql(
            "CASE WHEN length({0}) = 2 THEN {2} + pmod({1} - {2}, 100) ELSE {1} END",
            text["year"],
            number("year", 1970),
            first,
        )
        month = number("month", 1)
        if any("month_name" in expression for expression in self.spelling.expressions):
            month = sql(f"CASE {{}} {named} ELSE {{}} END", text["month_name"], month)
        clock = sql("CAST(rpad(regexp_replace({}, '[^0-9]', ''), 4, '0') AS BIGINT)", text["zone"])
        offset = "({1} DIV 100 * 3600 + {1} % 100 * 60) * CASE WHEN {0} LIKE '-%' THEN -1 ELSE 1 END"
        return {
            "year": year,
            "month": month,
            "day": number("day", 1),
            **{name: number(name, 0) for name in ("hour", "minute", "second")},
            "half": text["half"],
            "nanos": sql("CAST(rpad({}, 9, '0') AS BIGINT)", text["fraction"]),
            "shift": sql(f"CASE WHEN {{0}} <> '' THEN {offset} END", text["zone"], clock),
            "flags": sql("CASE WHEN {} <> '' THEN 1 ELSE 0 END", text["hour"]),
            "short": sql("CASE WHEN length({}) = 2 THEN 1 ELSE 0 END", text["year"]),
        }

    def _instant(self, parts: Parts) -> Parts:
        """Counts the seconds by arithmetic, in years from March, as the servers' date functions differ and raise."""
        year, month, day, hour, half = (parts[name] for name in ("year", "month", "day", "hour", "half"))
        leap = sql("CASE WHEN {0} % 4 = 0 AND ({0} % 100 <> 0 OR {0} % 400 = 0) THEN 1 ELSE 0 END", year)
        longest = sql("CASE WHEN {0} = 2 THEN 28 + {1} WHEN {0} IN (4, 6, 9, 11) THEN 30 ELSE 31 END", month, leap)
        is_day = sql("{} >= 1 AND {} BETWEEN 1 AND 12 AND {} BETWEEN 1 AND {}", year, month, day, longest)
        clock = hour, half, parts["minute"], parts["second"], parts["shift"]
        is_time = sql(
            "{} <= CASE WHEN {} = '' THEN 23 ELSE 12 END AND {} < 60 AND {} < 60 AND abs(coalesce({}, 0)) < 86400",
            *clock,
        )
        years = sql("{} - CASE WHEN {} <= 2 THEN 1 ELSE 0 END", year, month)
        days = sql(
            "365 * {0} + {0} DIV 4 - {0} DIV 100 + {0} DIV 400 + (153 * (({1} + 9) % 12) + 2) DIV 5 + {2} - 719469",
            years,
            month,
            day,
        )
        hours = sql("CASE {1} WHEN '' THEN {0} WHEN 'am' THEN {0} % 12 ELSE {0} % 12 + 12 END", hour, half)
        seconds = sql("{} * 86400 + {} * 3600 + {} * 60 + {} - coalesce({}, 0)", days, hours, *clock[2:])
        kept = {name: parts[name] for name in ("nanos", "shift", "flags", "short")}
        return {"seconds": sql("CASE WHEN {} AND {} THEN {} END", is_day, is_time, seconds), **kept}

    def _same(self, parts: Parts) -> Parts:
        same = sql("concat(CAST({} AS STRING), '.', CAST({} AS STRING))", parts["seconds"], parts["nanos"])
        return {name: part for name, part in parts.items() if name != "text"} | {"same": same}

    def measures(self, parts: Parts) -> list[Sql]:
        """A value's precision is 0 for a date, 1 with a time of day, and 2 with nanoseconds."""
        precision = sql("CASE WHEN {} % 1000 <> 0 THEN 2 ELSE {} END", parts["nanos"], parts["flags"])
        shift = sql("coalesce({}, {})", parts["shift"], dates.NO_ZONE)
        return [precision, shift, sql("-{}", shift), parts["short"]]

    def typed(self, parts: Parts, largest: Measures) -> tuple[pa.DataType, Sql] | None:
        precision, greatest_offset, negated_least_offset, _ = largest
        offsets = {greatest_offset, -negated_least_offset}
        seconds = parts["seconds"]
        nanos = parts["nanos"]
        if dates.NO_ZONE in offsets and len(offsets) > 1:
            return None  # times with and without a zone cannot be compared
        if self.spelling.kind == Kind.TIME:
            return pa.time64("ns"), sql("{} * 1000000000 + {}", seconds, nanos)
        if not precision and not (self.spelling.chosen and self.spelling.kind == Kind.DATETIME):
            return pa.date32(), sql("{} DIV 86400", seconds)
        zone = dates.zone_name(offsets)
        if precision == 2:
            return pa.timestamp("ns", zone), sql("{} * 1000000000 + {}", seconds, nanos)
        return pa.timestamp("us", zone), sql("{} * 1000000 + {} DIV 1000", seconds, nanos)

    def caveat(self, largest: Measures) -> str:
        *_, has_short_years = largest
        return centuries.USUAL_CAVEAT if has_short_years else ""


def way_of(spelling: Spelling) -> Way | None:
    kind = Kind(spelling.kind)
    if kind is Kind.BOOLEAN:
        return Booleans(spelling)
    if kind.is_number:
        return Numbers(spelling)
    return Moments(spelling) if kind.is_moment and spelling.expressions else None
