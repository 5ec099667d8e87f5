"""A table's columns: each in detail, or each in a line."""

from collections.abc import Sequence

from workbench.checks.account import Tally
from workbench.model.report import Column, TableReport
from workbench.model.results import Meaning, NullRatio, Patterns, ValueDistribution
from workbench.model.views import Cell, Datum, display, plain, visible
from workbench.profiles.base import share
from workbench.profiles.overview import badges_of, column_facts, gist_of, plainly
from workbench.profiles.values import distinct_cell
from workbench.reports import bars
from workbench.reports.column_charts import chart_of, is_code
from workbench.reports.markup import GUTTER, WIDTH, Drawing, Part, Table, cell_of, clipped, headings_of, tag, text

BAR_LEGEND = "The bar shows valid cells in green, invalid ones in red, and empty ones in grey."
_SHARES = (0.28, 0.38, 0.34)
_CHART_WIDTH = int(WIDTH * _SHARES[2]) - GUTTER
_BAR_WIDTH = 120
_MOST_TO_LIST = 7


def details_table(table: TableReport, tally: Tally | None) -> Table:
    rows = []
    for column in table.columns:
        about = " · ".join([*_kind(column, table), *badges_of(column, table)])
        name = Part(f"<p>{tag('b', column.name)}</p>{tag('p', about, 'small')}", _bar(column, tally))
        chart = chart_of(column, table, _CHART_WIDTH)
        picture = Part(tag("p", chart.caption, "small"), chart.drawing) if chart else _few_values(column, table)
        rows.append([name, Part(_facts(column, table, tally)), picture])
    return Table(_SHARES, rows)


def lines_table(table: TableReport, tally: Tally | None, columns: Sequence[Column]) -> Table:
    rows = []
    for column in columns:
        nulls = table.find(NullRatio, column.name)
        values = table.find(ValueDistribution, column.name)
        rows.append(
            [
                cell_of(clipped(column.name, 50)),
                Part(tag("p", _kind(column, table)[-1], "muted")),
                Part(drawing=_bar(column, tally)),
                cell_of(share(nulls.nulls + (nulls.blanks or 0), nulls, table) if nulls else "", is_figure=True),
                cell_of(distinct_cell(values) if values else "", is_figure=True),
                cell_of(clipped(gist_of(column, table), 60)),
            ]
        )
    headings = headings_of("Column", "Type", "Quality" if tally else "", "Empty", "Distinct", "Values", figures=[3, 4])
    return Table((0.21, 0.15, 0.17, 0.085, 0.105, 0.28), rows, headings)


def _few_values(column: Column, table: TableReport) -> Part:
    """Lists a column's few values, in place of a chart whose bars would be alike."""
    values = table.find(ValueDistribution, column.name)
    if not values or not 1 < values.distinct == len(values.commonest) <= _MOST_TO_LIST or is_code(column, table):
        return Part()
    listed = (f"{clipped(visible(plainly(item.value, column)), 30)} ({item.count:,})" for item in values.commonest)
    return Part(tag("p", f"Its values: {', '.join(listed)}", "small"))


def _kind(column: Column, table: TableReport) -> list[str]:
    meaning = table.find(Meaning, column.name)
    return [column.type_name, meaning.type_name] if meaning and meaning.type_name else [column.type_name]


def _bar(column: Column, tally: Tally | None) -> Drawing | None:
    bar = tally.bars.get(column.name) if tally and tally.rows else None
    return bars.quality(bar.valid, bar.invalid, bar.empty, _BAR_WIDTH) if bar else None


def _facts(column: Column, table: TableReport, tally: Tally | None) -> str:
    is_measure = column.measured_kind.is_number or column.measured_kind.is_moment
    facts = dict(column_facts(column, table, about_text=not is_measure))
    counts: dict[str, Cell] = {}
    if tally and (bar := tally.bars.get(column.name)) and bar.defective:
        counts["Defects"] = bar.defective
    counts |= {name: facts[name] for name in ("Nulls", "Blanks", "Distinct", "Unique") if facts.get(name)}
    if "Shortest" in facts and "Longest" in facts:
        counts["Length"] = " to ".join(dict.fromkeys(display(facts[name]) for name in ("Shortest", "Longest")))
    if table.usage and table.usage.total.columns:
        counts["In queries"] = sum(used.count for used in table.usage.total.columns if used.value == column.name)
    varies = facts.get("Minimum") != facts.get("Maximum") and not is_code(column, table)
    middle: dict[str, Cell] = {name: _rounded(facts[name]) for name in ("Median", "Mean") if name in facts and varies}
    remarks = [message.full_text for message in table.messages if message.column == column.name][:2]
    if column.spelling:
        remarks.append(f"Written as {column.spelling}.")
    patterns = table.find(Patterns, column.name)
    if patterns and patterns.expressions and not patterns.masks:  # all that SSIS says of its format
        remarks.append(f"Its commonest pattern is {clipped(patterns.expressions[0].text, 100)}")
    gist = clipped(gist_of(column, table), 110)
    lines = [tag("p", gist) if gist else "", _pairs(counts), _pairs(middle)]
    lines += [tag("p", remark, "small") for remark in remarks]
    return "".join(lines) or tag("p", "No figures of its own", "muted")


def _rounded(cell: Cell) -> Cell:
    """Two decimals are enough to read, unless the number is small."""
    number = plain(cell) if isinstance(cell, Datum) and cell.kind.is_number else None
    if number is None or abs(number) < 1 or "." not in display(cell):
        return cell
    return f"{number:.2f}".rstrip("0").rstrip(".")


def _pairs(facts: dict[str, Cell]) -> str:
    """No-break spaces keep each name with its figure."""
    pairs = [f"{tag('span', name, 'muted')}&nbsp;{text(cell).replace(' ', '&nbsp;')}" for name, cell in facts.items()]
    return f"<p>{'&nbsp;&nbsp; '.join(pairs)}</p>" if pairs else ""
