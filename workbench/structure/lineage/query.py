"""Tracing one parsed query to the stored columns that it reads.

sqlglot's own `lineage` follows only values, and takes one column at a time. This walk also keeps the columns that
decide the rows, and goes on where a table's columns are unknown.
"""

from collections.abc import Sequence

from sqlglot import exp

from workbench.model.lineage import Feed, Obstacle, Role, saved_name
from workbench.model.selection import TableName
from workbench.structure.lineage.naming import Names
from workbench.structure.lineage.scopes import NOTHING, Origins, Output, Relation, Scope

_DECIDING_ROWS = ("where", "prewhere", "group", "having", "qualify", "distinct", "order", "limit", "offset", "connect")
_BUILT_IN_COLUMNS = {
    "rowid", "_rowid_", "oid", "ctid", "xmin", "xmax", "tableoid", "rownum", "sysdate", "user", "current_user",
    "session_user", "current_role", "current_schema", "current_catalog",
}  # fmt: skip
_QUERIES = (exp.Select, exp.SetOperation, exp.Subquery, exp.Values)
_NOT_UNDERSTOOD = (exp.Pivot, exp.Columns, exp.MatchRecognize, exp.PositionalColumn)


class Tracer:
    """For one statement. In a log, the search path is a guess, and a table need not exist any more."""

    def __init__(self, names: Names, path: Sequence[str], is_logged: bool = False) -> None:
        self.obstacle: Obstacle | None = None
        self._names = names
        self._key = names.key
        self._path = path
        self._is_logged = is_logged
        self._tables: set[TableName] = set()
        self._named: set[tuple[TableName, str]] = set()
        self._deciding: set[tuple[TableName, str]] = set()
        self._visited: set[int] = set()

    def doubt(self, obstacle: Obstacle) -> None:
        self.obstacle = self.obstacle or obstacle

    def trace(self, query: exp.Expr, holder: exp.Expr | None = None) -> Relation:
        """`holder` is a statement around the query, which may have a WITH of its own."""
        relation = self._query(query, self._with(holder, Scope()) if holder else Scope())
        functions = self._names.definitions.functions or ()
        for node in query.walk():
            if isinstance(node, exp.Anonymous) and node.name.lower() in functions:
                self.doubt(Obstacle.FUNCTION)
            # Whatever the walk did not reach is in some syntax that it does not know.
            is_missed = isinstance(node, exp.Table | exp.Column) and id(node) not in self._visited
            if isinstance(node, _NOT_UNDERSTOOD) or (is_missed and not node.find_ancestor(exp.Into, exp.Lock)):
                self.doubt(Obstacle.UNSUPPORTED)
        return relation

    def feeds(self, relation: Relation, columns: Sequence[str] | None) -> tuple[Feed, ...]:
        """`columns` take the outputs by position. With None, nobody knows which takes which."""
        outputs = relation.outputs
        if columns and relation.computed is not None and not relation.unlisted:
            made = relation.computed
            outputs = [Output(name, relation.listed(name, self._key) or made) for name in columns]
        elif relation.is_open or columns is None or len(columns) != len(outputs):
            self.doubt(Obstacle.UNKNOWN_COLUMN)
            self._named |= relation.origins
            columns, outputs = [], []
        feeds = [
            Feed(table, saved_name(name), saved_name(into))
            for into, output in zip(columns, outputs, strict=True)
            for table, name in _in_order(output.origins)
        ]
        unused = self._named.difference(self._deciding, *(output.origins for output in outputs))
        for role, origins in ((Role.ROWS, self._deciding), (Role.NAMED, unused)):
            feeds += [Feed(table, saved_name(name), role=role) for table, name in _in_order(frozenset(origins))]
        only_rows = self._tables - {feed.table for feed in feeds}
        return tuple(dict.fromkeys([*feeds, *(Feed(table, role=Role.ROWS) for table in sorted(only_rows, key=str))]))

    def table(self, node: exp.Table) -> TableName:
        written = self._names.written(node)
        if found := self._names.find(written, self._path, self._is_logged):
            return found
        if not self._is_logged:
            self.doubt(Obstacle.UNKNOWN_TABLE)
        return TableName(written.name, written.schema or next(iter(self._path), ""))

    # Queries

    def _query(self, node: exp.Expr, outer: Scope) -> Relation:
        outer = self._with(node, outer)
        if isinstance(node, exp.Select):
            return self._select(node, Scope(outer))
        if isinstance(node, exp.Values):
            rows = [[self._value(cell, outer) for cell in row.expressions or [row]] for row in node.expressions]
            cells = enumerate(zip(*rows, strict=False), 1)
            return Relation([Output(f"column{at}", NOTHING.union(*origins)) for at, origins in cells])
        if isinstance(node, exp.SetOperation):
            relation = self._combined(node, outer)
        elif isinstance(node, exp.Subquery):
            relation = self._query(node.this, outer)
        else:
            return self._source(node, Scope(outer))
        self._decide_rows(node, Scope(outer, star=relation), relation)
        return relation

    def _with(self, node: exp.Expr, outer: Scope) -> Scope:
        if not (clause := node.args.get("with_")):
            return outer
        scope = Scope(outer)
        for cte in clause.expressions:
            key = self._key(self._names.spelling(cte.args["alias"].this))
            may_recur = clause.args.get("recursive") or self._names.dialect in ("sqlite", "tsql", "oracle")
            first = cte.this
            while may_recur and isinstance(first, exp.SetOperation | exp.Subquery):
                first = first.this
            relation = self._aliased(self._query(first, scope), cte)
            # Each round of a recursion may carry values one column further.
            for _ in range(0 if first is cte.this else len(relation.outputs) + 2):
                if scope.ctes.get(key) == relation:
                    break
                scope.ctes[key] = relation
                relation = self._aliased(self._query(cte.this, scope), cte)
            scope.ctes[key] = relation
        return scope

    def _combined(self, node: exp.SetOperation, scope: Scope) -> Relation:
        left, right = self._query(node.this, scope), self._query(node.expression, scope)
        if isinstance(node, exp.Except):
            self._deciding |= right.origins
            return left
        if node.args.get("by_name"):
            merged = [Output(o.name, o.origins | (right.listed(o.name, self._key) or NOTHING)) for o in left.outputs]
            merged += [output for output in right.outputs if left.listed(output.name, self._key) is None]
        else:
            pairs = zip(left.outputs, right.outputs, strict=False)
            merged = [Output(one.name, one.origins | other.origins) for one, other in pairs]
        if left.is_open or right.is_open:
            self.doubt(Obstacle.UNKNOWN_COLUMN)
            self._named |= left.origins | right.origins
        return Relation(merged)

    def _select(self, node: exp.Select, scope: Scope) -> Relation:
        if start := node.args.get("from_"):
            scope.star = self._source(start.this, scope)
        scope.star = self._joined(scope.star, node, scope)
        for lateral in node.args.get("laterals") or ():
            scope.star = scope.star.beside(self._source(lateral, scope))
        for window in node.args.get("windows") or ():
            scope.windows[window.name.casefold()] = self._value(window, scope)
        selected = Relation()
        for item in node.expressions:
            selected = selected.beside(self._selected(item, scope))
            if not scope.star.is_open:  # or an earlier alias could hide a column that is not listed
                scope.aliases = selected
        scope.aliases = selected
        self._decide_rows(node, scope, selected)
        return selected

    def _selected(self, item: exp.Expr, scope: Scope) -> Relation:
        if not (isinstance(item, exp.Star | exp.Column) and item.is_star):
            name = item.args.get("alias") or (item.this if isinstance(item, exp.Column) else None)
            called = self._names.spelling(name) if name else ""
            if not name and isinstance(item, exp.Cast) and isinstance(item.this, exp.Column):
                called = self._names.spelling(item.this.this)
            return Relation([Output(called, self._value(item, scope))])
        star = item.this if isinstance(item, exp.Column) else item
        relation = self._starred(item, scope) if isinstance(item, exp.Column) else scope.star
        excepted, replacements, renamings = (star.args.get(part) or () for part in ("except_", "replace", "rename"))
        left_out = {self._key(node.name) for node in excepted}
        replaced = {self._key(node.alias): self._value(node, scope) for node in replacements}
        renamed = {self._key(node.this.name): node.alias for node in renamings}
        for node in [*excepted, *renamings]:
            self._value(node, scope)
        outputs = [
            Output(renamed.get(key, output.name), replaced.get(key, output.origins))
            for output in relation.outputs
            if (key := self._key(output.name)) not in left_out
        ]
        return Relation(outputs, relation.unlisted, relation.computed)

    def _starred(self, column: exp.Column, scope: Scope) -> Relation:
        self._visited.add(id(column))
        alias, schema = (self._names.spelling(column.args.get(part)) for part in ("table", "db"))
        if (found := scope.source(alias, schema, self._key)) is None:
            self.doubt(Obstacle.UNKNOWN_COLUMN)
        return found or Relation()

    def _decide_rows(self, node: exp.Expr, scope: Scope, selected: Relation) -> None:
        for name in _DECIDING_ROWS:
            if not isinstance(clause := node.args.get(name), exp.Expr):
                continue
            is_keyed = name in ("group", "order")
            for item in clause.iter_expressions() if is_keyed else [clause]:
                term = item.this if isinstance(item, exp.Ordered) else item
                is_bare = isinstance(term, exp.Column) and not term.table
                output = selected.listed(self._names.spelling(term.this), self._key) if is_bare else None
                if is_keyed and term.is_int and 0 < int(term.to_py()) <= len(selected.outputs):
                    self._deciding |= selected.outputs[int(term.to_py()) - 1].origins
                elif name == "order" and output is not None:  # only here does an alias come before a column
                    self._visited.add(id(term))
                    self._deciding |= output
                else:
                    self._deciding |= self._value(item, scope)

    # FROM

    def _source(self, node: exp.Expr, scope: Scope) -> Relation:
        """Adds an item of FROM to the scope, and gives its columns with those of whatever is joined to it."""
        inner = node.this
        stored = None
        alias = self._names.spelling(node.args["alias"].this) if node.args.get("alias") else ""
        self._visited.add(id(node))
        if isinstance(node, exp.Table) and isinstance(inner, exp.Identifier):
            alias = alias or self._names.spelling(inner)
            relation = None if node.db else scope.cte(self._key(self._names.spelling(inner)))
            if relation is None:
                self._tables.add(stored := self.table(node))
                columns = self._names.columns.get(stored, ())
                outputs = [Output(name, frozenset({(stored, name)})) for name in columns]
                relation = Relation(outputs, [] if columns else [stored])
        elif isinstance(node, exp.Subquery) and isinstance(inner, exp.Table | exp.Subquery):
            relation = self._source(inner, scope)  # joins in brackets
        elif isinstance(node, exp.Values):
            relation = self._query(node, scope)
        elif isinstance(node, exp.Subquery | exp.Lateral) and isinstance(inner, _QUERIES):
            relation = self._query(inner, scope if isinstance(node, exp.Lateral) else self._hiding_sources(scope))
        else:
            relation = self._function(node, scope)
            alias = alias or (inner.name if isinstance(inner, exp.Anonymous) else "")
        relation = self._aliased(relation, node)
        if alias:
            scope.sources.append((self._key(alias), stored, relation))
        return self._joined(relation, node, scope)

    def _hiding_sources(self, scope: Scope) -> Scope:
        """A subquery in FROM cannot see the tables beside it, except in DuckDB."""
        return scope if self._names.dialect == "duckdb" else scope.outer or Scope()

    def _function(self, node: exp.Expr, scope: Scope) -> Relation:
        if self._names.definitions.functions is None and node.find(exp.Anonymous):
            self.doubt(Obstacle.FUNCTION)
        parts = (part for part in node.iter_expressions() if not isinstance(part, exp.Join | exp.TableAlias))
        arguments = NOTHING.union(*(self._value(part, scope) for part in parts))
        self._deciding |= arguments
        return Relation(computed=arguments)

    def _aliased(self, relation: Relation, node: exp.Expr) -> Relation:
        alias = node.args.get("alias")
        columns = alias.columns if isinstance(alias, exp.TableAlias) else []
        if columns and relation.unlisted:
            self.doubt(Obstacle.UNKNOWN_COLUMN)
            return Relation()
        if columns and isinstance(ordinal := node.args.get("offset"), exp.Identifier):  # WITH ORDINALITY
            columns = [*columns, ordinal]
        return relation.renamed([self._names.spelling(o.this if isinstance(o, exp.ColumnDef) else o) for o in columns])

    def _joined(self, left: Relation, node: exp.Expr, scope: Scope) -> Relation:
        for join in node.args.get("joins") or ():
            scope.star = left
            right = self._source(join.this, scope)
            shared = [self._names.spelling(name) for name in join.args.get("using") or ()]
            self._visited.update(map(id, join.args.get("using") or ()))
            if join.method == "NATURAL":
                shared = [output.name for output in left.outputs if right.listed(output.name, self._key) is not None]
                if left.is_open or right.is_open:
                    self.doubt(Obstacle.UNKNOWN_COLUMN)
            scope.star = self._merged(left, right, shared, join.side)
            for condition in filter(None, (join.args.get("on"), join.args.get("match_condition"))):
                self._deciding |= self._value(condition, scope)
            left = left if join.kind in ("SEMI", "ANTI") else scope.star
        return left

    def _merged(self, left: Relation, right: Relation, shared: list[str], side: str) -> Relation:
        """A column of USING appears once: in its left place in SQLite and DuckDB, and elsewhere first."""
        merged = {}
        for name in shared:
            one, other = (self._within(relation, name) for relation in (left, right))
            self._deciding |= one | other
            merged[self._key(name)] = Output(name, {"RIGHT": other, "FULL": one | other}.get(side, one))
        both = left.beside(right)
        outputs = [merged.get(self._key(output.name), output) for output in left.outputs]
        if self._names.dialect not in ("sqlite", "duckdb") or left.is_open:
            outputs = [*merged.values(), *(output for output in left.outputs if self._key(output.name) not in merged)]
        both.outputs = outputs + [output for output in right.outputs if self._key(output.name) not in merged]
        return both

    # Expressions

    def _value(self, node: exp.Expr, scope: Scope) -> Origins:
        origins: set[tuple[TableName, str]] = set()
        for part in node.walk(prune=lambda inner: isinstance(inner, (*_QUERIES, exp.Column, exp.Exists))):
            if isinstance(part, exp.Column):
                origins |= self._column(part, scope)
            elif isinstance(part, exp.Exists) and isinstance(part.this, _QUERIES):
                self._query(part.this, scope)
            elif isinstance(part, _QUERIES):
                origins |= self._query(part, scope).origins
            elif isinstance(part, exp.Window):
                origins |= scope.windows.get(part.alias.casefold(), NOTHING)
        self._named |= origins
        return frozenset(origins)

    def _column(self, column: exp.Column, scope: Scope) -> Origins:
        self._visited.add(id(column))
        if column.is_star:
            return self._starred(column, scope).origins
        parts = [self._names.spelling(part) for part in column.parts]
        # In a.b.c, the table may be b or a. In the latter case, and if neither is, the rest are fields of a struct.
        for at in reversed(range(len(parts) - 1)):
            if (source := scope.source(parts[at], parts[at - 1] if at else "", self._key)) is not None:
                return self._within(source, parts[at + 1])
        name = parts[0]
        for level in scope.outwards():
            for relation in (level.star, level.aliases):
                if (origins := relation.listed(name, self._key)) is not None:
                    return origins
        if (row := scope.source(name, "", self._key)) is not None and not row.unlisted:
            return row.origins
        if column.this.args.get("quoted") and self._names.dialect in ("sqlite", ""):  # where "x" may be a text
            if any(level.star.is_open for level in scope.outwards()):
                self.doubt(Obstacle.UNKNOWN_COLUMN)
            return NOTHING
        return self._within(next((level.star for level in scope.outwards() if level.star.is_open), Relation()), name)

    def _within(self, relation: Relation, name: str) -> Origins:
        origins = relation.listed(name, self._key)
        if origins is None and name.lower() not in _BUILT_IN_COLUMNS and (origins := relation.guessed(name)) is None:
            self.doubt(Obstacle.UNKNOWN_COLUMN)
        return origins or NOTHING


def _in_order(origins: Origins) -> list[tuple[TableName, str]]:
    return sorted(origins, key=lambda origin: (str(origin[0]), origin[1]))
