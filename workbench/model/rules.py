"""Validation rules, their outcomes, and findings."""

import re
from dataclasses import dataclass
from enum import StrEnum

from workbench.model.conditions import Condition, Link


class Severity(StrEnum):
    CRITICAL = "critical"
    WARNING = "warning"
    INFO = "info"


@dataclass(frozen=True)
class Rule:
    """IF `when` THEN `check` ELSE `otherwise`. It passes while at most the `tolerance` share of its rows fail."""

    check: Condition
    when: Condition | None = None
    otherwise: Condition | None = None
    severity: Severity = Severity.CRITICAL
    tolerance: float = 0.0
    table: str = ""  # none means every table of a run

    def conditions(self) -> list[Condition]:
        return [part for whole in (self.when, self.check, self.otherwise) if whole for part in whole.walk()]


class Verdict(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    ERROR = "error"
    UNSUPPORTED = "unsupported"


@dataclass(frozen=True)
class Outcome:
    sentence: str
    severity: Severity
    verdict: Verdict
    failing: int | None = None
    considered: int | None = None
    remark: str = ""  # what was observed, or what went wrong
    about_freshness: bool = False
    link: Link | None = None
    native: str = ""  # its name in the tool that checked it, if that was another

    @property
    def gist(self) -> str:
        """The same from one run to the next, though Great Expectations writes 1 as 1.0."""
        return re.sub(r"(?<=\d)\.0+(?!\d)", "", self.sentence)


@dataclass(frozen=True)
class Finding:
    kind: str
    columns: tuple[str, ...]
    sentence: str
    weight: float
    link: Link | None = None
    rule: Rule | None = None

    @property
    def identity(self) -> str:
        """The same from one run to the next."""
        return "\n".join([self.kind, *self.columns])
