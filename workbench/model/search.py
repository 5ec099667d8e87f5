"""What a search finds, and how texts are compared for it."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from workbench.model.names import bare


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
    """Without letter case and accents."""
    if text.isascii():
        return text.lower()
    return "".join(own for own in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(own))


def squeezed(name: str) -> str:
    """Also without separators, so that `Card Number` is `card_number`. A name of nothing else keeps them."""
    return bare(folded(name)) or folded(name).strip()
