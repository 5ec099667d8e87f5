"""The lineage of the tables that a query log fills with INSERT … SELECT, CREATE TABLE AS or SELECT INTO."""

import re
from collections.abc import Sequence

from sqlglot import exp

from workbench.model.lineage import Derivation, Making, Obstacle
from workbench.model.selection import TableName
from workbench.sources.definitions import Definitions
from workbench.sources.querylog import Logged, statements
from workbench.structure.lineage.naming import Names
from workbench.structure.lineage.query import Tracer

_NAME = r"""(?:"[^"]+"|`[^`]+`|\[[^\]]+\]|\w+)"""
_TARGET = re.compile(
    rf"\b(?:into|create\s+(?:\w+\s+){{0,3}}?table(?:\s+if\s+not\s+exists)?)\s+(?:({_NAME})\s*\.\s*)?({_NAME})", re.I
)
_MAY_LOAD = re.compile(r"\b(?:insert|into|create)\b", re.I)
_READS = re.compile(r"\b(?:select|from)\b", re.I)


class Loads:
    """Takes a log's statements in order, so that a table's columns are known after the statement that makes it."""

    def __init__(self, definitions: Definitions) -> None:
        self._names = Names(definitions)
        self._seen: set[tuple[str, str]] = set()
        self._found: dict[TableName, Derivation] = {}

    @property
    def derivations(self) -> tuple[Derivation, ...]:
        return tuple(sorted(self._found.values(), key=lambda load: str(load.table)))

    def add(self, entry: Logged) -> None:
        if not (_MAY_LOAD.search(entry.text) and _READS.search(entry.text)):
            return
        known = self._names.definitions
        schema = entry.database if known.dialect == "mysql" and entry.database else known.usual_schema
        form = statements.rough_form(entry.text)
        if (form, schema) in self._seen:
            return
        self._seen.add((form, schema))
        path = [schema, *known.search_path]
        try:
            trees, _ = statements.parsed(entry.text, known.dialect)
            if not trees or any(isinstance(tree, exp.Command) for tree in trees):
                raise statements.Unparsed
            for tree in trees:
                self._trace(tree, path)
        except Exception:  # sqlglot raises more than its own errors
            self._name_unparsed(entry.text, path)

    def _trace(self, tree: exp.Expr, path: Sequence[str]) -> None:
        if isinstance(tree, exp.Insert) or (isinstance(tree, exp.Create) and tree.kind == "TABLE"):
            target, query = tree.this, tree.expression
        elif isinstance(tree, exp.Select) and tree.args.get("into"):
            target, query = tree.args["into"].this, tree
        else:
            return
        table = target.this if isinstance(target, exp.Schema) else target
        if not (query and query.find(exp.Table) and isinstance(table, exp.Table) and table.name):
            return
        tracer = Tracer(self._names, path, is_logged=True)
        relation = tracer.trace(query, None if query is tree else tree)
        name = tracer.table(table)
        known = self._names.columns.get(name, ())
        listed = target.expressions if isinstance(target, exp.Schema) else []
        named = [node.this if isinstance(node, exp.ColumnDef) else node for node in listed]
        columns = [self._names.spelling(node) for node in named if isinstance(node, exp.Identifier)]
        # MariaDB adds the selected columns to those that a CREATE TABLE lists.
        is_by_name = tree.args.get("by_name") or (isinstance(tree, exp.Create) and self._names.dialect == "mysql")
        if isinstance(tree, exp.Insert) and not is_by_name:
            columns = columns or list(known[: len(relation.outputs)])
        elif is_by_name or not columns:
            columns = [output.name or f"column {at}" for at, output in enumerate(relation.outputs, 1)]
        if not isinstance(tree, exp.Insert) and not known:
            self._names.add(name, () if relation.is_open else columns)
        spellings = {self._names.key(column): column for column in known}
        feeds = tracer.feeds(relation, [spellings.get(self._names.key(column), column) for column in columns] or None)
        self._keep(Derivation(name, Making.LOAD, feeds, tracer.obstacle))

    def _name_unparsed(self, text: str, path: Sequence[str]) -> None:
        bare = re.sub(r"'(?:[^'\\]|\\.)*'?|--[^\n]*|/\*.*?\*/", " ", text, flags=re.DOTALL)
        if (found := _TARGET.search(bare)) and _READS.search(bare):
            schema, name = (part.strip('"`[]') for part in found.groups(""))
            table = self._names.find(TableName(name, schema), path, True) or TableName(name, schema or path[0])
            suspects = tuple(other for other in self._names.occurring_in(bare) if other != table)
            self._keep(Derivation(table, Making.LOAD, obstacle=Obstacle.UNPARSED, suspects=suspects))

    def _keep(self, new: Derivation) -> None:
        self._found[new.table] = self._found.get(new.table, new).merged_with(new)
