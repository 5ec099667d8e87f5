"""A PostgreSQL table's demands, from its catalog."""

import re
from dataclasses import replace

from workbench.structure.fit import column_types as types
from workbench.structure.fit.asking import PARAMETER, POSITION, AskedTarget, range_doubt
from workbench.structure.fit.demands import Check, Demands, Filling, Key, Reference, Room, Slot, ValueDemand
from workbench.structure.fit.sql_text import sizes_in
from workbench.structure.fit.target import NOT_A_TABLE, TRIGGER, UNKNOWN_FUNCTION, CatalogRow

_TABLE = """
SELECT c.oid, relkind, relispartition, relrowsecurity, current_setting('server_encoding') AS encoding
FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = :schema AND relname = :name
"""
_COLLATION = "(SELECT ' COLLATE ' || CAST(CAST(oid AS regcollation) AS text) FROM pg_collation WHERE oid = {})"
_COLUMNS = f"""
SELECT attnum, attname, atttypid, atttypmod, attnotnull, attidentity, attgenerated,
    format_type(atttypid, atttypmod) AS type_name, COALESCE({_COLLATION.format("attcollation")}, '') AS collation,
    pg_get_expr(adbin, adrelid) AS formula, CAST(adbin AS text) AS tree
FROM pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
WHERE attrelid = :oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum
"""
_TYPE = """
SELECT typtype, typbasetype, typtypmod, typnotnull, format_type(oid, :modifier) AS name,
    pg_get_expr(typdefaultbin, 0) AS formula, CAST(typdefaultbin AS text) AS tree,
    ARRAY(SELECT CAST(enumlabel AS text) FROM pg_enum WHERE enumtypid = t.oid) AS members,
    oid < 16384 OR EXISTS (SELECT 1 FROM pg_depend WHERE objid = t.oid AND deptype = 'e') AS is_standard
FROM pg_type t WHERE oid = :oid
"""
_DOMAIN_CHECKS = """
SELECT conname, pg_get_expr(conbin, 0) AS sql, CAST(conbin AS text) AS tree
FROM pg_constraint WHERE contypid = :oid AND contype = 'c'
"""
_CONSTRAINTS = """
SELECT conname, contype, conkey, confmatchtype, pg_get_expr(conbin, conrelid) AS sql, CAST(conbin AS text) AS tree,
    nspname, relname, relrowsecurity, relkind,
    ARRAY(SELECT CAST(attname AS text) FROM unnest(confkey) WITH ORDINALITY AS k(number, place)
        JOIN pg_attribute ON attrelid = confrelid AND attnum = number ORDER BY place) AS parent_columns
FROM pg_constraint own LEFT JOIN pg_class c ON c.oid = confrelid LEFT JOIN pg_namespace n ON n.oid = relnamespace
WHERE conrelid = :oid AND NOT EXISTS (
    SELECT 1 FROM pg_constraint whole WHERE whole.oid = own.conparentid AND whole.conrelid = own.conrelid)
ORDER BY conname
"""
_INDEXES = f"""
SELECT relname, amname, indisunique, CAST(indkey AS int2[]) AS numbers, pg_get_expr(indpred, indrelid) AS predicate,
    concat(indexprs, indpred) AS tree, CAST(to_jsonb(i) ->> 'indnullsnotdistinct' AS boolean) AS nulls_are_equal,
    16384 > ALL (CAST(indclass AS oid[])) OR NOT EXISTS (
        SELECT 1 FROM pg_opclass WHERE oid = ANY (indclass) AND oid >= 16384 AND NOT opcdefault) AS compares_as_usual,
    ARRAY(SELECT pg_get_indexdef(indexrelid, place, false) FROM generate_series(1, indnkeyatts) AS place) AS parts,
    ARRAY(SELECT COALESCE({_COLLATION.format("indcollation[place - 1]")}, '')
        FROM generate_series(1, indnkeyatts) AS place) AS collations
FROM pg_index i JOIN pg_class c ON c.oid = indexrelid JOIN pg_am am ON am.oid = relam
WHERE indrelid = :oid AND indisready ORDER BY relname
"""
_TRIGGERS = (
    "SELECT tgname FROM pg_trigger WHERE tgrelid = :oid AND NOT tgisinternal AND tgenabled <> 'D' AND tgtype & 4 > 0"
)
_RULES = "SELECT rulename FROM pg_rewrite WHERE ev_class = :oid AND ev_type = '3' AND ev_enabled <> 'D'"
# Oids below 16384 are built in. Of the extensions, only citext's functions are trusted.
_UNTRUSTED = """
SELECT 1 FROM pg_proc WHERE oid = ANY (CAST(:oids AS oid[]))
    AND (provolatile <> 'i' OR (oid >= 16384 AND probin IS DISTINCT FROM '$libdir/citext'))
"""
_SEQUENCE = """
SELECT CAST(CAST(seqrelid AS regclass) AS text) AS name, seqincrement, seqmax, seqcycle,
    has_sequence_privilege(seqrelid, 'SELECT') AS is_readable
FROM pg_sequence WHERE seqrelid = CAST(COALESCE(:sequence, pg_get_serial_sequence(:table, :column)) AS regclass)
"""

