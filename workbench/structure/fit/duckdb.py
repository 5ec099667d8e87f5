"""A DuckDB table's demands, from its catalog."""

import re
from dataclasses import replace

import sqlglot

from workbench.structure.fit import column_types as types
from workbench.structure.fit.asking import PARAMETER, POSITION, AskedTarget, range_doubt
from workbench.structure.fit.demands import Check, Demands, Filling, Key, Reference, Slot, ValueDemand
from workbench.structure.fit.sql_text import bare_words, names_in, sizes_in, strings_in
from workbench.structure.fit.target import NOT_A_TABLE, TRIGGER, UNKNOWN_FUNCTION, CatalogRow

_THIS_TABLE = "database_name = current_database() AND schema_name = :schema AND table_name = :name"
_COLUMNS = f"""
SELECT column_name, data_type, is_nullable, column_default, is_generated
FROM duckdb_columns() WHERE {_THIS_TABLE} ORDER BY column_index
"""
_CONSTRAINTS = f"""
SELECT constraint_type, constraint_text, expression, constraint_column_names, referenced_table, referenced_column_names
FROM duckdb_constraints() WHERE {_THIS_TABLE} ORDER BY constraint_index
"""
_SEQUENCE = """
SELECT COALESCE(last_value, start_value - increment_by) + increment_by, increment_by, max_value, cycle
FROM duckdb_sequences() WHERE database_name = current_database() AND sequence_name = :sequence
"""
_UNTRUSTED = "SELECT DISTINCT function_name FROM duckdb_functions() WHERE NOT internal OR stability <> 'CONSISTENT'"
_INTEGER_BITS = {"TINYINT": 8, "SMALLINT": 16, "INTEGER": 32, "BIGINT": 64, "HUGEINT": 128}
_FRACTION_DIGITS = {"TIMESTAMP_S": 0, "TIMESTAMP_MS": 3, "TIMESTAMP": 6}
_CLOCK_WORDS = ("current_date", "current_timestamp", "current_time", "localtime", "localtimestamp")
_CLOCK_DEFAULTS = ("now()", "current_date", "current_timestamp")
_NEXT_VALUE = r"nextval\('(\w+)'\)"


def _checked_type(declared: str) -> types.ColumnType | None:
    """The list of the types that we check."""
    match declared:
        case name if name.removeprefix("U") in _INTEGER_BITS:
            return types.Integer.of(_INTEGER_BITS[name.removeprefix("U")], unsigned=name.startswith("U"))
        case name if re.fullmatch(r"DECIMAL\(\d+,\d+\)", name):
            precision, scale = sizes_in(name)
            return types.Exact(precision - scale, scale)
        case "FLOAT" | "DOUBLE":
            return types.Floating(single=declared == "FLOAT", takes_nan=True, takes_infinity=True)
        case "BOOLEAN":
            return types.Boolean()
        case "DATE":
            return types.Moment(takes_infinity=True)
        case name if name in _FRACTION_DIGITS:
            return types.Moment(_FRACTION_DIGITS[name], types.Zones.DROPPED, takes_infinity=True)
        case "TIMESTAMP WITH TIME ZONE":
            return types.Moment(6, types.Zones.KEPT, takes_infinity=True)
        case "TIME":
            return types.Clock(6)
        case "VARCHAR" | "JSON":
            return types.Text()
        case "INTERVAL":
            return types.Interval()
        case "UUID":
            return types.Uuid()
        case "BLOB":
            return types.Binary(reads_escapes=True)
        case name if name.startswith("ENUM(") and name.endswith(")"):
            return types.Members(strings_in(name, "duckdb"))
    return None


