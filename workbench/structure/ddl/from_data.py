"""CREATE TABLE for rows about which nothing is declared, such as those of a file."""

from workbench.model.names import counted
from workbench.model.report import TableReport
from workbench.model.results import CandidateKey
from workbench.structure.ddl.layout import create_table
from workbench.structure.ddl.naming import legal_names
from workbench.structure.ddl.sizing import best_key, need_of
from workbench.structure.ddl.targets import Target

_LONGEST_KEY = 400  # characters that every database can index


def measured_table(table: TableReport, name: str, heading: str, target: Target, headroom: int) -> str:
    """The statement for a table that the measured values would fit. `name` is quoted already."""
    given = [column.name for column in table.columns]
    names = legal_names(given, target)
    needs = [need_of(column, table, headroom) for column in table.columns]
    key = [given.index(part) for part in best_key(table)]
    unbounded = any(target.type_for(needs[at]) == target.text for at in key)
    key = [] if unbounded or sum(needs[at].characters or 8 for at in key) > _LONGEST_KEY else key
    types = target.within_row_limits([target.type_for(need) for need in needs], key)
    parts = [
        (
            f"{target.quoted(new)} {type_name}{' NOT NULL' if need.required else ''}",
            "; ".join(([f"was {old}"] if old != new else []) + list(need.remarks)),
        )
        for old, new, type_name, need in zip(given, names, types, needs, strict=True)
    ]
    if key:
        listed = target.listed(names[at] for at in key)
        parts.append((f"PRIMARY KEY {listed}", "no value repeats in these rows"))
    notes = [heading]
    if table.sampled:
        notes.append("The other rows may need more room, so NOT NULL and the key are left out.")
    elif not key:
        notes.append("No primary key: no suitable column is unique and never null.")
        if near := [", ".join(candidate.columns) for candidate in table.all(CandidateKey) if candidate.strength < 1]:
            notes.append(f"Nearly unique: {'; '.join(near[:3])}.")
    if table.receipt and table.receipt.rejected:
        notes.append(f"{counted(table.receipt.rejected, 'line')} could not be read.")
    return create_table(name, notes, parts, target.ending)
