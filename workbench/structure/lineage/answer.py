"""Lineage as plain lists, for the command and the Python API."""

from workbench.model.impact import Effect, Graph, Step
from workbench.model.lineage import Derivation, Obstacle, Role
from workbench.model.report import Report
from workbench.model.selection import TableName

WHOLE = "*"  # in place of a column, for a table's rows as such
REASONS = {
    Obstacle.HIDDEN: "this user may not see its definition",
    Obstacle.UNPARSED: "its SQL could not be parsed",
    Obstacle.UNSUPPORTED: "it uses SQL that cannot be followed, such as PIVOT",
    Obstacle.UNKNOWN_TABLE: "it reads a table that is not in the catalog",
    Obstacle.UNKNOWN_COLUMN: "not all of its columns could be matched to their tables",
    Obstacle.FUNCTION: "it calls a function that may read other tables",
}


def graph_of(report: Report) -> Graph:
    """The graph of the report's views, and of the loads that were seen when usage was counted."""
    loads: dict[TableName, Derivation] = {}
    for table in report.tables:
        for load in table.usage.logged_loads if table.usage else ():
            loads[load.table] = loads.get(load.table, load).merged_with(load)
    return Graph([*(report.lineage.derivations if report.lineage else ()), *loads.values()])


def dependents_of(graph: Graph, table: TableName, column: str) -> dict[TableName, dict[str, Effect]]:
    """Each dependent table, with the effect on it of that column, or of every column if none is named."""
    if column:
        return {target: {column: effect} for target, effect in graph.effects(table, column).items()}
    return graph.effects_of_table(table)


class Answer:
    """About everything, or about what one table or column comes from and what depends on it.

    `edges` are the direct steps, as `{"from": "table.column", "to": "view.column"}`. `dependents` names all that
    depends on the table or column, and `untraced` gives the reason for each view or load that may have more edges.
    """

    def __init__(self, graph: Graph, table: TableName | None = None, column: str = "") -> None:
        self.graph = graph
        self.table = table
        self.column = column
        dependents = dependents_of(graph, table, column) if table else {}
        self.dependents = list(map(str, dependents))
        self.untraced = {
            str(derivation.table): REASONS[derivation.obstacle]
            for derivation in graph.derivations
            if derivation.obstacle
        }
        steps = [(made, feed) for made in graph.derivations for feed in made.feeds]
        if table:
            effects = (effect for by_column in dependents.values() for effect in by_column.values())
            steps = [*graph.origins(table, column), *(step for effect in effects for step in effect.steps)]
        self.edges = [{"from": start, "to": end} for start, end in _ends(steps)]

    def __repr__(self) -> str:
        return f"<Lineage with {len(self.edges):,} edges, {len(self.untraced):,} untraced>"


def _ends(steps: list[Step]) -> list[tuple[str, str]]:
    """A column that also joins or filters is listed only for its values."""
    flowing = {(made.table, feed.table, feed.column) for made, feed in steps if feed.role is Role.VALUE}
    ends = (
        (f"{feed.table}.{feed.column or WHOLE}", f"{made.table}.{feed.into or WHOLE}")
        for made, feed in steps
        if feed.role is Role.VALUE or (made.table, feed.table, feed.column) not in flowing
    )
    return list(dict.fromkeys(ends))
