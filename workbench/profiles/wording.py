"""Reports and plans in words, the same in the window and the command."""

from workbench.model.codes import Code
from workbench.model.conditions import Wording
from workbench.model.lineage import Making
from workbench.model.names import counted
from workbench.model.plan import Request
from workbench.model.report import Message, Report, TableReport
from workbench.model.results import DuplicateRows
from workbench.model.rules import Rule
from workbench.model.scope import Scope
from workbench.model.selection import Setting, TableName
from workbench.profiles import OPTIONS, PROFILES
from workbench.profiles.dependency import FD_WIDTH
from workbench.profiles.key import KEY_WIDTH

_COUNTED = {"memory": "Counted in memory", "sql": "Counted by SQL"}


def request_title(request: Request) -> str:
    title = PROFILES[request.profile].title if request.profile in PROFILES else request.profile
    if request.superset:
        other = request.superset.choice
        where = f" in {request.superset.source.name}" if request.superset.source else ""
        ours, theirs = (", ".join(columns) or "any column" for columns in (request.columns, other.columns))
        return f"{title} {ours} ⊆ {other.table} ({theirs}){where}"
    if request.is_general:
        return title
    if request.profile not in ("key", "dependency"):
        return f"{title} of {', '.join(request.columns)}"
    width = (KEY_WIDTH if request.profile == "key" else FD_WIDTH).of(request)
    columns = ", ".join([*request.columns, *["any column"] * width])
    if request.profile == "dependency":
        return f"{title} {columns} → {'any column' if request.dependent is None else request.dependent}"
    return f"{title} {columns}"


def _is_changed(setting: Setting) -> bool:
    option = OPTIONS[setting.name]
    return bool(option.parse(setting.value) != option.default)


def changed_options(request: Request) -> str:
    widths = (KEY_WIDTH.name, FD_WIDTH.name) if request.named_columns else ()
    words = {"True": "yes", "False": "no"}
    shown = [setting for setting in request.options if setting.name not in widths and _is_changed(setting)]
    return "; ".join(f"{OPTIONS[s.name].label}: {words.get(s.value, s.value)}" for s in shown)


def message_subject(message: Message, report: Report) -> str:
    requests = report.plan.requests if report.plan else ()
    title = next((request_title(request) for request in requests if request.id == message.request), "")
    is_named = any(asked.id == message.request and asked.columns == (message.column,) for asked in requests)
    return title if is_named else " of ".join(filter(None, [title, message.column]))


def is_whole(report: Report, table: TableReport) -> bool:
    """Whether the figures are exact and describe every row."""
    return not (report.is_filtered or table.sampled or any(result.approximate for result in table.results))


def extent(report: Report, table: TableReport) -> str:
    """Says which rows the figures describe, such as "Whole table"."""
    scope = report.plan.scope if report.plan else Scope()
    where = f" where {' '.join(scope.where.split())}" if scope.where else ""
    tests = [test.describe(Wording(hide=report.hiding.covers_rule(Rule(test)))) for test in scope.conditions]
    rows_read = _rows_read(scope, table)
    read_every_row = table.total_rows in (None, rows_read)
    if table.uncounted:
        last = f"to {scope.offset + scope.limit:,}" if scope.limit else "onwards"
        parts = [f"Only rows {scope.offset + 1:,} {last}{where} (the others were not counted)"]
    elif read_every_row and where:
        parts = [f"Rows{where}"]
    elif read_every_row and tests:
        parts = [f"Rows where {tests.pop(0)}"]
    elif read_every_row:
        parts = ["Whole table"]
    elif scope.is_sample:
        parts = [f"Random sample of {rows_read:,} of {table.total_rows:,} rows{where}"]
    else:
        parts = [f"Only rows {scope.offset + 1:,} to {scope.offset + rows_read:,} of {table.total_rows:,}{where}"]
    parts += [f"then those where {test}" for test in tests]
    if not table.sampled and any(result.approximate for result in table.results):
        parts.append("with estimated (≈) distinct counts or quantiles")
    return ", ".join(parts)


def _rows_read(scope: Scope, table: TableReport) -> int:
    """The rows that there were before the conditions narrowed them. Only the rows after that are saved."""
    if not scope.conditions or table.total_rows is None:
        return table.rows or 0
    if scope.is_sample:
        return scope.sample_size(table.total_rows)
    rest = max(0, table.total_rows - scope.offset)
    return rest if scope.limit is None else min(rest, scope.limit)


def _start_of(report: Report) -> str:
    return report.started[:16].replace("T", " ")


def caption(report: Report, table: TableReport) -> str:
    """The line under an exported chart."""
    when = f", profiled {_start_of(report)}" if report.started else ""
    part = "" if is_whole(report, table) else f"{extent(report, table)}. "
    return f"{part}Source: {report.origin(table)}{when}{' (partial run)' if report.partial else ''}"


def views_in(report: Report) -> set[TableName]:
    """The views of the report's whole database, if its lineage was traced."""
    derivations = report.lineage.derivations if report.lineage else ()
    return {derivation.table for derivation in derivations if derivation.making is not Making.LOAD}


def _tables_and_views(report: Report) -> list[str]:
    views = len(views_in(report).intersection(table.table for table in report.tables))
    return [counted(len(report.tables) - views, "table"), *([counted(views, "view")] if views else [])]


def table_facts(report: Report, table: TableReport | None, running: bool, with_method: bool = True) -> list[str]:
    """The size, scope and time of one table, or of the whole report if `table` is None."""
    facts = [] if table else _tables_and_views(report)
    if table and table.rows is not None:
        facts += [f"{counted(table.rows, 'row')}, {counted(len(table.columns), 'column')}", extent(report, table)]
        if report.plan and any(message.code is Code.COLUMN_LIMIT for message in table.messages):
            facts.append(f"Limited to {counted(report.plan.most_columns, 'column')}")
        facts += [counted(copies.surplus, "duplicate row") for copies in table.all(DuplicateRows) if copies.surplus]
    elif not table and any(other.sampled for other in report.tables):
        facts.append("Sampled")
    if report.plan is None:
        facts.append("Checked by Great Expectations" if table and table.outcomes else "Written by SSIS")
    elif report.started and not running:
        facts.append(_start_of(report) + (f", in {report.seconds:,.1f} s" if with_method else ""))
        if table and table.engine and with_method:
            facts.append(_COUNTED[table.engine])
    if report.hiding.everything:
        facts.append("Values hidden")
    if report.hiding.columns:
        facts.append(f"Values hidden in {counted(len(report.hiding.columns), 'column')}")
    if report.partial and not running:
        facts.append("Partial")
    return facts
