"""The chips that are on, above a page."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QScrollArea, QWidget

from workbench.model.views import percent
from workbench.ui.controls import enable_if, make_unobtrusive
from workbench.ui.exploring.actions import Actions
from workbench.ui.icons import Iconed
from workbench.ui.widgets import STRETCH, Line, button, empty, frame, label, literal, named, row, tooltip
from workbench.workspace.exploring.selection import Chip, Selection

_WIDEST_CHIP = 280


class FilterBar(QFrame):
    def __init__(self, actions: Actions, hint: str, *extras: QWidget, has_charts: bool = False) -> None:
        super().__init__()
        self.setProperty("look", "bar")
        self._actions = actions
        self._hint = hint
        self._shown = Selection()
        self.filter_button = Iconed.button("Fi&lter", "filter-plus-outline", partial(actions.filter_by, ""))
        self._chips = row()
        self._has_charts = has_charts
        self.count = label(look="strong")
        self.remark = label(look="muted")
        self._scale = Line("Narrow bars are enlarged", "small")
        self.clear_button = button("Clear", partial(actions.exploration.select, Selection()), "link")
        self._area = QScrollArea(widgetResizable=True)
        make_unobtrusive(self._area)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setWidget(
            frame(row(self._chips, self.count, self.remark, self.clear_button, self._scale, STRETCH), "page")
        )
        self._area.setFixedHeight(self.filter_button.sizeHint().height() + 2)
        layout = row(self.filter_button, self._area, *extras, grow=self._area)
        layout.setContentsMargins(18, 7, 18, 7)
        self.setLayout(layout)

    def refresh(self) -> None:
        exploration = self._actions.exploration
        selection = exploration.selection
        if selection != self._shown:
            self._shown = selection
            empty(self._chips)
            for chip in selection.chips:
                self._chips.addWidget(self._button(chip, len(selection.chips)))
        enable_if(self.filter_button, exploration.is_possible, "This profile's rows cannot be read now.")
        self.clear_button.setVisible(bool(selection))
        glance = exploration.counted
        is_counted = glance is not None and not exploration.is_counting
        self.count.setText(f"{glance.rows:,}" if glance and is_counted else "")
        self.count.setVisible(is_counted)
        if not selection:
            self.remark.setText(self._hint if exploration.is_possible else "")
        elif glance and is_counted:
            share = f" ({percent(glance.rows / glance.table_rows)})" if glance.table_rows else ""
            self.remark.setText(f"of {glance.table_rows:,} rows{share}")
        else:
            self.remark.setText("Could not be counted" if exploration.problem else "Counting…")
        self._scale.setVisible(self._has_charts and glance is not None and glance.is_small)

    def _button(self, chip: Chip, chips: int) -> QWidget:
        """Makes the widget for a chip, whose words open a menu and whose cross takes it off."""
        exploration = self._actions.exploration

        def take_off() -> None:
            exploration.select(exploration.selection.without(chip))

        widest = max(110, min(_WIDEST_CHIP, (self._area.width() - 240) // chips - 40))
        text = self.fontMetrics().elidedText(chip.text, Qt.TextElideMode.ElideRight, widest)
        words = named(QPushButton(literal(text)), chip.text)
        words.setToolTip(tooltip(f"{chip.text}\nClick to invert it or take it off."))
        menu = QMenu(words)
        menu.addAction("&Invert", lambda: exploration.select(exploration.selection.inverting(chip)))
        menu.addAction("&Take off", take_off)
        words.setMenu(menu)
        cross = named(Iconed.button("", "close", take_off, "cross", "accent"), f"Take off: {chip.text}")
        layout = row(words, cross)
        layout.setSpacing(0)
        return frame(layout, "chip")
