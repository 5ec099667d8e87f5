from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from workbench.ui.painting import RIGHT
from workbench.ui.widgets import Line, button, column, row, search_box, tooltip

_POSITION = Qt.ItemDataRole.UserRole


class TickList(QWidget):
    """A searchable list of things to tick, each with a remark, perhaps under headings. Positions identify them."""

    ticked_by_user = Signal()
    current_changed = Signal(int)

    def __init__(self, noun: str) -> None:
        super().__init__()
        self.items: list[QTreeWidgetItem] = []
        self.is_provisional = False  # the present ticks are only a suggestion, which the user's first tick replaces
        self._groups: dict[QTreeWidgetItem, list[int]] = {}
        self._icons: Sequence[Callable[[], QIcon]] = ()
        self._width_for_remarks = 0
        self.search = search_box(f"Find {noun}", self._filter)
        self.list = QTreeWidget(columnCount=2)
        self.list.setAccessibleName(f"{noun.title()}s")
        self.list.setHeaderHidden(True)
        self.list.setMinimumWidth(self.fontMetrics().averageCharWidth() * 30)
        self.list.setUniformRowHeights(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # like names often differ only at the end
        self.list.setIndentation(14)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.itemChanged.connect(self._item_ticked)
        self.list.currentItemChanged.connect(lambda: self.current_changed.emit(self.current))
        self._count = Line(look="muted")
        self._count.setAlignment(RIGHT)
        choices = [button(text, partial(self._tick_shown, text == "All"), "chip") for text in ("All", "None")]
        self._choices = row(*choices, self._count, grow=self._count)
        self.setLayout(column(self.search, self.list, self._choices))

    def add_choice(self, text: str, positions: Callable[[], Collection[int]]) -> QWidget:
        """Adds a button beside All that ticks only these positions, among the items that the search shows."""
        choice = button(text, lambda: self._tick_only(positions()), "chip")
        self._choices.insertWidget(1, choice)
        self.setTabOrder(self._choices.itemAt(0).widget(), choice)  # type: ignore[arg-type, union-attr]
        return choice

    @property
    def current(self) -> int:
        position = item.data(0, _POSITION) if (item := self.list.currentItem()) else None
        return -1 if position is None else int(position)

    def choose(self, position: int) -> None:
        self.list.setCurrentItem(self.items[position])

    def show_items(
        self,
        texts: Sequence[str],
        ticked: Collection[int],
        remarks: Sequence[str] = (),
        headings: Sequence[str] = (),
        icons: Sequence[Callable[[], QIcon]] = (),
    ) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            groups = {heading: QTreeWidgetItem(self.list, [heading]) for heading in dict.fromkeys(headings) if heading}
            self._groups = {group: [] for group in groups.values()}
            self._icons = icons
            self.items = []
            for position, text in enumerate(texts):
                parent = groups.get(headings[position] if headings else "", self.list.invisibleRootItem())
                item = QTreeWidgetItem(parent, [text.replace("\n", " "), remarks[position] if remarks else ""])
                item.setData(0, _POSITION, position)
                item.setToolTip(0, tooltip(f"{text}\n{item.text(1)}".strip()))
                self._groups.get(parent, []).append(position)
                self.items.append(item)
            for item in (*groups.values(), *self.items):
                item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 10))
                item.setTextAlignment(1, RIGHT)
            shares = [f"{len(members):,} of {len(members):,}" for members in self._groups.values()]
            widest = max(map(self.fontMetrics().horizontalAdvance, {*remarks, *shares}), default=0)
            self.list.showColumn(1)
            self.list.setColumnWidth(1, min(widest + 14, 150))
            name = max(map(self.fontMetrics().horizontalAdvance, texts[:200]), default=0)
            self._width_for_remarks = min(name, 90) + 70 + self.list.columnWidth(1)
            self._fit_remarks()
            self.list.setRootIsDecorated(bool(groups))
            self.list.expandAll()
        self._colour()
        self.tick(ticked)
        self._filter()

    def _fit_remarks(self) -> None:
        """In a narrow list the names matter more, and the icons and tooltips tell the rest."""
        self.list.setColumnHidden(1, bool(self._icons) and self.width() < self._width_for_remarks)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_remarks()

    def _colour(self) -> None:
        with QSignalBlocker(self.list):
            for item in (*self._groups, *self.items):
                item.setForeground(1, self.palette().placeholderText())
            for item, icon in zip(self.items, self._icons, strict=False):
                item.setIcon(0, icon())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._colour()

    def tick(self, positions: Collection[int]) -> None:
        wanted = set(positions)
        with QSignalBlocker(self.list):
            for position, item in enumerate(self.items):
                item.setCheckState(0, Qt.CheckState.Checked if position in wanted else Qt.CheckState.Unchecked)
            for group, members in self._groups.items():
                count = len(wanted.intersection(members))
                some = Qt.CheckState.PartiallyChecked if count else Qt.CheckState.Unchecked
                group.setCheckState(0, Qt.CheckState.Checked if count == len(members) else some)
                group.setText(1, f"{count:,} of {len(members):,}")
        self._count.setText(f"{len(wanted):,} of {len(self.items):,}" if self.items else "")

    def ticked(self) -> list[int]:
        return [position for position, item in enumerate(self.items) if item.checkState(0) == Qt.CheckState.Checked]

    def _shown(self) -> set[int]:
        return {position for position, item in enumerate(self.items) if not item.isHidden()}

    def _item_ticked(self, item: QTreeWidgetItem) -> None:
        ticked = set(self.ticked())
        if item in self._groups:
            members = self._shown().intersection(self._groups[item])
            on = not members <= ticked
        else:
            members = {item.data(0, _POSITION)}
            on = members <= ticked
        kept = set() if self.is_provisional and on else ticked
        self._tick_for_user(kept | members if on else kept - members)

    def _tick_shown(self, on: bool) -> None:
        self._tick_only(range(len(self.items)) if on else ())

    def _tick_only(self, positions: Collection[int]) -> None:
        shown = self._shown()
        kept = set() if self.is_provisional else set(self.ticked()) - shown
        self._tick_for_user(kept | shown.intersection(positions))

    def _tick_for_user(self, positions: Collection[int]) -> None:
        self.is_provisional = False
        self.tick(positions)
        self.ticked_by_user.emit()

    def _filter(self) -> None:
        wanted = self.search.text().casefold()
        for item in self.items:
            heading = parent.text(0) if (parent := item.parent()) else ""
            item.setHidden(wanted not in f"{heading}.{item.text(0)}".casefold())
        for group, members in self._groups.items():
            group.setHidden(all(self.items[position].isHidden() for position in members))
        if self.current >= 0 and self.items[self.current].isHidden():
            self.choose(next((at for at, item in enumerate(self.items) if not item.isHidden()), self.current))
