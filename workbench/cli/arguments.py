"""Turning a command's arguments into names, sources, rules and plans."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from workbench.catalog import credentials
from workbench.formats import rules_file
from workbench.model.control import WorkbenchError
from workbench.model.plan import REDACTED, Plan
from workbench.model.reach import Reach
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
    """Splits a list of names at its commas. A name that holds a comma or a colon goes in double quotes."""
    return tuple(_unquoted(name) for name in re.findall(rf"({_NAME.format(',')})(?:,|$)", text))


def dependency(text: str) -> Named:
    match = re.fullmatch(rf"(.+):({_NAME.format(':')})", text, re.DOTALL)
    if quoted := re.fullmatch(r'(.+):("(?:[^"]|"")*")', text, re.DOTALL):
        match = quoted
    if not match:
        raise click.UsageError(f"--dependency takes the determinant, a colon and the dependent (A,B:C), not {text}")
    return Named("dependency", names(match[1]), _unquoted(match[2]))


def inclusion(text: str, elsewhere: Source | None) -> Named:
    parts = re.findall(r'(?:"[^"]*"|[^:])+', text)
    if len(parts) not in (2, 3):
        raise click.UsageError(
            f"--inclusion takes columns, the other table and its columns (A,B:TABLE:C,D), not {text}"
        )
    table = TableName(_unquoted(parts[1]) if len(parts) == 3 else "")
    return Named("inclusion", names(parts[0]), superset=Superset(TableChoice(table, names(parts[-1])), elsewhere))


def ask_for_passwords(sources: Iterable[Source]) -> None:
    """Prompts for each password that is known nowhere else, if there is a terminal to prompt on."""
    for each in sources:
        if credentials.lacks_password(each) and sys.stdin.isatty():
            password = click.prompt(f"Password for {each.name}", hide_input=True, err=True)
            credentials.remember(Login.with_password(each, password))


def source(text: str) -> Source:
    found = access.find_source(text)
    ask_for_passwords([found])
    return found


def rules(path: Path, trust: bool, typed: Source) -> tuple[Rule, ...]:
    found = rules_file.read(path)
    if not found:
        raise WorkbenchError(f"{path.name} holds no rules.")
    consent.require_for_rules(found, typed, trust)
    ask_for_passwords(Plan(typed, (), (), rules=found).sources())
    return found


def require_access(source: Source, trust: bool) -> None:
    """Checks consent and asks for the password, before connecting to a source that a profile names."""
    consent.require(Reach.of([source], ()), trust)
    ask_for_passwords([source])


def plan_of(report: Report, path: Path, trust: bool) -> Plan:
    """Returns a profile's plan, ready to read its source again: consent is checked and passwords are asked for."""
    if (plan := saved_plan(report, path)).redacted:
        raise WorkbenchError(REDACTED)
    consent.require(plan.reach(), trust)
    ask_for_passwords(plan.sources())
    return plan
