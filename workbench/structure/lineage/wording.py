"""What a table or column comes from and what depends on it, in words."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from workbench.checks.defects import of_rule
from workbench.model.impact import Effect, Graph, Step
from workbench.model.lineage import Making, Role
from workbench.model.names import counted
from workbench.model.report import Report, TableReport
from workbench.model.rules import Verdict
from workbench.model.selection import TableName
from workbench.structure.lineage.answer import REASONS, dependents_of, graph_of

_MOST_NAMES = 4
_MOST_VIEWS = 6
_MAKINGS = {Making.MATERIALIZED: "materialized", Making.LOAD: "loaded by a logged query"}


@dataclass(frozen=True)
class ImpactLine:
    table: TableName
    is_view: bool
    remark: str
    is_failing: bool = False  # a column that fails a rule reaches it


@dataclass(frozen=True)
class Impact:
    origins: tuple[ImpactLine, ...]
    dependents: tuple[ImpactLine, ...]
    untraced: tuple[ImpactLine, ...]
    origins_note: str
    dependents_note: str
    coverage: str  # what was looked at


def _some(names: Iterable[str], most: int = _MOST_NAMES) -> str:
    shown = list(dict.fromkeys(names))
    if len(shown) > most:
        shown = [*shown[: most - 1], f"{len(shown) - most + 1:,} more"]
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)


def _failing_columns(table: TableReport) -> set[str]:
    return {
        name for outcome in table.outcomes if outcome.verdict is Verdict.FAILED for name in of_rule(outcome).columns
    }


def impact_in(report: Report, position: int, column: str = "") -> Impact:
    graph = graph_of(report)
    table = report.tables[position].table
    failing = {profiled.table: _failing_columns(profiled) for profiled in report.tables}
    dependents = (*dependent_lines(graph, table, column, failing[table]), *_key_lines(report, table, column))
    origins = origin_lines(graph, table, column, failing)
    makers = graph.makers(table)
    origins_note = "It takes its values from no column." if makers and not origins else ""
    if obstacle := next((maker.obstacle for maker in makers if maker.obstacle), None):
        origins_note = f"It could not be traced in full: {REASONS[obstacle]}."
    untraced = untraced_lines(graph, table)
    note = _dependents_note(report, bool(dependents), len(untraced))
    coverage = f"{tally(graph)} Foreign keys are those of the profiled tables." if report.lineage else ""
    return Impact(origins, dependents, untraced, origins_note, note, coverage)


def _dependents_note(report: Report, has_dependents: bool, untraced: int) -> str:
    if report.lineage is None:
        return "The views have not been traced, so it is not known which of them depend on it."
    if has_dependents:
        return ""
    keys = ", and no foreign key of a profiled table points at it" if len(report.tables) > 1 else ""
    if untraced:
        return f"No traced view reads it{keys}. What could not be traced may still depend on it."
    return f"No view reads it{keys}."


def dependent_lines(graph: Graph, table: TableName, column: str, failing: Collection[str]) -> list[ImpactLine]:
    """A line for each dependent. Those that a failing column reaches come first, then the direct ones."""
    ranked = []
    for target, effects in dependents_of(graph, table, column).items():
        harmful = {name: effect for name, effect in effects.items() if name in failing and effect.changes_data}
        first = min(effects.values(), key=lambda effect: effect.through is not None)
        parts = _failure_words(harmful) if harmful else _effect_words(effects, bool(column))
        if first.through:
            parts.append(f"through {first.through}")
        if first.making in _MAKINGS:
            parts.append(_MAKINGS[first.making])
        line = ImpactLine(target, first.making is not Making.LOAD, " · ".join(parts), bool(harmful))
        ranked.append(((not harmful, first.through is not None, str(target)), line))
    return [line for _, line in sorted(ranked, key=lambda pair: pair[0])]


def _come_from(columns: Sequence[str], origin: str) -> str:
    if list(columns) == [origin]:
        return f"takes values from {origin}"
    return f"{_some(columns)} {'comes' if len(set(columns)) == 1 else 'come'} from {origin}"


def _failure_words(effects: Mapping[str, Effect]) -> list[str]:
    return [
        f"{_come_from(effect.columns, name) if effect.columns else f'its rows depend on {name}'}, which fails a rule"
        for name, effect in list(effects.items())[:_MOST_NAMES]
    ]


def _effect_words(effects: Mapping[str, Effect], is_one_column: bool) -> list[str]:
    flowing = [name for name, effect in effects.items() if effect.columns]
    deciding = [name for name, effect in effects.items() if name and effect.rows and not effect.columns]
    parts = []
    if len(flowing) == 1:
        parts.append(_come_from(effects[flowing[0]].columns, "it" if is_one_column else flowing[0]))
    elif flowing:
        parts.append(f"takes values from {_some(flowing)}")
    if deciding:
        parts.append(f"uses {'it' if is_one_column else _some(deciding)} only to join, filter, group or sort")
    if not parts:
        parts.append("reads its rows" if "" in effects else "takes no values from it, but would break without it")
    return parts


def _key_lines(report: Report, table: TableName, column: str) -> list[ImpactLine]:
    orphans = {(link.child, link.child_columns): link.orphans for link in report.relationships if link.parent == table}
    lines = []
    for child in report.tables:
        parts = []
        for key in child.declared.foreign_keys:
            if key.parent == table and (not column or column in key.parent_columns):
                parts.append(f"by {_some(key.columns)}")
                if (count := orphans.get((child.table, key.columns))) is not None:
                    parts.append(counted(count, "orphan") if count else "no orphans")
        if parts:
            lines.append(ImpactLine(child.table, False, f"foreign key {' · '.join(parts)}"))
    return lines


def origin_lines(
    graph: Graph, table: TableName, column: str, failing: Mapping[TableName, Collection[str]]
) -> tuple[ImpactLine, ...]:
    by_table: dict[TableName, list[Step]] = {}
    for made, feed in graph.origins(table, column):
        by_table.setdefault(feed.table, []).append((made, feed))
    lines = []
    for source, steps in by_table.items():
        flowing = [feed.column for _, feed in steps if feed.role is Role.VALUE]
        deciding = [feed.column for _, feed in steps if feed.role is Role.ROWS and feed.column not in ("", *flowing)]
        # What fails in a farther table need not reach this one.
        failed = [
            name
            for name in sorted(failing.get(source, ()))
            if (name in flowing or name in deciding)
            and (effect := graph.effects(source, name).get(table))
            and effect.changes_data
        ]
        parts = [f"the values of {_some(flowing)}"] if flowing else []
        if deciding:
            parts.append(f"{_some(deciding)} only to join, filter, group or sort")
        parts = parts or ["its rows"]
        if failed:
            parts.append(f"{_some(failed)} {'fails' if len(failed) == 1 else 'fail'} a rule")
        nearest = steps[0][0]
        if nearest.table != table:
            parts.append(f"through {nearest.table}")
        if nearest.making is Making.LOAD:
            parts.append("by a logged query")
        is_view = any(maker.making is not Making.LOAD for maker in graph.makers(source))
        lines.append(ImpactLine(source, is_view, " · ".join(parts), bool(failed)))
    return tuple(lines)


def untraced_lines(graph: Graph, table: TableName | None) -> tuple[ImpactLine, ...]:
    """A line for each view or load that was not traced.

    Those come first whose SQL names the table, or something that depends on it.
    """
    near = {table, *graph.effects_of_table(table)} if table and graph.untraced else set()
    lines = []
    for made in sorted(graph.untraced, key=lambda made: near.isdisjoint(made.suspects)):
        if made.obstacle and made.table != table:
            names = _some(other.name for other in made.suspects if other in near)
            hint = f" · its SQL mentions {names}" if names else ""
            lines.append(ImpactLine(made.table, made.making is not Making.LOAD, REASONS[made.obstacle] + hint))
    return tuple(lines)


def reach_sentence(report: Report, position: int, columns: Sequence[str]) -> str:
    """Where the faults of these columns go. It is empty if no view is known that they could reach."""
    graph = graph_of(report)
    table = report.tables[position].table
    reached = {
        str(target): effect.making
        for column in columns
        for target, effect in graph.effects(table, column).items()
        if effect.changes_data
    }
    views = [name for name, making in reached.items() if making is not Making.LOAD]
    loaded = [name for name in reached if name not in views]
    parts = [
        f"the {noun if len(names) == 1 else noun + 's'} {_some(names, _MOST_VIEWS)}"
        for noun, names in (("view", views), ("table", loaded))
        if names
    ]
    sentences = [f"It reaches {', and '.join(parts)}."] if parts else []
    if untraced := [str(line.table) for line in untraced_lines(graph, table)]:
        sentences.append(f"It may {'also ' if parts else ''}reach {_some(untraced)}, which could not be traced.")
    return " ".join(sentences)


def tally(graph: Graph) -> str:
    """How much was traced."""
    views = [made for made in graph.derivations if made.making is not Making.LOAD]
    loads = [made for made in graph.derivations if made.making is Making.LOAD]
    parts = [
        f"{sum(not made.obstacle for made in group):,} of {counted(len(group), noun)}"
        for noun, group in (("view", views), ("loaded table", loads))
        if group
    ]
    return f"Traced {' and '.join(parts)}." if parts else "The database has no views that this user can see."
