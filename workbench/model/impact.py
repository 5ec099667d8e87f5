"""Following lineage through any number of views, in either direction."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from workbench.model.lineage import Derivation, Feed, Making, Role, saved_name
from workbench.model.selection import TableName

Step = tuple[Derivation, Feed]


@dataclass
class Effect:
    """What one column does to a view or a loaded table. With no `columns` and no `rows`, it can only break it."""

    making: Making
    through: TableName | None  # the last view on the shortest way, unless it is read directly
    columns: list[str] = field(default_factory=list)  # that take its values
    rows: bool = False  # it decides which rows there are
    steps: list[Step] = field(default_factory=list)  # that lead into it

    @property
    def changes_data(self) -> bool:
        return self.rows or bool(self.columns)


class Graph:
    def __init__(self, derivations: Iterable[Derivation]) -> None:
        self.derivations = tuple(derivations)
        self.untraced = [own for own in self.derivations if own.obstacle]
        self._readers = defaultdict[TableName, list[Step]](list)
        self._makers = defaultdict[TableName, list[Derivation]](list)
        for own in self.derivations:
            self._makers[own.table].append(own)
            for feed in own.feeds:
                self._readers[feed.table].append((own, feed))

    def makers(self, table: TableName) -> list[Derivation]:
        return self._makers.get(table, [])

    def used_columns(self, table: TableName) -> list[str]:
        """The empty name stands for its rows as such."""
        return list(dict.fromkeys(feed.column for _, feed in self._readers.get(table, ())))

    def effects(self, table: TableName, column: str) -> dict[TableName, Effect]:
        """Everything that depends on one column, the nearest first."""
        found: dict[TableName, Effect] = {}
        # Each entry says what has reached a table: the values of a column, a change of its rows, or only a breakage.
        waiting = deque([(table, Role.VALUE, saved_name(column))])
        seen = set(waiting)
        while waiting:
            source, reached, name = waiting.popleft()
            for made, feed in self._readers.get(source, ()):
                if made.table == table or (reached is Role.VALUE and feed.column != name):
                    continue
                role = feed.role if reached is Role.VALUE else reached
                effect = found.setdefault(made.table, Effect(made.making, None if source == table else source))
                effect.rows |= role is Role.ROWS
                if role is Role.VALUE and feed.into not in effect.columns:
                    effect.columns.append(feed.into)
                if reached is Role.VALUE:
                    effect.steps.append((made, feed))
                onward: list[tuple[TableName, Role, str]] = []
                if role is not Role.NAMED:
                    onward.append((made.table, role, feed.into if role is Role.VALUE else ""))
                if made.making is not Making.LOAD:  # a table outlives the statement that loads it
                    onward.append((made.table, Role.NAMED, ""))
                waiting += [own for own in onward if own not in seen]
                seen.update(onward)
        return found

    def effects_of_table(self, table: TableName) -> dict[TableName, dict[str, Effect]]:
        """For each thing that depends on it, the effect of each of its columns."""
        found = defaultdict[TableName, dict[str, Effect]](dict)
        for column in self.used_columns(table):
            for target, effect in self.effects(table, column).items():
                found[target][column] = effect
        return dict(found)

    def origins(self, table: TableName, column: str = "") -> list[Step]:
        """The steps that lead to a column's values, or to any part of a table, the nearest first."""
        found: list[Step] = []
        waiting = deque([(table, saved_name(column))])
        seen = set(waiting)
        while waiting:
            target, name = waiting.popleft()
            for made in self.makers(target):
                for feed in (own for own in made.feeds if not column or own.into == name):
                    found.append((made, feed))
                    if (earlier := (feed.table, feed.column if column else "")) not in seen:
                        seen.add(earlier)
                        waiting.append(earlier)
        return found

    def around(self, table: TableName) -> tuple[Derivation, ...]:
        """Those that bear on one table, which any that is untraced may."""
        near = {table, *self.effects_of_table(table), *(feed.table for _, feed in self.origins(table))}
        return tuple(own for own in self.derivations if own.obstacle or own.table in near)
