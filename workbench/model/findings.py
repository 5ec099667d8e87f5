"""What a run found wrong with a table without being told, and the count of the rows and cells that have a defect."""

from dataclasses import dataclass

from workbench.model.conditions import Link
from workbench.model.rules import Rule
from workbench.model.safety import Safe


@dataclass(frozen=True)
class Correction:
    """A value that a finding objects to. An empty suggestion means that the cell should be empty."""

    found: str | None = None
    suggested: str | None = None
    rows: int = 0


def identity_of(kind: str, columns: tuple[str, ...]) -> str:
    return "\n".join([kind, *columns])


@dataclass(frozen=True)
class Finding:
    kind: Safe[str]
    columns: Safe[tuple[str, ...]]
    sentence: str
    weight: Safe[float]  # the larger comes first
    link: Link | None = None
    rule: Rule | None = None
    is_fault: Safe[bool] = False  # a likely fault, rather than only worth a look
    claim: Safe[str] = ""  # the start of the sentence, which quotes no value
    reasons: Safe[tuple[str, ...]] = ()  # what is wrong with a cell, for each column that it objects to
    corrections: tuple[Correction, ...] = ()  # only the commonest
    explanation: str = ""  # what sets its rows apart
    explained_by: tuple[str, ...] = ()  # the columns that the explanation quotes

    @property
    def identity(self) -> str:
        """A key for the finding that is the same from one run to the next."""
        return identity_of(self.kind, self.columns)

    @property
    def rows(self) -> int | None:
        return self.link.rows if self.link else None


@dataclass(frozen=True)
class Overlap:
    """Rows, or cells of one column, to which exactly the same findings object."""

    count: Safe[int]
    findings: Safe[tuple[int, ...]] = ()  # positions among the table's findings
    is_firm: Safe[bool] = False  # a rule objects too, so dismissing findings changes nothing
    is_empty: Safe[bool] = False


@dataclass(frozen=True)
class ColumnAccount:
    column: Safe[str]
    empty: Safe[int]  # NULL or blank
    defects: Safe[tuple[Overlap, ...]] = ()


@dataclass(frozen=True)
class Account:
    """Every defect, counted by the checks that object to it. A finding can thus be dismissed without the source."""

    rows: Safe[int]
    rejected: Safe[int] = 0  # records that could not be read, and so are not among the rows
    columns: Safe[tuple[ColumnAccount, ...]] = ()
    defects: Safe[tuple[Overlap, ...]] = ()  # of whole rows
    is_partial: Safe[bool] = False  # some findings were not sought
