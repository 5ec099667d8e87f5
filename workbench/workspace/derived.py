"""The columns of views that take their values from hidden or personal ones."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.model.impact import Graph
from workbench.model.lineage import Lineage
from workbench.model.plan import Hiding
from workbench.model.report import Column, Report, TableReport
from workbench.model.selection import TableName
from workbench.profiles.semantic.naming import subject_of
from workbench.profiles.semantic.personal import is_called_personal, personal_names

_Place = tuple[TableName, str]


def _origins(tables: Sequence[TableReport], lineage: Lineage | None) -> dict[_Place, list[_Place]]:
    """For each profiled column of a view, the columns whose values flow into it, through any number of views."""
    graph = Graph(lineage.derivations if lineage else ())
    return {
        (table.table, column.name): [(feed.table, feed.column) for _, feed in graph.origins(table.table, column.name)]
        for table in tables
        if graph.makers(table.table)
        for column in table.columns
    }


def _columns(tables: Sequence[TableReport]) -> dict[_Place, Column]:
    return {(table.table, column.name): column for table in tables for column in table.columns}


def with_personal_copies(tables: Sequence[TableReport], lineage: Lineage | None) -> tuple[TableReport, ...]:
    """A column that comes from a personal one is personal too, unless its kind shows it to be a count or a flag."""
    origins = _origins(tables, lineage)
    profiled = _columns(tables)

    def is_copy(column: Column, origin: _Place) -> bool:
        if source := profiled.get(origin):
            return source.personal and source.kind is column.kind
        return is_called_personal(replace(column, name=origin[1], comment=""), origin[0].name, ())

    def marked(table: TableName, column: Column) -> Column:
        is_personal = any(is_copy(column, origin) for origin in origins.get((table, column.name), ()))
        return replace(column, personal=True) if is_personal else column

    if not origins:
        return tuple(tables)
    return tuple(
        replace(table, columns=tuple(marked(table.table, column) for column in table.columns)) for table in tables
    )


def in_full(report: Report, hiding: Hiding) -> Hiding:
    """Adds to a hiding the personal columns, if it asks for those, and every view's copy of a hidden column."""
    if hiding.everything or not (hiding or hiding.personal):
        return hiding
    origins = _origins(report.tables, report.lineage)
    if hiding.personal:
        profiled = _columns(report.tables)
        from_elsewhere = [
            name
            for (_, name), sources in origins.items()
            if any((table, column) not in profiled and subject_of(column, table.name) for table, column in sources)
        ]
        personal = (*personal_names(report), *from_elsewhere)
        hiding |= Hiding(columns=tuple(name for name in personal if not hiding.covers(name)))
    # A name is hidden in every table, so each new one may lead to further views.
    while more := [
        name
        for (_, name), sources in origins.items()
        if not hiding.covers(name) and hiding.covers(*(column for _, column in sources))
    ]:
        hiding |= Hiding(columns=tuple(more))
    return hiding
