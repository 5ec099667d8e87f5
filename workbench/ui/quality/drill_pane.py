"""The rows behind the figure that was clicked."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from workbench.conditions import EVERY_ROW
from workbench.model.conditions import Link, Wording
from workbench.tables.listing import Page
from workbench.ui.quality.paged_rows import PagedRows
from workbench.ui.widgets import Line, button, column, row
from workbench.workspace.document.document import Document
from workbench.workspace.document.rows import Rows


class DrillPane(QFrame):
    look_requested = Signal(object)  # at the rows that meet this condition

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._link = Link(EVERY_ROW)
        self._cause = ""
        self.title = Line(look="strong")
        self.rows = PagedRows(document)
        self.rows.page_shown.connect(self._compare)
        self._look = button("Profile these rows", lambda: self.look_requested.emit(self._link.condition), "chip")
        heading = row(self.title, self._look, button("Close", self.put_away, "chip"), grow=self.title)
        self.setLayout(column(heading, self.rows, grow=self.rows, margin=8))
        self.hide()

    def open(self, rows: Rows, link: Link, doubt: str = "", offers_look: bool = True) -> None:
        """`doubt` is a likelier cause of another count than a change of the source."""
        usual = "It was made from a sample, and this is another" if rows.scope.is_sample else "The source has changed"
        self._link = link
        self._cause = doubt or usual
        self._look.setVisible(offers_look)
        self._look.setEnabled(False)
        self.title.setText(f"Rows where {link.condition.describe(Wording())}")
        self.show()
        self.rows.show_rows(rows, link.condition)

    def _compare(self, page: Page) -> None:
        self._look.setEnabled(page.total > 0)
        if self._link.rows is not None and page.total != self._link.rows:
            text = f"The profile counted {self._link.rows:,}, but there are {page.total:,} now. {self._cause}."
            self.rows.notice.say(text, "warning")

    def put_away(self) -> None:
        self.rows.clear("")
        self.hide()
