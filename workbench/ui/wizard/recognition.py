"""Tells which data sets the chosen tables belong to. Their settings and rules apply unless the user declines."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import Signal

from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.selection import Reading, TableName
from workbench.ui.widgets import Notice
from workbench.ui.wizard.draft import Draft
from workbench.workspace.history.recognition import Known, recognise, unused_name
from workbench.workspace.tasks import Latest, Tasks


def _brings(known: Known) -> Iterator[str]:
    reading = known.plan.tables[0].reading if known.plan else Reading()
    if reading != Reading():
        yield "its reading options"
    if known.plan and (columns := known.plan.tables[0].columns):
        yield f"its choice of {counted(len(columns), 'column')}"
    if known.plan and known.plan.requests and {own.profile for own in known.plan.requests} != Draft().profiles:
        yield "its choice of profiles"
    decisions = known.decisions
    types = len(decisions.meanings) + sum(bool(setting.kind) for setting in reading.columns)
    counts = {"type": types, "rule": len(decisions.rules), "dismissal": len(decisions.dismissed)}
    yield from (f"its {counted(count, noun)}" for noun, count in counts.items() if count)


def _sentence(known: Mapping[TableName, Known]) -> str:
    if len(known) > 1:
        rules = sum(len(own.decisions.rules) for own in known.values())
        return f"These tables have {counted(rules, 'rule')}, which will be checked." if rules else ""
    (only,) = known.values()
    *others, last = [*_brings(only)] or [""]
    uses = f", and uses {', '.join(others)} and {last}" if others else f", and uses {last}" if last else ""
    return f'This run joins the history of "{only.name}"{uses}.'


class Recognition(Notice):
    recognised = Signal()
    declined = Signal(str)  # with a name for a data set of its own

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self.known: dict[TableName, Known] = {}
        self._asking = Latest(tasks, self)
        self._asked: tuple[object, ...] = ()

    def consider(self, plan: Plan | None, headers: Mapping[TableName, list[str]]) -> None:
        """Asks the catalog only if something that could change its answer has changed."""
        tables = [(own.table, own.query, own.reading.table_number) for own in plan.tables] if plan else []
        question = (plan.source, plan.scope.where, plan.data_set, tables, dict(headers)) if plan else ()
        if question != self._asked:
            self._asked = question
            if plan:
                self.ask(plan, headers, lambda: None)
            else:
                self._asking.stop()
                self._take(None, lambda: None, {})

    def ask(self, plan: Plan, headers: Mapping[TableName, list[str]], then: Callable[[], object]) -> None:
        """A run waits for this, so that it never starts without its rules."""

        def failed(error: WorkbenchError) -> None:
            self.known = {}
            self.say(f"No rules could be looked up. {error}", "error", {"Go on without them": then})

        names = dict(headers)
        self._asking.start(lambda _: recognise(plan, names), partial(self._take, plan, then), failed)

    def _take(self, plan: Plan | None, then: Callable[[], object], known: dict[TableName, Known]) -> None:
        self.known = known
        actions = {"No, it is other data": partial(self._decline, plan)} if plan and known else {}
        self.say(_sentence(known) if known else "", actions=actions)
        self.recognised.emit()
        then()

    def _decline(self, plan: Plan) -> None:
        name = plan.source.name if plan.source.is_files or len(plan.tables) > 1 else str(plan.tables[0].table)
        self._asking.start(lambda _: unused_name(name), self.declined.emit, self.show_error)
