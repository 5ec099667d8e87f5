"""Which of a data set's deliveries is the newest, and which run's verdict counts. Runs come newest first."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from workbench.model.history import Run, Standing, deliveries
from workbench.model.report import Gap, GapKind


def is_named_before(name: str, other: str) -> bool | None:
    """Whether the numbers in a file's name put it before the other.

    Returns None if the names do not tell, as with months in words or a date whose year comes last.
    """
    numbers = [re.findall(r"\d+", text) for text in (name, other)]
    if re.sub(r"\d+", "", name).casefold() != re.sub(r"\d+", "", other).casefold():
        return None
    if any(re.search(r"(?<!\d)\d\d?\D?\d\d?\D?(19|20)\d\d(?!\d)", text) for text in (name, other)):
        return None
    return list(map(int, numbers[0])) < list(map(int, numbers[1]))


def _is_alarm(run: Run) -> bool:
    return bool(run.summary.standing.exit_status)


def _runs_of_present_content(runs: Sequence[Run], source: str) -> list[Run]:
    """Returns the runs of a file since its content last changed."""
    of_file = [run for run in runs if run.summary.source == source and run.summary.delivered]
    last = of_file[0]

    def is_same(run: Run) -> bool:
        if run.checksum and last.checksum:
            return run.checksum == last.checksum
        return run.summary.delivered == last.summary.delivered

    return list(takewhile(is_same, of_file))


def _is_backfill(runs: Sequence[Run], known: Sequence[Run]) -> bool:
    """Whether a file that was first read after the known one is older. A file's time alone does not show that."""
    new = runs[-1].summary
    old = known[-1].summary
    if new.delivered > old.delivered:
        return False
    if (is_before := is_named_before(new.source, old.source)) is not None:
        return is_before
    return new.delivered < old.delivered and not _is_alarm(runs[0])


def runs_of_newest_delivery(runs: Sequence[Run]) -> list[Run]:
    """Files count in the order in which they were first read, so reading an older one again changes nothing."""
    if not runs[0].summary.delivered:
        return [runs[0]]
    sources = {run.summary.source for run in runs if run.summary.delivered}
    by_file = [_runs_of_present_content(runs, source) for source in sources]
    newest, *later = sorted(by_file, key=lambda of_file: of_file[-1].started)
    for delivery in later:
        if not _is_backfill(delivery, newest):
            newest = delivery
    return newest


def _checked(runs: Sequence[Run]) -> list[Run]:
    """Returns the runs that had rules, and the latest run without rules if that has a gap.

    A run without rules can thus raise an alarm, but cannot clear the alarm of a run with rules.
    """
    unruled = [run for run in runs if not run.summary.has_rules]
    alarming = [run for run in unruled[:1] if run.summary.standing is Standing.ERROR]
    return [run for run in runs if run.summary.has_rules or run in alarming]


def standing_run(runs: Sequence[Run], has_rules: bool) -> Run:
    """The last check of the newest delivery. `has_rules` says that the data set expects one."""
    runs = deliveries(runs) or runs
    newest = runs_of_newest_delivery(runs)
    if not (checked := _checked(runs)):
        return newest[0]
    checks = _checked(newest) if newest[0].summary.delivered else []
    if checks and checks[0].summary.has_rules:
        # A sample can raise an alarm, but cannot clear one that all the rows of the same file raised.
        return next((run for run in checks if _is_alarm(run) or not run.summary.sampled), checks[0])
    last = checks[0] if checks else runs_of_newest_delivery(checked)[0]
    if _is_alarm(last) or not newest[0].summary.delivered:
        return last
    return _unchecked(newest[0]) if has_rules else newest[0]


def _unchecked(run: Run) -> Run:
    text = f"{run.summary.source} has not been checked with the data set's rules."
    gaps = (Gap(GapKind.UNCHECKED_DELIVERY, text),)
    return replace(run, summary=replace(run.summary, standing=Standing.ERROR, problem=text, gaps=gaps))
