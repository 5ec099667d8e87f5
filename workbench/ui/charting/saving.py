"""Sends a picture to a file or to the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from workbench.charts.export import image_of, painted
from workbench.charts.pictures import SIZES, Picture, Size
from workbench.ui import dialogs
from workbench.ui.widgets import Notice, button
from workbench.workspace import profile_files
from workbench.workspace.document.document import Document
from workbench.workspace.files import write_atomically
from workbench.workspace.outputs import refuse_inputs
from workbench.workspace.tasks import Task

Export = Callable[[str, Size], object]  # gets png, svg or clipboard


def add_exports(menu: QMenu, export: Export) -> None:
    for name, size in SIZES.items():
        menu.addSeparator()
        menu.addAction(f"Copy for a {name}", partial(export, "clipboard", size))
        for suffix in ("png", "svg"):
            menu.addAction(f"{suffix.upper()} for a {name}…", partial(export, suffix, size))


def export_button(text: str, export: Export) -> QPushButton:
    widget = button(text, look="menu")
    widget.setMenu(QMenu(widget))
    add_exports(widget.menu(), export)
    return widget


def send_picture(parent: QWidget, document: Document, notice: Notice, picture: Picture, target: str) -> None:
    if target == "clipboard":
        QApplication.clipboard().setImage(image_of(picture))
        notice.say("The picture is on the clipboard.")
        return
    name = f"{profile_files.file_stem(picture.title)}.{target}"
    if path := dialogs.file_to_save(parent, "Export", name, f"{target.upper()} (*.{target})"):
        work = writing(document, picture, path, target, overwrite=True)
        document.tasks.start(parent, work, lambda _: notice.say(f"Saved {path}"), notice.show_error)


def writing(document: Document, picture: Picture, path: Path, suffix: str, overwrite: bool) -> Callable[[Task], None]:
    """Only the GUI thread may paint; compressing and writing happen in the background."""
    content = painted(picture, suffix)
    plan = document.report.plan
    profile = document.run.path

    def write(task: Task) -> None:
        refuse_inputs(path, plan, [profile])
        write_atomically(path, content(), overwrite)

    return write
