"""Data sets and their runs, as the catalog lists them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, StrEnum, auto

from workbench.model.report import Gap
from workbench.model.rules import Outcome, Severity, Verdict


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


class Tone(Enum):
    """How a verdict or a check looks. The worst comes first."""

    FAILURE = auto()
    UNCHECKED = auto()
    WARNING = auto()
    NOTE = auto()
    PASS = auto()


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
    """What the catalog keeps of one run of one table, so that it can list the run without reading its report."""

    maker: Maker
    standing: Standing
    source: str = ""
    rows: int | None = None  # of the table, even if a sample was profiled
    sampled: bool = False
    profiled: bool = False  # rather than only checked
    portions: tuple[Portion, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    problem: str = ""
    delivered: str = ""  # a file's time
    has_rules: bool = False  # even if the run ended before it came to them
    gaps: tuple[Gap, ...] = ()
    same_file_as: str = ""  # the name of an earlier delivery that has the very same bytes
    own_rules_left_out: int = 0  # how many of the data set's rules the run did not check
    score_is_partial: bool = False  # some findings were not sought
    faults: int = 0  # likely faults that have not been dismissed
    serious_changes: int = 0  # since the run that was its baseline or the delivery before, when it was recorded

    @property
    def is_empty(self) -> bool:
        """Whether the run had neither rows to judge nor rules."""
        return self.rows == 0 and not self.outcomes and self.maker is Maker.WORKBENCH

    @property
    def tone(self) -> Tone:
        failed = (outcome for outcome in self.outcomes if outcome.verdict is Verdict.FAILED)
        if self.standing is Standing.FAILED or any(outcome.severity is Severity.CRITICAL for outcome in failed):
            return Tone.FAILURE
        if self.standing is Standing.ERROR:
            return Tone.UNCHECKED
        needs_a_look = self.faults or self.serious_changes or self.is_empty
        if self.standing is Standing.WARNINGS or needs_a_look or (self.sampled and self.outcomes):
            return Tone.WARNING
        return Tone.PASS if self.outcomes or self.portions else Tone.NOTE


@dataclass(frozen=True)
class Figures:
    """What is charted of one column in one run."""

    null_share: float | None = None
    distinct: int | None = None
    mean: float | None = None
    total: float | None = None
    mean_error: float | None = None  # the standard error of the mean


@dataclass(frozen=True)
class Run:
    id: int
    started: datetime
    summary: Summary
    path: str  # where its XML was saved; the catalog has a copy of its own
    is_look: bool = False  # a look at only some of the data set's rows, rather than a delivery
    checksum: str = ""  # of the file that was read


def deliveries(runs: Sequence[Run]) -> list[Run]:
    return [run for run in runs if not run.is_look]


@dataclass(frozen=True)
class DataSet:
    """A table, or a feed of like files, over time."""

    id: int
    name: str
    runs: int
    standing: Run  # the run whose verdict counts
    last: Run  # the delivery that was run most recently
    last_profiled: Run | None
    baseline: int | None = None
    date_column: str = ""  # its newest value says when the data last changed
