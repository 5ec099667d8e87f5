"""The form for a chip that no chart offers."""

from PySide6.QtWidgets import QWidget

from workbench.conditions import IsNull
from workbench.conditions.base import row_test
from workbench.model.conditions import Wording
from workbench.model.control import WorkbenchError
from workbench.ui.controls import enable_ok
from workbench.ui.quality.condition_form import ConditionGroup
from workbench.ui.widgets import STRETCH, Form, column, dialog_buttons, label, size_within_screen
from workbench.workspace.document.document import Document
from workbench.workspace.exploring.selection import Chip


class FilterDialog(Form):
    def __init__(self, parent: QWidget, document: Document, name: str) -> None:
        super().__init__(parent, "Filter")
        names = [own.name for own in document.table.columns]
        self.conditions = ConditionGroup(document.rows().plan, names, IsNull(name or names[0]), about_rows=True)
        self.sentence = label(look="strong", wrap=True)
        self._buttons = dialog_buttons(self)
        self.setLayout(
            column(label("Only the rows where"), self.conditions, STRETCH, self.sentence, self._buttons, margin=14)
        )
        size_within_screen(self, 820, 220)
        self.conditions.changed.connect(self._changed)
        self._changed()

    def chip(self) -> Chip:
        test = row_test(self.conditions.condition())
        for part in test.walk():
            part.validate()
        return Chip(test, test.describe(Wording()))

    def _changed(self) -> None:
        problem = ""
        try:
            self.sentence.setText(self.chip().words[:600])
        except (WorkbenchError, ValueError) as error:
            problem = str(error) if isinstance(error, WorkbenchError) else "Fill in the empty fields."
            self.sentence.setText(problem)
        enable_ok(self._buttons, not problem)
