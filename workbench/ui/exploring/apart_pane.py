"""Beside the rows: what sets them apart, and how they are split over any column."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QComboBox, QWidget

from workbench.checks.why import Trait
from workbench.conditions import IsNull
from workbench.model.views import percent
from workbench.ui.controls import enable_if, keep_narrow, show_or_hide
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.pane import Pane, Share, ShareBars, trait_bars
from workbench.ui.widgets import STRETCH, button, column, empty, frame, label, named, row
from workbench.workspace.exploring.column_lines import ColumnLine, ColumnLines
from workbench.workspace.exploring.selection import Chip

_EMPTY = 2  # among a column's segments
_COLUMNS_TO_TRY = 50


class _Group(NamedTuple):
    """The rows that have one value of the column by which the selection is split."""

    name: str
    part: int
    whole: int
    chip: Chip


class ApartPane(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._actions = actions
        self._exploration = actions.exploration
        self._lines: ColumnLines | None = None
        self._shown: list[Trait] | None = None
        self._names: list[str] = []  # of the columns that the box offers
        self._is_chosen = False
        self.remark = label(look="muted", wrap=True)
        self._traits = column()
        self.split_box = named(QComboBox(maxVisibleItems=25, minimumContentsLength=10), "Split by")
        keep_narrow(self.split_box)
        self.split_box.activated.connect(self._choose)
        self._caption = label(look="small", wrap=True)
        self.split = ShareBars("Split")
        self._profile_button = button("Profile these rows", actions.profile_rows)
        self._rule_button = button("Make a rule", lambda: actions.make_rule(self._exploration.selection.as_rule()))
        apart = label("What sets these rows apart", "heading"), self.remark, self._traits
        split = label("Split by", "heading"), self.split_box, self._caption, self.split
        self.setLayout(column(Pane(row(self._profile_button, self._rule_button, STRETCH), *apart, *split)))

    def refresh(self, lines: ColumnLines) -> None:
        self._lines = lines
        glance = self._exploration.counted
        for command in (self._profile_button, self._rule_button):
            enable_if(command, glance and glance.rows, "Select some rows first.")
        if any(chip.searched for chip in self._exploration.selection.chips):
            enable_if(self._rule_button, False, "A search in every column makes no rule. Take it off first.")
        traits = self._exploration.traits
        names = [profiled.name for profiled in lines.table.columns]
        if names != self._names:
            self._names = names
            self.split_box.clear()
            self.split_box.addItems(names)
            self._is_chosen = False
        is_looking = traits is None and self._exploration.selection
        if not self._is_chosen and not is_looking:
            self.split_box.setCurrentText(traits[0].column if traits else self._plainest_split(lines, names))
        show_or_hide(self.remark, self._remark(traits))
        if traits != self._shown:
            self._shown = traits
            empty(self._traits)
            for trait in traits or ():
                self._add(trait)
        self._show_split()

    def _plainest_split(self, lines: ColumnLines, names: list[str]) -> str:
        """The first column whose few values cover most rows. A split by the selection's own column tells nothing."""
        selected = self._exploration.selection.columns
        facets = (lines.of(name).facet for name in names[:_COLUMNS_TO_TRY] if name not in selected)
        for facet in facets:
            if len(facet.values) > 1 and not facet.are_masks and 2 * sum(facet.heights) > (lines.table.rows or 0):
                return facet.column.name
        return names[0]

    def _remark(self, traits: list[Trait] | None) -> str:
        if not self._exploration.selection:
            return "Click a bar in a header, or open a check's rows, to learn where they gather."
        if traits is None:
            return "" if self._exploration.problem else "Looking…"
        return "" if traits else "Nothing does, beyond what chance would give."

    def _add(self, trait: Trait) -> None:
        if trait.condition == IsNull(trait.column):
            words = f"{trait.column} is empty"
        else:
            words = trait.words.replace(trait.column, f"{trait.column} is", 1)
        bars = trait_bars(words, trait, partial(self._actions.pick, Chip(trait.condition, words)))
        lines = column(label(words[:200], wrap=True), bars)
        lines.setSpacing(2)
        lines.setContentsMargins(0, 0, 0, 8)
        self._traits.addWidget(frame(lines, "entry"))

    def _choose(self) -> None:
        self._is_chosen = True
        self._show_split()

    def _show_split(self) -> None:
        assert self._lines is not None
        line = self._lines.of(self.split_box.currentText())
        is_selecting = bool(self._exploration.selection)
        shares = [] if is_selecting and not self._exploration.counted else self._shares(self._lines, line)
        about = "How much of each is selected" if is_selecting else "The share of all rows"
        self._caption.setText(about if line.facet.heights else "No value is common enough to split by.")
        self.split.show_shares(shares)

    def _shares(self, lines: ColumnLines, line: ColumnLine) -> list[Share]:
        facet = line.facet
        parts = line.selected or facet.heights
        groups = [
            _Group(facet.label(at), parts[at], whole, facet.chip(at)) for at, whole in enumerate(facet.heights) if whole
        ]
        saved = lines.whole_segments(line.column.name)
        if saved and saved[_EMPTY] and line.segments:
            chip = lines.chip(line.column.name, _EMPTY)
            groups.append(_Group("(no value)", line.segments[_EMPTY], saved[_EMPTY], chip))
        if line.selected is None:
            groups = [group._replace(whole=lines.table.rows or 1) for group in groups]
        if not facet.bins:
            groups.sort(key=lambda group: -group.part)
        tallest = max((group.part / group.whole for group in groups), default=0) or 1
        shares = []
        for name, part, whole, chip in groups:
            pick = partial(self._actions.pick, chip)
            remark = f"{part:,} of {whole:,} rows"
            shares.append(Share(name, part / whole / tallest, percent(part / whole), remark=remark, pick=pick))
        return shares
