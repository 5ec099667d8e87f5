"""What one SQL statement does with one table."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import sqlglot
from sqlglot import exp
from sqlglot.tokenizer_core import TokenType

from workbench.model.selection import TableName

logging.getLogger("sqlglot").disabled = True  # its warnings quote statements, literals and all

_WRITES = (exp.Insert, exp.Update, exp.Delete, exp.Merge)
_OWNERS = (exp.Select, exp.Copy, *_WRITES)
_ON_ROWS = re.compile(
    r"(?:\s|\(|--[^\n]*|/\*.*?\*/)*+(select|with|insert|update|delete|merge|replace|copy|declare|table)\b", re.I | re.S
)
_CURSOR = re.compile(r"\s*declare\s.*?\scursor\s.*?\bfor\s", re.IGNORECASE | re.DOTALL)
_SIGNS = {"postgres": r"(?<!\w)\$\w*\$", "tsql": r"\bselect\s+(distinct\s+)?top\b|[\s.,(]\[[a-z]", "mysql": "`"}
_LITERAL_TOKENS = {kind for kind in TokenType if kind.name.endswith("STRING")} | {TokenType.NUMBER}
_ROUGH_LITERALS = re.compile(r"""("[^"]*"|`[^`]*`|\[[^\]]*\])|--[^\n]*|/\*.*?\*/|'[^']*'|(?<![\w$])\d+\b""", re.DOTALL)


@dataclass(frozen=True)
class Target:
    """The table that is sought in statements.

    `anywhere` says that its bare name can mean no other table, when the log does not name a schema.
    """

    table: TableName
    columns: Sequence[str]
    dialect: str
    anywhere: bool = True


@dataclass(frozen=True)
class Through:
    """A view that stands for the table: the table's columns behind each of its own, and those that decide its rows."""

    view: Target
    behind: Mapping[str, frozenset[str]]
    deciding: frozenset[str]


@dataclass(frozen=True)
class Use:
    text: str  # without literals or comments
    columns: frozenset[str]
    joined: frozenset[str]
    writes: bool
    views: frozenset[str] = frozenset()  # through which it reaches the table


class Unparsed(Exception):
    """The statement works on rows, but could not be read in any dialect."""

    pass


def rough_form(text: str) -> str:
    """A form that is equal for most statements that differ only in literals, so that only one need be parsed."""
    return text if re.search(r"[\\#]|\$\D", text) else _ROUGH_LITERALS.sub(lambda match: match[1] or "?", text)


def uses(text: str, target: Target, schema: str, views: Sequence[Through] = ()) -> list[Use]:
    """A use for each statement of `text` that reads or writes the table. `schema` is the session's, if known."""
    trees, dialect = parsed(text, target.dialect)
    each = (_use(tree, target, schema, dialect, views) for tree in trees if tree.find(*_OWNERS))
    try:
        return [use for use in each if use]
    except (sqlglot.errors.SqlglotError, RecursionError):
        raise Unparsed from None


def _use(tree: exp.Expr, target: Target, schema: str, dialect: str, views: Sequence[Through]) -> Use | None:
    """A statement counts once, however many ways it reaches the table."""
    use = _Statement(tree, target, schema, dialect).use()
    for through in views:
        if of_view := _Statement(tree, through.view, schema, dialect).use():
            name = through.view.table
            columns = through.deciding.union(*(through.behind[column] for column in of_view.columns))
            use = use or replace(of_view, columns=frozenset())
            joined = frozenset(other for other in use.joined if other.casefold() not in _spellings(name))
            use = Use(use.text, use.columns | columns, joined, use.writes or of_view.writes, use.views | {str(name)})
    return use


def _spellings(table: TableName) -> tuple[str, str]:
    return table.name.casefold(), str(table).casefold()


