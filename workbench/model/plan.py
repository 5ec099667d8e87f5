"""What to profile. The wizard, the command and "Run again" all run one of these."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from workbench.model.conditions import Test
from workbench.model.rules import Rule
from workbench.model.selection import NEVER_SAVED, Scope, Setting, Source, Superset, TableChoice, TableName
from workbench.model.semantic import SemanticType

DEFAULT_MEMORY = 4 * 2**30
ENGINES = ("auto", "memory", "sql")
HIDDEN_SQL = "(hidden)"
REDACTED = (
    "This profile hides values, so its SQL, rules and null markers were not saved. Profile the table anew; "
    "to list its rows, do so without hiding, and hide the values when you export."
)


@dataclass(frozen=True)
class Request:
    """One profile type with its options.

    With no `columns` it covers every suitable column. A key or dependency request that names columns judges them,
    joined by up to `width` others. A request with a `table` is for that table alone.
    """

    id: str
    profile: str
    options: tuple[Setting, ...] = ()
    columns: tuple[str, ...] = ()
    dependent: str | None = None
    table: TableName | None = None
    superset: Superset | None = None
    # Filled in for each table when it runs.
    types: tuple[SemanticType, ...] = field(default=(), metadata=NEVER_SAVED)
    meanings: tuple[Setting, ...] = field(default=(), metadata=NEVER_SAVED)

    @property
    def is_general(self) -> bool:
        return not self.named_columns and self.superset is None

    @property
    def named_columns(self) -> tuple[str, ...]:
        return self.columns if self.dependent is None else (*self.columns, self.dependent)


@dataclass(frozen=True)
class Hiding:
    """Whose data values are kept out. A column goes by its name, in any table and any letter case."""

    everything: bool = False
    columns: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.everything or bool(self.columns)

    def __or__(self, other: "Hiding") -> "Hiding":
        everything = self.everything or other.everything
        return Hiding(everything, () if everything else tuple(dict.fromkeys(self.columns + other.columns)))

    @cached_property
    def _names(self) -> set[str]:
        return {name.strip().casefold() for name in self.columns}

    def covers(self, *columns: str) -> bool:
        return self.everything or any(name.strip().casefold() in self._names for name in columns)

    def covers_rule(self, rule: Rule) -> bool:
        """An unsupported expectation, or a query, may name any column."""
        return bool(self) and any(
            part.test is Test.UNSUPPORTED
            or self.covers(*part.columns)
            or (part.reference and (part.reference.choice.query or self.covers(*part.reference.choice.columns)))
            for part in rule.conditions()
        )


@dataclass(frozen=True)
class Plan:
    source: Source
    tables: tuple[TableChoice, ...]
    requests: tuple[Request, ...]
    name: str = ""
    description: str = ""
    hide_values: bool = False
    scope: Scope = Scope()  # noqa: RUF009 (it is frozen)
    engine: str = "auto"  # or memory, or sql
    memory: int = DEFAULT_MEMORY
    timeout: int = 0  # seconds for one query; 0 is no limit
    rules: tuple[Rule, ...] = ()
    data_set: str = ""  # in the history; without one, it goes by where the table is
    redacted: bool = False  # values that it needs were taken out, so it cannot run as it is
    hidden_columns: tuple[str, ...] = ()  # whose values are hidden even without `hide_values`

    @property
    def hiding(self) -> Hiding:
        return Hiding(self.hide_values, self.hidden_columns)

    def sources(self) -> list[Source]:
        return [self.source, *(other.source for other in self._others() if other.source)]

    def _others(self) -> list[Superset]:
        referred = [part.reference for rule in self.rules for part in rule.conditions()]
        return [other for other in (*(request.superset for request in self.requests), *referred) if other]

    def rules_for(self, table: TableName) -> list[Rule]:
        """A run on one table that no rule names takes them all, since next week's file has another name."""
        names = (str(table), table.name)
        renamed = len(self.tables) == 1 and not any(rule.table in names for rule in self.rules)
        return [rule for rule in self.rules if renamed or rule.table in ("", *names)]

    def with_sources(self, change: Callable[[Source], Source]) -> "Plan":
        requests = [
            replace(r, superset=replace(r.superset, source=change(r.superset.source)))
            if r.superset and r.superset.source
            else r
            for r in self.requests
        ]
        return replace(self, source=change(self.source), requests=tuple(requests))

    def own_sql(self) -> list[str]:
        """What a user wrote, and a run would send to the database."""
        choices = [*self.tables, *(other.choice for other in self._others())]
        return list(filter(None, [*(choice.query for choice in choices), self.scope.where]))

    def for_saving(self) -> "Plan":
        """Without secrets and, if values are hidden, without the data values that the user may have typed."""
        plan = self.with_sources(Source.without_secrets)
        if not (hiding := self.hiding):
            return plan

        def bare(choice: TableChoice) -> TableChoice:
            return replace(choice, query=choice.query and HIDDEN_SQL, reading=replace(choice.reading, null_markers=()))

        hidden = replace(
            plan,
            tables=tuple(map(bare, plan.tables)),
            requests=tuple(
                replace(r, superset=replace(r.superset, choice=bare(r.superset.choice))) if r.superset else r
                for r in plan.requests
            ),
            rules=tuple(rule for rule in plan.rules if not hiding.covers_rule(rule)),
            scope=replace(self.scope, where=self.scope.where and HIDDEN_SQL),
        )
        return replace(hidden, redacted=self.redacted or hidden != plan)

    def with_reading(self, table: TableName, **changes: Any) -> "Plan":
        """Another table of the file has other columns, so what was said about these is dropped."""
        tables = tuple(choice.with_reading(**changes) if choice.table == table else choice for choice in self.tables)
        stale = "table_number" in changes
        requests = tuple(r for r in self.requests if not (stale and not r.is_general and r.table == table))
        return replace(self, tables=tables, requests=requests)

    def requests_for(self, table: TableName) -> list[Request]:
        return [request for request in self.requests if request.table in (None, table)]
