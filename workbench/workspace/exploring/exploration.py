"""The selection in a tab's table, and the latest answers that follow it."""

from collections.abc import Callable
from enum import Flag, auto
from functools import partial
from typing import TypeVar

from workbench.checks.why import Trait
from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.report import TableReport
from workbench.tables.engine import Order
from workbench.tables.open_table import OpenTable
from workbench.workspace.document.document import Document, Event
from workbench.workspace.exploring.explorer import Explorer, Glance
from workbench.workspace.exploring.selection import Chip, Selection
from workbench.workspace.tasks import Latest, Task

T = TypeVar("T")


class Need(Flag):
    """What the page on screen shows, beside the counts of a selection."""

    NOTHING = 0
    ROWS = auto()
    FIGURES = auto()
    TRAITS = auto()


class Exploration:
    """It reads the source only for a chip, or for a page that shows rows. Use it on the thread of its document."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.order: Order | None = None
        self.glance: Glance | None = None  # it may be of the selection before, while `is_counting`
        self.figures: TableReport | None = None  # of the selected rows
        self.traits: list[Trait] | None = None
        self.problem: WorkbenchError | None = None
        self.is_counting = False
        self._needs = Need.NOTHING
        self._selections: dict[int, Selection] = {}
        self._observers: list[Callable[[], object]] = []
        self._explorer: Explorer | None = None
        self._in_memory: OpenTable | None = None
        self._was_read = False
        self._is_another_file = False
        self._settled = Selection()
        self._asked: dict[str, object] = {}
        self._tasks = {name: self.asker(document) for name in ("glance", "figures", "traits", "prepare")}
        document.observe(self._follow)

    def observe(self, observer: Callable[[], object]) -> None:
        self._observers.append(observer)

    def stop_observing(self, observer: Callable[[], object]) -> None:
        self._observers = [other for other in self._observers if other != observer]

    def _tell(self) -> None:
        for observer in self._observers:
            observer()

    def close(self) -> None:
        self._observers.clear()
        self._in_memory = self.glance = None

    # The selection

    @property
    def selection(self) -> Selection:
        return self._selections.get(self.document.position, Selection())

    @property
    def is_possible(self) -> bool:
        document = self.document
        return (
            document.has_source
            and not document.run.is_running
            and bool(document.report.tables and document.table.columns)
        )

    @property
    def has_rows_at_hand(self) -> bool:
        """Whether rows can be shown without connecting to anything that the user has not asked for yet."""
        return self.is_possible and (self._was_read or self.document.run.order is not None)

    @property
    def is_waiting(self) -> bool:
        """Whether counting waits for a source, which may take long enough to be worth cancelling."""
        return self.is_counting and self._in_memory is None

    @property
    def counted(self) -> Glance | None:
        """The counts to draw over the whole, if any chip is on."""
        return self.glance if self.selection and self.glance and self.glance.selection else None

    def select(self, selection: Selection) -> None:
        self._selections[self.document.position] = selection
        self._refresh()

    def pick(self, chip: Chip, widens: bool = False) -> None:
        self.select(self.selection.picking(chip, widens))

    def sort(self, order: Order | None) -> None:
        self.order = order
        self._refresh()

    def need(self, needs: Need) -> None:
        if needs != self._needs:
            self._needs = needs
            self._refresh()

    def cancel(self) -> None:
        """Goes back to the last selection that was counted."""
        self._stop(*self._tasks)
        self.is_counting = False
        self._selections[self.document.position] = self._settled
        self.problem = WorkbenchError("Counting was cancelled.")
        self._tell()

    def retry(self) -> None:
        self._asked.clear()
        self._refresh()

    # The work

    @property
    def explorer(self) -> Explorer:
        table = self.document.table
        dismissed = self.document.decided.dismissed
        if self._explorer is None or self._explorer.report is not table or self._explorer.dismissed != dismissed:
            self._explorer = Explorer(table, dismissed)
        return self._explorer

    def asker(self, owner: object) -> Latest:
        """Returns a runner for `ask`. Rows that are in memory need no consent or password to be read again."""
        return Latest(
            self.document.tasks, owner, lambda go_on: go_on() if self._in_memory else self.document.with_access(go_on)
        )

    def ask(
        self,
        latest: Latest,
        work: Callable[[OpenTable], T],
        done: Callable[[T], object],
        failed: Callable[[WorkbenchError], object] | None = None,
    ) -> None:
        """Runs `work` on the chosen table's rows. In memory it need not wait for other work."""
        rows = self.document.rows()
        checks = [link.condition for link in self.document.table.links]
        parts = (part for condition in (self.selection.condition, *checks) for part in condition.walk())
        looks_elsewhere = any(part.other_table() for part in parts)
        at_hand = None if looks_elsewhere else self._in_memory

        profiled = None if self._was_read or self.document.run.order else self.document.table

        def run(task: Task) -> tuple[T, OpenTable | None, bool]:
            if at_hand:
                return work(at_hand.cancelled_by(task.cancellation)), at_hand, False
            with rows.opened(task) as table:
                kept = table.cancelled_by(Cancellation()) if table.in_memory else None
                return work(table), kept, profiled is not None and rows.has_changed_since(profiled, task)

        def finish(found: tuple[T, OpenTable | None, bool]) -> None:
            if rows.position == self.document.position:
                answer, self._in_memory, is_another_file = found
                self._is_another_file |= is_another_file
                self._was_read = True
                done(answer)

        latest.start(run, finish, failed)

    def _follow(self, event: Event) -> None:
        if event is Event.PROGRESS:
            return
        if event is Event.TABLE:
            self.order = None
            self._settled = Selection()
        if event in (Event.TABLE, Event.CHECKS):  # a check may have read the source anew
            self._stop(*self._tasks)
            self._in_memory = self.glance = self.figures = self.traits = None
        self._refresh()

    def _stop(self, *names: str) -> None:
        for name in names:
            self._tasks[name].stop()
            self._asked.pop(name, None)

    def _is_new(self, name: str, *question: object) -> bool:
        is_new = self._asked.get(name) != question
        self._asked[name] = question
        return is_new

    def _refresh(self) -> None:
        if self.is_possible and not self.document.is_checking:
            self._count()
        self._tell()

    def _count(self) -> None:
        explorer = self.explorer
        selection = self.selection
        if not selection and Need.ROWS not in self._needs:
            self._stop("glance", "figures", "traits")
            self.glance = self.figures = self.traits = self.problem = None
            self.is_counting = False
            self._settled = selection
            self._prepare(explorer)
            return
        same_explorer = self._asked.get("explorer") is explorer
        self._asked["explorer"] = explorer
        if self._is_new("glance", explorer, selection, self.order):
            before = self.glance if same_explorer else None
            if not before or before.selection != selection:
                self._stop("figures", "traits")
                self.figures = self.traits = None
                self.glance = self.glance if self._in_memory else None
            self.is_counting = True
            self.problem = None
            order = self.order
            self.ask(
                self._tasks["glance"],
                lambda table: explorer.glance(table, selection, order, before),
                self._glanced,
                self._failed,
            )
        elif not self.is_counting and not self.problem:
            self._count_the_rest(explorer, selection)

    def _glanced(self, glance: Glance) -> None:
        self.glance = glance
        self.is_counting = False
        self._settled = glance.selection
        self._tell()
        self._count_the_rest(self.explorer, glance.selection)

    def _count_the_rest(self, explorer: Explorer, selection: Selection) -> None:
        for need, name, work in ((Need.FIGURES, "figures", explorer.profile), (Need.TRAITS, "traits", explorer.traits)):
            if selection and need in self._needs and self._is_new(name, explorer, selection):
                self.ask(self._tasks[name], partial(work, selection=selection), partial(self._keep, name), self._failed)
        self._prepare(explorer)

    def _keep(self, name: str, answer: object) -> None:
        setattr(self, name, answer)
        self._tell()

    def _prepare(self, explorer: Explorer) -> None:
        is_kept = self._in_memory or (self.document.run.order and self.document.rows().is_in_memory)
        for_sorting = Need.ROWS in self._needs
        if is_kept and self._is_new("prepare", explorer, for_sorting):
            self.ask(self._tasks["prepare"], lambda table: explorer.prepare(table, for_sorting), lambda _: None)

    def _failed(self, problem: WorkbenchError) -> None:
        if self.is_counting:
            self.glance = None
        self.problem = problem
        self.is_counting = False
        self._tell()

    # What the user should know

    @property
    def doubt(self) -> str:
        """Why the rows may not be those that the profile counted."""
        glance = self.glance
        table = self.document.table
        if not glance or self.is_counting:
            return ""
        is_sample = self.document.rows().scope.is_sample
        cause = "It was made from a sample, and this is another" if is_sample else "The source has changed"
        chips = glance.selection.chips
        if len(chips) == 1 and not chips[0].is_inverted and chips[0].rows not in (None, glance.rows):
            return (
                f"The profile counted {chips[0].rows:,}, but there are {glance.rows:,} now. {chips[0].doubt or cause}."
            )
        if glance.table_rows != table.rows:
            return f"The profile counted {table.rows:,} rows, but there are {glance.table_rows:,} now. {cause}."
        if self._is_another_file:
            return "The file has changed since this profile was made, so its rows may differ from the saved figures."
        return f"{cause}." if is_sample and self.document.run.order is None else ""
