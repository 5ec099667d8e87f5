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
    columns: list[str] = field(default_factory=list)  # the columns that take the column's values
    rows: bool = False  # whether the column decides which rows there are
    steps: list[Step] = field(default_factory=list)  # the steps that lead into the view or table

    @property
    def changes_data(self) -> bool:
        return self.rows or bool(self.columns)


class Graph:
    def __init__(self, derivations: Iterable[Derivation]) -> None:
        self.derivations = tuple(derivations)
        self.untraced = [derivation for derivation in self.derivations if derivation.obstacle]
        self._readers = defaultdict[TableName, list[Step]](list)
        self._makers = defaultdict[TableName, list[Derivation]](list)
        for derivation in self.derivations:
            self._makers[derivation.table].append(derivation)
            for feed in derivation.feeds:
                self._readers[feed.table].append((derivation, feed))

    def makers(self, table: TableName) -> list[Derivation]:
        return self._makers.get(table, [])

    def used_columns(self, table: TableName) -> list[str]:
        """Lists the table's columns that anything reads. The empty name stands for its rows, as in COUNT(*)."""
        return list(dict.fromkeys(feed.column for _, feed in self._readers.get(table, ())))

    def effects(self, table: TableName, column: str) -> dict[TableName, Effect]:
        """Everything that depends on one column, the nearest first."""
        effects: dict[TableName, Effect] = {}
        # Each entry says what has reached a table: the values of a column, a change of its rows, or only a breakage.
        waiting = deque([(table, Role.VALUE, saved_name(column))])
        seen = set(waiting)
        while waiting:
            source, reached, name = waiting.popleft()
            for derivation, feed in self._readers.get(source, ()):
                if derivation.table == table or (reached is Role.VALUE and feed.column != name):
                    continue
                role = feed.role if reached is Role.VALUE else reached
                effect = effects.setdefault(
                    derivation.table, Effect(derivation.making, None if source == table else source)
                )
                effect.rows |= role is Role.ROWS
                if role is Role.VALUE and feed.into not in effect.columns:
                    effect.columns.append(feed.into)
                if reached is Role.VALUE:
                    effect.steps.append((derivation, feed))
                onward: list[tuple[TableName, Role, str]] = []
                if role is not Role.NAMED:
                    onward.append((derivation.table, role, feed.into if role is Role.VALUE else ""))
                if derivation.making is not Making.LOAD:  # a table outlives the statement that loads it
                    onward.append((derivation.table, Role.NAMED, ""))
                waiting += [state for state in onward if state not in seen]
                seen.update(onward)
        return effects

    def effects_of_table(self, table: TableName) -> dict[TableName, dict[str, Effect]]:
        """Gives the effect of each of the table's columns on each thing that depends on the table."""
        effects = defaultdict[TableName, dict[str, Effect]](dict)
        for column in self.used_columns(table):
            for target, effect in self.effects(table, column).items():
                effects[target][column] = effect
        return dict(effects)

    def origins(self, table: TableName, column: str = "") -> list[Step]:
        """The steps that lead to a column's values, or to any part of a table, the nearest first."""
        steps: list[Step] = []
        waiting = deque([(table, saved_name(column))])
        seen = set(waiting)
        while waiting:
            target, name = waiting.popleft()
            for derivation in self.makers(target):
                feeds = [feed for feed in derivation.feeds if not column or feed.into == name]
                for feed in feeds:
                    steps.append((derivation, feed))
                    if (earlier := (feed.table, feed.column if column else "")) not in seen:
                        seen.add(earlier)
                        waiting.append(earlier)
        return steps

    def around(self, table: TableName) -> tuple[Derivation, ...]:
        """Returns the derivations that bear on one table, and every untraced one, since any of those might."""
        near = {table, *self.effects_of_table(table), *(feed.table for _, feed in self.origins(table))}
        return tuple(made for made in self.derivations if made.obstacle or made.table in near)
