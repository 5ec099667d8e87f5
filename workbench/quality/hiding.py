"""Taking data values out of a report: those of every column, or of chosen ones."""

from dataclasses import replace

from workbench.model.conditions import Test
from workbench.model.plan import Hiding
from workbench.model.report import Report, TableReport
from workbench.model.results import AnyResult, Dependency, Inclusion
from workbench.model.rules import Outcome, Rule
from workbench.profiles import view_of
from workbench.quality import findings
from workbench.quality.comparison.pairing import pair_columns
from workbench.quality.sentences import rule_sentence

_ABOUT_STRUCTURE = (Test.ROW_COUNT, Test.COLUMN_COUNT, Test.COLUMN_LIST, Test.COLUMN_SET, Test.HAS_COLUMNS)


def _columns_of(result: AnyResult) -> tuple[str, ...]:
    if isinstance(result, Dependency):
        return *result.columns, result.dependent
    return (*result.columns, *result.superset_columns) if isinstance(result, Inclusion) else result.columns


def hidden_table(table: TableReport, hiding: Hiding) -> TableReport:
    """With its findings made anew. A line of a file or a driver's error could quote any column, so those always go."""
    if hiding:
        receipt = table.receipt
        table = replace(
            table,
            results=tuple(view_of(r).hide(r) if hiding.covers(*_columns_of(r)) else r for r in table.results),
            messages=tuple(replace(message, detail="") for message in table.messages),
            receipt=receipt and replace(receipt, lines=tuple(replace(line, text="") for line in receipt.lines)),
        )
    return replace(table, findings=findings.find(table))


def _hidden_outcome(outcome: Outcome, rule: Rule | None, hiding: Hiding, already: Hiding) -> Outcome:
    if rule is None:  # it was taken out when values were hidden before, or another tool checked it
        return outcome if already else replace(outcome, sentence="A rule that is hidden.", remark="", link=None)
    if not hiding.covers_rule(rule):
        return outcome
    remark = outcome.remark if rule.check.test in _ABOUT_STRUCTURE else ""
    return replace(outcome, sentence=rule_sentence(rule, hide=True), remark=remark, link=None)


def hidden(report: Report, hiding: Hiding) -> Report:
    """As if it had been run that way, on top of whatever it hides already."""
    if not hiding:
        return report
    plan, tables = report.plan, []
    rules = {rule_sentence(rule): rule for rule in plan.rules} if plan else {}
    for table in report.tables:
        outcomes = (_hidden_outcome(o, rules.get(o.sentence), hiding, report.hiding) for o in table.outcomes)
        tables.append(hidden_table(replace(table, outcomes=tuple(outcomes)), hiding))
    both = hiding | report.hiding
    plan = plan and replace(plan, hide_values=both.everything, hidden_columns=both.columns).for_saving()
    return replace(report, tables=tuple(tables), plan=plan)


def hidden_alike(other: Report, table: TableReport, hiding: Hiding) -> Report:
    """Another run of `table`, which must not give away a hidden column under the name that it had then."""
    if not hiding.columns or not other.tables[0].columns:
        return hidden(other, hiding)
    pairs = pair_columns(other.tables[0], table)
    # A column that has no counterpart may still be the hidden one, renamed beyond recognition.
    unsafe = [c.name for c in other.tables[0].columns if c.name not in pairs or hiding.covers(pairs[c.name])]
    return hidden(other, hiding | Hiding(columns=tuple(unsafe)))
