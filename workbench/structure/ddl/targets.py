"""Each database's types and limits, for the tables that we propose."""

import re
from collections.abc import Sequence
from typing import ClassVar

from workbench.model.values import Kind
from workbench.structure.ddl.sizing import Need


class Target:
    title: str
    text = "TEXT"
    types: ClassVar[dict[Kind, str]]
    zoned = ""
    longest_varchar = most_digits = most_columns = 0
    most_scale = 38
    name_bytes = 120
    taken_names: tuple[str, ...] = ()
    holds_infinities = False
    ending = ""

    def quoted(self, name: str) -> str:
        return '"' + name.replace('"', '""') + '"'

    def legal(self, name: str) -> str:
        name = re.sub(r"[\x00-\x1f\ud800-\udfff\U00010000-\U0010ffff]+", " ", name).strip()
        return name.encode()[: self.name_bytes].decode(errors="ignore").strip() or "column"

    def column_types(self, needs: Sequence[Need], key: Sequence[int]) -> list[str]:
        return [self.type_for(need) for need in needs]

    def type_for(self, need: Need) -> str:
        if need.kind is Kind.INTEGER and (need.magnitude or 0) < 2**63:
            return "INTEGER" if (need.magnitude or 2**31) < 2**31 else "BIGINT"
        if need.kind in (Kind.INTEGER, Kind.DECIMAL):
            whole = len(str(need.magnitude)) if need.magnitude else self.most_digits - need.scale
            fits = whole + need.scale <= self.most_digits and need.scale <= self.most_scale and not need.infinite
            return f"NUMERIC({whole + need.scale}, {need.scale})" if fits else self.text
        if need.kind is Kind.FLOAT and need.infinite and not self.holds_infinities:
            return self.text
        if need.zoned and self.zoned:
            return self.zoned
        return self.types.get(need.kind) or self.varchar(need)

    def varchar(self, need: Need) -> str:
        return f"VARCHAR({need.characters})" if 0 < (need.characters or 0) <= self.longest_varchar else self.text


class PostgreSQL(Target):
    title = "PostgreSQL"
    types: ClassVar = {
        Kind.FLOAT: "DOUBLE PRECISION", Kind.BOOLEAN: "BOOLEAN", Kind.DATE: "DATE", Kind.DATETIME: "TIMESTAMP",
        Kind.TIME: "TIME", Kind.BINARY: "BYTEA",
    }  # fmt: skip
    zoned = "TIMESTAMP WITH TIME ZONE"
    holds_infinities = True
    longest_varchar = 10_485_760
    most_digits = 1000
    most_scale = 1000
    most_columns = 1600
    name_bytes = 63
    taken_names = ("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid")


class MariaDB(Target):
    title = "MariaDB"
    text = "LONGTEXT"
    types: ClassVar = {
        Kind.FLOAT: "DOUBLE", Kind.BOOLEAN: "BOOLEAN", Kind.DATE: "DATE", Kind.DATETIME: "DATETIME(6)",
        Kind.TIME: "TIME(6)", Kind.BINARY: "LONGBLOB",
    }  # fmt: skip
    zoned = "DATETIME(6) /* in UTC */"
    longest_varchar = 16_000
    most_digits = 65
    most_scale = 30
    most_columns = 1017
    name_bytes = 64
    # The usual collations would take a, A and "a " for one key.
    ending = " CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin"
    _ROW_BYTES = 65_000
    _PAGE_BYTES = 7_900

    def quoted(self, name: str) -> str:
        return "`" + name.replace("`", "``") + "`"

    def column_types(self, needs: Sequence[Need], key: Sequence[int]) -> list[str]:
        """A row's VARCHARs count in full, at four bytes a character: all towards one limit, short ones towards two."""
        types = super().column_types(needs, key)
        sizes = {at: 4 * (need.characters or 0) + 2 for at, need in enumerate(needs) if "VARCHAR" in types[at]}
        others = sum(
            21 if "LONG" in name else 16 if "NUMERIC" in name else 8 for name in types if "VARCHAR" not in name
        )
        in_row = others + sum(sizes.values())
        in_page = others + sum(size if size < 256 else 21 for size in sizes.values())
        for at in sorted(sizes.keys() - set(key), key=lambda at: -sizes[at]):
            if in_row > self._ROW_BYTES or (in_page > self._PAGE_BYTES and 21 < sizes[at] < 256):
                types[at] = self.text
                in_row -= sizes[at] - 21
                in_page -= sizes[at] - 21 if sizes[at] < 256 else 0
        return types


class MySQL(MariaDB):
    title = "MySQL"
    ending = " CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin"


class SQLite(Target):
    title = "SQLite"
    types: ClassVar = {
        Kind.FLOAT: "REAL", Kind.BOOLEAN: "BOOLEAN", Kind.DATE: "DATE", Kind.DATETIME: "DATETIME", Kind.TIME: "TIME",
        Kind.BINARY: "BLOB",
    }  # fmt: skip
    longest_varchar = 10**9
    most_columns = 2000
    most_digits = 15  # it keeps a decimal as a double

    def type_for(self, need: Need) -> str:
        return super().type_for(need).replace("BIGINT", "INTEGER")


class SQLServer(Target):
    title = "SQL Server"
    text = "NVARCHAR(MAX)"
    types: ClassVar = {
        Kind.FLOAT: "FLOAT", Kind.BOOLEAN: "BIT", Kind.DATE: "DATE", Kind.DATETIME: "DATETIME2", Kind.TIME: "TIME",
        Kind.BINARY: "VARBINARY(MAX)",
    }  # fmt: skip
    zoned = "DATETIMEOFFSET"
    most_digits = 38
    most_columns = 1024

    def quoted(self, name: str) -> str:
        return "[" + name.replace("]", "]]") + "]"

    def varchar(self, need: Need) -> str:
        """NVARCHAR counts an emoji as two, and each of those takes three more bytes in UTF-8 than a letter does."""
        characters = need.characters or 0
        units = characters + min(characters, ((need.octets or 4 * characters) - characters) // 3)
        return f"NVARCHAR({units}) COLLATE Latin1_General_100_BIN2" if 0 < units <= 4000 else self.text


TARGETS: dict[str, Target] = {
    "postgresql": PostgreSQL(),
    "mariadb": MariaDB(),
    "mysql": MySQL(),
    "sqlite": SQLite(),
    "sqlserver": SQLServer(),
}
