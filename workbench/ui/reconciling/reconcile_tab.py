"""Choosing two sides, reconciling them, and looking through what differs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from workbench.changes.reconciling.outcome import Outcome
from workbench.changes.reconciling.terms import Leniency, Terms, tolerance_from
from workbench.model.control import WorkbenchError
from workbench.model.selection import Source, TableChoice
from workbench.sources.base import Job, TableEntry
from workbench.ui import dialogs
from workbench.ui.controls import enable_if
from workbench.ui.floating import Floating
from workbench.ui.grid_table import GridTable
from workbench.ui.icons import VerdictButton
from workbench.ui.reconciling.outcome_view import OutcomeView
from workbench.ui.reconciling.terms_dialog import TermsDialog
from workbench.ui.tab import Tab
from workbench.ui.table_picker import TablePicker
from workbench.ui.widgets import STRETCH, Line, Notice, button, column, frame, label, named, row, scrolling, splitter
from workbench.workspace.reconciling.differences import save_differences
from workbench.workspace.reconciling.running import LeftOut, Limits, reconciled, summary_of, tables_grid
from workbench.workspace.reconciling.sides import Input, Profiled
from workbench.workspace.reconciling.tables import TablePair, pairs_for, pairs_of_profile
from workbench.workspace.tasks import Latest, Task, Tasks

_HINT = "Choose the source on the left and its copy on the right. Both are only read."
_Results = dict[TablePair, Outcome]


class ReconcileTab(Tab):
    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._tasks = tasks
        self._running = Latest(tasks, self)
        self._terms: dict[TablePair, Terms] = {}
        self._left_out: dict[TablePair, str] = {}  # why, or empty for a table that the user took in
        self._profiled: tuple[Input, ...] = ()
        self._sources: list[Source] = []
        self.results: _Results = {}
        self.notice = Notice(closable=True)
        self.left, self.right = (TablePicker(self, tasks, self.notice, several=True) for _ in range(2))
        self.verdict = VerdictButton(None)
        self.save_button = button("&Save the differences…", self._save)
        self.start_button = button("&Reconcile", self._start, "primary")
        self._build_options()
        self.view = OutcomeView(tasks)
        self.tables = GridTable("Tables", widest=220)
        self.tables.row_chosen.connect(lambda at: self.view.show_outcome(self._in_order[at][1]))
        self.view.terms_wanted.connect(self._edit_terms)
        self.view.leaving_out_toggled.connect(self._leave_out_or_compare)
        self.progress = Line(look="small")
        self.cancel_button = button("&Cancel", self.cancel, "link")
        self._strip = frame(row(self.cancel_button, self.progress, grow=self.progress))
        self._hint = label(_HINT, "muted", wrap=True)
        self._body = splitter((self.tables, 4), (self.view, 5))
        top = row(label("Reconcile", "title"), self.verdict, STRETCH, self.save_button, self.start_button)
        page = column(top, self._sides(), self._options, self._hint, self._body, grow=self._body, margin=16)
        page.addStretch()
        self.setLayout(column(scrolling(frame(page, "page"))))
        Floating(self, self.notice)
        self._show_results()

    def _sides(self) -> QGridLayout:
        sides = QGridLayout()
        for at, (title, picker) in enumerate((("Left", self.left), ("Right", self.right))):
            picker.sources.setAccessibleName(f"{title} source")
            picker.tables.setAccessibleName(f"{title} table")
            picker.changed.connect(self._forget_results)
            picker.offer_saved()
            sides.addWidget(label(title, "strong"), at, 0)
            sides.addLayout(picker.source_row, at, 1)
            sides.addWidget(picker.tables, at, 2)
        sides.setColumnStretch(1, 3)
        sides.setColumnStretch(2, 1)
        return sides

    def _build_options(self) -> None:
        texts = "Letter case", "Outer spaces", "Leading zeros", "Empty against NULL"
        self.allowances = [QCheckBox(text) for text in texts]
        self.tolerance, self.seconds = (
            named(QLineEdit(placeholderText="0"), f"Tolerance of {text}") for text in ("numbers", "times, in seconds")
        )
        for box in (self.tolerance, self.seconds):
            box.setFixedWidth(60)
            box.textEdited.connect(self._forget_results)
        for tick in self.allowances:
            tick.toggled.connect(self._forget_results)
        tolerances = label("Numbers ±"), self.tolerance, label("Seconds ±"), self.seconds
        self._options = row(label("Ignore", "strong"), *self.allowances, *tolerances, STRETCH)

    def start_from(self, profiled: Profiled) -> None:
        self._profiled = profiled.tables
        source = profiled.tables[0].source
        self.left.start_at(source, source.name, [TableEntry(side.choice.table) for side in profiled.tables])
        if len(profiled.tables) > 1:  # the first item stands for them all, until another source is chosen
            self.left.tables.setItemText(0, f"The profile's {len(profiled.tables):,} tables")
            self.left.tables.setItemData(0, profiled)
        if profiled.copy:
            self.right.use(profiled.copy)

    def status_bar(self) -> QWidget:
        return self._strip

    def cancel(self) -> None:
        self._running.stop()
        self._show_results()
        self.notice.say("The reconciliation was cancelled.")

    def closed(self) -> None:
        self._tasks.drop_all(self)

    def _forget_results(self) -> None:
        self._running.stop()
        self.results = {}
        self._show_results()

    def _leniency(self) -> Leniency:
        case, spaces, zeros, empty = (tick.isChecked() for tick in self.allowances)
        numbers = tolerance_from(self.tolerance.text())
        seconds = tolerance_from(self.seconds.text())
        return Leniency(case, spaces, zeros, empty, numbers, seconds)

    def _input(self, picker: TablePicker) -> Input | None:
        """Gives the table that is chosen on one side, or None if all of that side's tables are."""
        if not (chosen := picker.chosen):
            return None
        source, table = chosen
        profiled = (
            side for side in self._profiled if picker is self.left and (side.source, side.choice.table) == chosen
        )
        return next(profiled, Input(source, TableChoice(table)))

    def _start(self, only: TablePair | None = None) -> None:
        assert self.left.source and self.right.source
        try:
            leniency = self._leniency()
        except WorkbenchError as error:
            self.notice.show_error(error)
            return
        self._sources = [self.left.source, self.right.source]
        inputs = self._input(self.left), self._input(self.right)
        is_as_lenient = all(outcome.terms.leniency == leniency for outcome in self.results.values())
        earlier = self.results if only and is_as_lenient else {}
        pairing = partial(pairs_for, self.left.source, self.right.source, *inputs)
        if inputs == (None, None) and (profiled := self.left.tables.currentData()):
            pairing = partial(pairs_of_profile, profiled, self.right.source)
        work = partial(_reconcile, pairing, dict(self._terms), dict(self._left_out), leniency, dict(earlier), only)
        self.results = {}
        self._show_results(is_running=True)
        self.notice.hide()
        self._running.start(work, partial(self._finished, only), self._failed, self.progress.setText)

    def _finished(self, chosen: TablePair | None, results: _Results) -> None:
        self.results = results
        self._show_results()
        if chosen:
            self.tables.choose([pair for pair, _ in self._in_order].index(chosen))

    def _failed(self, error: WorkbenchError) -> None:
        self._show_results()
        self.notice.show_error(error)

    @property
    def _in_order(self) -> list[tuple[TablePair, Outcome]]:
        return sorted(self.results.items(), key=lambda item: item[1].tone.value)

    def _show_results(self, is_running: bool = False) -> None:
        outcomes = [outcome for _, outcome in self._in_order]
        self.progress.setText("Starting…" if is_running else "")
        self.cancel_button.setVisible(is_running)
        self.start_button.setEnabled(bool(self.left.source and self.right.source) and not is_running)
        self.start_button.setToolTip("" if self.left.source and self.right.source else "Choose both sides first.")
        enable_if(self.save_button, outcomes, "There are no results yet.")
        self._hint.setText("Reconciling…" if is_running else _HINT)
        self._hint.setVisible(not outcomes)
        self._body.setVisible(bool(outcomes))
        self.tables.setVisible(len(outcomes) > 1)
        self.view.leave_button.setVisible(len(outcomes) > 1)
        self.verdict.setVisible(bool(outcomes))
        if outcomes:
            self.verdict.say(*summary_of(outcomes), "")
            self.tables.show_grid(tables_grid(outcomes))
            self.tables.tint({(at, "Verdict") for at, outcome in enumerate(outcomes) if outcome.differs})
            self.tables.choose(0)
            self.view.show_outcome(outcomes[0])

    @property
    def _shown(self) -> tuple[TablePair, Outcome]:
        return next(item for item in self.results.items() if item[1] is self.view.outcome)

    def _leave_out_or_compare(self) -> None:
        pair, outcome = self._shown
        self._left_out[pair] = "" if isinstance(outcome, LeftOut) else "It was left out as asked."
        self._start(pair)

    def _edit_terms(self) -> None:
        pair, outcome = self._shown
        dialog = TermsDialog(self, outcome)

        def again() -> None:
            self._terms[pair] = dialog.terms()
            self._start(pair)

        dialog.accepted.connect(again)
        dialog.open()

    def _save(self) -> None:
        if path := dialogs.file_to_save(
            self, "Save the differences", "differences.xlsx", "Excel or CSV (*.xlsx *.csv)"
        ):
            work = partial(save_differences, [outcome for _, outcome in self._in_order], self._sources, path, True)
            self.notice.say(f"Writing {path.name}…")
            self._tasks.start(
                self, lambda _: work(), lambda _: self.notice.say(f"Saved {path}"), self.notice.show_error
            )


def _reconcile(
    pairing: Callable[[Job], list[TablePair]],
    terms: dict[TablePair, Terms],
    left_out: dict[TablePair, str],
    leniency: Leniency,
    earlier: _Results,
    only: TablePair | None,
    task: Task,
) -> _Results:
    """With `earlier` results, only that one pair is compared again."""
    pairs = [only] if earlier and only else pairing(task.job)
    pairs = [replace(pair, left_out=left_out.get(pair, pair.left_out)) for pair in pairs]
    asked = [(pair, replace(terms.get(pair, Terms()), leniency=leniency)) for pair in pairs]
    return earlier | dict(zip(pairs, reconciled(asked, Limits(), task.job), strict=True))
