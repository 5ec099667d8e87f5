"""What a search finds, and how texts are compared for it."""

from dataclasses import dataclass
from enum import StrEnum

from workbench.model.names import bare, without_accents


class Matched(StrEnum):
    DATA_SET = "data set"
    TABLE = "table"
    COLUMN = "column"
    DESCRIPTION = "description"
    TYPE = "type"
    SEMANTIC_TYPE = "semantic type"
    PERSONAL = "personal"
    VALUE = "value"


@dataclass(frozen=True)
class Hit:
    data_set: str
    source: str
    table: str
    column: str  # none if it is about the whole table
    matched: Matched
    text: str
    run: int
    about: str = ""  # the description of the column or the table

    def as_json(self) -> dict[str, str | None]:
        where = {"data_set": self.data_set, "source": self.source, "table": self.table, "column": self.column or None}
        return where | {"matched": self.matched.value, "text": self.text, "description": self.about}


def folded(text: str) -> str:
    """Returns the text without letter case and accents."""
    return text.lower() if text.isascii() else without_accents(text.casefold())


def squeezed(name: str) -> str:
    """Folds a name and drops its separators, so that `Card Number` equals `card_number`.

    A name that has nothing but separators keeps them.
    """
    return bare(folded(name)) or folded(name).strip()
