"""Taking data values out of a report: those of every column, or of chosen ones."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse

from workbench.changes.pairing import pair_columns
from workbench.checks.assessment import Explainable
from workbench.checks.rules import without_values
from workbench.conditions import Flagged, HasFlaw, HasType, IsNull, Parses, Surplus, Unique
from workbench.conditions.groups import Group, Wrapper
from workbench.model.codes import Code, Remedy
from workbench.model.conditions import Condition
from workbench.model.control import WorkbenchError
from workbench.model.findings import Finding
from workbench.model.lineage import Lineage
from workbench.model.names import listing
from workbench.model.plan import Hiding, Plan
from workbench.model.report import Message, Report, TableReport
from workbench.model.results import AnyResult, Dependency, Inclusion
from workbench.model.rules import Outcome, Rule
from workbench.model.safety import blanked
from workbench.model.selection import TableChoice
from workbench.profiles import view_of
from workbench.workspace.derived import in_full
from workbench.workspace.lookalikes import lookalikes


def require_safe_names(table: TableReport, hiding: Hiding) -> None:
    """Column names are never hidden, so they must not be a row of data."""
    if hiding.everything and table.receipt and table.receipt.header_guessed:
        raise WorkbenchError(
            f"The first row of {table.table} may be data rather than column names, and names are never hidden. Say "
            "which it is: set the header, or confirm the reading.",
            code=Code.DOUBTFUL_HEADER,
            options=(Remedy.NO_HEADER, Remedy.CONFIRM_READING),
        )


def require_hidden_columns(plan: Plan, choice: TableChoice, names: Sequence[str]) -> None:
    """Raises if a column to hide is gone: it may have been renamed, and would then no longer be hidden."""
    renamed = [setting.column for setting in choice.reading.columns]
    expected = [name for name in choice.hidden if plan.hiding.covers(name)]
    expected += plan.hidden_columns if len(plan.tables) == 1 else ()
    gone = [name for name in dict.fromkeys(expected) if not Hiding(columns=(name,)).covers(*names, *renamed)]
    if gone and not plan.hide_values:
        raise WorkbenchError(
            f"The values of {listing(gone)} are to be hidden, but the table has no such column. "
            "In case it was renamed, nothing was profiled. Choose the columns to hide again."
        )


def columns_of(result: AnyResult) -> tuple[str, ...]:
    if isinstance(result, Dependency):
        return *result.columns, result.dependent
    return (*result.columns, *result.superset_columns) if isinstance(result, Inclusion) else result.columns


def without_partitions(text: str) -> str:
    """The text without the values in folder names such as year=2024."""
    return re.sub(r"(?<=\S)=[^/\n]*/", "=…/", text)


def error_to_show(error: WorkbenchError, hiding: Hiding) -> WorkbenchError:
    return error.reworded(without_partitions(error.message)) if hiding else error


def _without_partition_values(table: TableReport) -> TableReport:
    """File names are kept, in messages and on the receipt, but not the values in their folders' names."""
    messages = tuple(replace(message, text=without_partitions(message.text)) for message in table.messages)
    if table.receipt is None:
        return replace(table, messages=messages)
    lines = tuple(replace(line, file=without_partitions(line.file)) for line in table.receipt.lines)
    return replace(table, messages=messages, receipt=replace(table.receipt, lines=lines))


def without_quotations(table: TableReport) -> TableReport:
    """Blanks what could quote any column: the lines of a file, and the messages that are not about one column."""
    messages = tuple(blanked(message) if message.column is None else message for message in table.messages)
    return _without_partition_values(replace(table, messages=messages, receipt=blanked(table.receipt)))


def _quotes_nothing(condition: Condition) -> bool:
    plain = Group | Wrapper | Flagged | HasFlaw | HasType | IsNull | Parses | Surplus | Unique
    others = [part for part in condition.walk() if not isinstance(part, plain)]
    return all((other := part.other_table()) is not None and not other.choice.query for part in others)


def _explained_openly(check: Explainable, hiding: Hiding) -> Explainable:
    is_hidden = check.explanation and hiding.covers(*check.explained_by)
    return replace(check, explanation="", explained_by=()) if is_hidden else check


def _hidden_finding(finding: Finding, hiding: Hiding) -> Finding:
    """Takes a finding's values out. Its rows can still be listed if what picks them out names no value."""
    if not hiding.covers(*finding.columns):
        return _explained_openly(finding, hiding)
    link = finding.link if finding.link and _quotes_nothing(finding.link.condition) else None
    rule = finding.rule if finding.rule and _quotes_nothing(finding.rule.check) else None
    return replace(blanked(finding), sentence=f"{finding.claim}.", link=link, rule=rule)


