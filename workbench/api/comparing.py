"""Comparing two profiles, and reconciling two sources."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from workbench.api.results import Profile, open_profile
from workbench.api.values import frame_of, names_of
from workbench.changes.reconciling.outcome import Outcome
from workbench.changes.reconciling.terms import Leniency, Terms, tolerance_from
from workbench.changes.side_by_side import figures_grid
from workbench.model.amounts import size_of
from workbench.model.control import WorkbenchError
from workbench.model.names import resolve, tell_apart
from workbench.model.plan import DEFAULT_MEMORY
from workbench.model.report import Report
from workbench.model.selection import Reading, Source
from workbench.sources.base import Job
from workbench.workspace.access import find_source
from workbench.workspace.history import comparing
from workbench.workspace.reconciling.differences import lists_of, save_differences
from workbench.workspace.reconciling.running import Limits, reconciled
from workbench.workspace.reconciling.tables import paired_tables


class Comparison:
    """What changed between two profiles, as DataFrames."""

    def __init__(self, comparison: comparing.Comparison) -> None:
        self._comparison = comparison
        self.notes = comparison.notes

    def __repr__(self) -> str:
        return "\n".join(change.line for change in self._comparison.changes) or "No change."

    @property
    def changes(self) -> pd.DataFrame:
        """The changes, the most serious first."""
        headings = {"severity": "Severity", "kind": "Kind", "table": "Table", "columns": "Columns"}
        headings |= {"sentence": "Change", "rows": "Rows", "outside_its_past": "Outside its past"}
        return pd.DataFrame(comparing.as_plain(self._comparison)["changes"], columns=list(headings)).rename(
            columns=headings
        )

    @property
    def figures(self) -> pd.DataFrame:
        """Every column's figures, before and after."""
        return frame_of(figures_grid(self._comparison.columns))


def _report_of(given: Profile | str | os.PathLike[str]) -> Report:
    return (given if isinstance(given, Profile) else open_profile(given)).report


def compare(old: Profile | str | os.PathLike[str], new: Profile | str | os.PathLike[str] | None = None) -> Comparison:
    """Compares two profiles or saved files, or one with its data set's past, as `workbench compare` does."""
    first = _report_of(old)
    if new is None:
        return Comparison(comparing.compared_with_the_past(first, "this profile"))
    second = _report_of(new)
    return Comparison(comparing.compared(comparing.Version("before", first), comparing.Version("after", second)))


class Reconciliation:
    """`tables` has a row for each pair of tables, with the names that `workbench reconcile --json` uses."""

    def __init__(self, outcomes: Sequence[Outcome], sources: Sequence[Source]) -> None:
        self._outcomes = outcomes
        self._sources = sources
        self.tables = pd.DataFrame([outcome.as_json() for outcome in outcomes])
        self.equal = bool(self.tables["equal"].all())

    def differences(self, table: str = "") -> dict[str, pd.DataFrame]:
        """The lists of one table, by their titles in the window."""
        if not table and len(self._outcomes) > 1:
            raise WorkbenchError("There are several tables. Name one.")
        names = tell_apart(outcome.name for outcome in self._outcomes)  # a table may be in several pairs
        outcome = self._outcomes[names.index(resolve(table or names[0], names, "table"))]
        return {title: frame_of(lines.grid()) for title, lines in lists_of(outcome).items()}

    def save(self, path: str | os.PathLike[str], overwrite: bool = False) -> None:
        save_differences(self._outcomes, self._sources, Path(path), overwrite)


def reconcile(
    left: str | os.PathLike[str],
    right: str | os.PathLike[str],
    *,
    table: str | Sequence[str] = (),
    key: str | Sequence[str] | None = None,
    pairs: Mapping[str, str] | None = None,
    ignore: str | Sequence[str] = (),
    ignore_case: bool = False,
    ignore_spaces: bool = False,
    ignore_leading_zeros: bool = False,
    empty_is_null: bool = False,
    tolerance: float | str = 0,
    time_tolerance: float | str = 0,
    reading: Reading | None = None,
    memory: int | str = DEFAULT_MEMORY,
    timeout: int = 0,
) -> Reconciliation:
    """Compares two tables, or sets of tables, row by row. An empty `key` compares them as bags of rows."""
    sources = find_source(os.fspath(left)), find_source(os.fspath(right))
    tolerances = tolerance_from(str(tolerance)), tolerance_from(str(time_tolerance))
    leniency = Leniency(ignore_case, ignore_spaces, ignore_leading_zeros, empty_is_null, *tolerances)
    terms = Terms(None if key is None else names_of(key), tuple((pairs or {}).items()), names_of(ignore), leniency)
    tables = paired_tables(*sources, names_of(table), reading or Reading(), Job())
    outcomes = reconciled([(pair, terms) for pair in tables], Limits(size_of(str(memory)), timeout), Job())
    return Reconciliation(list(outcomes), sources)
