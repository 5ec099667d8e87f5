"""A DataProfile document that SSIS wrote, as a report. A damaged one raises KeyError, TypeError or ValueError."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lxml import etree

from workbench.formats.ssis import spelling
from workbench.formats.ssis.spelling import NAMESPACE, PREFIX
from workbench.formats.xml_text import Element
from workbench.model import results
from workbench.model.codes import Code
from workbench.model.report import Column, Level, Message, Report, TableReport
from workbench.model.selection import TableName

_LEAST_INEXACT = 0.99999999  # SSIS rounds a strength to 1 while still calling it inexact


def _all(element: Element, path: str) -> Iterator[Element]:
    yield from element.iterfind(path, {None: NAMESPACE})


def _one(element: Element, tag: str) -> Element:
    found = element.find(PREFIX + tag)
    if found is None:
        raise KeyError(tag)
    return found


def _text(element: Element, tag: str) -> str:
    return _one(element, tag).text or ""


def _flag(element: Element, tag: str) -> bool:
    return _text(element, tag).strip() == "true"


def _strength(element: Element, flag: str, tag: str) -> float:
    return 1.0 if _flag(element, flag) else min(float(_text(element, tag)), _LEAST_INEXACT)


def _value(element: Element, column: Column) -> str | None:
    return None if element.get("IsDBNull") == "true" else spelling.read_value(element.text or "", column.kind)


def _row(element: Element, tag: str, columns: list[Column]) -> results.Row:
    return tuple(_value(value, column) for value, column in zip(_one(element, tag), columns, strict=True))


def _repeats(element: Element, columns: list[Column]) -> tuple[results.Repeat, ...]:
    items = _all(element, "*/MultiColumnValueDistributionItem")
    return tuple(results.Repeat(_row(item, "ColumnValues", columns), int(_text(item, "Count"))) for item in items)


@dataclass
class _Table:
    columns: dict[str, Column] = field(default_factory=dict)
    found: list[results.AnyResult] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)

    def column(self, element: Element) -> Column:
        name = element.attrib["Name"]
        if name not in self.columns:
            self.columns[name] = spelling.read_column(element)
        return self.columns[name]


def read(root: Element) -> Report:
    tables: dict[tuple[str, ...], _Table] = {}
    for element in _one(_one(root, "DataProfileOutput"), "Profiles"):
        place = next(child for child in element if child.tag.endswith("Table"))
        key = [place.get(name, "") for name in ("Table", "Schema", "DataSource", "Database")]
        table = tables.setdefault((*key, _text(element, "DataSourceID")), _Table())
        rows = int(place.get("RowCount", -1))
        if result := _result(element, table, None if rows < 0 else rows):
            table.found.append(result)
        else:
            text = f"A result of the kind {etree.QName(element).localname} cannot be shown."
            table.messages.append(Message(Level.WARNING, text, code=Code.UNKNOWN_RESULT))
    header = etree.Element(PREFIX + "DataProfile", nsmap={None: NAMESPACE})
    header.extend(copy.deepcopy(part) for tag in ("DataSources", "DataProfileInput") for part in _all(root, tag))
    reports = tuple(
        TableReport(
            TableName(name, schema),
            max((result.rows for result in table.found if result.rows is not None), default=None),
            tuple(table.columns.values()),
            tuple(table.found),
            tuple(table.messages),
            server,
            database,
            source_id,
        )
        for (name, schema, server, database, source_id), table in tables.items()
    )
    return Report(reports, ssis_input=etree.tostring(header, encoding="unicode"))


def _result(element: Element, table: _Table, rows: int | None) -> results.AnyResult | None:
    paths = ("Column", "KeyColumns/Column", "DeterminantColumns/Column", "SubsetColumns/Column")
    columns = [table.column(found) for path in paths for found in _all(element, path)]
    names = tuple(column.name for column in columns)
    common: dict[str, Any] = {"request": element.get("ProfileRequestID", ""), "columns": names, "rows": rows}
    match etree.QName(element).localname:
        case "ColumnNullRatioProfile":
            return results.NullRatio(**common, nulls=int(_text(element, "NullCount")))
        case "ColumnLengthDistributionProfile":
            items = _all(element, "LengthDistribution/*")
            return results.LengthDistribution(
                **common,
                lengths=tuple(results.LengthCount(int(_text(i, "Length")), int(_text(i, "Count"))) for i in items),
                ignore_leading_spaces=_flag(element, "IgnoreLeadingSpace"),
                ignore_trailing_spaces=_flag(element, "IgnoreTrailingSpace"),
            )
        case "ColumnValueDistributionProfile":
            values = tuple(
                results.ValueCount(_value(_one(item, "Value"), columns[0]) or "", int(_text(item, "Count")))
                for item in _all(element, "ValueDistribution/*")
            )
            distinct = int(_text(element, "NumberOfDistinctValues"))
            return results.ValueDistribution(**common, distinct=distinct, frequent=len(values), commonest=values)
        case "ColumnStatisticsProfile":
            return results.Statistics(
                **common,
                minimum=_value(_one(element, "MinValue"), columns[0]),
                maximum=_value(_one(element, "MaxValue"), columns[0]),
                mean=element.findtext(PREFIX + "Mean"),
                deviation=element.findtext(PREFIX + "StdDev"),
            )
        case "ColumnPatternProfile":
            patterns = tuple(
                results.Pattern(_text(item, "RegexText"), percent=int(_text(item, "Frequency")))
                for item in _all(element, "TopRegexPatterns/*")
            )
            return results.Patterns(**common, expressions=patterns, exact=element.get("IsExact") == "true")
        case "CandidateKeyProfile":
            strength = _strength(element, "IsExactKey", "KeyStrength")
            return results.CandidateKey(**common, strength=strength, violations=_repeats(element, columns))
        case "InclusionProfile" if columns:
            # The layout is a guess, so parts are found by what their names contain.
            parts = {etree.QName(child).localname: child for child in element}
            other = next(child for tag, child in parts.items() if "Superset" in tag and child.get("Table"))
            given = next((float(child.text) for tag, child in parts.items() if "Strength" in tag), None)
            return results.Inclusion(
                **common,
                superset=TableName(other.get("Table"), other.get("Schema", "")),
                superset_columns=tuple(found.get("Name") for found in _all(element, "SupersetColumns/Column")),
                strength=1.0 if given is None else given,
                violations=_repeats(element, columns),
            )
        case "FunctionalDependencyProfile":
            dependent = table.column(_one(element, "DependentColumn"))
            dissents = tuple(
                results.Dissent(
                    _row(item, "DeterminantValues", columns),
                    int(_text(item, "SupportCount")),
                    int(_text(item, "ViolationCount")),
                    _value(_one(item, "DependentValue"), dependent),
                )
                for item in _all(element, "FDViolations/*")
            )
            strength = _strength(element, "IsExactFD", "FDStrength")
            return results.Dependency(**common, dependent=dependent.name, strength=strength, violations=dissents)
    return None