def _hidden_table(table: TableReport, hiding: Hiding, warnings: Sequence[Message]) -> TableReport:
    """Blanks all but the results, findings and outcomes, which alone are known to be about certain columns."""

    def hidden_result(result: AnyResult) -> AnyResult:
        return view_of(result).hide(result) if hiding.covers(*columns_of(result)) else result

    def is_heeded(message: Message) -> bool:
        return message.code is Code.SHOWS_HIDDEN_VALUES and hiding.covers(message.column or "")

    bare = _without_partition_values(blanked(table))
    return replace(
        bare,
        results=tuple(map(hidden_result, table.results)),
        findings=tuple(_hidden_finding(finding, hiding) for finding in table.findings),
        outcomes=tuple(_explained_openly(outcome, hiding) for outcome in table.outcomes),
        messages=tuple(dict.fromkeys([*warnings, *filterfalse(is_heeded, bare.messages)])),
    )


def hidden_tables(tables: Sequence[TableReport], hiding: Hiding, lineage: Lineage | None) -> tuple[TableReport, ...]:
    """Hides the tables' values, and warns of each shown column that holds what a hidden one does."""
    if not hiding:
        return tuple(tables)
    warnings = lookalikes(tables, hiding, lineage)
    return tuple(_hidden_table(table, hiding, of_table) for table, of_table in zip(tables, warnings, strict=True))


def plan_to_save(plan: Plan, tables: Sequence[TableReport]) -> Plan:
    """The plan as it is saved. It notes each table's hidden columns, for `require_hidden_columns` in later runs."""
    named = Hiding(columns=plan.hiding.columns)
    choices = []
    for choice, table in zip(plan.tables, tables, strict=True):
        names = tuple(column.name for column in table.columns if named.covers(column.name))
        choices.append(replace(choice, hidden=names) if table.columns else choice)
    return replace(plan, tables=tuple(choices)).for_saving()


def with_hidden_tables(report: Report, tables: Sequence[TableReport], plan: Plan | None, hiding: Hiding) -> Report:
    """The report as it is saved, with these tables and this plan. The tables' outcomes must be hidden already."""
    bare = blanked(report) if hiding else report
    return replace(bare, tables=hidden_tables(tables, hiding, report.lineage), plan=plan and plan_to_save(plan, tables))


def _hidden_outcome(outcome: Outcome, rule: Rule | None, hiding: Hiding, already: Hiding) -> Outcome:
    if rule:
        return without_values(outcome, rule) if hiding.covers_rule(rule) else outcome
    if already and not outcome.rule:  # it was hidden before
        return outcome
    return replace(blanked(outcome), sentence="A rule that is hidden.")


def with_hidden_outcomes(table: TableReport, plan: Plan | None, hiding: Hiding) -> TableReport:
    rules = plan.rules_by_id(table.table) if plan else {}
    already = plan.hiding if plan else Hiding()
    outcomes = (_hidden_outcome(outcome, rules.get(outcome.rule), hiding, already) for outcome in table.outcomes)
    return replace(table, outcomes=tuple(outcomes))


def hidden(report: Report, hiding: Hiding) -> Report:
    """The report as if it had been run with this hiding, on top of whatever it hides already."""
    if not (hiding := in_full(report, hiding)):
        return report
    plan = report.plan
    for table in report.tables:
        require_safe_names(table, hiding)
    tables = [with_hidden_outcomes(table, plan, hiding) for table in report.tables]
    both = hiding | report.hiding
    plan = plan and replace(
        plan, hide_values=both.everything, hidden_columns=both.columns, hides_personal=both.personal
    )
    return with_hidden_tables(report, tables, plan, hiding)


def hidden_alike(other: Report, table: TableReport, hiding: Hiding) -> Report:
    """Hides another run of `table`, which must not give away a hidden column under the name that it had then."""
    if not hiding.columns or not other.tables[0].columns:
        return hidden(other, hiding)
    pairs = pair_columns(other.tables[0], table)
    # A column that has no counterpart may still be the hidden one, renamed beyond recognition.
    names = (column.name for column in other.tables[0].columns)
    unsafe = [name for name in names if name not in pairs or hiding.covers(pairs[name])]
    return hidden(other, hiding | Hiding(columns=tuple(unsafe)))
