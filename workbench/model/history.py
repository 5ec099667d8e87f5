"""Runs as the history lists them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from workbench.model.rules import Outcome


class Standing(StrEnum):
    """The verdict on a whole run."""

    PASSED = "passed"
    WARNINGS = "warnings"  # only rules that are not critical failed
    FAILED = "failed"
    ERROR = "error"
    NO_RULES = "no rules"

    @property
    def exit_status(self) -> int:
        return {Standing.FAILED: 1, Standing.ERROR: 2}.get(self, 0)


class Maker(StrEnum):
    WORKBENCH = "workbench"
    SSIS = "ssis"
    GREAT_EXPECTATIONS = "great-expectations"


@dataclass(frozen=True)
class Portion:
    """One dimension of the score. The counts are kept, so that new weights apply to old runs."""

    name: str
    good: int
    total: int


@dataclass(frozen=True)
class Summary:
    maker: Maker
    standing: Standing
    source: str = ""
    rows: int | None = None  # of the table, even if a sample was profiled
    sampled: bool = False
    profiled: bool = False  # rather than only checked
    portions: tuple[Portion, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    problem: str = ""


@dataclass(frozen=True)
class Figures:
    """What is charted of one column in one run."""

    null_share: float | None = None
    distinct: int | None = None
    mean: float | None = None


@dataclass(frozen=True)
class Run:
    id: int
    started: datetime
    summary: Summary
    path: str  # where its XML was saved; the history has a copy of its own


@dataclass(frozen=True)
class DataSet:
    """A table, or a feed of like files, over time."""

    id: int
    name: str
    runs: int
    latest: Run
    baseline: int | None = None
    date_column: str = ""  # its newest value says when the data last changed