_INTEGER_BITS = {"smallint": 16, "integer": 32, "bigint": 64}
_PARSED_BY_THE_SERVER: dict[str, type[types.Literal]] = {
    "interval": types.Interval,
    "daterange": types.DayRange,
    **dict.fromkeys(["int4range", "int8range", "numrange"], types.Numbers),
    **dict.fromkeys(["smallint[]", "integer[]", "bigint[]", "numeric[]"], types.Numbers),
    **dict.fromkeys(["inet", "cidr", "macaddr", "macaddr8", "xml"], types.Literal),
    **dict.fromkeys(["boolean[]", "text[]", "character varying[]", "uuid[]"], types.Literal),
}
_CLOCKS = r"now\(\)|(statement|transaction|clock)_timestamp\(\)|(CURRENT_|LOCAL)(DATE|TIMESTAMP)(\(\d\))?"
_NEXT_VALUE = r"nextval\('(.*)'::regclass\)"
# A domain's cast runs its checks, and a whole row cannot be put together from some of its columns.
_UNTRUSTED_NODES = r"\{(SQLVALUEFUNCTION|COERCETODOMAIN|NEXTVALUEEXPR|ROWCOMPAREEXPR) |:varattno (0|-\d+) "
_ROOMY_COUNTER = 2**31 - 1


def _checked_type(declared: str) -> types.ColumnType | None:
    """The list of the types that we check, by the names that format_type gives them."""
    sizes = sizes_in(declared)
    name = re.sub(r"\(.*\)", "", declared)
    size = sizes[0] if sizes else None
    fraction_digits = 6 if size is None else size
    match name:
        case "smallint" | "integer" | "bigint":
            return types.Integer.of(_INTEGER_BITS[name])
        case "numeric" if sizes:
            return types.Exact(sizes[0] - sizes[1], sizes[1], takes_nan=True)
        case "numeric":
            return types.Exact(131_072, 16_383, takes_nan=True, takes_infinity=True)
        case "money":
            return types.Exact(17, 3)
        case "real" | "double precision":
            return types.Floating(single=name == "real", takes_nan=True, takes_infinity=True)
        case "boolean":
            return types.Boolean()
        case "date":
            return types.Moment(takes_infinity=True)
        case "timestamp without time zone":
            return types.Moment(fraction_digits, types.Zones.DROPPED, takes_infinity=True)
        case "timestamp with time zone":
            return types.Moment(fraction_digits, types.Zones.KEPT, takes_infinity=True)
        case "time without time zone":
            return types.Clock(fraction_digits)
        case "text" | "character varying" | "character" | "bpchar" | "citext" | "json":
            return types.Text(size, takes_nul=False)
        case "jsonb":
            return types.ParsedJson(takes_nul=False)
        case "uuid":
            return types.Uuid()
        case "bytea":
            return types.Binary(reads_escapes=True)
    return _PARSED_BY_THE_SERVER[declared](takes_nul=False) if declared in _PARSED_BY_THE_SERVER else None


def _asked(declared: str, column_type: types.ColumnType | None, encoding: str) -> tuple[ValueDemand, ...]:
    if declared == "money":
        same = "CAST(CAST(CAST(value AS numeric) AS money) AS numeric) = CAST(value AS numeric)"
        return (ValueDemand(same, "is too large, or would be rounded"),)
    if declared == "json" or isinstance(column_type, types.Literal):
        return (ValueDemand(f"CAST(value AS {declared}) IS NOT NULL", f"is not a valid {declared}"),)
    if isinstance(column_type, types.Text) and encoding != "UTF8":
        return (ValueDemand("value IS NOT NULL", f"has a character that {encoding} lacks"),)
    return ()


def _used_numbers(tree: str) -> list[int]:
    """The numbers of the columns in a stored expression."""
    return [int(number) for number in re.findall(r":varattno (\d+)", tree)]


