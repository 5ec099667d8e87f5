"""What is wrong with a table, one reason at a time."""

from dataclasses import dataclass

from workbench.model.conditions import Condition, Link

_COLUMNS_TO_NAME = 4


@dataclass(frozen=True)
class Defect:
    """One reason. Without a `link` it is about the table as a whole, or its rows cannot be found."""

    reason: str
    link: Link | None
    rows: int | None = None

    @property
    def columns(self) -> str:
        return ", ".join(columns_to_name(self.link.condition)) if self.link else ""


def columns_to_name(condition: Condition) -> list[str]:
    """The columns that a defect is reported under, or none if it is about the whole row."""
    names = condition.all_columns()
    return names if len(names) <= _COLUMNS_TO_NAME else []
