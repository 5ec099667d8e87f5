"""Which inclusions are likely foreign keys.

Small integers are included in nearly any id column, so inclusion alone proves little. Names, the share of the parent's
keys that are used, and how much the parent looks like an identifier decide.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from workbench.model.names import counted
from workbench.model.report import Column, Relationship
from workbench.model.selection import TableName
from workbench.model.values import Kind
from workbench.model.views import percent

if TYPE_CHECKING:
    from workbench.tables.inclusion import Overlap

_ID_WORDS = {"id", "key", "code", "no", "nr", "num", "number", "ref", "fk", "pk", "sk", "uuid", "guid", "sku"}
_TABLE_WORDS = {"dim", "tbl", "fact", "stg", "t", "csv", "tsv", "txt", "parquet", "xlsx", "jsonl", "gz"}
_IRREGULAR = {
    "people": "person", "children": "child", "men": "man", "criteria": "criterion", "indices": "index",
    "matrices": "matrix", "vertices": "vertex", "analyses": "analysis", "diagnoses": "diagnosis", "quizzes": "quiz",
    "shelves": "shelf", "halves": "half",
}  # fmt: skip
_SUPERIORS = ("manager", "mgr", "supervisor", "boss", "reports to")
_PEOPLE = ("employee", "emp", "staff", "person", "user", "worker", "member", "agent")
_LEAST_IF_NAMED = 0.5
_LEAST_OTHERWISE = 0.99
_MOST_GUESSES = 2  # parents for a column that no name matches
_LEAST_COVERAGE = 0.05


@dataclass(frozen=True)
class Facts:
    """About one column. `span` is that of integers."""

    table: TableName
    column: Column
    position: int
    rows: int
    nulls: int
    distinct: int
    span: tuple[int, int] | None = None

    @property
    def is_key(self) -> bool:
        return self.distinct == self.rows > 0

    @property
    def words(self) -> list[str]:
        return _words(self.column.name)

    @property
    def sounds_like_id(self) -> bool:
        return bool(_ID_WORDS.intersection(self.words)) or self.column.name.lower().endswith("id")

    @property
    def identifies(self) -> bool:
        """Whether the key looks like its table's own identifier."""
        own = set(self.words) - _ID_WORDS <= set(_table_words(self.table))
        return self.is_key and (self.position == 0 or (self.sounds_like_id and own))


def can_take_part(column: Column) -> bool:
    whole = column.kind is Kind.DECIMAL and not column.scale
    return whole or column.kind in (Kind.INTEGER, Kind.TEXT, Kind.DATE, Kind.BINARY)


def _stem(word: str) -> str:
    """The same for a noun and its plural, though not always a word."""
    word = re.sub("mens$", "men", word)  # "specimens" must end as "specimen" does
    word = next((word.removesuffix(end) + one for end, one in _IRREGULAR.items() if word.endswith(end)), word)
    word = re.sub(r"(?<=\w\w)(ies?|y|e?s|e)$", "", word)
    return re.sub(r"(?<=\w[aiu])s$|(?<=s)s$", "", word)  # the s of "status" looks like a plural's


def _words(name: str) -> list[str]:
    found = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+", name)
    return [word if word in _ID_WORDS else _stem(word) for word in map(str.lower, found)]


def _table_words(table: TableName) -> list[str]:
    return [word for word in _words(table.name) if word not in _TABLE_WORDS and word + "e" not in _TABLE_WORDS]


def _name_match(child: Facts, parent: Facts) -> tuple[float, str]:
    """How well the columns' names match, from 0 to 1, and the reason."""
    table = "".join(_table_words(parent.table))
    own = "".join(child.words)
    theirs = "".join(parent.words)
    stem = "".join(word for word in child.words if word not in _ID_WORDS)
    if not stem:
        return 0, ""
    if parent.identifies and table and (stem == table or own == table + theirs):
        return 1, "its name refers to the table"
    if own == theirs and (parent.identifies or parent.sounds_like_id) and child.table != parent.table:
        return 0.9, "the columns have the same name"
    if parent.identifies and child.sounds_like_id and len(table) > 2 and stem.endswith(table):
        return 0.8, "its name ends with the table's"
    if own.endswith(theirs) and parent.identifies and set(parent.words) - _ID_WORDS:
        return 0.7, "its name ends with the key's"
    return _hierarchy_match(child, parent, stem, table)


