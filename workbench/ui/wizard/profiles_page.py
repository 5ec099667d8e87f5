from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QScrollArea, QStackedWidget, QToolButton

from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Request
from workbench.profiles import PROFILES
from workbench.profiles.base import Profile, TableProfile
from workbench.profiles.lattice import MOST_COMBINATIONS
from workbench.profiles.wording import changed_options, request_title
from workbench.ui.controls import exclusive_group
from workbench.ui.icons import icon
from workbench.ui.widgets import STRETCH, Line, button, column, empty, frame, label, row
from workbench.ui.wizard.column_profiles import ColumnProfiles
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.inclusion_dialog import InclusionDialog
from workbench.ui.wizard.named_dialog import NamedDialog
from workbench.ui.wizard.option_form import OptionForm
from workbench.ui.wizard.page import Page
from workbench.ui.wizard.parts import Glyph, Hairline
from workbench.workspace.column_tests import pattern_problem
from workbench.workspace.plans import FAST_OPTIONS, FAST_PROFILES, Named, make_request
from workbench.workspace.tasks import Tasks

_FIXED_TO_LIST = 6  # for each profile type; a package can have hundreds
_ICONS = {
    "null-ratio": "null",
    "length": "ruler",
    "values": "chart-bar",
    "statistics": "sigma",
    "pattern": "regex",
    "key": "key-outline",
    "dependency": "arrow-decision-outline",
    "inclusion": "set-center",
    "semantic": "tag-outline",
    "hygiene": "broom",
}


def cost_text(request: Request, draft: Draft) -> str:
    profile = PROFILES[request.profile]
    if not isinstance(profile, TableProfile):
        left_out = sum(
            len(draft.left_out(table, profile.name) & {*draft.profiled_columns(table)}) for table in draft.ticked
        )
        return f"all but {counted(left_out, 'column')}" if left_out else ""
    if request.superset and not request.superset.choice.columns:
        return "each near key there"
    tables = [table for table in draft.ticked if request.table in (None, table)]
    costs = [profile.cost(request, len({*draft.profiled_columns(table), *request.named_columns})) for table in tables]
    too_many = f", over the limit of {MOST_COMBINATIONS:,}" if max(costs, default=0) > MOST_COMBINATIONS else ""
    return ("over a trillion combinations" if sum(costs) > 10**12 else counted(sum(costs), "combination")) + too_many


class ProfileCard(QFrame):
    def __init__(self, profile: Profile, draft: Draft, tasks: Tasks, edited: Callable[[], None]) -> None:
        super().__init__()
        self._profile = profile
        self._draft = draft
        self._tasks = tasks
        self._edited = edited
        self.tick = QCheckBox(profile.title)
        self.tick.setChecked(profile.name in draft.profiles)
        self.tick.setProperty("look", "strong")
        self.tick.setMinimumWidth(
            self.fontMetrics().horizontalAdvance(max((other.title for other in PROFILES.values()), key=len)) + 60
        )
        self.tick.toggled.connect(self._ticked)
        self.cost = label(look="muted")
        self._named = column()
        self.form = OptionForm(profile.options, draft.options[profile.name], edited)
        self.form.hide()
        self.fold = QToolButton(autoRaise=True, arrowType=Qt.ArrowType.RightArrow)
        self.fold.setText("Options")
        self.fold.setCheckable(True)
        self.fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.fold.setAccessibleName(f"Options of {profile.title}")
        self.fold.toggled.connect(self._unfold)
        question = Line(profile.question, "muted")
        glyph = Glyph(partial(icon, _ICONS.get(profile.name, "chart-box-outline")))
        top = row(glyph, self.tick, question, self.cost, grow=question)
        if isinstance(profile, TableProfile):
            self.name_button = button(
                f"Check {'a' if profile.general else 'an'} {profile.name}…", self._ask_for_columns, "chip"
            )
            top.addWidget(self.name_button)
        top.addWidget(self.fold)
        keeps_room = self.fold.sizePolicy()
        keeps_room.setRetainSizeWhenHidden(True)
        self.fold.setSizePolicy(keeps_room)
        self.fold.setVisible(bool(profile.options))
        top.addStrut(self.fontMetrics().height() + 14)
        layout = column(top, self.form, self._named, Hairline())
        layout.setContentsMargins(0, 0, 6, 0)
        self.setLayout(layout)

    def _unfold(self, shown: bool) -> None:
        self.form.setVisible(shown)
        self.fold.setArrowType(Qt.ArrowType.DownArrow if shown else Qt.ArrowType.RightArrow)

    def _ticked(self, on: bool) -> None:
        draft = self._draft
        name = self._profile.name
        if self._profile.general:
            draft.choose_profile(name, on)
        elif on:  # it has to be told where to look
            self._ask_for_columns()
        else:
            draft.named = [named for named in draft.named if named.profile != name]
            draft.fixed = [request for request in draft.fixed if request.profile != name]
        self._edited()

    def _ask_for_columns(self) -> None:
        dialog: NamedDialog | InclusionDialog
        if self._profile.general:
            dialog = NamedDialog(self, self._draft, self._profile.name)
        else:
            dialog = InclusionDialog(self, self._draft, self._tasks)
        dialog.accepted.connect(lambda: self._add(dialog.named()))
        dialog.open()

    def _add(self, named: Named) -> None:
        if named not in self._draft.named:
            self._draft.named.append(named)
        self._edited()

    def _remove(self, named: Named) -> None:
        self._draft.named.remove(named)
        self._edited()

    def _remove_fixed(self, requests: list[Request]) -> None:
        self._draft.fixed = [request for request in self._draft.fixed if request not in requests]
        self._edited()

    def _list(self, text: str, remove: Callable[[], None]) -> None:
        line = row(Line(text), button("Remove", remove, "chip"), STRETCH)
        line.setContentsMargins(24, 0, 0, 0)
        self._named.addWidget(frame(line))

    def refresh(self) -> None:
        name = self._profile.name
        draft = self._draft
        with suppress(WorkbenchError):  # the wizard's foot says what is wrong with the options
            is_chosen = name in draft.profiles
            self.cost.setText(cost_text(make_request(name, draft.options[name]), draft) if is_chosen else "")
        with QSignalBlocker(self.tick):
            fixed = [request for request in draft.fixed if request.profile == name and request.table in draft.ticked]
            is_named = bool(fixed) or any(named.profile == name for named in draft.named)
            self.tick.setChecked(is_chosen if self._profile.general else is_named)
        empty(self._named)
        for named in draft.named:
            if named.profile == name and named.table in draft.ticked:
                request = make_request(name, draft.options[name], named)
                text = f"{named.table}: {request_title(request)} ({cost_text(request, draft)})"
                self._list(text, partial(self._remove, named))
        for request in fixed[:_FIXED_TO_LIST]:
            details = "; ".join(filter(None, [cost_text(request, draft), changed_options(request)]))
            text = f"{request.table}: {request_title(request)}"
            if details:
                text += f" ({details})"
            self._list(text, partial(self._remove_fixed, [request]))
        if rest := fixed[_FIXED_TO_LIST:]:
            self._list(f"and {len(rest):,} more, which the Review step lists", partial(self._remove_fixed, rest))


