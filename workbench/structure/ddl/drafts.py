"""A database's table on its way to another: its columns and keys, while their types are being settled."""

import re
from dataclasses import dataclass, field

from workbench.model.declared import NativeType
from workbench.model.report import Column, TableReport
from workbench.model.selection import TableName
from workbench.structure.ddl import shapes
from workbench.structure.ddl.naming import legal_names
from workbench.structure.ddl.shapes import Family, Measured, Shape
from workbench.structure.ddl.targets import Target
from workbench.structure.ddl.translating import nearest, type_of

Names = tuple[str, ...]
_OTHER_KEY_BYTES = {Family.UUID: 144, Family.DECIMAL: 30}


@dataclass
class Field:
    column: Column
    name: str
    declared: NativeType
    values: Measured
    shape: Shape
    native: str  # the source's own type in SQL, for as long as that can stay
    remarks: list[str]

    def type_in(self, target: Target) -> str:
        return self.native or type_of(self.shape, target)

    def change_to(self, shape: Shape, why: str) -> None:
        self.shape = shape
        self.native = ""
        self.remarks.append(why)


@dataclass
class Draft:
    """Columns are known by the source's names. The keys are those that can be kept."""

    table: TableReport
    name: TableName
    fields: dict[str, Field]
    primary_key: Names = ()
    unique_keys: list[Names] = field(default_factory=list)
    unindexed: list[Names] = field(default_factory=list)  # unique keys that no foreign key can refer to
    indexed: set[str] = field(default_factory=set)  # the columns of its keys, foreign ones too
    notes: list[str] = field(default_factory=list)

    def has(self, names: Names) -> bool:
        return bool(names) and all(name in self.fields for name in names)

    def listed(self, names: Names, target: Target) -> str:
        return target.listed(self.fields[name].name for name in names)


def base_type(declared: NativeType, target: Target) -> str:
    """The source's own spelling, for a type that `declared_shape` knows."""
    if declared.name not in ("enum", "set"):
        return declared.name.upper()
    return f"{declared.name.upper()}({', '.join(map(target.literal, declared.members))})"


def _native(declared: NativeType, target: Target) -> str:
    """The source's type in SQL. It is empty where that cannot be written, as for an enum whose members are hidden."""
    if declared.name in ("enum", "set") and not declared.members:
        return ""
    name = target.qualified(declared.defined_as) if declared.defined_as else base_type(declared, target)
    return name + target.collated(declared.collation) if re.fullmatch(r"[\w.-]+", declared.collation) else name


def _field(column: Column, name: str, declared: NativeType, table: TableReport, target: Target) -> Field:
    system = table.declared.system
    values = shapes.measured(column, table)
    shape = shapes.declared_shape(declared, system)
    remarks = [f"was {column.name}"] if name != column.name else []
    if declared.generated:
        remarks.append("the source works it out, and here it holds the loaded values")
    if shape and system == target.system and (native := _native(declared, target)):
        return Field(column, name, declared, values, shape, native, remarks)
    shape, remark = nearest(shapes.widened_to_the_values(shape, column, values, system), values, target)
    if _plain(declared.name) != _plain(type_of(shape, target)) or declared.defined_as:
        domain = f"{declared.defined_as.name}, " if declared.defined_as else ""
        remarks.append(f"declared as {domain}{declared.name}" if declared.name else "no type is declared")
    return Field(column, name, declared, values, shape, "", [*remarks, remark] if remark else remarks)


def _plain(type_name: str) -> str:
    return type_name.lower().replace("character varying", "varchar").replace("character", "char").replace(" ", "")


def draft_of(table: TableReport, name: TableName, target: Target) -> Draft:
    types = {declared.column: declared for declared in table.declared.types}
    names = legal_names([column.name for column in table.columns], target)
    fields = {}
    for column, new in zip(table.columns, names, strict=True):
        reflected = NativeType(column.name, column.type_name.removesuffix(", holding text"))
        fields[column.name] = _field(column, new, types.get(column.name, reflected), table, target)
    draft = Draft(table, name, fields)
    if lacking := [declared_name for declared_name in types if declared_name not in fields]:
        draft.notes.append(f"Left out, since the profile does not cover them: {', '.join(lacking)}.")
    _keep_primary_key(draft, target)
    for key in table.declared.unique_keys:
        _keep_unique_key(draft, key.columns, target)
    return draft


def _keep_primary_key(draft: Draft, target: Target) -> None:
    key = draft.table.declared.primary_key
    left_out = f"The primary key ({', '.join(key)}) is left out"
    if not key:
        return
    if not draft.has(key):
        draft.notes.append(f"{left_out}: the profile does not cover all its columns.")
    elif any(draft.fields[name].values.filled not in (None, draft.table.rows) for name in key):
        draft.notes.append(f"{left_out}: it has nulls, which only SQLite allows.")
        _keep_unique_key(draft, key, target)
    elif make_indexable(draft, key, target):
        draft.primary_key = key
    else:
        draft.notes.append(f"{left_out}: its values are too long for a primary key in {target.title}.")
        _keep_unique_key(draft, key, target)


def _keep_unique_key(draft: Draft, key: Names, target: Target) -> None:
    left_out = f"The unique key ({', '.join(key)}) is left out"
    if not draft.has(key):
        draft.notes.append(f"{left_out}: the profile does not cover all its columns.")
    elif target.hashes_long_keys and _too_long(draft, key, target):
        draft.unique_keys.append(key)
        draft.unindexed.append(key)
    elif make_indexable(draft, key, target):
        draft.unique_keys.append(key)
    else:
        draft.notes.append(f"{left_out}: its values are too long for a key in {target.title}.")


def _unit(part: Field, target: Target) -> int:
    """The bytes that each character takes in an index."""
    if part.shape.family is Family.BINARY:
        return 1
    narrow = {"latin1": 1, "ascii": 1, "utf8mb3": 3, "utf8": 3}
    return narrow.get(part.declared.collation.partition("_")[0] if part.native else "", target.character_bytes)


def _key_bytes(part: Field, target: Target) -> int:
    if part.shape.family in (Family.TEXT, Family.BINARY, Family.JSON, Family.XML):
        return _unit(part, target) * (part.shape.size or target.key_bytes + 1)
    return _OTHER_KEY_BYTES.get(part.shape.family, 8)


def _too_long(draft: Draft, key: Names, target: Target) -> bool:
    return 0 < target.key_bytes < sum(_key_bytes(draft.fields[name], target) for name in key)


def make_indexable(draft: Draft, key: Names, target: Target) -> bool:
    """Shortens a key's longest parts to share the room that the others leave.

    It returns False if the profiled values need more.
    """
    if _too_long(draft, key, target):
        parts = sorted((draft.fields[name] for name in key), key=lambda part: _key_bytes(part, target))
        room = target.key_bytes
        shortened = []
        for at, part in enumerate(parts):
            share = min(room // (len(parts) - at), _key_bytes(part, target))
            room -= share
            if share < _key_bytes(part, target):
                shortened.append((part, share // (1 if part.shape.family is Family.BINARY else target.character_bytes)))
        if any((part.values.characters or 1) > size for part, size in shortened):
            return False
        for part, size in shortened:
            family = Family.BINARY if part.shape.family is Family.BINARY else Family.TEXT
            part.change_to(Shape(family, size), f"the longest that this key may be in {target.title}")
    draft.indexed.update(key)
    return True