def _hierarchy_match(child: Facts, parent: Facts, stem: str, table: str) -> tuple[float, str]:
    if not parent.identifies or child.identifies or child.column.kind is not parent.column.kind:
        return 0, ""
    superior = stem.endswith(_stems(_SUPERIORS))
    own_table = child.table == parent.table
    if superior and table.endswith(_stems(_PEOPLE)):
        return 0.8 if own_table else 0.7, "its name is that of a person's role"
    # A department's manager is no department. NULL is the sign of a hierarchy's top.
    if own_table and (stem == "parent" or (superior and child.nulls)):
        return 0.6, "its name refers to another row of its table"
    return 0, ""


@cache
def _stems(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple("".join(_words(name)) for name in names)


def _worth_a_guess(child: Facts, parent: Facts) -> bool:
    if not parent.identifies or child.identifies or child.column.kind is not parent.column.kind:
        return False
    inside = not child.span or not parent.span or (parent.span[0] <= child.span[0] and child.span[1] <= parent.span[1])
    least = 1 if child.sounds_like_id else _LEAST_COVERAGE * parent.rows
    return inside and max(1, least) < child.distinct <= parent.rows


def discover(columns: Sequence[Facts], overlap: Callable[[Facts, Facts], "Overlap"]) -> Iterator[Relationship]:
    """A column that a name matches gets no other parent."""
    keys = [facts for facts in columns if facts.is_key]
    for child in (facts for facts in columns if facts.distinct):
        parents = [parent for parent in keys if parent is not child]
        matches = [(parent, *match) for parent in parents if (match := _name_match(child, parent))[0]]
        # Where both are keys, the child is the one whose table the name does not describe.
        matches = [m for m in matches if not (child.identifies and _name_match(m[0], child)[0] > m[1])]
        named = [_judge(child, parent, overlap(child, parent), weight, reason) for parent, weight, reason in matches]
        if good := [found for found in named if found.strength >= _LEAST_IF_NAMED]:
            yield max(good, key=lambda found: found.score)
            continue
        guesses = [_judge(child, parent, overlap(child, parent)) for parent in parents if _worth_a_guess(child, parent)]
        strong = [found for found in guesses if found.strength >= _LEAST_OTHERWISE]
        yield from sorted(strong, key=lambda found: -found.score)[:_MOST_GUESSES]


def _judge(
    child: Facts, parent: Facts, found: "Overlap", name_weight: float = 0, name_reason: str = ""
) -> Relationship:
    strength = (found.rows - found.missing_rows) / found.rows
    coverage = (found.values - found.missing_values) / found.superset_values
    # Codes and wide integers do not coincide by chance, as 1, 2, 3 do.
    distinctive = child.span is None or child.span[0] > 1000
    hint = child.sounds_like_id or distinctive
    score = strength * (0.5 * name_weight + 0.25 * coverage + (0.15 if parent.identifies else 0) + (0.1 if hint else 0))
    reasons = [
        name_reason,
        "every value is found" if strength == 1 else f"{percent(strength)} of rows are found",
        f"it uses {percent(coverage)} of the {counted(found.superset_values, 'key')}",
        "the key looks like its table's identifier" if parent.identifies else "",
    ]
    return Relationship(
        child.table,
        (child.column.name,),
        parent.table,
        (parent.column.name,),
        strength,
        found.missing_rows,
        round(score, 3),
        reasons=tuple(filter(None, reasons)),
    )
