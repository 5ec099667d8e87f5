"""Validation rules and their outcomes."""

import hashlib
import re
from collections.abc import Callable, Container
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import count

from workbench.model.codes import Remedies
from workbench.model.conditions import Condition, Link
from workbench.model.safety import Safe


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
    id: str = field(default="", compare=False)  # stays the same when the rule is edited
    name: str = ""
    one_off: bool = field(default=False, compare=False)  # typed for one run, so that no data set takes it over

    def conditions(self) -> list[Condition]:
        return [part for whole in (self.when, self.check, self.otherwise) if whole for part in whole.walk()]

    def with_parts(self, change: Callable[[Condition], Condition]) -> "Rule":
        when, otherwise = (part and change(part) for part in (self.when, self.otherwise))
        return replace(self, check=change(self.check), when=when, otherwise=otherwise)


def id_for(sentence: str, taken: Container[str]) -> str:
    digest = hashlib.sha256(sentence.encode(errors="replace")).hexdigest()[:10]
    candidates = (digest if copy == 1 else f"{digest}-{copy}" for copy in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)


class Verdict(StrEnum):
    PASSED = "passed"
    INCOMPLETE = "incomplete"  # it holds in the rows that were read, but those may not be all
    FAILED = "failed"
    ERROR = "error"
    UNSUPPORTED = "unsupported"


@dataclass(frozen=True)
class Outcome:
    sentence: str
    severity: Safe[Severity]
    verdict: Safe[Verdict]
    failing: Safe[int | None] = None
    considered: Safe[int | None] = None
    remark: str = ""  # what was observed, or what went wrong
    about_freshness: Safe[bool] = False
    link: Link | None = None
    native: Safe[str] = ""  # its name in the tool that checked it, if that was another
    rule: str = ""  # its rule's id; none if the rule is hidden, since an id may be a digest of its values
    name: str = ""  # the user's own words, which may quote a value
    cannot_tell: Safe[int] = 0  # those of the failing rows that fail for want of a value to compare
    options: Safe[Remedies] = ()  # the options that would settle an error
    explanation: str = ""  # what sets the failing rows apart
    explained_by: tuple[str, ...] = ()  # the columns that the explanation quotes

    @property
    def title(self) -> str:
        return f"{self.name}: {self.sentence}" if self.name else self.sentence

    @property
    def gist(self) -> str:
        """The sentence in a form that is the same in every run, though Great Expectations writes 1 as 1.0."""
        return re.sub(r"(?<=\d)\.0+(?!\d)", "", self.sentence)