def parsed(text: str, known: str) -> tuple[list[exp.Expr], str]:
    """The statements of `text`, and the dialect that they were read in."""
    for dialect in _dialects(text, known):
        with suppress(sqlglot.errors.SqlglotError, RecursionError):
            trees = sqlglot.parse(_parseable(text, dialect), read=dialect or None)
            if not (any(isinstance(tree, exp.Command) for tree in trees) and _ON_ROWS.match(text)):
                return [tree for tree in trees if tree], dialect
    if _ON_ROWS.match(text):
        raise Unparsed
    return [], known


def _dialects(text: str, known: str) -> list[str]:
    """A table of queries may come from any database, so its syntax is the only clue."""
    hinted = [dialect for dialect, sign in _SIGNS.items() if re.search(sign, text, re.IGNORECASE)]
    if known == "postgres" or (known and "postgres" not in hinted):
        return [known]
    return list(dict.fromkeys([*hinted, known, "snowflake", "bigquery", "oracle"]))


def _parseable(text: str, dialect: str) -> str:
    """Servers' own ways of leaving out literals are not quite SQL."""
    if cursor := _CURSOR.match(text):
        text = text[cursor.end() :]
    if dialect == "postgres":
        return re.sub(r"(?<![\w$])\$\d+(?![\w$])", "'1'", re.sub(r"(?i)^\s*table\s", "SELECT * FROM ", text))
    if dialect == "mysql":
        if text.rstrip().endswith(" ...") and not text.rstrip().endswith(", ..."):
            raise Unparsed  # a digest that was cut short
        text = re.sub(r"(?i)^\s*replace\s", "INSERT ", text).replace("DISTINCTROW", "DISTINCT")
        return re.sub(r"\?(?:, \.\.\.)?|(?<=\()\.\.\.(?=\))", "'1'", text)
    return text


def _is_written(table: exp.Table) -> bool:
    holder = table.parent.parent if isinstance(table.parent, exp.Schema) else table.parent
    is_copied_into = isinstance(holder, exp.Copy) and bool(holder.args.get("kind"))
    return is_copied_into or isinstance(holder, _WRITES)