class ProfilesPage(Page):
    name = "Profiles"
    question = "What do you want to find out?"

    def __init__(self, draft: Draft, tasks: Tasks) -> None:
        super().__init__(draft, tasks)
        self.cards: dict[str, ProfileCard] = {}
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        presets = [
            button(text, partial(self._preset, fast), "chip") for text, fast in (("Standard", False), ("Fast", True))
        ]
        presets[1].setToolTip("Leaves out patterns, keys, dependencies, value lists, quantiles and histograms")
        self._views = QStackedWidget()
        self._views.addWidget(self._area)
        ways = [
            button("For &all columns", partial(self._show_view, False), "chip"),
            button("For each col&umn", partial(self._show_view, True), "chip"),
        ]
        exclusive_group(self, ways)
        self.setLayout(column(row(*ways, STRETCH, label("Start from", "muted"), *presets), self._views))

    @cached_property
    def each_column(self) -> ColumnProfiles:
        view = ColumnProfiles(self.draft, self.tasks)
        view.edited.connect(self.changed)
        self._views.addWidget(view)
        return view

    def _show_view(self, each_column: bool) -> None:
        self._views.setCurrentWidget(self.each_column if each_column else self._area)
        self.enter()

    def _preset(self, fast: bool) -> None:
        chosen = set(FAST_PROFILES) if fast else Draft().profiles
        for name in PROFILES:
            self.draft.choose_profile(name, name in chosen)
        self.draft.options = {name: dict(FAST_OPTIONS if fast else {}) for name in PROFILES}
        self.enter()

    def enter(self) -> None:
        if self._views.currentWidget() is not self._area:
            self.each_column.refresh()
            self.each_column.grid.setFocus()
            self.changed.emit()
            return
        # They are made anew, since a preset or a data set may have changed their options.
        self.cards = {
            name: ProfileCard(profile, self.draft, self.tasks, self._edited) for name, profile in PROFILES.items()
        }
        self._area.setWidget(frame(column(*self.cards.values(), STRETCH)))
        self._edited()
        next(iter(self.cards.values())).tick.setFocus()

    def recognised(self) -> None:
        if self._views.currentWidget() is not self._area:
            self.each_column.grid.cells.refresh()
            self.each_column.show_test()

    def _edited(self) -> None:
        for card in self.cards.values():
            card.refresh()
        self.changed.emit()

    def obstacle(self) -> str:
        return self.obstacle_in(self.draft)

    @staticmethod
    def obstacle_in(draft: Draft) -> str:
        for tests in draft.tests_to_apply().values():
            for name, test in tests.items():
                if pattern_problem(test.pattern):
                    return f'The pattern for "{name}" is not valid.'
        try:
            return "" if draft.requests() else "Tick at least one profile."
        except WorkbenchError as error:
            return error.message
