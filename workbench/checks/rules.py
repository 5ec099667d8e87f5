"""Checking rules. Whatever keeps a rule from being checked is an error, never a pass."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from workbench.checks.defects import cause_of_doubt
from workbench.conditions import Formula, FoundIn, Fresh, RowCount, Unsupported
from workbench.conditions.base import RowTest, TableTest
from workbench.conditions.demands import considered_rows, failing_rows, surely
from workbench.conditions.rules import rule_sentence
from workbench.model.conditions import Link
from workbench.model.control import ConnectionLost, WorkbenchError
from workbench.model.names import counted, listing, resolve
from workbench.model.plan import Hiding
from workbench.model.rules import Outcome, Rule, Verdict
from workbench.model.safety import blanked
from workbench.model.values import Kind
from workbench.profiles.options import exact
from workbench.tables.open_table import OpenTable

NO_ROWS = "There are no rows to check. If that is allowed, add a rule on the row count that says so."
_ONLY_NULLS = "The formula's columns are NULL in every row, so it checked nothing. To allow that, add OR … IS NULL."


def check_rules(rules: Sequence[Rule], table: OpenTable, hiding: Hiding) -> Iterator[Outcome]:
    """An error about a rule that `hiding` covers comes without its details. Nothing else is hidden yet."""
    unchecked = not table.rows and not any(map(_allows_no_rows, rules))
    for rule in rules:
        outcome = _checked(rule, table, hiding.covers_rule(rule))
        if unchecked and outcome.verdict is Verdict.PASSED and rule.check.all_columns():
            outcome = replace(outcome, verdict=Verdict.ERROR, remark=NO_ROWS)
        yield outcome


def without_values(outcome: Outcome, rule: Rule, remark_is_safe: bool = False) -> Outcome:
    """The outcome with its sentence reworded, and with its remark only if that cannot quote a value."""
    about_structure = isinstance(rule.check, TableTest) and not rule.check.observes_values
    remark = outcome.remark if remark_is_safe or about_structure or outcome.cannot_tell else ""
    return replace(blanked(outcome), sentence=rule_sentence(rule, hide=True), remark=remark)


def _allows_no_rows(rule: Rule) -> bool:
    try:
        return isinstance(rule.check, RowCount) and rule.check.admits(0) != rule.check.negated
    except WorkbenchError:
        return False


def _checked(rule: Rule, table: OpenTable, hide: bool) -> Outcome:
    outcome = Outcome(
        rule_sentence(rule),
        rule.severity,
        Verdict.ERROR,
        about_freshness=isinstance(rule.check, Fresh),
        rule=rule.id,
        name=rule.name,
    )
    try:
        rule = rule.with_parts(lambda part: part.with_names(partial(resolve, names=table.names, what="column")))
        if isinstance(rule.check, TableTest) and not rule.when:
            outcome = _about_the_table(rule.check, table, outcome)
        else:
            outcome = _about_rows(rule, table, outcome)
        return replace(outcome, remark=f"{outcome.remark} {_namesakes(rule, table.names)}".strip())
    except ConnectionLost:
        raise
    except WorkbenchError as error:
        return replace(outcome, remark=error.message if hide else str(error), options=error.options)


def _namesakes(rule: Rule, names: Sequence[str]) -> str:
    """Warns of columns with the same name in the header, since the rule is about the first of them alone."""
    tested = {name for part in rule.conditions() for name in part.own_columns()}
    others = sorted(({f"{name} (2)" for name in tested} - tested).intersection(names))
    return f"It does not cover {listing(others)}." if others else ""


def _about_the_table(check: TableTest, table: OpenTable, outcome: Outcome) -> Outcome:
    observation = check.observe(table)
    if isinstance(check, Unsupported):
        return replace(outcome, verdict=Verdict.UNSUPPORTED, remark=observation.remark)
    passed = observation.holds is not None and observation.holds != check.negated
    return replace(outcome, verdict=Verdict.PASSED if passed else Verdict.FAILED, remark=observation.remark)


def _about_rows(rule: Rule, table: OpenTable, outcome: Outcome) -> Outcome:
    _require_whole_lookups(rule, table)
    rows = failing_rows(rule)
    failing = table.count(rows)
    considered = table.count(considered_rows(rule))
    if isinstance(rule.check, Formula) and table.rows and not considered and not rule.when:
        raise WorkbenchError(_ONLY_NULLS)
    undecided = failing - table.count(surely(rows)) if failing and _may_be_undecided(rule, table) else 0
    reason = f"We cannot tell for {counted(undecided, 'row')}, where {cause_of_doubt(rows)}."
    return replace(
        outcome,
        verdict=Verdict.PASSED if failing <= exact(rule.tolerance) * considered else Verdict.FAILED,
        failing=failing,
        considered=considered,
        cannot_tell=undecided,
        remark=reason if undecided else "",
        link=Link(rows, failing),
    )


def _require_whole_lookups(rule: Rule, table: OpenTable) -> None:
    """A value that seems absent from another table may be in a record of it that was not read.

    That can only add failures to a plain "is found in", but could let any other rule pass wrongly.
    """
    for part in rule.conditions():
        is_plain = isinstance(part, FoundIn) and part is rule.check and not part.negated
        if isinstance(part, FoundIn) and not is_plain:
            orphans = table.orphans(part.columns, part.reference, part.ignore_case)
            if orphans.values and not orphans.certain:
                raise WorkbenchError(f"Not every record of {part.reference.choice.table} could be read.")


def _may_be_undecided(rule: Rule, table: OpenTable) -> bool:
    """Whether a compared cell could lack a value. If none can, a second count is saved."""
    comparisons = [part for part in rule.conditions() if isinstance(part, RowTest) and part.can_be_undecided]
    if any(isinstance(part, Formula) and not part.always_has_a_result for part in comparisons):
        return True
    kinds = {table.column(name).kind for part in comparisons for name in part.own_columns()}
    return any(kind not in (Kind.INTEGER, Kind.DECIMAL) and not kind.is_moment for kind in kinds)


def outcomes_on(table: OpenTable, rules: Sequence[Rule]) -> list[Outcome]:
    outcomes = list(check_rules(rules, table, Hiding()))
    return outcomes if table.has_every_row else qualified(outcomes)


def qualified(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """The outcomes as they stand when some of the table's rows may not have been read."""
    return [
        replace(outcome, verdict=Verdict.INCOMPLETE) if outcome.verdict is Verdict.PASSED else outcome
        for outcome in outcomes
    ]


def tally(outcomes: Sequence[Outcome]) -> str:
    counts = {verdict: sum(outcome.verdict is verdict for outcome in outcomes) for verdict in Verdict}
    words = {Verdict.FAILED: "failed", Verdict.ERROR: "could not be checked", Verdict.UNSUPPORTED: "unsupported"}
    others = "".join(f", {counts[verdict]:,} {text}" for verdict, text in words.items() if counts[verdict])
    if counts[Verdict.INCOMPLETE]:
        return f"{counts[Verdict.INCOMPLETE]:,} of {len(outcomes):,} rules hold in the rows that were read{others}."
    return f"{counts[Verdict.PASSED]:,} of {len(outcomes):,} rules passed{others}."
