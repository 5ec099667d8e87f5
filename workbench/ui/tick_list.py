from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from workbench.ui.widgets import STRETCH, Line, button, column, row, search_box, tooltip

_POSITION = Qt.ItemDataRole.UserRole


class TickList(QWidget):
    """A searchable list of things to tick, each with a remark, perhaps under headings. Positions identify them."""

    ticked_by_user = Signal()
    current_changed = Signal(int)

    def __init__(self, noun: str) -> None:
        super().__init__()
        self.items: list[QTreeWidgetItem] = []
        self.search = search_box(f"Find {noun}", self._filter)
        self.list = QTreeWidget(columnCount=2)
        self.list.setAccessibleName(f"{noun.title()}s")
        self.list.setHeaderHidden(True)
        self.list.setMinimumWidth(self.fontMetrics().averageCharWidth() * 30)
        self.list.setUniformRowHeights(True)
        self.list.setIndentation(14)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.itemChanged.connect(self.ticked_by_user)
        self.list.currentItemChanged.connect(lambda: self.current_changed.emit(self.current))
        self._count = Line(look="muted")
        self.ticked_by_user.connect(self._show_count)
        choices = [button(text, partial(self._tick_shown, text == "All"), "chip") for text in ("All", "None")]
        self.setLayout(column(self.search, self.list, row(*choices, self._count, STRETCH)))

    @property
    def current(self) -> int:
        position = item.data(0, _POSITION) if (item := self.list.currentItem()) else None
        return -1 if position is None else int(position)

    def choose(self, position: int) -> None:
        self.list.setCurrentItem(self.items[position])

    def show_items(
        self, texts: Sequence[str], ticked: Collection[int], remarks: Sequence[str] = (), headings: Sequence[str] = ()
    ) -> None:
        self.list.blockSignals(True)
        self.list.clear()
        groups = {heading: QTreeWidgetItem(self.list, [heading]) for heading in dict.fromkeys(headings) if heading}
        self.items = []
        for position, text in enumerate(texts):
            parent = groups.get(headings[position] if headings else "", self.list.invisibleRootItem())
            item = QTreeWidgetItem(parent, [text.replace("\n", " "), remarks[position] if remarks else ""])
            item.setData(0, _POSITION, position)
            item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 8))
            item.setToolTip(0, tooltip(text))
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setForeground(1, self.palette().placeholderText())
            self.items.append(item)
        widest = max(map(self.fontMetrics().horizontalAdvance, set(remarks)), default=0)
        self.list.setColumnWidth(1, min(widest + 14, 150))
        self.list.setRootIsDecorated(bool(groups))
        self.list.expandAll()
        self.list.blockSignals(False)
        self.tick(ticked)
        self._filter()

    def tick(self, positions: Collection[int]) -> None:
        wanted = set(positions)
        self.list.blockSignals(True)
        for position, item in enumerate(self.items):
            item.setCheckState(0, Qt.CheckState.Checked if position in wanted else Qt.CheckState.Unchecked)
        self.list.blockSignals(False)
        self._show_count()

    def ticked(self) -> list[int]:
        return [position for position, item in enumerate(self.items) if item.checkState(0) == Qt.CheckState.Checked]

    def _show_count(self) -> None:
        self._count.setText(f"{len(self.ticked()):,} of {len(self.items):,}" if self.items else "")

    def _tick_shown(self, on: bool) -> None:
        shown = {position for position, item in enumerate(self.items) if not item.isHidden()}
        self.tick(set(self.ticked()) | shown if on else set(self.ticked()) - shown)
        self.ticked_by_user.emit()

    def _filter(self) -> None:
        wanted = self.search.text().casefold()
        for item in self.items:
            heading = parent.text(0) if (parent := item.parent()) else ""
            item.setHidden(wanted not in f"{heading}.{item.text(0)}".casefold())
        if self.current >= 0 and self.items[self.current].isHidden():
            self.choose(next((at for at, item in enumerate(self.items) if not item.isHidden()), self.current))
