"""Offers a file the settings of the feed that it seems to belong to."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from workbench.model.plan import Plan
from workbench.ui.tasks import Tasks
from workbench.ui.viewer import consent
from workbench.ui.widgets import Notice
from workbench.ui.wizard.page import Draft
from workbench.workspace.history.feeds import Feed, known_feed, retargeted


class FeedOffer(Notice):
    accepted = Signal(object)
    declined = Signal(str)  # with a name for a data set of its own

    def __init__(self, draft: Draft, tasks: Tasks) -> None:
        super().__init__()
        self._draft, self._tasks = draft, tasks
        self._asked: tuple[object, ...] = ()
        self.settled_for = ""  # the location for which the user has answered, or brought a plan

    def consider(self) -> None:
        source, tables = self._draft.source, self._draft.tables()
        if not source or not source.is_files or len(tables) != 1 or source.location == self.settled_for:
            self._asked = ()
            self.hide()
            return
        names = self._draft.column_names.get(tables[0].table, [])
        if (question := (source, tables[0].table, tuple(names))) != self._asked:
            self._asked, plan = question, Plan(source, tables, ())
            self._tasks.start(self, lambda _: known_feed(plan, names), partial(self._offer, question, plan))

    def _offer(self, question: tuple[object, ...], plan: Plan, feed: Feed | None) -> None:
        if question != self._asked:
            return
        if feed is None or (feed.plan.source.location == plan.source.location and not feed.brings):
            self.hide()
            return
        brings = f", and use {' and '.join(filter(None, [', '.join(feed.brings[:-1]), *feed.brings[-1:]]))}"
        actions = {
            "&Use the feed": partial(self._answer, plan, feed),
            "No, it is other data": partial(self._answer, plan, None),
        }
        self.say(
            f'This looks like the feed "{feed.name}". Add it to that history{brings * bool(feed.brings)}?',
            actions=actions,
        )

    def _answer(self, plan: Plan, feed: Feed | None) -> None:
        self.settled_for = plan.source.location
        self.hide()
        if feed is None:
            self.declined.emit(plan.source.name)
            return
        earlier = replace(feed.plan, data_set=feed.name, name="")
        # Its run may have been added to the history from someone else's file.
        if not consent.agrees_to(self, replace(earlier, source=plan.source).reach() - plan.reach()):
            return
        self._tasks.start(
            self, lambda _: retargeted(earlier, plan.source, plan.tables[0].table), self.accepted.emit, self.show_error
        )