class PostgreSQL(AskedTarget):
    _is_partitioned = False

    @property
    def stored_rows(self) -> str:
        """Its keys cover its partitions, but not the tables that inherit from it."""
        return self.table if self._is_partitioned else f"ONLY {self.table}"

    def unpacked(self, width: int) -> str:
        values = [f"place - 1 AS {POSITION}", *(f"item ->> {at} AS c{at}" for at in range(width))]
        items = f"jsonb_array_elements(CAST({PARAMETER} AS jsonb)) WITH ORDINALITY AS items(item, place)"
        return f"SELECT {', '.join(values)} FROM {items}"

    def is_about_a_value(self, error: BaseException) -> bool:
        return (getattr(error, "sqlstate", None) or "").startswith("22")

    def typed(self, slot: Slot, value: str, is_sent: bool) -> str:
        if is_sent and isinstance(slot.type, types.Binary):
            return f"decode({value}, 'hex')"
        return super().typed(slot, value, is_sent)

    def demands(self) -> Demands:
        (table,) = self.read(_TABLE)
        self._is_partitioned = table.relkind == "p"
        demands = Demands()
        columns = self.read(_COLUMNS, oid=table.oid)
        names = {column.attnum: column.attname for column in columns}
        for column in columns:
            demands.slots.append(self._slot(column, names, table.encoding, demands))
        self._name_what_is_not_checked(table, demands)
        for constraint in self.read(_CONSTRAINTS, oid=table.oid):
            self._add_constraint(constraint, names, demands)
        for index in self.read(_INDEXES, oid=table.oid):
            self._add_index(index, names, demands)
        demands.rooms.append(Room("The size of a row", demands.names, 7_900, most_per_value=24))
        return demands

    def _name_what_is_not_checked(self, table: CatalogRow, demands: Demands) -> None:
        if self._is_partitioned or table.relispartition:
            demands.cannot_check("Partitions", "Their bounds, and the constraints of each, are not checked.")
        elif table.relkind != "r":
            demands.cannot_check(f'"{self.name}"', NOT_A_TABLE)
        if table.relrowsecurity:
            demands.cannot_check("Row-level security", "Its policies can refuse new rows, and hide existing ones.")
        for (name,) in self.read(_TRIGGERS, oid=table.oid):
            demands.cannot_check(f'Trigger "{name}"', TRIGGER)
        for (name,) in self.read(_RULES, oid=table.oid):
            demands.cannot_check(f'Rule "{name}"', "A rule can replace the INSERT with anything.")

    def _is_trusted(self, tree: str) -> bool:
        """Whether a stored expression gives everyone the same answer, and is safe to run under the user's login."""
        functions = [int(oid) for oid in re.findall(r":(?:funcid|opfuncid) (\d+)", tree)]
        return not re.search(_UNTRUSTED_NODES, tree) and not (functions and self.read(_UNTRUSTED, oids=functions))

    def _slot(self, column: CatalogRow, names: dict[int, str], encoding: str, demands: Demands) -> Slot:
        required = column.attnotnull
        default = column
        oid = column.atttypid
        (base,) = self.read(_TYPE, oid=oid, modifier=column.atttypmod)
        while base.typtype == "d":  # a domain, whose base may be another
            required |= base.typnotnull
            default = default if default.formula else base
            self._add_domain_checks(oid, column.attname, demands)
            oid = base.typbasetype
            (base,) = self.read(_TYPE, oid=oid, modifier=base.typtypmod)
        column_type = _checked_type(base.name) if base.is_standard else None
        if base.typtype == "e":
            column_type = types.Members(frozenset(base.members))
        slot = Slot(
            column.attname,
            column.type_name,
            column_type,
            required,
            cast=f"CAST({{}} AS {base.name}){column.collation}" if column_type else "CAST({} AS text)",
            asked=_asked(base.name, column_type, encoding),
            writable=column.attidentity != "a" and not column.attgenerated,
        )
        if column.attidentity:
            return replace(slot, filling=Filling.COUNTER)
        if not default.formula:
            return slot
        filling = self._filling(slot, default.formula, default.tree)
        inputs = tuple(dict.fromkeys(names[number] for number in _used_numbers(default.tree) if number))
        return replace(slot, filling=filling, formula=default.formula, inputs=inputs)

    def _filling(self, slot: Slot, formula: str, tree: str) -> Filling:
        if re.fullmatch(_NEXT_VALUE, formula) and isinstance(slot.type, types.Integer):
            return Filling.COUNTER
        if formula in ("gen_random_uuid()", "uuid_generate_v4()") and isinstance(slot.type, types.Uuid):
            return Filling.RANDOM
        if re.fullmatch(_CLOCKS, formula) and isinstance(slot.type, types.Moment):
            return Filling.CLOCK
        # The cast to a column's own domain is left out of `formula`, and the domain's checks are tested apart.
        without_cast = re.sub(r"^\{COERCETODOMAIN ", "", tree)
        return Filling.FORMULA if self._is_trusted(without_cast) else Filling.UNKNOWN

    def _add_domain_checks(self, oid: int, column: str, demands: Demands) -> None:
        for check in self.read(_DOMAIN_CHECKS, oid=oid):
            title = f'Check "{check.conname}" of "{column}"'
            if self._is_trusted(check.tree):
                sql = f"SELECT {check.sql} FROM (SELECT {self.quoted(column)} AS value) AS domain_value"
                demands.checks.append(Check(title, (column,), sql))
            else:
                demands.cannot_check(title, UNKNOWN_FUNCTION)

    def _add_constraint(self, constraint: CatalogRow, names: dict[int, str], demands: Demands) -> None:
        columns = tuple(names[number] for number in constraint.conkey or () if number > 0)
        match constraint.contype:
            case "p" | "u" | "n" | "t":  # these are found among the indexes, the columns and the triggers
                pass
            case "c" if self._is_trusted(constraint.tree):
                demands.checks.append(Check(f'Check "{constraint.conname}"', columns, constraint.sql))
            case "c":
                demands.cannot_check(f'Check "{constraint.conname}"', UNKNOWN_FUNCTION)
            case "f":
                self._add_foreign_key(constraint, columns, demands)
            case _:
                demands.cannot_check(f'Constraint "{constraint.conname}"', "Exclusion constraints are not checked.")

    def _add_foreign_key(self, constraint: CatalogRow, columns: tuple[str, ...], demands: Demands) -> None:
        title = f'Foreign key "{constraint.conname}"'
        parent = self.qualified(constraint.nspname, constraint.relname)
        if constraint.relrowsecurity:
            demands.cannot_check(title, f"Row-level security may hide rows of {parent}.")
            return
        if parent != self.table and constraint.relkind == "r":
            parent = f"ONLY {parent}"  # the rows of a table that inherits from it do not count
        demands.add_reference(
            Reference(title, columns, parent, tuple(map(self.quoted, constraint.parent_columns))), self.table
        )
        if constraint.confmatchtype == "f":
            nulls = f"num_nulls({', '.join(map(self.quoted, columns))})"
            demands.checks.append(Check(title, columns, f"{nulls} IN (0, {len(columns)})"))

    def _add_index(self, index: CatalogRow, names: dict[int, str], demands: Demands) -> None:
        title = f'Key "{index.relname}"' if index.indisunique else f'Index "{index.relname}"'
        if not self._is_trusted(index.tree):
            demands.cannot_check(title, UNKNOWN_FUNCTION)
            return
        stored = [number for number in index.numbers if number]
        columns = tuple(dict.fromkeys(names[number] for number in stored + _used_numbers(index.tree)))
        has_arrays = any(demands.slot(name).type_name.endswith("[]") for name in columns)
        if index.amname != "hash" and (index.amname != "gin" or has_arrays):  # the others store no long values
            demands.rooms.append(Room(f'The size of an entry of "{index.relname}"', columns, 2_600))
        where = index.predicate or "TRUE"
        if index.tree:  # an expression can fail, even in an index that is not unique
            lengths = " + ".join(f"COALESCE(octet_length(CAST({part} AS text)), 0)" for part in index.parts)
            demands.checks.append(Check(title, columns, f"CASE WHEN {where} THEN {lengths} >= 0 END"))
        if index.indisunique and not index.compares_as_usual:
            demands.cannot_check(title, "It compares with an operator class that is not built in.")
        elif index.indisunique:
            parts = tuple(
                self.quoted(names[number]) if number and not collation else f"({part}){collation}"
                for number, part, collation in zip(index.numbers, index.parts, index.collations, strict=False)
            )
            demands.keys.append(Key(title, columns, parts, where, bool(index.nulls_are_equal)))

    def counter_doubt(self, slot: Slot, rows: int) -> str:
        named = re.fullmatch(_NEXT_VALUE, slot.formula)
        sequence = named[1].replace("''", "'") if named else None
        (counter,) = self.read(_SEQUENCE, sequence=sequence, table=self.table, column=slot.name)
        assert isinstance(slot.type, types.Integer)
        most = min(counter.seqmax, slot.type.high)
        highest = self.highest(slot)
        if counter.seqincrement < 0 or counter.seqcycle:
            return f"The sequence {counter.name} counts down or starts again."
        if not counter.is_readable:
            if highest is None and most >= _ROOMY_COUNTER * counter.seqincrement:
                return ""
            return f"This login may not read the sequence {counter.name}, whose next numbers may be taken or too large."
        last, is_called = self.row(f"SELECT last_value, is_called FROM {counter.name}")
        following = last + counter.seqincrement if is_called else last
        return range_doubt(following, following + (rows - 1) * counter.seqincrement, highest, most)
