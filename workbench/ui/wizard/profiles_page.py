from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QScrollArea, QToolButton

from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Request
from workbench.profiles import PROFILES
from workbench.profiles.base import Profile, TableProfile
from workbench.profiles.lattice import MOST_COMBINATIONS
from workbench.profiles.wording import request_title
from workbench.ui.widgets import STRETCH, Line, button, column, empty, frame, label, row
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.inclusion_dialog import InclusionDialog
from workbench.ui.wizard.named_dialog import NamedDialog
from workbench.ui.wizard.option_form import OptionForm
from workbench.ui.wizard.page import Page
from workbench.workspace.plans import FAST_OPTIONS, FAST_PROFILES, Named, make_request
from workbench.workspace.tasks import Tasks


def cost_text(request: Request, draft: Draft) -> str:
    profile = PROFILES[request.profile]
    if not isinstance(profile, TableProfile):
        return ""
    if request.superset and not request.superset.choice.columns:
        return "each near key there"
    tables = [table for table in draft.ticked if request.table in (None, table)]
    costs = [profile.cost(request, len({*draft.chosen_columns(t), *request.named_columns})) for t in tables]
    too_many = f", over the limit of {MOST_COMBINATIONS:,}" if max(costs, default=0) > MOST_COMBINATIONS else ""
    return ("over a trillion combinations" if sum(costs) > 10**12 else counted(sum(costs), "combination")) + too_many


class ProfileCard(QFrame):
    def __init__(self, profile: Profile, draft: Draft, tasks: Tasks, edited: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._profile = profile
        self._draft = draft
        self._tasks = tasks
        self._edited = edited
        self.tick = QCheckBox(profile.title)
        self.tick.setChecked(profile.name in draft.profiles)
        self.tick.setProperty("look", "strong")
        self.tick.setMinimumWidth(self.fontMetrics().averageCharWidth() * 31)
        self.tick.toggled.connect(self._ticked)
        self.cost = label()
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
        top = row(self.tick, question, self.cost, grow=question)
        if isinstance(profile, TableProfile):
            self.name_button = button(
                f"Check {'a' if profile.general else 'an'} {profile.name}…", self._ask_for_columns, "chip"
            )
            top.addWidget(self.name_button)
        if profile.options:
            top.addWidget(self.fold)
        top.addStrut(self.fold.sizeHint().height())
        self.setLayout(column(top, self.form, self._named, margin=10))

    def _unfold(self, shown: bool) -> None:
        self.form.setVisible(shown)
        self.fold.setArrowType(Qt.ArrowType.DownArrow if shown else Qt.ArrowType.RightArrow)

    def _ticked(self, on: bool) -> None:
        draft = self._draft
        name = self._profile.name
        if self._profile.general:
            (draft.profiles.add if on else draft.profiles.discard)(name)
        elif on:  # it has to be told where to look
            self._ask_for_columns()
        else:
            draft.named = [named for named in draft.named if named.profile != name]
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

    def refresh(self) -> None:
        if not isinstance(self._profile, TableProfile):
            return
        name = self._profile.name
        draft = self._draft
        self.cost.setText(cost_text(make_request(name, draft.options[name]), draft) if name in draft.profiles else "")
        if not self._profile.general:
            self.tick.blockSignals(True)
            self.tick.setChecked(any(named.profile == name for named in draft.named))
            self.tick.blockSignals(False)
        empty(self._named)
        for named in draft.named:
            if named.profile == name and named.table in draft.ticked:
                request = make_request(name, draft.options[name], named)
                text = Line(f"{named.table}: {request_title(request)} ({cost_text(request, draft)})")
                line = row(text, button("Remove", partial(self._remove, named), "chip"), STRETCH)
                line.setContentsMargins(24, 0, 0, 0)
                self._named.addWidget(frame(line))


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
        self.setLayout(column(row(label("Start from:", "muted"), *presets, STRETCH), self._area))

    def _preset(self, fast: bool) -> None:
        self.draft.profiles = set(FAST_PROFILES) if fast else Draft().profiles
        self.draft.options = {name: dict(FAST_OPTIONS if fast else {}) for name in PROFILES}
        self.forget_cards()
        self.enter()

    def forget_cards(self) -> None:
        """They are made again from the draft when the page is next shown."""
        self.cards = {}

    def enter(self) -> None:
        if not self.cards:
            self.cards = {
                name: ProfileCard(profile, self.draft, self.tasks, self._edited) for name, profile in PROFILES.items()
            }
            self._area.setWidget(frame(column(*self.cards.values(), STRETCH)))
        self._edited()
        next(iter(self.cards.values())).tick.setFocus()

    def _edited(self) -> None:
        for card in self.cards.values():
            card.refresh()
        self.changed.emit()

    def obstacle(self) -> str:
        try:
            return "" if self.draft.requests() else "Tick at least one profile."
        except WorkbenchError as error:
            return error.message
