"""Lists of names on the command line. A name that holds a comma or a colon goes in double quotes."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from workbench.catalog import credentials
from workbench.formats import rules_file
from workbench.model.control import WorkbenchError
from workbench.model.plan import REDACTED, Plan
from workbench.model.report import Report
from workbench.model.rules import Rule
from workbench.model.selection import Source, Superset, TableChoice, TableName
from workbench.sources.login import Login
from workbench.workspace import access, consent
from workbench.workspace.history.repeating import saved_plan
from workbench.workspace.plans import Named

_NAME = r'"(?:[^"]|"")*"|[^{}]+'


def _unquoted(name: str) -> str:
    return name[1:-1].replace('""', '"') if len(name) > 1 and name[0] == name[-1] == '"' else name


def names(text: str) -> tuple[str, ...]:
    return tuple(_unquoted(name) for name in re.findall(rf"({_NAME.format(',')})(?:,|$)", text))


def dependency(text: str) -> Named:
    found = re.fullmatch(rf"(.+):({_NAME.format(':')})", text, re.DOTALL)
    if quoted := re.fullmatch(r'(.+):("(?:[^"]|"")*")', text, re.DOTALL):
        found = quoted
    if not found:
        raise click.UsageError(f"--dependency takes the determinant, a colon and the dependent (A,B:C), not {text}")
    return Named("dependency", names(found[1]), _unquoted(found[2]))


def inclusion(text: str, elsewhere: Source | None) -> Named:
    parts = re.findall(r'(?:"[^"]*"|[^:])+', text)
    if len(parts) not in (2, 3):
        raise click.UsageError(
            f"--inclusion takes columns, the other table and its columns (A,B:TABLE:C,D), not {text}"
        )
    table = TableName(_unquoted(parts[1]) if len(parts) == 3 else "")
    return Named("inclusion", names(parts[0]), superset=Superset(TableChoice(table, names(parts[-1])), elsewhere))


def ask_for_passwords(sources: Iterable[Source]) -> None:
    """On a terminal, and only where there is nowhere else to get them."""
    for own in sources:
        if credentials.lacks_password(own) and sys.stdin.isatty():
            password = click.prompt(f"Password for {own.name}", hide_input=True, err=True)
            credentials.remember(Login.with_password(own, password))


def source(text: str) -> Source:
    found = access.find_source(text)
    ask_for_passwords([found])
    return found


trust_option = click.option("--trust", is_flag=True, help="Agree to the servers and SQL that the file names.")
rule_option = click.option(
    "--rule", "formulas", multiple=True, metavar="FORMULA", help='Check a formula, such as "price > 0" (repeatable).'
)


def rules(path: Path, trust: bool, typed: Source) -> tuple[Rule, ...]:
    found = rules_file.read(path)
    if not found:
        raise WorkbenchError(f"{path.name} holds no rules.")
    consent.require_for_rules(found, typed, trust)
    ask_for_passwords(Plan(typed, (), (), rules=found).sources())
    return found


def plan_of(report: Report, path: Path, trust: bool) -> Plan:
    """For reading the source again."""
    if (plan := saved_plan(report, path)).redacted:
        raise WorkbenchError(REDACTED)
    consent.require(plan.reach(), trust)
    ask_for_passwords(plan.sources())
    return plan
