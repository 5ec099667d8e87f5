"""The Python API."""

import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from workbench.catalog import search as index
from workbench.catalog.deliveries import Intent
from workbench.changes.reconciling.outcome import Outcome
from workbench.changes.reconciling.terms import Leniency, Terms, tolerance_from
from workbench.changes.side_by_side import figures_grid
from workbench.checks.verdict import judge, judge_table
from workbench.formats import rules_file
from workbench.model.amounts import scope_of, size_of
from workbench.model.control import WorkbenchError
from workbench.model.history import Tone
from workbench.model.names import resolve, tell_apart
from workbench.model.plan import DEFAULT_MEMORY, Hiding
from workbench.model.report import Report
from workbench.model.selection import ColumnSetting, Reading, Source, Superset, TableChoice, TableName
from workbench.model.values import Kind
from workbench.model.views import Grid, plain
from workbench.profiles import VIEWS, summary_grid, view_of
from workbench.sources.base import Job
from workbench.sources.connection import Connection, Connector
from workbench.sources.frame import FrameConnection
from workbench.structure.ddl.statements import HEADROOM, create_tables
from workbench.structure.ddl.targets import TARGETS
from workbench.structure.fit.together import Fits
from workbench.structure.lineage.answer import Answer
from workbench.workspace import consent, holders, profile_files
from workbench.workspace.access import connect, find_source
from workbench.workspace.cleaning.receipt import CopyReceipt
from workbench.workspace.cleaning.saving import CopyOrder, save_copy
from workbench.workspace.fitting import fit_as_asked
from workbench.workspace.history import comparing, recording, repeating
from workbench.workspace.history.recognition import decisions_in
from workbench.workspace.history.recording import Filing
from workbench.workspace.lineage_asking import ask_lineage, subject_of
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.outputs import refuse_inputs
from workbench.workspace.personal import plan_hiding_personal, report_hiding_personal
from workbench.workspace.plans import Named, Wishes, plan_for
from workbench.workspace.reconciling.differences import lists_of, save_differences
from workbench.workspace.reconciling.running import Limits, reconciled
from workbench.workspace.reconciling.tables import paired_tables
from workbench.workspace.rule_files import typed_rules
from workbench.workspace.run import run

__all__ = [
    "ColumnSetting",
    "Comparison",
    "Kind",
    "Profile",
    "Reading",
    "WorkbenchError",
    "again",
    "columns_holding",
    "compare",
    "lineage",
    "open_profile",
    "profile",
    "reconcile",
    "search",
]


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
        frame = _frame(Grid(("Table", *view.headings), tuple((str(table.table), *row) for table, row in rows)))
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
        rows = [(str(t.table), m.column, m.level.value, m.full_text) for t in self.report.tables for m in t.messages]
        return pd.DataFrame(rows, columns=["Table", "Column", "Level", "Message"])

    @property
    def findings(self) -> pd.DataFrame:
        rows = [
            (str(t.table), f.kind, f.sentence, f.rows, f.is_fault, f.explanation)
            for t in self.report.tables
            for f in t.findings
        ]
        return pd.DataFrame(rows, columns=["Table", "Kind", "Finding", "Rows", "Likely fault", "Explanation"])

    @property
    def outcomes(self) -> pd.DataFrame:
        rows = [
            (str(t.table), o.sentence, o.verdict.value, o.failing, o.remark, o.rule, o.name)
            for t in self.report.tables
            for o in t.outcomes
        ]
        return pd.DataFrame(rows, columns=["Table", "Rule", "Verdict", "Failing rows", "Remark", "Id", "Name"])

    def details(self, *columns: str, dependent: str | None = None, table: str | None = None) -> dict[str, pd.DataFrame]:
        """The detail tables of a column, a key or a dependency, by their titles in the viewer."""
        tables = {str(found.table): found for found in self.report.tables}
        if table is None and len(tables) != 1:
            raise WorkbenchError("This profile has several tables. Name one with table=.")
        found = tables[resolve(table or next(iter(tables)), list(tables), "table")]
        names = [resolve(name, [column.name for column in found.columns], "column") for name in columns]
        results = [result for result in found.about(*names) if getattr(result, "dependent", None) == dependent]
        return {d.title: _frame(d.grid) for result in results for d in view_of(result).details(result, found)}

    def save(
        self, path: str | os.PathLike[str], format: str = "", overwrite: bool = False, *, hide_personal: bool = False
    ) -> None:
        format = format or ("json" if Path(path).suffix.lower() == ".json" else "xml")
        refuse_inputs(Path(path), None, [self._rules])
        report = report_hiding_personal(self.report) if hide_personal else self.report
        profile_files.save_report(report, Path(path), overwrite, resolve(format, list(profile_files.WRITERS), "format"))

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
        plan = self.report.plan
        if plan is None or plan.source.kind == "frame" or plan.redacted:
            raise WorkbenchError("This profile does not say how to read its rows, so they cannot be copied.")
        consent.require(plan.reach(), trust)
        position = self.report.position_of(table)
        beside = (None if own is None else Path(own) for own in (rejects, changes))
        order = CopyOrder(Path(path), next(beside), next(beside), accept_suggestions, drop_copies, overwrite)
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
        plan = self.report.plan
        if plan is None or plan.source.kind == "frame" or plan.redacted:
            raise WorkbenchError("This profile does not say how to read its rows, so they cannot be checked.")
        consent.require(plan.reach(), trust)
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
        hiding = Hiding(hide_values, _names(hide_columns))
        wanted = Wanted(format, comment, summary, _names(checks), hiding, hide_personal, trust)
        export(self.report, Path(path), overwrite, wanted)


