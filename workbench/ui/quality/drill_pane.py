"""The rows behind the figure that was clicked."""

from PySide6.QtWidgets import QFrame

from workbench.model.conditions import Link, Wording
from workbench.model.scope import Scope
from workbench.tables.listing import Page
from workbench.ui.quality.exploring import Exploring
from workbench.ui.quality.paged_rows import PagedRows
from workbench.ui.widgets import Line, button, column, row


class DrillPane(QFrame):
    def __init__(self, exploring: Exploring) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._expected: int | None = None
        self._cause = ""
        self.title, self.rows = Line(look="strong"), PagedRows(exploring)
        self.rows.page_shown.connect(self._compare)
        heading = row(self.title, button("Close", self.put_away, "chip"), grow=self.title)
        self.setLayout(column(heading, self.rows, grow=self.rows, margin=8))
        self.hide()

    def open(self, position: int, link: Link, scope: Scope, doubt: str = "") -> None:
        """`doubt` is a likelier cause of another count than a change of the source."""
        sampled = "It was made from a sample, and this is another" * scope.is_sample
        self._expected, self._cause = link.rows, doubt or sampled or "The source has changed"
        self.title.setText(f"Rows where {link.condition.describe(Wording())}")
        self.show()
        self.rows.show_rows((position, scope), link.condition, anew=True)

    def _compare(self, page: Page) -> None:
        if self._expected is not None and page.total != self._expected:
            text = f"The profile counted {self._expected:,}, but there are {page.total:,} now. {self._cause}."
            self.rows.notice.say(text, "warning")

    def put_away(self) -> None:
        self.rows.clear("")
        self.hide()
