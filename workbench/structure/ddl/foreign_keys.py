"""Which declared foreign keys can be kept, and the clause for each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from workbench.model.declared import ForeignKey
from workbench.model.names import counted
from workbench.model.report import Report
from workbench.model.results import Inclusion, ValueDistribution
from workbench.model.selection import TableName
from workbench.structure.ddl.drafts import Draft, Field, make_indexable
from workbench.structure.ddl.shapes import Family, joined
from workbench.structure.ddl.targets import Target
from workbench.structure.ddl.translating import nearest

_NUMBERS = {Family.INTEGER, Family.DECIMAL}


@dataclass(frozen=True)
class Tie:
    """A foreign key whose two tables are both in the script."""

    child: Draft
    parent: Draft
    key: ForeignKey

    @property
    def ends(self) -> Iterator[tuple[Field, Field]]:
        """Each child column with its parent's, in the order of the parent's key, which some databases insist on."""
        child_of = dict(zip(self.key.parent_columns, self.key.columns, strict=True))
        for name in self.parent_key:
            yield self.child.fields[child_of[name]], self.parent.fields[name]

    @property
    def parent_key(self) -> tuple[str, ...]:
        keys = self.parent.primary_key, *self.parent.unique_keys
        return next((key for key in keys if sorted(key) == sorted(self.key.parent_columns)), ())

    def clause(self, target: Target) -> str:
        ours, theirs = (target.listed(end.name for end in side) for side in zip(*self.ends, strict=True))
        events = {"DELETE": self.key.on_delete, "UPDATE": self.key.on_update}
        actions = "".join(f" ON {event} {action}" for event, action in events.items() if self._allows(action, target))
        return f"FOREIGN KEY {ours} REFERENCES {target.qualified(self.parent.name)} {theirs}{actions}"

    def lost_actions(self, target: Target) -> list[str]:
        return [
            action for action in (self.key.on_delete, self.key.on_update) if action and not self._allows(action, target)
        ]

    def _allows(self, action: str, target: Target) -> bool:
        takes_nulls = all(
            field.column.nullable and field.column.name not in self.child.primary_key for field, _ in self.ends
        )
        return action in target.actions and (action != "SET NULL" or takes_nulls)


def _parent_of(key: ForeignKey, drafts: Mapping[TableName, Draft]) -> Draft | None:
    """SQLite repeats a name in whatever letter case the foreign key was written with."""
    alike = [draft for name, draft in drafts.items() if str(name).casefold() == str(key.parent).casefold()]
    return drafts.get(key.parent) or next((draft for draft in alike if draft.table.declared.system == "sqlite"), None)


def _as_spelled(key: ForeignKey, parent: Draft) -> ForeignKey:
    spelled = {name.casefold(): name for name in parent.fields}
    names = tuple(
        written if written in parent.fields else spelled.get(written.casefold(), written)
        for written in key.parent_columns
    )
    return ForeignKey(key.columns, parent.table.table, names or parent.primary_key, key.on_delete, key.on_update)


def _broken_by_rows(tie: Tie, report: Report) -> str:
    """What the profile shows of rows that have no parent. It is empty if it shows none."""
    child = tie.child.table
    parent = tie.parent.table
    key = tie.key
    if parent.sampled or not child.rows:
        return ""
    if parent.rows == 0 and all(ours.values.filled != 0 for ours, _ in tie.ends):
        return f"{parent.table} is empty"
    wanted = key.columns, parent.table, key.parent_columns
    orphans = [
        link.orphans
        for link in report.relationships
        if link.child == child.table and (link.child_columns, link.parent, link.parent_columns) == wanted
    ]
    orphans += [
        result.missing_rows or 0
        for result in child.all(Inclusion)
        if not result.superset_source and (result.columns, result.superset, result.superset_columns) == wanted
    ]
    if any(orphans):
        return f"{counted(max(orphans), 'row has', 'rows have')} no parent"
    values = child.find(ValueDistribution, *key.columns)
    if values and parent.rows is not None and values.distinct > parent.rows + 1:  # NULL may count as one
        return f"it has more values than {parent.table} has rows"
    if len(key.columns) == 1 or all(ours.values.filled == child.rows for ours, _ in tie.ends):
        for ours, theirs in tie.ends:
            ends = [end for end in (ours.values.low, ours.values.high) if end is not None]
            low, high = theirs.values.low, theirs.values.high
            if low is not None and high is not None and not all(low <= end <= high for end in ends):
                return f"{ours.column.name} has values that {parent.table} lacks"
    return ""


def _obstacle(tie: Tie, report: Report, target: Target) -> str:
    key = tie.key
    if not (tie.child.has(key.columns) and tie.parent.has(key.parent_columns)):
        return "the profile does not cover all its columns"
    if not tie.parent_key or len(key.columns) != len(key.parent_columns):
        return f"those columns are no key of {key.parent}"
    if broken := _broken_by_rows(tie, report):
        return broken
    for ours, theirs in tie.ends:
        families = {ours.shape.family, theirs.shape.family}
        if len(families) > 1 and families != _NUMBERS and not (ours.native and theirs.native):
            return f"{target.title} cannot compare the types of {ours.column.name} and {theirs.column.name}"
    if not (make_indexable(tie.parent, tie.parent_key, target) and make_indexable(tie.child, key.columns, target)):
        return f"its values are too long for a key in {target.title}"
    return ""


def ties_among(drafts: Mapping[TableName, Draft], report: Report, target: Target) -> list[Tie]:
    """Each key that is left out is noted on its table. The ends of the others are given types that go together."""
    ties = []
    for child in drafts.values():
        for key in child.table.declared.foreign_keys:
            parent = _parent_of(key, drafts)
            tie = Tie(child, parent, _as_spelled(key, parent)) if parent else None
            obstacle = _obstacle(tie, report, target) if tie else "that table is not in the profile"
            subject = f"The foreign key ({', '.join(key.columns)}) to {key.parent}"
            if obstacle:
                child.notes.append(f"{subject} is left out: {obstacle}.")
            elif tie:
                ties.append(tie)
                child.notes += [f"{subject} goes without its {action}." for action in tie.lost_actions(target)]
    _make_alike([pair for tie in ties for pair in tie.ends if not all(end.native for end in pair)], target)
    return ties


def _make_alike(pairs: list[tuple[Field, Field]], target: Target) -> None:
    """A change can spread along a chain of keys, by at least one of them in each round."""
    for _ in pairs:
        changed = False
        for end, other in (*pairs, *(pair[::-1] for pair in pairs)):
            shape, _why = nearest(joined(end.shape, other.shape), end.values, target)
            if shape != end.shape and not (end.shape.family is Family.DECIMAL and shape.family is Family.TEXT):
                end.change_to(shape, "widened to match the other end of a foreign key")
                changed = True
        if not changed:
            return