class Comparison:
    """What changed between two profiles, as DataFrames."""

    def __init__(self, found: comparing.Comparison) -> None:
        self._found = found
        self.notes = found.notes

    def __repr__(self) -> str:
        return "\n".join(own.line for own in self._found.changes) or "No change."

    @property
    def changes(self) -> pd.DataFrame:
        """The most serious first."""
        headings = {"severity": "Severity", "kind": "Kind", "table": "Table", "columns": "Columns"}
        headings |= {"sentence": "Change", "rows": "Rows", "outside_its_past": "Outside its past"}
        return pd.DataFrame(comparing.as_plain(self._found)["changes"], columns=list(headings)).rename(columns=headings)

    @property
    def figures(self) -> pd.DataFrame:
        """Every column's figures, before and after."""
        return _frame(figures_grid(self._found.columns))


class Fitting:
    """`fits` is true only if everything was checked. `tables`, `misfits` and `unchecked` are DataFrames."""

    def __init__(self, found: Fits) -> None:
        self.fits = found.tone is Tone.PASS
        self.sentence = found.sentence()
        self.tables = _frame(found.grid())
        self.misfits = _frame(found.misfits_grid())
        self.unchecked = _frame(found.unchecked_grid())


def _frame(grid: Grid) -> pd.DataFrame:
    columns = {}
    for position, heading in enumerate(tell_apart(grid.headings)):
        cells = [plain(row[position]) for row in grid.rows]
        # Left to itself, pandas would turn large integers into floats where they meet a float or a None.
        types = set(map(type, cells)) - {type(None)}
        exact = len(types) == 1 and (types != {int} or None not in cells)
        columns[heading] = pd.Series(cells, dtype=None if exact else object)
    return pd.DataFrame(columns)


def _connect(frame: Any, source: Source, job: Job) -> Connection:
    return FrameConnection(source, job, frame) if source.kind == "frame" else connect(source, job)


