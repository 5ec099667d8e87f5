"""Each database's types and limits, for the tables that we propose."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import ClassVar

from workbench.model.selection import TableName
from workbench.model.values import Kind
from workbench.structure.ddl.sizing import Need


def _storable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", " ", text.replace("\r\n", "\n"))


class Target:
    title: str
    system: str  # as `Declared` names it
    text = "TEXT"
    types: ClassVar[dict[Kind, str]]
    zoned = ""
    longest_varchar = 0
    most_digits = 0
    most_columns = 0
    most_scale = 38
    name_bytes = 120
    taken_names: tuple[str, ...] = ()
    holds_infinities = False
    ending = ""

    # For declared types. A pair is for a time without a zone and with one, and {} is the decimals of its seconds.
    integers: ClassVar = {16: "SMALLINT", 32: "INTEGER", 64: "BIGINT"}
    clock = "TIME({})"
    timestamps: tuple[str, str]
    uuid = "CHAR(36)"
    xml = json = ""
    longest_char = longest_varbinary = 0
    most_second_decimals = 6
    has_unlimited_decimals = False
    usual_scale = 0  # of the decimal that stands in for an unlimited one; with 0, text does

    # For defaults
    now = ("CURRENT_TIMESTAMP", "CURRENT_TIMESTAMP")
    today = "CURRENT_DATE"
    time_of_day = "CURRENT_TIME"
    new_uuid: str | None = None
    truths = ("FALSE", "TRUE")
    on_update = ""
    counter = ""  # {} is its first number
    most_counters = 1
    counts_only_row_ids = False
    counter_needs_index = False
    renumbers_zero = False

    # For keys and the rest
    key_bytes = 0  # the most that a key's declared lengths may add up to; 0 is no limit
    character_bytes = 4
    hashes_long_keys = False
    actions: tuple[str, ...] = ("CASCADE", "SET NULL", "SET DEFAULT")
    adds_foreign_keys = True
    has_schemas = False
    keeps_comments = False

    def quoted(self, name: str) -> str:
        return '"' + name.replace('"', '""') + '"'

    def legal(self, name: str) -> str:
        name = re.sub(r"[\x00-\x1f\ud800-\udfff\U00010000-\U0010ffff]+", " ", name).strip()
        return name.encode()[: self.name_bytes].decode(errors="ignore").strip() or "column"

    def qualified(self, table: TableName) -> str:
        parts = [table.schema, table.name] if table.schema else [table.name]
        return ".".join(self.quoted(self.legal(part)) for part in parts)

    def listed(self, names: Iterable[str]) -> str:
        return f"({', '.join(map(self.quoted, names))})"

    def literal(self, text: str) -> str:
        return "'" + _storable(text).replace("'", "''") + "'"

    def default_of(self, literal: str) -> str:
        return literal

    def moment(self, value: datetime) -> str:
        return str(value)

    def text_of(self, length: int, is_padded: bool) -> str:
        return f"{'CHAR' if is_padded else 'VARCHAR'}({length})"

    def collated(self, collation: str) -> str:
        return f" COLLATE {self.quoted(collation)}"

    def create_schema(self, name: str) -> str:
        return f"CREATE SCHEMA IF NOT EXISTS {self.quoted(self.legal(name))};"

    def column_comment(self, text: str) -> str:
        """The end of a column's definition."""
        return ""

    def table_comment(self, text: str) -> str:
        """The end of a table's definition."""
        return ""

    def comment_statements(self, table: str, text: str, of_columns: Mapping[str, str]) -> list[str]:
        return []

    def counter_statements(self, table: str, column: str) -> list[str]:
        """Statements that move a counter past the loaded numbers, where it does not follow them by itself."""
        return []

    def within_row_limits(self, types: Sequence[str], kept: Sequence[int]) -> list[str]:
        """Changes types until a row is within the database's limits. Those at the `kept` positions stay as they are."""
        return list(types)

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
    system = "postgresql"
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
    timestamps = ("TIMESTAMP({})", "TIMESTAMP({}) WITH TIME ZONE")
    uuid = "UUID"
    xml = "XML"
    json = "JSON"
    longest_char = longest_varchar
    has_unlimited_decimals = True
    now = ("now()", "now()")
    time_of_day = "LOCALTIME"
    new_uuid = "gen_random_uuid()"
    counter = " GENERATED BY DEFAULT AS IDENTITY (START WITH {})"
    most_counters = most_columns
    has_schemas = True
    keeps_comments = True

    def literal(self, text: str) -> str:
        """An E'' text is read alike under every setting of the server."""
        plain = super().literal(text)
        return "E" + plain.replace("\\", "\\\\").replace("\n", "\\n") if re.search(r"[\\\n]", plain) else plain

    def comment_statements(self, table: str, text: str, of_columns: Mapping[str, str]) -> list[str]:
        texts = {f"TABLE {table}": text} | {
            f"COLUMN {table}.{self.quoted(n)}": remark for n, remark in of_columns.items()
        }
        return [f"COMMENT ON {subject} IS {self.literal(remark)};" for subject, remark in texts.items() if remark]

    def counter_statements(self, table: str, column: str) -> list[str]:
        sequence = f"pg_get_serial_sequence({self.literal(table)}, {self.literal(column)})"
        highest = f"max({self.quoted(column)})"
        return [f"SELECT setval({sequence}, {highest}) FROM {table} HAVING {highest} > 0;"]