class DuckDB(AskedTarget):
    ignores_case_of_names = True
    placeholder = "?"

    def unpacked(self, width: int) -> str:
        values = [f"place - 1 AS {POSITION}", *(f"item[{at + 1}] AS c{at}" for at in range(width))]
        items = f"""unnest(from_json({PARAMETER}, '[["VARCHAR"]]')) WITH ORDINALITY AS items(item, place)"""
        return f"SELECT {', '.join(values)} FROM {items}"

    def is_about_a_value(self, error: BaseException) -> bool:
        return type(error).__name__ in ("ConversionException", "OutOfRangeException", "InvalidInputException")

    def typed(self, slot: Slot, value: str, is_sent: bool) -> str:
        if is_sent and isinstance(slot.type, types.Binary):
            return f"unhex({value})"
        return super().typed(slot, value, is_sent)

    def demands(self) -> Demands:
        self.schema = self.schema.rpartition(".")[2] or "main"
        self.table = self.qualified(self.schema, self.name)
        self._untrusted = {name for (name,) in self.read(_UNTRUSTED)} | set(_CLOCK_WORDS)
        tables = self.read(f"SELECT sql FROM duckdb_tables() WHERE {_THIS_TABLE}")
        definition = tables[0].sql if tables else ""
        columns = self.read(_COLUMNS)
        names = [column.column_name for column in columns]
        demands = Demands([self._slot(column, names) for column in columns])
        if not tables:
            demands.cannot_check(f'"{self.name}"', NOT_A_TABLE)
        for (name,) in self.read(f"SELECT trigger_name FROM duckdb_triggers() WHERE {_THIS_TABLE}"):
            demands.cannot_check(f'Trigger "{name}"', TRIGGER)
        for constraint in self.read(_CONSTRAINTS):
            self._add_constraint(constraint, demands)
        for index in self.read(f"SELECT index_name, is_unique, sql FROM duckdb_indexes() WHERE {_THIS_TABLE}"):
            self._add_index(index, demands)
        if "collate" in bare_words(definition, "duckdb") and (demands.checks or demands.keys or demands.references):
            demands.cannot_check("Collations", "The table's constraints were checked without them.")
        return demands

    def _is_trusted(self, sql: str) -> bool:
        return not bare_words(sql, "duckdb") & self._untrusted

    def _slot(self, column: CatalogRow, names: list[str]) -> Slot:
        declared = column.data_type
        formula = column.column_default
        column_type = _checked_type(declared)
        type_name = "enum" if isinstance(column_type, types.Members) else declared.lower()  # members are data values
        slot = Slot(column.column_name, type_name, column_type, not column.is_nullable, f"CAST({{}} AS {declared})")
        if declared in ("JSON", "INTERVAL"):
            valid = ValueDemand(f"TRY_CAST(value AS {declared}) IS NOT NULL", f"is not a valid {type_name}")
            slot = replace(slot, asked=(valid,))
        if formula is None:
            return slot
        if column.is_generated:
            slot = replace(slot, writable=False, inputs=names_in(formula, names, "duckdb"))
        if re.fullmatch(_NEXT_VALUE, formula) and isinstance(column_type, types.Integer):
            filling = Filling.COUNTER
        elif formula in ("uuid()", "gen_random_uuid()") and declared in ("UUID", "VARCHAR"):
            filling = Filling.RANDOM
        elif formula.lower() in _CLOCK_DEFAULTS and isinstance(column_type, types.Moment):
            filling = Filling.CLOCK
        else:
            filling = Filling.FORMULA if self._is_trusted(formula) else Filling.UNKNOWN
        return replace(slot, filling=filling, formula=formula)

    def _add_constraint(self, constraint: CatalogRow, demands: Demands) -> None:
        title = constraint.constraint_text
        columns = tuple(constraint.constraint_column_names)
        match constraint.constraint_type:
            case "NOT NULL":
                pass
            case "PRIMARY KEY" | "UNIQUE":
                demands.keys.append(Key(title, columns, tuple(map(self.quoted, columns))))
            case "CHECK" if self._is_trusted(constraint.expression):
                demands.checks.append(Check(title, columns, constraint.expression))
            case "CHECK":
                demands.cannot_check(title, UNKNOWN_FUNCTION)
            case "FOREIGN KEY":
                parent = self.qualified(self.schema, constraint.referenced_table)
                theirs = tuple(map(self.quoted, constraint.referenced_column_names))
                demands.add_reference(Reference(title, columns, parent, theirs), self.table)
            case _:
                demands.cannot_check(title, "This kind of constraint is not checked.")

    def _add_index(self, index: CatalogRow, demands: Demands) -> None:
        title = f'Index "{index.index_name}"'
        parts = list(sqlglot.parse_one(index.sql, "duckdb").find_all(sqlglot.exp.Ordered))
        if not parts or not all(isinstance(part.this, sqlglot.exp.Column) for part in parts):
            demands.cannot_check(title, "Indexes on expressions are not checked in DuckDB.")
        elif index.is_unique:
            columns = names_in(" ".join(self.quoted(part.this.name) for part in parts), demands.names, "duckdb")
            demands.keys.append(Key(title, columns, tuple(map(self.quoted, columns))))

    def counter_doubt(self, slot: Slot, rows: int) -> str:
        sequences = self.read(_SEQUENCE, sequence=re.sub(_NEXT_VALUE, r"\1", slot.formula))
        if len(sequences) != 1:
            return "Its sequence could not be found."
        following, step, most, cycles = sequences[0]
        if step < 0 or cycles:
            return "Its sequence counts down or starts again."
        assert isinstance(slot.type, types.Integer)
        return range_doubt(following, following + (rows - 1) * step, self.highest(slot), min(most, slot.type.high))
