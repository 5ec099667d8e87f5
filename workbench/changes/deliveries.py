"""A data set's runs as deliveries: one for each file or state of the table, in the order in which they were due."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from os.path import commonprefix

from workbench.model.history import Run
from workbench.model.standing import is_named_before

_DAY_IN_A_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?!\d)")


@dataclass(frozen=True)
class Delivery:
    runs: tuple[Run, ...]  # newest first
    label: str

    @property
    def run(self) -> Run:
        """The run that speaks for the delivery: the latest full profile, if there is one."""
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
    if isinstance(moments[0], datetime) and len({format(moment, "%F") for moment in moments}) == 1:
        form = "%H:%M"
    return [format(moment, form) for moment in moments]


def _telling_parts(names: Sequence[str]) -> list[str]:
    """The names without the words that they all begin with, or their suffix."""
    shared = commonprefix(names)  # noqa: RUF071 (these are names, not paths)
    start = len(re.sub(r"[^\W_]*$", "", shared))
    return [re.sub(r"\.\w+$", "", name[start:]) for name in names]


def _source(runs: Sequence[Run]) -> str:
    return runs[0].summary.source


def in_order(runs: Sequence[Run]) -> list[Delivery]:
    """Oldest first, by the dates or numbers in the files' names, or else by their arrival. `runs` are newest first."""
    grouped: dict[object, list[Run]] = {}
    for run in runs:
        grouped.setdefault(_identity(run), []).append(run)
    groups = list(grouped.values())[::-1]
    if not groups:
        return []
    names = list(map(_source, groups))
    has_names = len(set(names)) == len(names) > 1
    if all(map(_named_day, names)) and all(group[0].summary.delivered for group in groups):
        groups.sort(key=lambda group: (_named_day(_source(group)), _source(group)))
        labels = _dated([_named_day(_source(group)) or date.min for group in groups])
    else:
        if has_names and all(is_named_before(names[0], name) is not None for name in names):
            groups.sort(key=lambda group: [int(number) for number in re.findall(r"\d+", _source(group))])
        else:
            groups.sort(key=lambda group: (_arrival(group), group[-1].started))
        labels = _telling_parts(list(map(_source, groups))) if has_names else _dated(list(map(_arrival, groups)))
    return [Delivery(tuple(group), label) for group, label in zip(groups, labels, strict=True)]