def _names(names: str | Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(map(str, names))


def profile(
    data: Any,
    *,
    table: str | Sequence[str] = (),
    columns: str | Sequence[str] = (),
    profiles: str | Sequence[str] | None = None,
    keys: Sequence[str | Sequence[str]] = (),
    dependencies: Sequence[tuple[str | Sequence[str], str]] = (),
    reading: Reading | None = None,
    inclusions: Sequence[tuple[Any, ...]] = (),
    hide_values: bool = False,
    hide_columns: str | Sequence[str] = (),
    hide_personal: bool = False,
    query: str = "",
    where: str = "",
    limit: int | None = None,
    offset: int = 0,
    sample: int | str | None = None,
    fast: bool = False,
    engine: str = "auto",
    memory: int | str = DEFAULT_MEMORY,
    timeout: int = 0,
    rules: str | os.PathLike[str] | None = None,
    rule: str | Sequence[str] = (),
    trust: bool = False,
    data_set: str = "",
    **options: object,
) -> Profile:
    """Profiles a DataFrame, an Arrow table, a path or a URL. `options` are the command's flags, as in `key_width=2`."""
    connector: Connector = connect
    if isinstance(data, pd.DataFrame | pa.Table):
        source = Source("frame", "", "DataFrame")
        connector = partial(_connect, data)
    elif isinstance(data, str | os.PathLike):
        source = find_source(os.fspath(data))
    else:
        raise WorkbenchError(f"Expected a DataFrame, an Arrow table, a path or a URL, not {type(data).__name__}.")
    if any(isinstance(pair, str) or len(pair) != 2 for pair in dependencies):
        raise WorkbenchError('Give dependencies as a list of pairs, such as [("zip", "city")].')
    named = [Named("key", _names(key)) for key in ([keys] if isinstance(keys, str) else keys)]
    named += [Named("dependency", _names(determinant), dependent) for determinant, dependent in dependencies]
    for subset, other, superset, *elsewhere in inclusions:
        choice = TableChoice(TableName(other), _names(superset))
        other_source = find_source(os.fspath(elsewhere[0])) if elsewhere else None
        named.append(Named("inclusion", _names(subset), superset=Superset(choice, other_source)))
    given_rules = rules_file.read(Path(rules)) if rules else ()
    consent.require_for_rules(given_rules, source, trust)
    wishes = Wishes(
        tables=_names(table),
        columns=_names(columns),
        profiles=None if profiles is None else _names(profiles),
        options={name.replace("_", "-"): value for name, value in options.items()},
        named=named,
        reading=reading or Reading(),
        hide_values=hide_values,
        hidden_columns=_names(hide_columns),
        query=query,
        fast=fast,
        scope=scope_of(where, limit, offset, "" if sample is None else str(sample)),
        engine=engine,
        memory=size_of(str(memory)),
        timeout=timeout,
        rules=given_rules + typed_rules(_names(rule)),
    )
    plan = plan_for(source, wishes, connector)
    if hide_personal:
        plan = plan_hiding_personal(plan, connector)
    report = run(plan, tables=OpenTables(plan, connector, keeps=False))
    if hide_personal:
        report = report_hiding_personal(report)
    if data_set:
        recording.record(report, None, Filing(Intent.TYPED, data_set))
    return Profile(report, Path(rules) if rules else None)


def again(earlier: str | os.PathLike[str], *, source: str | os.PathLike[str] = "", trust: bool = False) -> Profile:
    """Runs a data set with its present rules, or a saved profile with its own, and records it in the history."""
    repeated = repeating.to_repeat(os.fspath(earlier))
    repeated.require_consent(bool(source), trust)
    elsewhere = partial(find_source, os.fspath(source)) if source else None
    report, filing = repeated.run(elsewhere, run, lambda failed, how: recording.record(failed, None, how))
    recording.record(report, None, filing)
    return Profile(report)


class Reconciliation:
    """`tables` has a row for each pair of tables, with the names that `workbench reconcile --json` uses."""

    def __init__(self, outcomes: Sequence[Outcome], sources: Sequence[Source]) -> None:
        self._outcomes = {own.name: own for own in outcomes}
        self._sources = sources
        self.tables = pd.DataFrame([own.as_json() for own in outcomes])
        self.equal = bool(self.tables["equal"].all())

    def differences(self, table: str = "") -> dict[str, pd.DataFrame]:
        """The lists of one table, by their titles in the window."""
        if not table and len(self._outcomes) > 1:
            raise WorkbenchError("There are several tables. Name one.")
        outcome = self._outcomes[resolve(table or next(iter(self._outcomes)), list(self._outcomes), "table")]
        return {title: _frame(lines.grid()) for title, lines in lists_of(outcome).items()}

    def save(self, path: str | os.PathLike[str], overwrite: bool = False) -> None:
        save_differences(list(self._outcomes.values()), self._sources, Path(path), overwrite)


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
    terms = Terms(None if key is None else _names(key), tuple((pairs or {}).items()), _names(ignore), leniency)
    tables = paired_tables(*sources, _names(table), reading or Reading(), Job())
    outcomes = reconciled([(own, terms) for own in tables], Limits(size_of(str(memory)), timeout), Job())
    return Reconciliation(list(outcomes), sources)


def search(text: str, limit: int = index.MOST_HITS) -> pd.DataFrame:
    """The hits of `workbench search --json`, best first. Only the catalog is read."""
    names = ["data_set", "source", "table", "column", "matched", "text", "description"]
    return pd.DataFrame([hit.as_json() for hit in index.search(text, limit).hits], columns=names)


def columns_holding(value: object, source: str | os.PathLike[str], *, views: bool = False) -> pd.DataFrame:
    """Asks the source. A place that was not looked in has no `rows`, and `not_looked_in` gives the reason."""
    *_, answer = holders.answers(find_source(os.fspath(source)), str(value), Job(), views)
    found = [(str(own.choice.table), own.test.column, own.rows, "") for own in answer.holders]
    missed = [(own.table, own.column, None, own.reason) for own in answer.missed]
    return pd.DataFrame([*found, *missed], columns=["table", "column", "rows", "not_looked_in"]).astype(
        {"rows": "Int64"}
    )


def lineage(
    source: str | os.PathLike[str] | Profile,
    *,
    table: str = "",
    column: str = "",
    logs: Sequence[str | os.PathLike[str]] = (),
) -> Answer:
    """As `workbench lineage`, of a database or a profile. The answer has `edges`, `dependents` and `untraced`."""
    subject = source.report if isinstance(source, Profile) else subject_of(os.fspath(source))
    return ask_lineage(subject, table, column, [Path(own) for own in logs], Job())


def open_profile(path: str | os.PathLike[str]) -> Profile:
    return Profile(profile_files.open_report(Path(path)))


def compare(old: Profile | str | os.PathLike[str], new: Profile | str | os.PathLike[str] | None = None) -> Comparison:
    """Compares two profiles or saved files, or one with its data set's past, as `workbench compare` does."""
    first = (old if isinstance(old, Profile) else open_profile(old)).report
    if new is None:
        return Comparison(comparing.compared_with_the_past(first, "this profile"))
    second = (new if isinstance(new, Profile) else open_profile(new)).report
    return Comparison(comparing.compared(comparing.Version("before", first), comparing.Version("after", second)))
