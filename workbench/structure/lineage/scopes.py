"""The columns that a part of a query can see, each with the stored columns that its values come from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from workbench.model.selection import TableName

Origins = frozenset[tuple[TableName, str]]
NOTHING: Origins = frozenset()
Key = Callable[[str], str]


@dataclass(frozen=True)
class Output:
    name: str
    origins: Origins


@dataclass
class Relation:
    """A table, a subquery or a function in FROM."""

    outputs: list[Output] = field(default_factory=list)
    unlisted: list[TableName] = field(default_factory=list)  # it also has their columns, which are unknown
    computed: Origins | None = None  # it also has a function's columns, all made from these

    @property
    def is_open(self) -> bool:
        return bool(self.unlisted) or self.computed is not None

    @property
    def origins(self) -> Origins:
        return NOTHING.union(*(output.origins for output in self.outputs), self.computed or ())

    def listed(self, name: str, key: Key) -> Origins | None:
        wanted = key(name)
        return next((output.origins for output in self.outputs if key(output.name) == wanted), None)

    def guessed(self, name: str) -> Origins | None:
        """A column that is not listed, if there is only one place that it can be from."""
        if len(self.unlisted) == 1 and self.computed is None:
            return frozenset({(self.unlisted[0], name)})
        return None if self.unlisted else self.computed

    def renamed(self, names: list[str]) -> "Relation":
        if self.computed is not None and not self.outputs:
            return Relation([Output(name, self.computed) for name in names], computed=None if names else self.computed)
        first = [Output(name, output.origins) for name, output in zip(names, self.outputs, strict=False)]
        return Relation(first + self.outputs[len(first) :], self.unlisted, self.computed)

    def beside(self, other: "Relation") -> "Relation":
        functions = [relation.computed for relation in (self, other) if relation.computed is not None]
        computed = NOTHING.union(*functions) if functions else None
        return Relation(self.outputs + other.outputs, self.unlisted + other.unlisted, computed)


@dataclass
class Scope:
    outer: "Scope | None" = None
    ctes: dict[str, Relation] = field(default_factory=dict)
    sources: list[tuple[str, TableName | None, Relation]] = field(default_factory=list)  # by the key of their alias
    star: Relation = field(default_factory=Relation)  # what * and a bare name see
    aliases: Relation = field(default_factory=Relation)  # of the select list
    windows: dict[str, Origins] = field(default_factory=dict)

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.outer

    def source(self, alias: str, schema: str, key: Key) -> Relation | None:
        for scope in self.outwards():
            for name, table, relation in scope.sources:
                if name == key(alias) and not (schema and table and table.schema and key(table.schema) != key(schema)):
                    return relation
        return None

    def cte(self, key: str) -> Relation | None:
        return next((scope.ctes[key] for scope in self.outwards() if key in scope.ctes), None)
