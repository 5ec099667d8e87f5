"""What the viewer asks of each of its pages."""

from PySide6.QtGui import QIcon, QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QFrame, QLineEdit, QWidget

from workbench.model.resources import resource
from workbench.ui.widgets import column, named
from workbench.workspace.exploring.exploration import Need
from workbench.workspace.history.past import Past


class Page(QFrame):
    needs = Need.NOTHING
    follows_the_selection = True
    past = Past()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "page")

    def refresh(self) -> None:
        """Called while the page is on screen, whenever something may have changed."""
        raise NotImplementedError

    @staticmethod
    def stacked(*parts: QWidget) -> QBoxLayout:
        """Lays the parts one above another without a gap. The last takes the spare room."""
        layout = column(*parts, grow=parts[-1])
        layout.setSpacing(0)
        return layout


def finder(page: QWidget, name: str) -> QLineEdit:
    """Makes a page's search box, to which Ctrl+F goes."""
    box = named(QLineEdit(placeholderText=name, clearButtonEnabled=True), name)
    box.setFixedWidth(170)
    box.addAction(QIcon(str(resource("search.svg"))), QLineEdit.ActionPosition.LeadingPosition)
    QShortcut(QKeySequence.StandardKey.Find, page, box.setFocus)
    return box