class _Statement:
    def __init__(self, tree: exp.Expr, target: Target, schema: str, dialect: str) -> None:
        self._tree = tree
        self._target = target
        self._schema = schema
        self._dialect = dialect
        self._exact = target.dialect == "postgres"
        self._columns = {name if self._exact else name.casefold(): name for name in target.columns}
        self._tables = [table for table in tree.find_all(exp.Table) if table.find_ancestor(*_OWNERS)]
        self._real = [table for table in self._tables if self._is_real(table)]

    def _name(self, identifier: exp.Expr | None) -> str:
        """PostgreSQL folds a name unless it is quoted. Elsewhere case is taken not to matter."""
        if identifier is None:
            return ""
        return identifier.name if self._exact and identifier.args.get("quoted") else identifier.name.casefold()

    def _is_real(self, table: exp.Table) -> bool:
        if not isinstance(table.this, exp.Identifier):
            return False
        name = self._name(table.this)
        node = table.parent
        if table.db:
            return True
        if isinstance(node, exp.Update | exp.Delete) and any(  # as in UPDATE o SET … FROM orders o
            other.alias and self._alias(other) == name and other is not table for other in self._tables
        ):
            return False
        inside = table.find_ancestor(exp.CTE)
        while node:
            for cte in getattr(node, "ctes", ()):
                in_effect = cte is not inside or node.args["with_"].args.get("recursive")
                if in_effect and self._name(cte.args["alias"].this) == name:
                    return False
            node = node.parent
        return True

    def _alias(self, table: exp.Table) -> str:
        return self._name(table.args["alias"].this if table.alias else table.this)

    def _is_target(self, table: exp.Table) -> bool:
        wanted = self._target.table
        fold = str if self._exact else str.casefold
        if not any(table is real for real in self._real) or self._name(table.this) != fold(wanted.name):
            return False
        schema = self._name(table.args.get("db")) or fold(self._schema)
        return not wanted.schema or (schema == fold(wanted.schema) if schema else self._target.anywhere)

    def _sources(self, owner: exp.Expr) -> list[exp.Table]:
        return [table for table in self._tables if table.find_ancestor(*_OWNERS) is owner]

    def _refers_to_target(self, column: exp.Column) -> bool:
        qualifier = self._name(column.args.get("table"))
        owner = column.find_ancestor(*_OWNERS)
        while owner:
            sources = [table for table in self._sources(owner) if not qualifier or self._alias(table) == qualifier]
            derived = [
                query
                for query in owner.find_all(exp.Subquery)
                if query.alias and query.find_ancestor(*_OWNERS) is owner
            ]
            if sources or any(not qualifier or self._name(query.args["alias"].this) == qualifier for query in derived):
                return any(map(self._is_target, sources))
            owner = owner.find_ancestor(*_OWNERS)
        return False

    def _is_output_name(self, column: exp.Column) -> bool:
        order = column.parent.parent if column.parent else None
        if column.table or not isinstance(order, exp.Order) or not isinstance(order.parent, exp.Select):
            return False
        aliases = (output.args["alias"] for output in order.parent.expressions if isinstance(output, exp.Alias))
        return self._name(column.this) in map(self._name, aliases)

    def _named(self, targets: list[exp.Table]) -> Iterator[str]:
        for column in self._tree.find_all(exp.Column):
            if self._refers_to_target(column) and not self._is_output_name(column):
                yield from self._columns if column.is_star else [self._name(column.this)]
        for table in targets:
            owner = table.find_ancestor(*_OWNERS)
            if isinstance(table.parent, exp.Schema):
                yield from map(self._name, table.parent.expressions)
            elif isinstance(table.parent, exp.Insert | exp.Copy):
                yield from self._columns
            if isinstance(owner, exp.Select):
                if any(isinstance(output, exp.Star) for output in owner.expressions) and not isinstance(
                    owner.parent, exp.Exists
                ):
                    yield from self._columns
                for join in owner.args.get("joins") or ():
                    yield from map(self._name, join.args.get("using") or ())

    def use(self) -> Use | None:
        if not (targets := [table for table in self._real if self._is_target(table)]):
            return None
        columns = frozenset(self._columns[name] for name in self._named(targets) if name in self._columns)
        others = [table for table in self._real if not self._is_target(table)]
        joined = frozenset(map(self._shown_name, others))
        return Use(self._without_literals(), columns, joined, any(map(_is_written, targets)))

    def _shown_name(self, table: exp.Table) -> str:
        """Another table's name, with its schema only if that differs from the target's."""
        name = self._name(table.this)
        return name if table.db.casefold() in (self._target.table.schema.casefold(), "") else f"{table.db}.{name}"

    def _without_literals(self) -> str:
        """Removes literals token by token, so that it works whatever syntax a literal is in."""
        dialect = self._dialect or None
        tree = self._tree.copy()
        for identifier in list(tree.find_all(exp.Identifier)):
            name = self._name(identifier)
            parent = identifier.parent
            bare = isinstance(parent, exp.Column) and not parent.table
            doubtful = identifier.quoted and self._target.dialect not in ("postgres", "mysql")
            if parent and bare and name not in self._columns and (doubtful or name.startswith("$")):
                parent.replace(exp.Literal.string(""))  # some databases take "x" for text
            else:
                identifier.set("this", name)
                identifier.set("quoted", not re.fullmatch(r"[a-z_][a-z\d_]*", name))
        text = tree.sql(dialect, comments=False)
        parts = []
        end = 0
        before = None
        for token in sqlglot.tokenize(text, dialect):
            is_truth = token.token_type in (TokenType.TRUE, TokenType.FALSE)
            is_syntax = before in (TokenType.IS, TokenType.NOT)  # as in IS NOT TRUE
            if (is_truth and not is_syntax) or token.token_type in _LITERAL_TOKENS:
                parts += [text[end : token.start], "?"]
                end = token.end + 1
            before = token.token_type
        text = re.sub(r"(?<=[ (])-\?", "?", "".join(parts) + text[end:])
        return re.sub(r"\((?:\?|NULL)(?:, (?:\?|NULL))*\)(?:, \((?:\?|NULL)(?:, (?:\?|NULL))*\))*", "(?)", text)
