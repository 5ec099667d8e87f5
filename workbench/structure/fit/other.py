"""Any other database: the little that SQLAlchemy's reflection says. The rest is named as unchecked."""

from typing import Any

import sqlalchemy as sa

from workbench.sources.databases import catalog
from workbench.structure.fit import column_types as types
from workbench.structure.fit.demands import Demands, Filling, Key, Slot
from workbench.structure.fit.load import Load
from workbench.structure.fit.parents import Arriving
from workbench.structure.fit.target import Target


def _checked_type(declared: sa.types.TypeEngine[Any]) -> types.ColumnType | None:
    """Only limits that hold in every database, so that a row which is said not to fit surely does not."""
    if isinstance(declared, sa.Integer):
        bits = 16 if isinstance(declared, sa.SmallInteger) else 64
        return types.Integer.of(bits, takes_truths=True)
    if isinstance(declared, sa.Float):
        return types.Floating(takes_nan=True, takes_infinity=True)
    if isinstance(declared, sa.Numeric) and declared.precision:
        return types.Exact(declared.precision - (declared.scale or 0), declared.scale or 0)
    if isinstance(declared, sa.Date | sa.DateTime):
        return types.Moment(9, types.Zones.KEPT)
    return types.Text(declared.length) if isinstance(declared, sa.String) else None


class OtherDatabase(Target):
    def demands(self) -> Demands:
        connection = self.session.connection
        inspector = sa.inspect(connection)
        demands = Demands()
        for column in inspector.get_columns(self.name, self.schema or None):
            is_filled = any(column.get(way) for way in ("default", "identity", "computed"))
            filling = Filling.UNKNOWN if is_filled or column.get("autoincrement") is True else Filling.NULL
            type_name = catalog.declared_name(column["type"], connection)
            slot = Slot(
                column["name"], type_name, _checked_type(column["type"]), not column["nullable"], filling=filling
            )
            demands.slots.append(slot)
        if key := tuple(inspector.get_pk_constraint(self.name, self.schema or None)["constrained_columns"]):
            demands.keys.append(Key("Primary key", key, key))
        reason = "In this database only nulls, lengths, the commonest types and repeats of the primary key are checked."
        demands.cannot_check("The rest of the table's definition", reason)
        return demands

    def check_constraints(self, load: Load, arriving: Arriving) -> None:
        for key in load.demands.keys:
            if set(key.columns) <= load.offers.keys():
                repeats = load.groups(key.columns, load.usable(key.columns)).repeats()
                load.refuse(key.columns, key.title, "repeats an earlier row's value", repeats)
