"""A MariaDB table's demands. CHECKs come from SHOW CREATE TABLE, which hides none from a login that may only SELECT."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from workbench.model.control import WorkbenchError
from workbench.structure.fit import column_types as types
from workbench.structure.fit.asking import PARAMETER, POSITION, AskedTarget, BadValue, Sent, batches, range_doubt
from workbench.structure.fit.demands import Check, Demands, Filling, Key, Reference, Room, Slot, ValueDemand
from workbench.structure.fit.load import Load
from workbench.structure.fit.sql_text import bare_words, bracketed_after, names_in, sizes_in, strings_in
from workbench.structure.fit.target import NOT_A_TABLE, TRIGGER, CatalogRow

_THIS_TABLE = "table_schema = :schema AND table_name = :name"
_TABLE = f"""
SELECT table_type AS kind, engine AS engine, row_format AS row_format, auto_increment AS following,
    create_options AS options FROM information_schema.tables WHERE {_THIS_TABLE}
"""
_COLUMNS = f"""
SELECT column_name AS name, data_type AS family, column_type AS declared, is_nullable = 'NO' AS required,
    column_default AS formula, extra AS extra, character_maximum_length AS characters,
    character_octet_length AS octets, character_set_name AS charset, collation_name AS collation_name
FROM information_schema.columns WHERE {_THIS_TABLE} ORDER BY ordinal_position
"""
_KEYS = f"""
SELECT index_name AS name, column_name AS part, sub_part AS prefix FROM information_schema.statistics
WHERE {_THIS_TABLE} AND non_unique = 0 ORDER BY index_name, seq_in_index
"""
_TRIGGERS = """
SELECT trigger_name, event_manipulation FROM information_schema.triggers
WHERE event_object_schema = :schema AND event_object_table = :name
"""
_INTEGER_BITS = {"tinyint": 8, "smallint": 16, "mediumint": 24, "int": 32, "bigint": 64}
_TEXTS = ("tinytext", "text", "mediumtext", "longtext")
_BINARIES = ("binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob")
_CONSTANT = r"-?[\d.]+(e[-+]?\d+)?|'([^'\\]|''|\\.)*'"
_OUT_OF_RANGE = 1690
_LAST_SECOND_IN_MYSQL = 2**31 - 1
_PAIRS_ASCII_LETTERS = r"_(general|swedish|unicode|unicode_520|(0900|uca1400)(_nopad)?_a[is])(_nopad)?_ci$"
_VERSIONS_THAT_COUNT_TRIGGERS = ((10, 11),)  # those that were tested


def _as_text(column: CatalogRow, is_mariadb: bool) -> str:
    """A COLLATE after the cast would overrule a CHECK's own BINARY, as a column's collation does not."""
    collated = f"CHARACTER SET {column.charset} COLLATE {column.collation_name}"
    if is_mariadb:
        return f"CAST({{}} AS CHAR {collated})"
    # MySQL takes no COLLATE inside a cast, so there the text passes through a column.
    cell = f"JSON_TABLE(JSON_ARRAY({{}}), '$[*]' COLUMNS (workbench_text LONGTEXT {collated} PATH '$'))"
    return f"(SELECT workbench_text FROM {cell} AS workbench_cell)"


def _members(column: CatalogRow) -> types.Members:
    return types.Members(
        strings_in(column.declared, "mysql"),
        several=column.family == "set",
        ignores_case=column.collation_name.endswith("_ci"),
        pairs_ascii_letters=bool(re.search(_PAIRS_ASCII_LETTERS, column.collation_name)),
    )


def _checked_type(column: CatalogRow, is_mariadb: bool) -> tuple[types.ColumnType | None, str]:
    """The list of the types that we check, each with the SQL that turns a text into it."""
    sizes = sizes_in(column.declared)
    unsigned = "unsigned" in column.declared
    fraction_digits = sizes[0] if sizes else 0
    as_text = _as_text(column, is_mariadb)
    match column.family:
        case family if family in _INTEGER_BITS:
            integer = types.Integer.of(_INTEGER_BITS[family], unsigned, takes_truths=column.declared == "tinyint(1)")
            return integer, "CAST({} AS UNSIGNED)" if unsigned else "CAST({} AS SIGNED)"
        case "year" if sizes != [2]:
            return types.Integer(1901, 2155), "CAST({} AS UNSIGNED)"
        case "decimal":
            return types.Exact(sizes[0] - sizes[1], sizes[1], unsigned), f"CAST({{}} AS DECIMAL({sizes[0]},{sizes[1]}))"
        case "float" | "double":
            digits = (sizes[0] - sizes[1], sizes[1]) if sizes else (400, 400)
            floating = types.Floating(column.family == "float", within=types.Exact(*digits, unsigned))
            return floating, f"CAST({{}} AS {column.family})"
        case "date":
            return types.Moment(), "CAST({} AS DATE)"
        case "datetime" | "timestamp":
            return types.Moment(fraction_digits, types.Zones.AS_UTC), f"CAST({{}} AS DATETIME({fraction_digits}))"
        case "time":
            return types.Clock(fraction_digits, is_duration=True), f"CAST({{}} AS TIME({fraction_digits}))"
        case "char" | "varchar":
            return types.Text(column.characters, drops_trailing_spaces=column.family == "char"), as_text
        case family if family in _TEXTS:
            return types.Text(most_bytes=column.octets if column.charset == "utf8mb4" else None), as_text
        case family if family in _BINARIES:
            return types.Binary(column.octets, is_padded=family == "binary"), "CAST({} AS BINARY)"
        case "enum" | "set" if column.charset != "binary" and "?" not in column.declared:  # an emoji is listed as ?
            return _members(column), as_text
        case "uuid":
            return types.Uuid(), "CAST({} AS UUID)"
        case "inet4" | "inet6":
            return types.Literal(), f"CAST({{}} AS {column.family})"
    return None, "{}"


def _asked(column: CatalogRow, is_mariadb: bool) -> list[ValueDemand]:
    if column.family in ("uuid", "inet4", "inet6"):
        return [ValueDemand(f"CAST(value AS {column.family}) IS NOT NULL", f"is not a valid {column.family}")]
    if column.family == "timestamp":
        moment = "CAST(LEFT(value, 19) AS DATETIME)"  # MySQL would round a fraction up
        seconds = f"UNIX_TIMESTAMP({moment})"
        exists = f"{seconds} > 0 AND FROM_UNIXTIME({seconds}) = {moment}"
        if not is_mariadb:  # its functions reach further than its type does
            exists += f" AND {seconds} <= {_LAST_SECOND_IN_MYSQL}"
        return [ValueDemand(exists, "is outside the years of a timestamp, or is a time that the clocks skip")]
    if column.charset in (None, "utf8mb4"):
        return []
    stored = f"CONVERT(value USING {column.charset})"
    unchanged = f"HEX(CONVERT({stored} USING utf8mb4)) = HEX(value)"
    asked = [ValueDemand(unchanged, f"has a character that {column.charset} lacks")]
    if column.family in _TEXTS:
        asked.append(ValueDemand(f"LENGTH({stored}) <= {column.octets}", f"is longer than {column.octets:,} bytes"))
    return asked


def _slot(column: CatalogRow, is_mariadb: bool) -> Slot:
    column_type, cast = _checked_type(column, is_mariadb)
    type_name = column.family if column.family in ("enum", "set") else column.declared  # members are data values
    slot = Slot(column.name, type_name, column_type, bool(column.required), cast, tuple(_asked(column, is_mariadb)))
    if re.search("(VIRTUAL|STORED) GENERATED|ROW (START|END)", column.extra):
        return replace(slot, writable=False, filling=Filling.UNKNOWN)
    if "auto_increment" in column.extra and isinstance(column_type, types.Integer):
        zero = ValueDemand("value <> '0'", "is 0, which the table would replace with its next number")
        return replace(slot, filling=Filling.COUNTER, asked=(zero,))
    if column.formula is None and column.family == "enum":  # an enum without a default gets its first member
        return replace(slot, filling=Filling.UNKNOWN)
    if column.formula in (None, "NULL"):
        return slot
    if re.fullmatch(r"current_timestamp\(\d?\)|curdate\(\)", column.formula) and isinstance(column_type, types.Moment):
        return replace(slot, filling=Filling.CLOCK)
    if column.formula == "uuid()" and (column.family == "uuid" or (column.characters or 0) >= 36):
        return replace(slot, filling=Filling.RANDOM)
    if re.fullmatch(_CONSTANT, column.formula):
        return replace(slot, filling=Filling.FORMULA, formula=column.formula)
    return replace(slot, filling=Filling.UNKNOWN)


class MariaDB(AskedTarget):
    @property
    def _is_mariadb(self) -> bool:
        return getattr(self.session.connection.dialect, "is_mariadb", False)

    def quoted(self, name: str) -> str:
        return "`" + name.replace("`", "``") + "`"

    def unpacked(self, width: int) -> str:
        texts = (f"c{at} LONGTEXT CHARACTER SET utf8mb4 PATH '$[{at}]'" for at in range(width))
        columns = ", ".join(["place FOR ORDINALITY", *texts])
        items = f"JSON_TABLE({PARAMETER}, '$[*]' COLUMNS ({columns})) AS items"
        return f"SELECT place - 1 AS {POSITION}, items.* FROM {items}"

    def is_about_a_value(self, error: BaseException) -> bool:
        return error.args[:1] == (_OUT_OF_RANGE,)

    def raise_for_warnings(self) -> None:
        if self.read("SHOW WARNINGS LIMIT 1"):
            raise BadValue("The target warned of a value while it was being asked.")

    def typed(self, slot: Slot, value: str, is_sent: bool) -> str:
        is_hex = is_sent and isinstance(slot.type, types.Binary)
        return super().typed(slot, f"UNHEX({value})" if is_hex else value, is_sent)

    def fills_well(self, slot: Slot) -> str:
        """Only constants get here, and MariaDB tested those when the table was made."""
        return "TRUE"

    def demands(self) -> Demands:
        self.session.connection.exec_driver_sql("SET SESSION sql_notes = 0")  # or they could crowd out a warning
        (table,) = self.read(_TABLE)
        columns = self.read(_COLUMNS)
        demands = Demands([_slot(column, self._is_mariadb) for column in columns])
        if table.kind not in ("BASE TABLE", "SYSTEM VERSIONED"):
            demands.cannot_check(f'"{self.name}"', NOT_A_TABLE)
            return demands
        definition = self.row(f"SHOW CREATE TABLE {self.table}")[1]
        self._name_what_is_not_checked(table, definition, demands)
        self._name_triggers(demands)
        self._add_checks(definition, demands)
        self._add_keys({column.name: column.collation_name or "" for column in columns}, demands)
        self._add_foreign_keys(demands)
        (packet,) = self.row("SELECT @@max_allowed_packet")
        demands.rooms.append(Room("The server's max_allowed_packet", demands.names, packet // 2))
        if table.engine == "InnoDB" and table.row_format in ("Compact", "Redundant"):
            demands.rooms.append(Room("The size of a row", demands.names, 7_900, most_per_value=790))
        elif table.engine == "InnoDB" and len(columns) > 190:  # fewer would fit, were they all stored elsewhere
            demands.rooms.append(Room("The size of a row", demands.names, 7_900, most_per_value=41))
        return demands

    def _name_what_is_not_checked(self, table: CatalogRow, definition: str, demands: Demands) -> None:
        if not self._is_mariadb:
            demands.cannot_check("MySQL", "It was checked as if it were MariaDB, from which it differs.")
        if table.engine not in ("InnoDB", "MyISAM", "Aria"):
            demands.cannot_check(f"The {table.engine} engine", "Its own limits are not checked.")
        if "partitioned" in table.options:
            demands.cannot_check("Partitions", "Their bounds are not checked.")
        if "period" in bare_words(definition, "mysql"):
            demands.cannot_check("The table's period", "Its order, and keys without overlaps, are not checked.")
        (mode,) = self.row("SELECT @@sql_mode")
        if re.search("EMPTY_STRING_IS_NULL|ORACLE|ANSI_QUOTES|NO_BACKSLASH_ESCAPES", mode):
            demands.cannot_check("The server's sql_mode", "It changes how values or the table's definition are read.")

    def _name_triggers(self, demands: Demands) -> None:
        """The catalog lists none to a login that may only SELECT, but the session's statistics count any it loads."""
        counter = "SHOW SESSION STATUS LIKE 'Feature_trigger'"
        before = self.read(counter)
        triggers = self.read(_TRIGGERS)
        for name, event in triggers:
            if event == "INSERT":
                demands.cannot_check(f'Trigger "{name}"', TRIGGER)
        if triggers:
            return
        version = self.session.connection.dialect.server_version_info or ()
        if self.read(counter) != before:
            demands.cannot_check("Triggers", "The table has some, which this login may not see.")
        elif version[:2] not in _VERSIONS_THAT_COUNT_TRIGGERS and not self._sees_triggers():
            demands.cannot_check("Triggers", "Without the TRIGGER right, this login cannot see whether there are any.")

    def _sees_triggers(self) -> bool:
        places = "|".join(map(re.escape, ("*.*", f"{self.quoted(self.schema)}.*", self.table)))
        granting = rf"GRANT (ALL PRIVILEGES|([A-Z ]+, )*TRIGGER(, [A-Z ]+)*) ON ({places}) TO "
        return any(re.match(granting, grant) for (grant,) in self.read("SHOW GRANTS"))

    def _add_checks(self, definition: str, demands: Demands) -> None:
        for sql in bracketed_after("CHECK", definition, "mysql"):
            title = f"Check ({sql})"
            columns = names_in(sql, demands.names, "mysql")
            only_compares_text = not re.search(r"\d", "".join(bare_words(sql, "mysql")))
            if only_compares_text or not any(isinstance(demands.slot(name).type, types.Members) for name in columns):
                demands.checks.append(Check(title, columns, sql))
            else:
                demands.cannot_check(title, "It may take an enum or a set for a number.")

    def _add_keys(self, collations: dict[str, str], demands: Demands) -> None:
        for name, group in groupby(self.read(_KEYS), key=lambda row: row.name):
            rows = list(group)
            title = f'Key "{name}"'
            columns = tuple(row.part for row in rows)
            if not set(columns) <= collations.keys():
                demands.cannot_check(title, "It has a part that is not an ordinary column.")
            elif any(re.search(r"_w2|(uca1400|0900).*_(as_c.|ai_cs)", collations[column]) for column in columns):
                demands.cannot_check(title, "Its collation compares on several levels.")
            else:
                parts = (
                    f"LEFT({self.quoted(row.part)}, {row.prefix})" if row.prefix else self.quoted(row.part)
                    for row in rows
                )
                demands.keys.append(Key(title, columns, tuple(parts)))

    def _add_foreign_keys(self, demands: Demands) -> None:
        for key in sa.inspect(self.session.connection).get_foreign_keys(self.name, self.schema):
            reference = Reference(
                f'Foreign key "{key["name"]}"',
                tuple(key["constrained_columns"]),
                self.qualified(key["referred_schema"] or self.schema, key["referred_table"]),
                tuple(map(self.quoted, key["referred_columns"])),
            )
            demands.add_reference(reference, self.table)

    def counter_doubt(self, slot: Slot, rows: int) -> str:
        (table,) = self.read(_TABLE)
        (step,) = self.row("SELECT @@auto_increment_increment")
        assert isinstance(slot.type, types.Integer)
        following = table.following or 1
        return range_doubt(following, following + (rows - 1) * step, None, slot.type.high)

    def collisions(self, key: Key, sent: Sent, load: Load) -> tuple[dict[int, int], list[int]]:
        """A statement's size is limited, so each batch gives fingerprints of its keys, which are compared here."""
        slots = [load.demands.slot(name) for name in key.columns]
        new = ", ".join(_fingerprint(slot, f"workbench_k{at}") for at, slot in enumerate(slots))
        uses_index = key.parts == tuple(map(self.quoted, key.columns)) and not any(map(_may_be_hashed, slots))
        query = f"SELECT {POSITION}, {self.is_taken(key) if uses_index else 'FALSE'}, {new} FROM "
        first_with: dict[tuple[Any, ...], int] = {}
        first_of: dict[int, int] = {}
        taken: list[int] = []
        for batch in batches(sent.rows):
            answer = self.ask(query + self.keyed_rows(key, sent), sent.rows[batch.start : batch.stop])
            for at, is_taken, *fingerprint in sorted(answer, key=lambda row: row[0]):
                first_of[batch[at]] = first_with.setdefault(tuple(fingerprint), batch[at])
                if is_taken:
                    taken.append(batch[at])
        if not uses_index:
            firsts = {first_with.get(fingerprint) for fingerprint in self._existing(key, slots)}
            taken = [at for at, first in first_of.items() if first in firsts]
        return first_of, taken

    def _existing(self, key: Key, slots: list[Slot]) -> Iterator[tuple[Any, ...]]:
        """Reading the keys once is far quicker than looking each new one up without an index."""
        if any(isinstance(slot.type, types.Members) and slot.type.several for slot in slots):
            raise WorkbenchError("Keys on a set are not checked.")
        parts = map(_fingerprint, slots, key.parts)
        columns: list[sa.ColumnElement[Any]] = [sa.literal_column(part) for part in parts]
        statement = sa.select(*columns).select_from(sa.table(self.name, schema=self.schema))
        for batch in self.session.batches(statement, "The table's keys could not be read."):
            yield from map(tuple, batch)


def _may_be_hashed(slot: Slot) -> bool:
    """A key on a long value is kept as a hash, which no SELECT can use."""
    if isinstance(slot.type, types.Members):
        return slot.type.several
    if isinstance(slot.type, types.Text):
        return slot.type.most_characters is None or slot.type.most_characters > 768
    return isinstance(slot.type, types.Binary) and (slot.type.most_bytes or 0) > 3072


def _fingerprint(slot: Slot, value: str) -> str:
    """SQL whose results are equal exactly where the column's values are."""
    if isinstance(slot.type, types.Floating):
        return f"CAST({value} AS DOUBLE)"  # a FLOAT would be sent with only six digits
    if "COLLATE" not in slot.cast:
        return value
    space, nothing = (slot.cast.format(text) for text in ("' '", "''"))
    weights = f"WEIGHT_STRING({value})"
    unpadded = f"TRIM(TRAILING WEIGHT_STRING({space}) FROM {weights})"
    return f"UNHEX(SHA2(IF({space} = {nothing}, {unpadded}, {weights}), 256))"
