"""A data set's runs as deliveries: one for each file or state of the table, in the order in which they were due."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from itertools import takewhile

from workbench.model.history import Run
from workbench.model.standing import is_named_before

_DAY_IN_A_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?!\d)")


@dataclass(frozen=True)
class Delivery:
    runs: tuple[Run, ...]  # newest first
    label: str

    @property
    def run(self) -> Run:
        """The one that speaks for it: the latest full profile, if there is one."""
        return min(self.runs, key=lambda run: (not run.summary.profiled, run.summary.sampled))


def _named_day(name: str) -> date | None:
    if found := _DAY_IN_A_NAME.search(name):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    return None


def _identity(run: Run) -> object:
    """A corrected file with the same date in its name is the same delivery. A file that is overwritten is not."""
    summary = run.summary
    if not summary.delivered:
        return summary.source, run.started.date(), summary.rows
    return summary.source if _named_day(summary.source) else (summary.source, run.checksum or summary.delivered)


def _arrival(runs: Sequence[Run]) -> datetime:
    delivered = runs[-1].summary.delivered
    return datetime.fromisoformat(delivered).astimezone() if delivered else runs[-1].started


def _dated(moments: Sequence[date]) -> list[str]:
    form = "%d %b" if (max(moments) - min(moments)).days < 365 else "%b %Y"
    if isinstance(moments[0], datetime) and len({format(own, "%F") for own in moments}) == 1:
        form = "%H:%M"
    return [format(own, form) for own in moments]


def _telling_parts(names: Sequence[str]) -> list[str]:
    """The names without the words that they all begin with, or their suffix."""
    shared = "".join(own[0] for own in takewhile(lambda own: len(set(own)) == 1, zip(*names, strict=False)))
    start = len(re.sub(r"[^\W_]*$", "", shared))
    return [re.sub(r"\.\w+$", "", name[start:]) for name in names]


def in_order(runs: Sequence[Run]) -> list[Delivery]:
    """Oldest first, by the dates or numbers in the files' names, or else by their arrival. `runs` are newest first."""
    grouped: dict[object, list[Run]] = {}
    for run in runs:
        grouped.setdefault(_identity(run), []).append(run)
    groups = list(grouped.values())[::-1]
    if not groups:
        return []
    names = [own[0].summary.source for own in groups]
    are_numbered = len(set(names)) == len(names) > 1 and all(
        is_named_before(names[0], own) is not None for own in names
    )
    if all(map(_named_day, names)) and all(own[0].summary.delivered for own in groups):
        groups.sort(key=lambda own: (_named_day(own[0].summary.source), own[0].summary.source))
        labels = _dated([_named_day(own[0].summary.source) or date.min for own in groups])
    elif are_numbered:
        groups.sort(key=lambda own: [int(number) for number in re.findall(r"\d+", own[0].summary.source)])
        labels = _telling_parts([own[0].summary.source for own in groups])
    else:
        groups.sort(key=lambda own: (_arrival(own), own[-1].started))
        has_names = len(set(names)) == len(names) > 1
        labels = (
            _telling_parts([own[0].summary.source for own in groups])
            if has_names
            else _dated(list(map(_arrival, groups)))
        )
    return [Delivery(tuple(own), label) for own, label in zip(groups, labels, strict=True)]
