"""The window opens before the heavy libraries are imported. They load afterwards, without holding it up."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from workbench.ui.icons import icon
from workbench.workspace.tasks import Failed, Task, Tasks

# Only modules without Qt load in the background: PySide crashes if a worker sets up its classes beside the window.
_NEEDED = ("workbench.workspace.run", "workbench.workspace.profile_files")
_LATER = ("sqlalchemy", "sqlglot", "workbench.workspace.browse", "workbench.workspace.document.document")
_ICON_STEPS = ("qtpy", "qtpy.QtCore", "qtpy.QtGui", "qtpy.QtWidgets", "qtawesome")
_WIDGETS = ("workbench.ui.wizard.wizard", "workbench.ui.viewer.viewer")

Step = Callable[[], object]


class Loader(QObject):
    def __init__(self, parent: QObject, tasks: Tasks, failed: Failed) -> None:
        super().__init__(parent)
        self._tasks = tasks
        self._failed = failed
        self._start = QTimer(self, singleShot=True)

    def when_loaded(self, action: Step) -> None:
        self._tasks.start(self, partial(_import_all, _NEEDED), lambda _: action(), self._failed)

    def load_everything(self, icons_loaded: Step, widgets_loaded: Step) -> None:
        icons: list[Step] = [*_importing(_ICON_STEPS), partial(icon, "table"), icons_loaded]
        widgets = [*_importing(_WIDGETS), widgets_loaded]

        def load_the_rest() -> None:
            self._tasks.start(self, partial(_import_all, _LATER), lambda _: self._one_by_one(widgets), self._failed)

        self._start.timeout.connect(partial(self.when_loaded, partial(self._one_by_one, [*icons, load_the_rest])))
        self._start.start(0)

    def stop(self) -> None:
        self._start.stop()

    def _one_by_one(self, steps: Sequence[Step]) -> None:
        """Each step has a turn of the event loop to itself, so that clicks are answered in between.

        They go through the tasks, so that closing the window drops those that are left.
        """

        def take_step(_: None) -> None:
            self._one_by_one(steps[1:])
            steps[0]()

        if steps:
            self._tasks.start(self, lambda task: None, take_step)


def _importing(modules: Sequence[str]) -> list[Step]:
    return [partial(import_module, module) for module in modules]


def _import_all(modules: Sequence[str], task: Task) -> None:
    for module in modules:
        import_module(module)
