"""What every page can do with the selection, and the menu that picks rows of one column by keyboard."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QMenu

from workbench.model.rules import Rule
from workbench.model.views import display
from workbench.tables.engine import Order
from workbench.ui.widgets import Notice, literal
from workbench.workspace.exploring.column_lines import ColumnLines
from workbench.workspace.exploring.exploration import Exploration
from workbench.workspace.exploring.selection import Chip

_LONGEST_ITEM = 50


@dataclass(frozen=True)
class Actions:
    """What the viewer does for its pages when they call."""

    exploration: Exploration
    notice: Notice
    pick: Callable[[Chip, bool], object]  # True adds the chip to that of the same chart, in place of replacing it
    show_rows: Callable[[Chip], object]
    show_check: Callable[[str], object]  # by its key
    show_page: Callable[[str], object]
    make_rule: Callable[[Rule | None], object]
    filter_by: Callable[[str], object]  # opens the form, for this column or any
    profile_rows: Callable[[], object]
    chart: Callable[[str | None], object]
    save_copy: Callable[[], object]


def fill_column_menu(menu: QMenu, actions: Actions, lines: ColumnLines, name: str, sorts: bool) -> None:
    exploration = actions.exploration
    line = lines.of(name)
    if sorts:
        for title, order in (("Sort &ascending", Order(name)), ("Sort &descending", Order(name, descending=True))):
            item = menu.addAction(title, partial(exploration.sort, None if exploration.order == order else order))
            item.setCheckable(True)
            item.setChecked(exploration.order == order)
        menu.addSeparator()
    for at, rows in enumerate(line.segments or ()):
        if rows:
            menu.addAction(
                f"Only {line.segment_name(at)}\t{rows:,}", partial(actions.pick, lines.chip(name, at), False)
            )
    if line.facet.heights:
        values = menu.addMenu("Only the &range" if line.facet.bins else "Only the &value")
        for at, rows in enumerate(line.selected or line.facet.heights):
            title = f"{literal(display(line.facet.label(at))[:_LONGEST_ITEM])}\t{rows:,}"
            values.addAction(title, partial(actions.pick, line.facet.chip(at), False)).setVisible(rows > 0)
    menu.addAction("&Filter by a condition…", partial(actions.filter_by, name))
    menu.addSeparator()
    menu.addAction("&Chart…", partial(actions.chart, name))
