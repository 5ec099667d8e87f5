"""The steps and the way through them. Back keeps every choice."""

from functools import cached_property, partial, reduce
from operator import or_
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent

from workbench.model.plan import Hiding, Plan
from workbench.model.selection import Source
from workbench.ui.controls import ENTER_KEYS
from workbench.ui.passwords import with_passwords
from workbench.ui.viewer import consent
from workbench.ui.wizard.connection_page import ConnectionPage
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.frame import WizardFrame
from workbench.ui.wizard.page import Page
from workbench.ui.wizard.profiles_page import ProfilesPage
from workbench.ui.wizard.review_page import ReviewPage
from workbench.ui.wizard.schema_page import SchemaPage
from workbench.ui.wizard.table_page import TablePage
from workbench.workspace.column_tests import plan_with_tests, store_tests
from workbench.workspace.document.run_file import RunOrder
from workbench.workspace.history.recognition import with_decisions
from workbench.workspace.packages import Package
from workbench.workspace.tasks import Tasks

P = TypeVar("P", bound=Page)
_STEPS: tuple[type[Page], ...] = (ConnectionPage, TablePage, SchemaPage, ProfilesPage, ReviewPage)
_CONNECTION, _TABLE, _SCHEMA, _PROFILES, _REVIEW, _RUN = range(6)


