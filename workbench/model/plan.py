"""What to profile. The wizard, the command and "Run again" all run one of these."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from workbench.model.declared import ForeignKey
from workbench.model.reach import Reach
from workbench.model.rules import Rule
from workbench.model.scope import Scope
from workbench.model.selection import NEVER_SAVED, Setting, Source, Superset, TableChoice, TableName, tables_called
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
    listed: bool = False  # the user named this profile type, rather than taking it as one of the usual ones
    # These two are filled in for each table when the request runs.
    types: tuple[SemanticType, ...] = field(default=(), metadata=NEVER_SAVED)
    meanings: tuple[Setting, ...] = field(default=(), metadata=NEVER_SAVED)

    @property
    def is_general(self) -> bool:
        return not self.named_columns and self.superset is None

    @property
    def named_columns(self) -> tuple[str, ...]:
        return self.columns if self.dependent is None else (*self.columns, self.dependent)


@dataclass(frozen=True)
class Remark:
    """A way in which a plan is not what its SSIS package asks for."""

    text: str
    is_gap: bool = True  # something that SSIS would do is left undone


@dataclass(frozen=True)
class Hiding:
    """Which columns have their data values kept out of a profile.

    A column goes by its name, in any table and any letter case. Where a file repeats a name, the numbered copies are
    hidden too.
    """

    everything: bool = False
    columns: tuple[str, ...] = ()
    personal: bool = False  # personal columns are added to `columns` as they turn up; by itself it covers none

    def __bool__(self) -> bool:
        return self.everything or bool(self.columns)

    def __or__(self, other: "Hiding") -> "Hiding":
        everything = self.everything or other.everything
        columns = () if everything else tuple(dict.fromkeys(self.columns + other.columns))
        return Hiding(everything, columns, not everything and (self.personal or other.personal))

    @cached_property
    def _names(self) -> set[str]:
        return {name.strip().casefold() for name in self.columns}

    def covers(self, *columns: str) -> bool:
        """Whether any of these columns is hidden."""
        spellings = (form for name in columns for form in (name, re.sub(r" \(\d+\)$", "", name)))
        return self.everything or any(form.strip().casefold() in self._names for form in spellings)

    def covers_rule(self, rule: Rule) -> bool:
        """Whether the rule may quote a hidden column. An unsupported expectation, or a query, may quote any."""
        for part in rule.conditions() if self else ():
            other = part.other_table()
            if not part.names_its_columns or self.covers(*part.own_columns()):
                return True
            if other and (other.choice.query or self.covers(*other.choice.columns)):
                return True
        return False


@dataclass(frozen=True)
class KeptKey:
    """A guessed foreign key that was likely or accepted before. It stays so, however many parents are lost."""

    child: TableName
    key: ForeignKey
    excused: int = 0  # with up to this many orphans, they are no fault


def _choice_without_values(choice: TableChoice) -> TableChoice:
    return replace(choice, query=choice.query and HIDDEN_SQL, reading=replace(choice.reading, null_markers=()))


def _request_without_values(request: Request) -> Request:
    if request.superset is None:
        return request
    return replace(request, superset=replace(request.superset, choice=_choice_without_values(request.superset.choice)))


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
    data_set: str = ""  # its name in the history; without one, the table's location decides
    redacted: bool = False  # values that it needs were taken out, so it cannot run as it is
    hidden_columns: tuple[str, ...] = ()  # their values are hidden even without `hide_values`
    relates: bool = False  # it also looks for foreign keys among its tables
    most_columns: int = 0  # of each table, only this many are profiled; 0 is no limit
    new_tables: tuple[TableName, ...] = ()  # those that the source has gained since the run that this plan repeats
    vanished_tables: tuple[TableName, ...] = ()
    traces: bool = False  # it traces the database's views even if it has only one table
    remarks: tuple[Remark, ...] = field(default=(), metadata=NEVER_SAVED)  # a run keeps them as messages
    hides_personal: bool = False  # each run adds the personal columns that it finds to the hidden ones
    kept_keys: tuple[KeptKey, ...] = field(default=(), compare=False, metadata=NEVER_SAVED)  # of the run it repeats

    @property
    def hiding(self) -> Hiding:
        """A hidden column stays hidden under any name that the user gives it."""
        named = Hiding(columns=self.hidden_columns)
        settings = [setting for choice in self.tables for setting in choice.reading.columns]
        renamed = [setting.name for setting in settings if setting.name and named.covers(setting.column)]
        return Hiding(self.hide_values, tuple(dict.fromkeys([*self.hidden_columns, *renamed])), self.hides_personal)

    def also_hiding(self, more: Hiding) -> "Plan":
        if not (more or more.personal):
            return self
        both = self.hiding | more
        return replace(self, hide_values=both.everything, hidden_columns=both.columns, hides_personal=both.personal)

    @property
    def can_read_again(self) -> bool:
        """Whether the plan says enough to read its rows once more. A DataFrame is gone once it is profiled."""
        return not self.source.is_frame and not self.redacted

    def sources(self) -> list[Source]:
        return [self.source, *(other.source for other in self._other_tables() if other.source)]

    def _other_tables(self) -> list[Superset]:
        """Lists the tables in which inclusions, rules and the scope look values up."""
        parts = [part for rule in self.rules for part in rule.conditions()]
        parts += [part for condition in self.scope.conditions for part in condition.walk()]
        referred = [part.other_table() for part in parts]
        return [other for other in (*(request.superset for request in self.requests), *referred) if other]

    @cached_property
    def _tables_by_rule_name(self) -> dict[str, list[TableName]]:
        tables = [choice.table for choice in self.tables]
        names = {rule.table for rule in self.rules} - {""}
        if len(names) == 1 and self._is_one_unnamed_table():  # next week's file has another name
            return dict.fromkeys(names, tables)
        return {name: tables_called(name, tables) for name in names}

    def _is_one_unnamed_table(self) -> bool:
        """Whether the plan reads just a file, a DataFrame or a query, rather than a table among others."""
        if len(self.tables) != 1:
            return False
        is_whole_source = self.source.is_files and self.tables[0].table.name == self.source.name
        return is_whole_source or self.source.is_frame or bool(self.tables[0].query)

    def rules_for(self, table: TableName) -> list[Rule]:
        return [rule for rule in self.rules if not rule.table or table in self._tables_by_rule_name[rule.table]]

    def rules_by_id(self, table: TableName) -> dict[str, Rule]:
        return {rule.id: rule for rule in self.rules_for(table) if rule.id}

    def lasting_rules_for(self, table: TableName) -> list[Rule]:
        """Returns the table's rules that its data set may take over, which leaves out those typed for one run."""
        return [rule for rule in self.rules_for(table) if not rule.one_off]

    def stray_rules(self) -> list[Rule]:
        """Returns the rules whose table is not in this plan."""
        return [rule for rule in self.rules if rule.table and not self._tables_by_rule_name[rule.table]]

    def only(self, position: int) -> "Plan":
        """Returns the plan as if only this table had been chosen. Stray rules stay, so that they are still a gap."""
        choice = self.tables[position]
        rules = (*self.rules_for(choice.table), *self.stray_rules())
        alone = replace(self, relates=False, new_tables=(), vanished_tables=())
        return replace(alone, tables=(choice,), requests=tuple(self.requests_for(choice.table)), rules=rules)

    def with_rules(self, by_table: Mapping[TableName, Sequence[Rule]]) -> "Plan":
        """Gives some tables these rules, and leaves each other table the ones that it had."""
        rules = [
            replace(rule, table=str(choice.table)) if len(self.tables) > 1 else rule
            for choice in self.tables
            for rule in by_table.get(choice.table, self.rules_for(choice.table))
        ]
        return replace(self, rules=(*rules, *self.stray_rules()))

    def reach(self) -> Reach:
        """The servers that a run connects to, and the SQL of a user's own that it sends."""
        choices = [*self.tables, *(other.choice for other in self._other_tables())]
        return Reach.of(self.sources(), [*(choice.query for choice in choices), self.scope.where])

    def for_saving(self) -> "Plan":
        """Returns the plan without the data values that the user may have typed, if it hides any values."""
        if not (hiding := self.hiding):
            return self
        harmless = tuple(condition for condition in self.scope.conditions if not hiding.covers_rule(Rule(condition)))
        loses_a_filter = self.scope.where or harmless != self.scope.conditions
        hidden = replace(
            self,
            tables=tuple(map(_choice_without_values, self.tables)),
            requests=tuple(map(_request_without_values, self.requests)),
            rules=tuple(rule for rule in self.rules if not hiding.covers_rule(rule)),
            scope=replace(self.scope, where=HIDDEN_SQL if loses_a_filter else "", conditions=harmless),
        )
        return replace(hidden, redacted=self.redacted or hidden != self)

    def with_reading(self, table: TableName, **changes: Any) -> "Plan":
        """Changes how a table is read. Moving to another table of the file drops the requests that name columns."""
        tables = tuple(choice.with_reading(**changes) if choice.table == table else choice for choice in self.tables)
        requests = self.requests
        if any(choice.table == table and choice.moves_to_another_table(changes) for choice in self.tables):
            requests = tuple(request for request in requests if request.is_general or request.table != table)
        return replace(self, tables=tables, requests=requests)

    def requests_for(self, table: TableName) -> list[Request]:
        return [request for request in self.requests if request.table in (None, table)]
