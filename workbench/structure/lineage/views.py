"""The lineage of a database's views."""

import logging
from dataclasses import replace

import sqlglot
from sqlglot import exp

from workbench.model.lineage import Derivation, Lineage, Making, Obstacle
from workbench.sources.base import Job
from workbench.sources.definitions import Definitions, View
from workbench.structure.lineage.naming import Names
from workbench.structure.lineage.query import Tracer

logging.getLogger("sqlglot").disabled = True  # its warnings quote statements, literals and all


def trace_views(definitions: Definitions, job: Job) -> Lineage:
    names = Names(definitions)
    derivations = []
    for view in sorted(definitions.views, key=lambda view: str(view.table)):
        job.cancellation.check()
        job.say(f"Tracing the view {view.table}")
        derivations.append(_derivation(view, names))
    return Lineage(tuple(derivations))


def _derivation(view: View, names: Names) -> Derivation:
    making = Making.MATERIALIZED if view.is_materialized else Making.VIEW
    if not view.sql.strip():
        return Derivation(view.table, making, obstacle=Obstacle.HIDDEN)
    try:
        derivation = _traced(view, making, names)
    except Exception:  # sqlglot raises more than its own errors, and one odd view must not cost the others
        derivation = Derivation(view.table, making, obstacle=Obstacle.UNPARSED)
    if not derivation.obstacle:
        return derivation
    known = {view.table, *(feed.table for feed in derivation.feeds)}
    return replace(derivation, suspects=tuple(table for table in names.occurring_in(view.sql) if table not in known))


def _traced(view: View, making: Making, names: Names) -> Derivation:
    tree = sqlglot.parse_one(view.sql, read=names.dialect or None)
    query = tree.expression if isinstance(tree, exp.Create) else tree
    if not isinstance(query, exp.Query | exp.Values):
        raise sqlglot.ParseError("It is not a query.")
    path = names.definitions.search_path
    tracer = Tracer(names, path if names.dialect == "postgres" else [view.table.schema, *path])
    relation = tracer.trace(query)
    columns = names.columns.get(view.table) or [output.name for output in relation.outputs]
    feeds = tracer.feeds(relation, columns if all(columns) else None)
    return Derivation(view.table, making, feeds, tracer.obstacle)
