"""A semantic type and a pattern for a column to be tested against. Both are decisions of the table's data set."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import pyarrow as pa

from workbench.catalog import data_sets
from workbench.catalog.store import catalog
from workbench.conditions import Matches
from workbench.conditions.expressions import regex_flags
from workbench.conditions.rules import with_ids
from workbench.model.control import WorkbenchError
from workbench.model.decisions import Decisions
from workbench.model.plan import Plan
from workbench.model.rules import Rule, Severity
from workbench.model.selection import Setting, TableName
from workbench.sources.arrow import TEXT
from workbench.workspace.history.recognition import carried_by, with_meanings


@dataclass(frozen=True)
class ColumnTest:
    type_name: str = ""  # without one, the type is discovered
    pattern: str = ""


Tests = Mapping[str, ColumnTest]  # by column


def pattern_problem(pattern: str) -> str:
    try:
        regex_flags(pa.array([""], TEXT), pattern, whole=True)
    except WorkbenchError as error:
        return str(error)
    return ""


def _pattern_rules(decisions: Decisions) -> dict[str, tuple[Rule, Matches]]:
    """Finds each column's last warning rule that asks for a pattern and nothing else."""
    return {
        rule.check.column: (rule, rule.check)
        for rule in decisions.rules
        if isinstance(rule.check, Matches) and rule.severity is Severity.WARNING
        if not rule.check.negated and not rule.when
    }


def column_tests_in(decisions: Decisions) -> dict[str, ColumnTest]:
    types = {setting.name: setting.value for setting in decisions.meanings}
    patterns = {column: check.pattern for column, (_, check) in _pattern_rules(decisions).items()}
    return {column: ColumnTest(types.get(column, ""), patterns.get(column, "")) for column in types | patterns}


def _with_tests(decisions: Decisions, tests: Tests) -> Decisions:
    types = {setting.name: setting.value for setting in decisions.meanings}
    rules = list(decisions.rules)
    present = _pattern_rules(decisions)
    for column, test in tests.items():
        types[column] = test.type_name
        if column in present:
            rule, check = present[column]
            position = rules.index(rule)
            edited = replace(rule, check=replace(check, pattern=test.pattern))
            rules[position : position + 1] = [edited] if test.pattern else []
        elif test.pattern:
            rules.append(Rule(Matches(column, test.pattern), severity=Severity.WARNING))
    meanings = tuple(Setting(column, name) for column, name in types.items() if name)
    return replace(decisions, rules=with_ids(rules), meanings=meanings)


def plan_with_tests(plan: Plan, tests: Mapping[TableName, Tests]) -> Plan:
    decided = {
        choice.table: _with_tests(carried_by(plan, position), tests[choice.table])
        for position, choice in enumerate(plan.tables)
        if tests.get(choice.table)
    }
    if not decided:
        return plan
    rules = {table: decisions.rules for table, decisions in decided.items()}
    return with_meanings(plan.with_rules(rules), decided)


def store_tests(by_data_set: Mapping[int, Tests]) -> None:
    """A run only adds to what its data set has, so a test that was changed or taken away is stored here."""
    with catalog(writing=True) as database:
        for data_set, tests in by_data_set.items():
            data_sets.store_decisions(database, data_set, _with_tests(data_sets.decisions(database, data_set), tests))
