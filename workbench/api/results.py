"""A profile, and all that can be done with one."""

import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from workbench.api.values import frame_of, names_of
from workbench.checks.verdict import judge, judge_table
from workbench.model.control import WorkbenchError
from workbench.model.history import Tone
from workbench.model.names import resolve
from workbench.model.plan import Hiding, Plan
from workbench.model.report import Report
from workbench.model.views import Grid
from workbench.profiles import VIEWS, summary_grid, view_of
from workbench.sources.base import Job
from workbench.structure.ddl.statements import HEADROOM, create_tables
from workbench.structure.ddl.targets import TARGETS
from workbench.workspace import consent, profile_files
from workbench.workspace.access import find_source
from workbench.workspace.cleaning.receipt import CopyReceipt
from workbench.workspace.cleaning.saving import CopyOrder, save_copy
from workbench.workspace.hiding import hidden
from workbench.workspace.history.recognition import decisions_in
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.outputs import refuse_inputs

if TYPE_CHECKING:
    from workbench.structure.fit.together import Fits


class Profile:
    """A report whose result tables are DataFrames: `null_ratios`, `values`, `statistics`, `keys` and so on."""

    def __init__(self, report: Report, rules: Path | None = None) -> None:
        self.report = report
        self._rules = rules

    def __repr__(self) -> str:
        return f"<Profile of {', '.join(str(table.table) for table in self.report.tables)}>"

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(view.name for view in VIEWS)]

    def __getattr__(self, name: str) -> pd.DataFrame:
        view = next((view for view in VIEWS if view.name == name), None)
        if view is None:
            raise AttributeError(f"A profile has no table called {name!r}")
        rows = [(table, row) for table in self.report.tables for row in summary_grid(view, table).rows]
        frame = frame_of(Grid(("Table", *view.headings), tuple((str(table.table), *row) for table, row in rows)))
        if any(table.sampled for table in self.report.tables):
            frame["Sampled"] = [table.sampled for table, _ in rows]
        return frame

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {view.name: getattr(self, view.name) for view in VIEWS}

    @property
    def verdict(self) -> str:
        """As `workbench status` gives it: passed, warnings, no rules, failed or error."""
        return judge(self.report).standing.value

    @property
    def gaps(self) -> pd.DataFrame:
        """Whatever was meant to be checked and was not."""
        rows = [
            (str(table.table), gap.kind.value, gap.text)
            for position, table in enumerate(self.report.tables)
            for gap in judge_table(self.report, position).gaps
        ]
        return pd.DataFrame(rows, columns=["Table", "Kind", "Gap"])

    @property
    def messages(self) -> pd.DataFrame:
        rows = [
            (str(table.table), message.column, message.level.value, message.full_text)
            for table in self.report.tables
            for message in table.messages
        ]
        return pd.DataFrame(rows, columns=["Table", "Column", "Level", "Message"])

    @property
    def findings(self) -> pd.DataFrame:
        rows = [
            (str(table.table), finding.kind, finding.sentence, finding.rows, finding.is_fault, finding.explanation)
            for table in self.report.tables
            for finding in table.findings
        ]
        return pd.DataFrame(rows, columns=["Table", "Kind", "Finding", "Rows", "Likely fault", "Explanation"])

    @property
    def outcomes(self) -> pd.DataFrame:
        rows = [
            (
                str(table.table),
                outcome.sentence,
                outcome.verdict.value,
                outcome.failing,
                outcome.remark,
                outcome.rule,
                outcome.name,
            )
            for table in self.report.tables
            for outcome in table.outcomes
        ]
        return pd.DataFrame(rows, columns=["Table", "Rule", "Verdict", "Failing rows", "Remark", "Id", "Name"])

    def details(self, *columns: str, dependent: str | None = None, table: str | None = None) -> dict[str, pd.DataFrame]:
        """The detail tables of a column, a key or a dependency, by their titles in the viewer."""
        tables = {str(each.table): each for each in self.report.tables}
        if table is None and len(tables) != 1:
            raise WorkbenchError("This profile has several tables. Name one with table=.")
        chosen = tables[resolve(table or next(iter(tables)), list(tables), "table")]
        names = [resolve(name, [column.name for column in chosen.columns], "column") for name in columns]
        results = [result for result in chosen.about(*names) if getattr(result, "dependent", None) == dependent]
        return {
            detail.title: frame_of(detail.grid)
            for result in results
            for detail in view_of(result).details(result, chosen)
        }

    def save(
        self, path: str | os.PathLike[str], format: str = "", overwrite: bool = False, *, hide_personal: bool = False
    ) -> None:
        format = format or ("json" if Path(path).suffix.lower() == ".json" else "xml")
        refuse_inputs(Path(path), None, [self._rules])
        report = hidden(self.report, Hiding(personal=hide_personal))
        profile_files.save_report(report, Path(path), overwrite, resolve(format, list(profile_files.WRITERS), "format"))

    def _plan_for_rows(self, purpose: str, trust: bool) -> Plan:
        plan = self.report.plan
        if plan is None or not plan.can_read_again:
            raise WorkbenchError(f"This profile does not say how to read its rows, so they cannot be {purpose}.")
        consent.require(plan.reach(), trust)
        return plan

    def clean(
        self,
        path: str | os.PathLike[str],
        *,
        rejects: str | os.PathLike[str] | None = None,
        changes: str | os.PathLike[str] | None = None,
        accept_suggestions: bool = False,
        drop_copies: bool = False,
        table: str = "",
        overwrite: bool = False,
        trust: bool = False,
    ) -> CopyReceipt:
        """Saves a cleaned copy, as `workbench clean` does. It raises where that would exit 2, even if it has saved."""
        plan = self._plan_for_rows("copied", trust)
        position = self.report.position_of(table)
        rejects_path = None if rejects is None else Path(rejects)
        changes_path = None if changes is None else Path(changes)
        order = CopyOrder(Path(path), rejects_path, changes_path, accept_suggestions, drop_copies, overwrite)
        decided = decisions_in(self.report, position)
        with closing(OpenTables(plan)) as tables:
            receipt = save_copy(self.report, position, plan, decided, tables, order, Job(), [self._rules])
        if problems := receipt.problems():
            raise WorkbenchError(" ".join(problems), f"The rest is saved in {path}.")
        return receipt

    def ddl(self, dialect: str = "postgresql", *, headroom: int = HEADROOM) -> str:
        """The script that creates these tables in another database."""
        return create_tables(self.report, resolve(dialect, list(TARGETS), "dialect"), headroom)

    def fit(self, target: str | os.PathLike[str], *, into: str = "", table: str = "", trust: bool = False) -> "Fitting":
        """Whether the rows would fit the target's tables of the same names, or the one that `into` names."""
        from workbench.workspace.fitting import fit_as_asked  # which loads sqlglot

        plan = self._plan_for_rows("checked", trust)
        with closing(OpenTables(plan)) as tables:
            return Fitting(fit_as_asked(find_source(os.fspath(target)), self.report, table, into, tables, Job()))

    def export(
        self,
        path: str | os.PathLike[str],
        format: str = "",
        overwrite: bool = False,
        *,
        comment: str = "",
        summary: bool = False,
        checks: str | Sequence[str] = (),
        hide_values: bool = False,
        hide_columns: str | Sequence[str] = (),
        hide_personal: bool = False,
        trust: bool = False,
    ) -> None:
        """A report, the defects or another file, as `workbench export` makes it. The suffix implies the format."""
        from workbench.reports.scripted import Wanted, export  # which loads Qt

        refuse_inputs(Path(path), None, [self._rules])
        hiding = Hiding(hide_values, names_of(hide_columns))
        wanted = Wanted(format, comment, summary, names_of(checks), hiding, hide_personal, trust)
        export(self.report, Path(path), overwrite, wanted)


class Fitting:
    """`fits` is true only if everything was checked. `tables`, `misfits` and `unchecked` are DataFrames."""

    def __init__(self, fits: "Fits") -> None:
        self.fits = fits.tone is Tone.PASS
        self.sentence = fits.sentence()
        self.tables = frame_of(fits.grid())
        self.misfits = frame_of(fits.misfits_grid())
        self.unchecked = frame_of(fits.unchecked_grid())


def open_profile(path: str | os.PathLike[str]) -> Profile:
    return Profile(profile_files.open_report(Path(path)))
