from PySide6.QtWidgets import QPlainTextEdit, QWidget

from workbench.ui.controls import use_fixed_font
from workbench.ui.widgets import Form, column, dialog_buttons, label


class QueryDialog(Form):
    def __init__(self, parent: QWidget, query: str) -> None:
        super().__init__(parent, "Profile a query")
        self.editor = QPlainTextEdit(query, tabChangesFocus=True, placeholderText="SELECT …")
        self.editor.setAccessibleName("Query")
        use_fixed_font(self.editor)
        hint = label("One SELECT, in this database's own SQL. Its columns need names, each used once.", "muted")
        self.setLayout(column(hint, self.editor, dialog_buttons(self), margin=14))
        self.resize(640, 320)
