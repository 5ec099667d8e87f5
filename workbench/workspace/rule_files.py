"""Keeping a plan's rules."""

from collections.abc import Sequence
from pathlib import Path

from workbench.conditions import Formula
from workbench.conditions.formulas.tree import FormulaError
from workbench.formats import expectations, rules_file
from workbench.model.control import WorkbenchError
from workbench.model.plan import Plan
from workbench.model.report import TableReport
from workbench.model.rules import Rule
from workbench.model.selection import Superset, TableChoice, TableName
from workbench.sources import source_at
from workbench.workspace.files import write_atomically
from workbench.workspace.outputs import check_output


def reference_to(plan: Plan, table: str, column: str) -> Superset:
    """Names a column to look values up in. `table` is in the plan's source, or is a file's full path."""
    if Path(table).is_absolute():
        source = source_at(table)
        return Superset(TableChoice(TableName(source.name), (column,)), source)
    schema, _, name = table.partition(".") if "." in table and not plan.source.is_files else ("", "", table)
    return Superset(TableChoice(TableName(name, schema), (column,)))


def typed_rules(formulas: Sequence[str]) -> tuple[Rule, ...]:
    """Makes critical rules for one run from formulas. A slip in one is reported before the source is read."""
    rules = tuple(Rule(Formula(text.strip()), one_off=True) for text in dict.fromkeys(formulas))
    for number, rule in enumerate(rules, 1):
        try:
            rule.check.validate()
        except FormulaError as error:
            which = f"Formula {number}" if len(rules) > 1 else "The formula"
            place = f" at character {error.span[0] + 1}" if error.span else ""
            raise WorkbenchError(f"{which} is not valid{place}. {error}") from None
    return rules


def save_rules(plan: Plan, path: Path) -> None:
    if not plan.rules:
        raise WorkbenchError("There are no rules to save.")
    check_output(path, plan, overwrite=True)
    write_atomically(path, rules_file.to_bytes(plan.rules), overwrite=True)


def export_suite(rules: Sequence[Rule], table: TableReport, path: Path, plan: Plan) -> list[str]:
    """Returns the sentences of the rules that had to be left out."""
    check_output(path, plan, overwrite=True)
    content, left_out = expectations.to_suite(rules, path.stem, {c.name: c.kind for c in table.columns}.get)
    write_atomically(path, content, overwrite=True)
    return left_out