def _fixed_bytes(type_name: str) -> int:
    """What a column without a length takes of a MariaDB row."""
    if digits := re.match(r"NUMERIC\((\d+)", type_name):
        return max(16, int(digits[1]) // 2)
    return 21 if "LONG" in type_name or type_name == "JSON" else 8


class MariaDB(Target):
    title = "MariaDB"
    system = "mariadb"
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
    timestamps = ("DATETIME({})", "DATETIME({}) /* in UTC */")
    json = "JSON"  # and a UUID is text, since the UUID type refuses some
    longest_char = 255
    longest_varbinary = 3072
    usual_scale = 30
    now = ("CURRENT_TIMESTAMP({})", "(UTC_TIMESTAMP({}))")
    today = "(CURRENT_DATE)"
    time_of_day = "(CURRENT_TIME)"
    new_uuid = "(UUID())"
    on_update = " ON UPDATE CURRENT_TIMESTAMP({})"
    counter = " AUTO_INCREMENT"
    counter_needs_index = True
    renumbers_zero = True
    key_bytes = 3072
    hashes_long_keys = True
    actions = ("CASCADE", "SET NULL")
    keeps_comments = True
    _ROW_BYTES = 65_000
    _PAGE_BYTES = 7_900

    def quoted(self, name: str) -> str:
        return "`" + name.replace("`", "``") + "`"

    def literal(self, text: str) -> str:
        return super().literal(text).replace("\\", "\\\\").replace("\n", "\\n")

    def moment(self, value: datetime) -> str:
        is_zoned = value.tzinfo and 1 < value.year < 9999
        return str((value.astimezone(UTC) if is_zoned else value).replace(tzinfo=None))

    def column_comment(self, text: str) -> str:
        return self._comment(text[:1024])

    def table_comment(self, text: str) -> str:
        return self._comment(text[:2048])

    def _comment(self, text: str) -> str:
        """The catalog cannot store emoji."""
        return " COMMENT " + self.literal(re.sub("[\U00010000-\U0010ffff]", "\ufffd", text))

    def within_row_limits(self, types: Sequence[str], kept: Sequence[int]) -> list[str]:
        """A row's VARCHARs count in full, at four bytes a character: all towards one limit, short ones towards two."""
        types = list(types)
        lengths = {at: re.fullmatch(r"(?:VAR)?(CHAR|BINARY)\((\d+)\)", name) for at, name in enumerate(types)}
        sizes = {at: (4 if match[1] == "CHAR" else 1) * int(match[2]) + 2 for at, match in lengths.items() if match}
        others = sum(_fixed_bytes(name) for at, name in enumerate(types) if at not in sizes)
        in_row = others + sum(sizes.values())
        in_page = others + sum(size if size < 256 else 21 for size in sizes.values())
        for at in sorted(sizes.keys() - set(kept), key=lambda at: -sizes[at]):
            if in_row > self._ROW_BYTES or (in_page > self._PAGE_BYTES and 21 < sizes[at] < 256):
                types[at] = self.types[Kind.BINARY] if "BINARY" in types[at] else self.text
                in_row -= sizes[at] - 21
                in_page -= sizes[at] - 21 if sizes[at] < 256 else 0
        return types


class MySQL(MariaDB):
    title = "MySQL"
    ending = " CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin"
    system = "mysql"
    hashes_long_keys = False

    def default_of(self, literal: str) -> str:
        """A long text takes a default only as an expression."""
        return f"({literal})"


class SQLite(Target):
    title = "SQLite"
    types: ClassVar = {
        Kind.FLOAT: "REAL", Kind.BOOLEAN: "BOOLEAN", Kind.DATE: "DATE", Kind.DATETIME: "DATETIME", Kind.TIME: "TIME",
        Kind.BINARY: "BLOB",
    }  # fmt: skip
    longest_varchar = 10**9
    most_columns = 2000
    most_digits = 15  # it keeps a decimal as a double
    system = "sqlite"
    integers: ClassVar = {64: "INTEGER"}
    clock = "TIME"
    timestamps = ("DATETIME", "DATETIME")
    longest_char = longest_varchar
    most_second_decimals = 9
    counts_only_row_ids = True
    adds_foreign_keys = False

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
    system = "mssql"
    timestamps = ("DATETIME2({})", "DATETIMEOFFSET({})")
    uuid = "UNIQUEIDENTIFIER"
    longest_varchar = longest_char = 2000
    longest_varbinary = 8000
    most_second_decimals = 7
    usual_scale = 18
    now = ("SYSDATETIME()", "SYSDATETIMEOFFSET()")
    today = "CAST(SYSDATETIME() AS DATE)"
    time_of_day = "CAST(SYSDATETIME() AS TIME)"
    new_uuid = "NEWID()"
    truths = ("0", "1")
    counter = " IDENTITY({}, 1)"
    key_bytes = 900
    has_schemas = True

    def literal(self, text: str) -> str:
        """sqlcmd would read a line of the text as a command, and $( as the start of a variable."""
        return "N" + super().literal(text.replace("\n", " ")).replace("$(", "$' + N'(")

    def text_of(self, length: int, is_padded: bool) -> str:
        """NVARCHAR counts an emoji as two."""
        return f"NVARCHAR({2 * length}) COLLATE Latin1_General_100_BIN2"

    def create_schema(self, name: str) -> str:
        statement = self.literal(f"CREATE SCHEMA {self.quoted(self.legal(name))}")
        return f"IF SCHEMA_ID({self.literal(self.legal(name))}) IS NULL EXEC({statement});"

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
