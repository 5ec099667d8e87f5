"""The steps and the way through them. Back keeps every choice."""

from functools import partial, reduce
from itertools import count
from operator import or_

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QStackedWidget

from workbench.model.plan import Hiding, Plan
from workbench.model.selection import Source, TableName
from workbench.ui.passwords import with_passwords
from workbench.ui.tab import Tab
from workbench.ui.viewer import consent
from workbench.ui.widgets import Line, Notice, button, column, label, row, scrolling
from workbench.ui.wizard.connection_page import ConnectionPage
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.page import Page
from workbench.ui.wizard.profiles_page import ProfilesPage
from workbench.ui.wizard.recognition import Recognition
from workbench.ui.wizard.review_page import ReviewPage
from workbench.ui.wizard.schema_page import SchemaPage
from workbench.ui.wizard.table_page import TablePage
from workbench.workspace.document.run_file import RunOrder
from workbench.workspace.history.recognition import with_decisions
from workbench.workspace.tasks import Tasks


class Wizard(Tab):
    run_requested = Signal(object)
    cancelled = Signal()

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self.draft = draft = Draft()
        self._tasks = tasks
        self.status = Notice(closable=True)
        self._inherited_hiding = Hiding()
        self._heading_for: int | None = None  # where to go on to once the step has finished reading
        self.connection = ConnectionPage(draft, tasks)
        self.table = TablePage(draft, tasks)
        self.profiles = ProfilesPage(draft, tasks)
        self.review = ReviewPage(draft, tasks)
        self.schema = SchemaPage(draft, tasks)
        self._pages: list[Page] = [self.connection, self.table, self.schema, self.profiles, self.review]
        self._stack = QStackedWidget()
        self._steps = QListWidget()
        self._steps.setProperty("look", "steps")
        self._steps.setAccessibleName("Steps")
        self._steps.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._steps.setFixedWidth(self.fontMetrics().averageCharWidth() * 22)
        self._steps.itemClicked.connect(lambda item: self._go_to(self._steps.row(item)))
        for number, page in enumerate(self._pages, 1):
            self._stack.addWidget(page)
            self._steps.addItem(page.name)
            self._steps.item(number - 1).setSizeHint(QSize(0, self.fontMetrics().height() + 20))
            page.changed.connect(self._update_buttons)
        self.table.partition_chosen.connect(self.review.scope.where.setText)
        self._question = label(look="title")
        self.hint = Line(look="muted")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.back_button = button("&Back", lambda: self._go_to(self._neighbour(-1)))
        self.next_button = button("&Next", lambda: self._go_to(self._position + 1), "primary")
        self.run_now_button = button("&Run now", partial(self._go_to, len(self._pages)))
        self.run_now_button.setToolTip("Run with the remaining steps left as they are")
        self.cluster_button = button("Profile on the cl&uster…", self._lay_table)
        self.cluster_button.setToolTip("For data too large to read here: lays a Hive table over this folder")
        buttons = self.hint, self.cluster_button, self.back_button, self.run_now_button, self.next_button
        self.recognition = Recognition(tasks)
        self.recognition.recognised.connect(self._inherit)
        self.recognition.declined.connect(self.review.data_set.setText)
        self.review.data_set.textChanged.connect(self._update_buttons)
        body = column(
            self._question,
            self.status,
            self.recognition,
            pages := scrolling(self._stack),
            row(button("Cancel", self.cancelled.emit), *buttons, grow=self.hint),
        )
        body.setStretchFactor(pages, 1)
        self.setLayout(row(self._steps, body, grow=body, margin=14))
        self._show(0)

    @property
    def _position(self) -> int:
        return self._stack.currentIndex()

    @property
    def page(self) -> Page:
        return self._pages[self._position]

    def start_at(self, source: Source, table: str = "") -> None:
        """Goes straight to the tables of a source."""
        self.draft.ticked = [TableName(table)] if table else self.draft.ticked
        self.connection.fill(source)
        self._go_to(1)

    def edit(self, plan: Plan, step: int = 1) -> None:
        self._take(plan)
        self.connection.fill(plan.source)
        self._go_to(step)

    def _lay_table(self) -> None:
        from workbench.ui.wizard.cluster_dialog import ClusterDialog

        assert self.draft.source is not None
        dialog = ClusterDialog(self, self._tasks, self.draft.source, self.draft.tables()[0])
        dialog.created.connect(self._take_table)
        dialog.open()

    def _take_table(self, plan: Plan) -> None:
        self._show(0)
        self.draft.forget_columns()
        self.profiles.forget_cards()
        self.edit(plan, self._pages.index(self.profiles))
        self.status.say(f"Created the table {plan.tables[0].table}. The simple statistics are chosen; add any others.")

    def _inherit(self) -> None:
        """Takes over how the recognised data sets are read, profiled and hidden. Their filters are never taken over."""
        known = self.recognition.known
        plans = {table: own.plan for table, own in known.items() if own.plan}
        hiding = reduce(or_, (plan.hiding for plan in plans.values()), Hiding())
        if hiding != self._inherited_hiding:
            is_untouched = self.review.hiding == self._inherited_hiding
            self.review.take_hiding(hiding if is_untouched else self.review.hiding | hiding)
            self._inherited_hiding = hiding
        self.review.show_data_set(next(iter(known.values())).name if len(known) == 1 else "")
        if self.draft.inherit(plans) and self.page is not self.connection:
            self.profiles.forget_cards()
            heading_for = self._heading_for
            self._show(min(self._position, self._pages.index(self.schema)) if self.schema.applies() else self._position)
            if heading_for is not None:
                self._go_to(heading_for)

    def _take(self, plan: Plan) -> None:
        self.draft.take(plan)
        self.review.name_edit.setText(plan.name)
        self.review.description.setText(plan.description)
        self.review.take_hiding(plan.hiding)
        self.review.scope.show_plan(plan)
        self.review.take_rules(plan.rules)
        self.review.data_set.setText(plan.data_set)

    def opened(self) -> None:
        self.page.enter()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.next_button.click()
        else:
            super().keyPressEvent(event)

    def _go_to(self, target: int) -> None:
        """Forwards, every step on the way has its say. One past the last step is the run."""
        start = self._position
        if target == start:
            return
        if target < start:
            self._show(target)
        elif self.page.waiting:
            self._heading_for = target
        elif not self.page.obstacle():
            self.page.leave(partial(self._left, start, target))
        self._steps.setCurrentRow(self._position)

    def _left(self, start: int, target: int) -> None:
        if self._position != start:  # the user went back while the step was still working
            return
        if self.page is self.review:
            self.recognition.ask(self.review.plan(), self.draft.column_names, self._run)
        else:
            self._show(self._neighbour(1))
            self._go_to(max(target, self._position))

    def _run(self) -> None:
        if self.page is not self.review:  # the data set's reading options have just been taken over
            self._go_to(len(self._pages))
            return
        known = self.recognition.known
        chosen = self.review.plan()
        plan = with_decisions(chosen, {table: own.decisions for table, own in known.items()}, keeps_own_rules=True)
        order = RunOrder(
            plan, self.review.path, self.review.overwrite, data_sets={t: own.id for t, own in known.items()}
        )
        # Its rules may have come into the history from someone else's file.
        if consent.agrees_to(self, plan.reach() - chosen.reach()):
            with_passwords(self, self._tasks, plan.sources(), partial(self.run_requested.emit, order))

    def _neighbour(self, step: int) -> int:
        position = self._position + step
        while not self._pages[position].applies():
            position += step
        return position

    def _show(self, position: int) -> None:
        self._heading_for = None
        self.page.hidden()
        self._stack.setCurrentIndex(position)
        if self.page is self.profiles:
            self.draft.keep_requests()
        numbers = count(1)
        for row_number, page in enumerate(self._pages):
            self._steps.setRowHidden(row_number, not page.applies())
            self._steps.item(row_number).setText(f"{next(numbers)}  {page.name}" if page.applies() else "")
        self._steps.setCurrentRow(position)
        self._question.setText(self.page.question)
        self.title_changed.emit(f"New: {self.draft.source.name}" if position and self.draft.source else "New profile")
        self.page.enter()
        self._update_buttons()

    def _update_buttons(self) -> None:
        reason = self.page.waiting or self.page.obstacle()
        self.hint.setText(reason)
        is_chosen = self.draft.source and self.draft.tables() and self.page is not self.connection
        self.recognition.consider(self.review.subject() if is_chosen else None, self.draft.column_names)
        on_hdfs = self.draft.source is not None and self.draft.source.kind == "hdfs"
        self.cluster_button.setVisible(on_hdfs and self.page in (self.table, self.schema))
        self.cluster_button.setEnabled(not reason)
        self.back_button.setEnabled(self._position > 0)
        self.next_button.setText("&Run" if self.page is self.review else "&Next")
        self.next_button.setEnabled(not reason)
        self.run_now_button.setEnabled(not reason)
        self.run_now_button.setVisible(self.page not in (self.connection, self.review))
        if self._heading_for is not None and not self.page.waiting:
            target = self._heading_for
            self._heading_for = None
            self._go_to(target)