class Wizard(WizardFrame):
    """Each page is built when it is first needed, so that the tab opens at once."""

    run_requested = Signal(object)
    cancelled = Signal()

    def __init__(self, tasks: Tasks) -> None:
        super().__init__(tasks, [step.name for step in _STEPS])
        self.draft = Draft()
        self._tasks = tasks
        self._position = _CONNECTION
        self._inherited_hiding = Hiding()
        self._heading_for: int | None = None  # where to go on to once the step has finished reading
        self._is_opening = False  # a source was given, and the Connection step works out of sight
        self._is_opened_file = False
        self.steps.chosen.connect(self._go_to)
        self.cancel_button.clicked.connect(self.cancelled)
        self.back_button.clicked.connect(lambda: self._go_to(self._neighbour(-1)))
        self.next_button.clicked.connect(lambda: self._go_to(self._position + 1))
        self.run_now_button.clicked.connect(lambda: self._go_to(_RUN))
        self.cluster_button.clicked.connect(self._lay_table)
        self.recognition.recognised.connect(self._inherit)
        self.recognition.answered.connect(self._update)
        self.recognition.declined.connect(lambda name: self.review.data_set.setText(name))
        self._show(_CONNECTION)

    def _added(self, page: P) -> P:
        self.stack.addWidget(page)
        page.changed.connect(self._update)
        return page

    @cached_property
    def connection(self) -> ConnectionPage:
        page = self._added(ConnectionPage(self.draft, self._tasks))
        page.failed.connect(self._not_opened)
        return page

    @cached_property
    def table(self) -> TablePage:
        page = self._added(TablePage(self.draft, self._tasks))
        page.partition_chosen.connect(lambda where: self.review.scope.where.setText(where))
        return page

    @cached_property
    def schema(self) -> SchemaPage:
        return self._added(SchemaPage(self.draft, self._tasks))

    @cached_property
    def profiles(self) -> ProfilesPage:
        return self._added(ProfilesPage(self.draft, self._tasks))

    @cached_property
    def review(self) -> ReviewPage:
        return self._added(ReviewPage(self.draft, self._tasks))

    @property
    def page(self) -> Page:
        page: Page = getattr(self, _STEPS[self._position].name.lower())
        return page

    def start_at(self, source: Source) -> None:
        """Goes straight to the tables of a database, or to how a file is read."""
        self._is_opened_file = source.is_files
        self._open(source, _SCHEMA if source.is_files else _TABLE)

    def open_package(self, package: Package) -> None:
        """The wizard stays at the first step, so that it connects to nothing until the user asks."""
        self.connection.show_package(package)
        self.connection.package_placed.connect(self.review.show_package_plan)
        self.title_changed.emit(f"New: {package.path.name}")

    def edit(self, plan: Plan, step: int = _TABLE) -> None:
        self.draft.take(plan)
        self.review.show_plan(plan)
        self._open(plan.source, step)

    def _open(self, source: Source, step: int) -> None:
        self._is_opening = True
        self.show_opening(source.name)
        self.connection.fill(source)
        self.connection.leave(partial(self._opened_at, step))

    def _opened_at(self, step: int) -> None:
        if not self._is_opening:  # the user has gone to the Connection step meanwhile
            return
        heading_for = self._heading_for
        if step == _SCHEMA:
            self.draft.tick_default()
            has_schema = all(entry.has_schema_step for entry in self.draft.ticked_entries())
            self._show(_SCHEMA if has_schema else _TABLE)
        else:
            self._show(self._neighbour(1))
            self._go_to(max(step, self._position))
        if heading_for is not None:
            self._go_to(max(heading_for, self._position))

    def _not_opened(self) -> None:
        if self._is_opening:
            self._show(_CONNECTION)

    def _lay_table(self) -> None:
        from workbench.ui.wizard.cluster_dialog import ClusterDialog

        assert self.draft.source is not None
        dialog = ClusterDialog(self, self._tasks, self.draft.source, self.draft.tables()[0])
        dialog.created.connect(self._take_table)
        dialog.open()

    def _take_table(self, plan: Plan) -> None:
        self._show(_CONNECTION)
        self.draft.forget_columns()
        self.edit(plan, _PROFILES)
        self.status.say(f"Created the table {plan.tables[0].table}. The simple statistics are chosen; add any others.")

    def _inherit(self) -> None:
        """Takes over how the recognised data sets are read, profiled and hidden. Their filters are never taken over."""
        draft = self.draft
        known = self.recognition.known
        plans = {table: data_set.plan for table, data_set in known.items() if data_set.plan}
        hiding = reduce(or_, (plan.hiding for plan in plans.values()), Hiding())
        if hiding != self._inherited_hiding:
            self.review.take_hiding(hiding if draft.hiding == self._inherited_hiding else draft.hiding | hiding)
            self._inherited_hiding = hiding
        draft.known = known
        if draft.inherit(plans) and self._position != _CONNECTION:
            heading_for = self._heading_for
            self._show(min(self._position, _SCHEMA) if SchemaPage.applies(draft) else self._position)
            self._heading_for = heading_for
        elif self._position > _SCHEMA:
            self.page.recognised()

    def opened(self) -> None:
        self.page.enter()

    @property
    def _runs_on_enter(self) -> bool:
        return self._is_opened_file and (self._is_opening or self._position in (_TABLE, _SCHEMA))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif event.isAutoRepeat():  # it is still held down from opening the file
            return
        elif self._runs_on_enter:
            self._go_to(_RUN)
        else:
            self.next_button.click()

    @property
    def _is_busy(self) -> bool:
        """A recognised data set may yet change how the table is read, and which profiles it gets."""
        is_recognising = self.recognition.is_asking and self._position in (_TABLE, _SCHEMA)
        return self._is_opening or is_recognising or bool(self.page.waiting)

    def _go_to(self, target: int) -> None:
        """Goes to a step.

        Going forwards, each step on the way may stop it. The position after the last step is the run.
        """
        start = self._position
        if target < start or (target == start and self._is_opening):
            self._show(target)
        elif target > start and self._is_busy:
            self._heading_for = target
        elif target > start and not self.page.obstacle():
            self.page.leave(partial(self._left, start, target))
        self._show_state()

    def _left(self, start: int, target: int) -> None:
        if self._position != start:  # the user went back while the step was still working
            return
        if start == _REVIEW:
            self.recognition.ask(self.review.plan(), self.draft.column_names, self._run)
        elif self._is_busy:
            self._heading_for = target
        else:
            following = self._neighbour(1)
            if following == _PROFILES and target > following and not ProfilesPage.obstacle_in(self.draft):
                following = _REVIEW
            self._show(following)
            self._go_to(max(target, following))

    def _run(self) -> None:
        if self._position != _REVIEW:  # the data set's reading options have just been taken over
            self._go_to(_RUN)
            return
        known = self.recognition.known
        chosen = self.review.plan()
        tests = self.draft.tests_to_apply()
        plan = with_decisions(
            chosen, {table: data_set.decisions for table, data_set in known.items()}, keeps_own_rules=True
        )
        plan = plan_with_tests(plan, tests)
        ids = {table: data_set.id for table, data_set in known.items()}
        order = RunOrder(plan, self.review.path, self.review.overwrite, data_sets=ids)
        to_store = {ids[table]: of_table for table, of_table in tests.items() if table in ids}

        def start() -> None:
            if to_store:
                self._tasks.start(self, lambda _: store_tests(to_store), hand_over, self.review.refuse)
            else:
                hand_over()

        def hand_over(_: None = None) -> None:
            self.run_requested.emit(order)

        self.review.wait("")
        # Its rules may have come into the history from someone else's file.
        if consent.agrees_to(self, plan.reach() - chosen.reach()):
            with_passwords(self, self._tasks, plan.sources(), start)

    def _neighbour(self, step: int) -> int:
        position = self._position + step
        while not _STEPS[position].applies(self.draft):
            position += step
        return position

    def _show(self, position: int) -> None:
        self._heading_for = None
        self._is_opening = False
        self._is_opened_file &= position != _CONNECTION
        self.page.hidden()
        self._position = position
        self.stack.setCurrentWidget(self.page)
        if position >= _PROFILES:
            self.draft.keep_requests()
        self.title_changed.emit(f"New: {self.draft.source.name}" if position and self.draft.source else "New profile")
        self.page.enter()
        self._update()

    def _update(self) -> None:
        draft = self.draft
        is_chosen = draft.tables() and self._position != _CONNECTION
        self.recognition.consider(draft.subject() if is_chosen else None, draft.column_names)
        self._show_state()
        if self._heading_for is not None and not self._is_busy:
            target = self._heading_for
            self._heading_for = None
            self._go_to(target)

    def _show_state(self) -> None:
        position = _TABLE if self._is_opening else self._position
        waiting = "Opening…" if self._is_opening else self.page.waiting
        obstacle = "" if waiting else self.page.obstacle()
        self.steps.show_place(position, [step.applies(self.draft) for step in _STEPS])
        if not self._is_opening:
            self.show_heading(self.draft if position else None, self.page.question)
        if waiting and self._heading_for == _RUN:
            waiting += " The run starts right after."
        self.hint.setText(waiting or obstacle or ("Press Enter to run." if self._runs_on_enter else ""))
        on_hdfs = self.draft.source is not None and self.draft.source.kind == "hdfs"
        self.cluster_button.setVisible(on_hdfs and self._position in (_TABLE, _SCHEMA))
        self.cluster_button.setEnabled(not waiting and not obstacle)
        self.back_button.setEnabled(self._position > _CONNECTION)
        self.next_button.setText("&Run" if position == _REVIEW else "&Next")
        self.next_button.setEnabled(not waiting and not obstacle)
        self.run_now_button.setEnabled(not obstacle)
        self.run_now_button.setVisible(position not in (_CONNECTION, _REVIEW))
        self.make_primary(self.run_now_button if self._runs_on_enter else self.next_button)
