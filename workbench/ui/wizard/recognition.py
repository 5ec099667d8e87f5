"""Tells which data sets the chosen tables belong to. Their settings and rules apply unless the user declines."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from workbench.catalog.place import feed_name
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.selection import Reading, TableName
from workbench.ui.icons import icon
from workbench.ui.widgets import STRETCH, Line, button, row
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.parts import Glyph
from workbench.workspace.history.recognition import Known, recognise, unused_name
from workbench.workspace.tasks import Latest, Tasks


def _brings(known: Known) -> Iterator[str]:
    reading = known.plan.tables[0].reading if known.plan else Reading()
    if reading != Reading():
        yield "its reading options"
    if known.plan and (columns := known.plan.tables[0].columns):
        yield f"its choice of {counted(len(columns), 'column')}"
    if known.plan and known.plan.requests:
        if known.plan.tables[0].left_out or {request.profile for request in known.plan.requests} != Draft().profiles:
            yield "its choice of profiles"
        if known.plan.most_columns:
            yield f"its limit of {counted(known.plan.most_columns, 'column')}"
    decisions = known.decisions
    types = len(decisions.meanings) + sum(bool(setting.kind) for setting in reading.columns)
    counts = {"type": types, "rule": len(decisions.rules), "dismissal": len(decisions.dismissed)}
    yield from (f"its {counted(count, noun)}" for noun, count in counts.items() if count)


def _sentence(known: Mapping[TableName, Known]) -> str:
    if len(known) > 1:
        rules = sum(len(data_set.decisions.rules) for data_set in known.values())
        return f"These tables have {counted(rules, 'rule')}, which will be checked." if rules else ""
    (only,) = known.values()
    joins = f'This run joins the history of "{only.name}"'
    if not (brought := list(_brings(only))):
        return f"{joins}."
    *others, last = brought
    uses = f"{', '.join(others)} and {last}" if others else last
    return f"{joins}, and uses {uses}."


class Recognition(QWidget):
    """The widget has a fixed place in the wizard's heading, which is blank while there is nothing to say."""

    recognised = Signal()
    answered = Signal()  # also after a failure
    declined = Signal(str)  # with a name for a data set of its own

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self.known: dict[TableName, Known] = {}
        self._asking = Latest(tasks, self)
        self._naming = Latest(tasks, self)
        self._asked: tuple[object, ...] = ()
        self.is_asking = False
        self._glyph = Glyph(partial(icon, "history", "accent"))
        self._sentence = Line()
        self._sentence.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._action: Callable[[], object] = lambda: None
        self._button = button("", lambda: self._action(), "chip")
        self.setLayout(row(STRETCH, self._glyph, self._sentence, self._button))
        self._say("")

    def text(self) -> str:
        return self._sentence.text()

    def _say(self, text: str, offer: str = "", action: Callable[[], object] = lambda: None) -> None:
        self._sentence.setText(text)
        self._glyph.setVisible(bool(text))
        self._button.setText(offer)
        self._button.setVisible(bool(text and offer))
        self._action = action

    def consider(self, plan: Plan | None, headers: Mapping[TableName, list[str]]) -> None:
        """Asks the catalog only if something that could change its answer has changed."""
        tables = [(choice.table, choice.query, choice.reading.table_number) for choice in plan.tables] if plan else []
        question = (plan.source, plan.scope.where, plan.data_set, tables, dict(headers)) if plan else ()
        if question != self._asked:
            self._asked = question
            if plan:
                self.ask(plan, headers, lambda: None)
            else:
                self._asking.stop()
                self._take(None, lambda: None, {})

    def ask(self, plan: Plan, headers: Mapping[TableName, list[str]], then: Callable[[], object]) -> None:
        """Looks the tables up in the catalog. A run waits for this, so that it never starts without its rules."""

        def failed(error: WorkbenchError) -> None:
            self.known = {}
            self.is_asking = False
            self._say(f"No rules could be looked up. {error}", "Go on without them", then)
            self.answered.emit()

        names = dict(headers)
        self.is_asking = True
        self._asking.start(lambda _: recognise(plan, names), partial(self._take, plan, then), failed)

    def _take(self, plan: Plan | None, then: Callable[[], object], known: dict[TableName, Known]) -> None:
        self.known = known
        self.is_asking = False
        if plan and known:
            self._say(_sentence(known), "No, it is other data", partial(self._decline, plan))
        else:
            self._say("")
        self.recognised.emit()
        self.answered.emit()
        then()

    def _decline(self, plan: Plan) -> None:
        if plan.source.is_files:
            name = feed_name(plan.source.name)
        else:
            name = plan.source.name if len(plan.tables) > 1 else str(plan.tables[0].table)
        self._naming.start(lambda _: unused_name(name), self.declined.emit, lambda error: self._say(str(error)))
