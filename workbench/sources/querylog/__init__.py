"""Records of the statements that a database ran."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from workbench.model.codes import Remedy


@dataclass(frozen=True, slots=True)
class Logged:
    """A statement, run `count` times. Whatever the log does not say is empty."""

    text: str
    user: str = ""
    time: datetime | None = None
    database: str = ""
    count: int = 1


@dataclass
class Log:
    """`notes` may grow while `entries` is read."""

    title: str
    entries: Iterable[Logged]
    dialect: str = ""  # as sqlglot names it, if the log settles it
    since: datetime | None = None  # when the log's running totals began
    notes: list[str] = field(default_factory=list)
    options: list[Remedy] = field(default_factory=list)  # the options that would settle one of the notes
