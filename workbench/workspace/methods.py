"""Where a run counts each table, and saying so beforehand."""

from contextlib import closing

from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.selection import TableName
from workbench.profiles import PROFILES
from workbench.profiles.base import TableProfile
from workbench.profiles.dependency import ON_SERVER
from workbench.profiles.hygiene import HygieneProfile
from workbench.sources.base import Job
from workbench.tables.open_table import Method
from workbench.workspace.open_tables import OpenTables


def looks_across_columns(plan: Plan) -> bool:
    profiles = [PROFILES[request.profile] for request in plan.requests]
    return bool(plan.rules) or any(isinstance(profile, TableProfile | HygieneProfile) for profile in profiles)


def methods(plan: Plan, job: Job) -> dict[TableName, Method]:
    with closing(OpenTables(plan)) as tables, tables.using(job) as opener:
        return {
            choice.table: opener.method(opener.connection(), choice, choice.columns or None, plan.scope)
            for choice in plan.tables
        }


def method_text(plan: Plan, chosen: dict[TableName, Method]) -> str:
    reasons = {method.reason for method in chosen.values()}
    by_sql = sum(method.engine == "sql" for method in chosen.values())
    shares = f"{counted(len(chosen) - by_sql, 'table')} counted in memory, and {by_sql:,} by SQL."
    parts = list(reasons) if len(reasons) == 1 else [shares]
    is_server = plan.source.is_url and not plan.source.is_files
    left_out = any(
        request.profile == "dependency" and request.is_general and not ON_SERVER.of(request)
        for request in plan.requests
    )
    if is_server and left_out and by_sql:
        parts.append(f'There, dependencies are searched only with the option "{ON_SERVER.label}".')
    return " ".join(parts)
