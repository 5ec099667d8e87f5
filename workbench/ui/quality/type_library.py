"""The list of semantic types: the user's own, then the built-in ones."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.catalog.library import describe_type, own_types, type_descriptions
from workbench.model.control import WorkbenchError
from workbench.model.views import Grid
from workbench.profiles.semantic.built_in import BUILT_IN
from workbench.ui import dialogs
from workbench.ui.dictionary.description_edit import DescriptionEdit
from workbench.ui.grid_table import GridTable
from workbench.ui.quality.type_dialog import TypeDialog
from workbench.ui.widgets import STRETCH, Form, Notice, button, column, confirm, label, row, size_within_screen
from workbench.workspace.types import delete_type, export_types, import_types

_FILES = "Semantic types (*.json)"


class TypeLibrary(Form):
    def __init__(self, parent: QWidget) -> None:
        self._user_types = own_types()
        super().__init__(parent, "Type library")
        self.table = GridTable("Types")
        self.notice = Notice()
        self._about = label()
        self.description = DescriptionEdit("Description of the type")
        self._edit = button("&Edit…", partial(self._open, False))
        self._delete = button("&Delete", self._remove)
        self.table.row_chosen.connect(self._enable)
        self.table.row_chosen.connect(self._show_description)
        self.table.row_opened.connect(self._edit.click)
        changes = button("&New…", partial(self._open, True)), self._edit, self._delete
        files = button("&Import…", self._import), button("E&xport…", self._export)
        buttons = row(*changes, *files, STRETCH, button("Close", self.accept))
        parts = self.table, self._about, self.description, self.notice, buttons
        self.setLayout(column(*parts, grow=self.table, margin=14))
        size_within_screen(self, 760, 520)
        self._list()

    def _list(self, keep_place: bool = False) -> None:
        self._user_types = own_types()
        self._described = type_descriptions()
        rows = tuple(
            (
                listed.name,
                "Yours" if listed in self._user_types else "Built in",
                "Yes" if listed.validates else "No",
                self._described.get(listed.name, ""),
                listed.pattern or ", ".join((listed.members or listed.values)[:20]) or "A checksum or code list",
            )
            for listed in (*self._user_types, *BUILT_IN)
        )
        self.table.show_grid(Grid(("Type", "Whose", "Validates", "Description", "Definition"), rows), None, keep_place)
        self.table.choose_first_if_none()

    def _enable(self, position: int) -> None:
        for control in (self._edit, self._delete):
            control.setEnabled(position < len(self._user_types))

    def _show_description(self, position: int) -> None:
        name = (*self._user_types, *BUILT_IN)[position].name
        self._about.setText(f"Description of {name}:")
        self.description.show_text(name, self._described.get(name, ""), partial(self._describe, name))

    def _describe(self, name: str, text: str) -> None:
        self._attempt(partial(describe_type, name, text), keep_place=True)
        self._show_description(self.table.chosen_row)

    def _open(self, new: bool) -> None:
        dialog = TypeDialog(self, None if new else self._user_types[self.table.chosen_row])
        dialog.accepted.connect(self._list)
        dialog.open()

    def _attempt(self, change: Callable[[], object], keep_place: bool = False) -> None:
        self.notice.hide()
        try:
            change()
        except WorkbenchError as error:
            self.notice.show_error(error)
        self._list(keep_place)

    def _remove(self) -> None:
        name = self._user_types[self.table.chosen_row].name
        if confirm(self, f"Delete the type {name}?", "Delete", "Keep"):
            self._attempt(partial(delete_type, name))

    def _import(self) -> None:
        if path := dialogs.file_to_open(self, "Import types", _FILES):
            self._attempt(partial(import_types, path))

    def _export(self) -> None:
        if path := dialogs.file_to_save(self, "Export your types", "types.json", _FILES):
            self._attempt(partial(export_types, self._user_types, path))
