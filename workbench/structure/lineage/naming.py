"""Which table or column a name in SQL stands for."""

import re
from collections import defaultdict
from collections.abc import Sequence

from sqlglot import exp

from workbench.model.selection import TableName
from workbench.sources.definitions import Definitions


class Names:
    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self.dialect = definitions.dialect
        self.columns: dict[TableName, Sequence[str]] = {}
        self._namesakes = defaultdict[str, list[TableName]](list)
        for table, columns in definitions.columns.items():
            self.add(table, columns)

    def add(self, table: TableName, columns: Sequence[str]) -> None:
        if table not in self.columns:
            self._namesakes[table.name.casefold()].append(table)
        self.columns[table] = columns

    def spelling(self, name: exp.Expr | None) -> str:
        """PostgreSQL folds a name unless it is quoted."""
        if name is None:
            return ""
        is_folded = self.dialect == "postgres" and not name.args.get("quoted")
        return name.name.lower() if is_folded else name.name

    def key(self, name: str) -> str:
        """Equal for two spellings of one name."""
        return name if self.dialect == "postgres" else name.casefold()

    def written(self, node: exp.Table) -> TableName:
        return TableName(self.spelling(node.this), self.spelling(node.args.get("db")))

    def find(self, written: TableName, path: Sequence[str], anywhere: bool) -> TableName | None:
        """With `anywhere`, a bare name that is not on the path means the only table that is so called."""
        alike = self._namesakes.get(written.name.casefold(), [])
        alike = sorted(
            (table for table in alike if self.key(table.name) == self.key(written.name)),
            key=lambda table: (table.name != written.name, table.schema != written.schema),
        )
        schemas = [written.schema] if written.schema else path
        if written.schema and self.dialect == "sqlite":  # where `main` is the only one
            schemas = [""]
        for schema in schemas:
            if in_schema := [table for table in alike if self.key(table.schema) == self.key(schema)]:
                return in_schema[0]
        return alike[0] if anywhere and not written.schema and len(alike) == 1 else None

    def occurring_in(self, sql: str) -> tuple[TableName, ...]:
        """For SQL that cannot be traced, the tables that are called like one of its words."""
        words = re.findall(r"\w+", sql) + re.findall(r"(?=[\"`\[]([^\"`\]]+))", sql)
        return tuple(dict.fromkeys(table for word in words for table in self._namesakes.get(word.casefold(), ())))
