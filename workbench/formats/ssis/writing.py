"""A report as a DataProfile document that holds SSIS's elements only."""

from dataclasses import dataclass

from lxml import etree

from workbench.formats.ssis import requests, spelling
from workbench.formats.ssis.spelling import NAMESPACE, PREFIX, add
from workbench.formats.xml_text import Element
from workbench.model import results
from workbench.model.report import Report, TableReport

_NAMESPACES = {
    "xsd": "http://www.w3.org/2001/XMLSchema",
    "xsi": "http://www.w3.org/2001/XMLSchema-instance",
    None: NAMESPACE,
}


def document(report: Report) -> Element:
    root = etree.Element(PREFIX + "DataProfile", nsmap=_NAMESPACES)
    add(root, "ProfileVersion", "1.0")
    ids = {}
    if report.plan:
        ids = requests.write_input(root, report.plan)
    elif report.ssis_input:
        root.extend(etree.fromstring(report.ssis_input, etree.XMLParser(resolve_entities=False)))
    profiles = add(add(root, "DataProfileOutput"), "Profiles")
    for table in report.tables:
        source = requests.source_id(report.plan) if report.plan else table.source_id
        for result in table.results:
            named, general = ((table.table, result.request, column) for column in (result.columns[0], None))
            _Writer(profiles, table, source, ids.get(named) or ids.get(general) or result.request).write(result)
    return root


@dataclass
class _Writer:
    profiles: Element
    table: TableReport
    source: str
    request: str

    def write(self, result: results.AnyResult) -> None:
        """Like SSIS, writes no lengths, statistics or patterns for a column without values."""
        match result:
            case results.NullRatio():
                add(self._start("ColumnNullRatioProfile", result), "NullCount", result.nulls)
            case results.LengthDistribution() if result.lengths:
                self._lengths(result)
            case results.ValueDistribution():
                self._values(result)
            case results.Statistics() if result.minimum is not None:
                self._statistics(result)
            case results.Patterns() if result.expressions or result.values is None:
                self._patterns(result)
            case results.CandidateKey():
                self._key(result)
            case results.Dependency():
                self._dependency(result)
            case results.Inclusion():
                self._inclusion(result)

    def _start(self, tag: str, result: results.Result, holder: str = "", exact: bool = True) -> Element:
        element = add(self.profiles, tag, ProfileRequestID=self.request, IsExact=exact and not self.table.sampled)
        table = self.table
        add(element, "DataSourceID", self.source)
        add(
            element,
            "SubsetTable" if isinstance(result, results.Inclusion) else "Table",
            DataSource=table.server,
            Database=table.database,
            Schema=table.table.schema,
            Table=table.table.name,
            RowCount=-1 if result.rows is None else result.rows,
        )
        parent = add(element, holder) if holder else element
        for name in result.columns:
            add(parent, "Column", **spelling.column_attributes(table.column(name)))
        return element

    def _value(self, parent: Element, tag: str, text: str | None, column: str) -> None:
        if text is None:
            add(parent, tag, IsDBNull=True)
        else:
            add(parent, tag, spelling.write_value(text, self.table.column(column).kind))

    def _row(self, parent: Element, values: results.Row, columns: tuple[str, ...]) -> None:
        for text, column in zip(values, columns, strict=True):
            self._value(parent, "ColumnValue", text, column)

    def _lengths(self, result: results.LengthDistribution) -> None:
        element = self._start("ColumnLengthDistributionProfile", result)
        add(element, "IgnoreLeadingSpace", result.ignore_leading_spaces)
        add(element, "IgnoreTrailingSpace", result.ignore_trailing_spaces)
        add(element, "MinLength", min(item.length for item in result.lengths))
        add(element, "MaxLength", max(item.length for item in result.lengths))
        holder = add(element, "LengthDistribution")
        for item in result.lengths:
            entry = add(holder, "LengthDistributionItem")
            add(entry, "Length", item.length)
            add(entry, "Count", item.count)

    def _values(self, result: results.ValueDistribution) -> None:
        element = self._start("ColumnValueDistributionProfile", result)
        add(element, "NumberOfDistinctValues", result.distinct)
        holder = add(element, "ValueDistribution") if result.frequent else None
        for item in result.commonest[: result.frequent]:
            entry = add(holder, "ValueDistributionItem")
            self._value(entry, "Value", item.value, result.columns[0])
            add(entry, "Count", item.count)

    def _statistics(self, result: results.Statistics) -> None:
        element = self._start("ColumnStatisticsProfile", result)
        kind = self.table.column(result.columns[0]).measured_kind
        add(element, "MinValue", spelling.write_value(result.minimum or "", kind))
        add(element, "MaxValue", spelling.write_value(result.maximum or "", kind))
        for tag, text in (("Mean", result.mean), ("StdDev", result.deviation)):
            if text is not None:
                as_is = result.count is None or (tag == "Mean" and result.minimum == result.maximum)
                add(element, tag, text if as_is else spelling.write_figure(text))

    def _patterns(self, result: results.Patterns) -> None:
        holder = add(self._start("ColumnPatternProfile", result, exact=result.exact), "TopRegexPatterns")
        for pattern in result.expressions:
            entry = add(holder, "PatternDistributionItem")
            add(entry, "RegexText", pattern.text)
            percent = round(100 * pattern.count / result.values) if pattern.count and result.values else pattern.percent
            add(entry, "Frequency", percent)

    def _key(self, result: results.CandidateKey) -> None:
        element = self._start("CandidateKeyProfile", result, "KeyColumns")
        add(element, "IsExactKey", result.strength == 1)
        if result.strength < 1:
            add(element, "KeyStrength", spelling.write_strength(result.strength))
        self._repeats(element, "KeyViolations", result.violations, result.columns)

    def _repeats(
        self, element: Element, tag: str, repeats: tuple[results.Repeat, ...], columns: tuple[str, ...]
    ) -> None:
        holder = add(element, tag) if repeats else None
        for repeat in repeats:
            entry = add(holder, "MultiColumnValueDistributionItem")
            self._row(add(entry, "ColumnValues"), repeat.values, columns)
            add(entry, "Count", repeat.count)

    def _inclusion(self, result: results.Inclusion) -> None:
        element = self._start("InclusionProfile", result, "SubsetColumns")
        add(element, "SupersetTable", Schema=result.superset.schema, Table=result.superset.name)
        holder = add(element, "SupersetColumns")
        for name in result.superset_columns:
            add(holder, "Column", Name=name)
        add(element, "IsExactInclusion", result.strength == 1)
        if result.strength < 1:
            add(element, "InclusionStrength", spelling.write_strength(result.strength))
        self._repeats(element, "InclusionViolations", result.violations, result.columns)

    def _dependency(self, result: results.Dependency) -> None:
        element = self._start("FunctionalDependencyProfile", result, "DeterminantColumns")
        add(element, "DependentColumn", **spelling.column_attributes(self.table.column(result.dependent)))
        add(element, "IsExactFD", result.strength == 1)
        if result.strength < 1:
            add(element, "FDStrength", spelling.write_strength(result.strength))
        holder = add(element, "FDViolations") if result.violations else None
        for dissent in result.violations:
            entry = add(holder, "FDViolationItem")
            self._row(add(entry, "DeterminantValues"), dissent.determinant, result.columns)
            self._value(entry, "DependentValue", dissent.commonest, result.dependent)
            add(entry, "SupportCount", dissent.support)
            add(entry, "ViolationCount", dissent.violations)
