"""The Overview's headline figures."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from workbench.catalog.library import score_weights
from workbench.charts.colours import colours_of
from workbench.checks.account import tally_of
from workbench.checks.score import dimensions, score
from workbench.checks.verdict import judge_table
from workbench.checks.wording import NO_SCORE, score_title, sound_rows_text
from workbench.model.rules import Verdict
from workbench.model.views import percent
from workbench.ui.exploring.actions import Actions
from workbench.ui.widgets import STRETCH, column, label, row, tooltip
from workbench.workspace.history.past import Past


class Figure(QPushButton):
    def __init__(self, opened: Callable[[], object], picture: QWidget | None = None) -> None:
        super().__init__()
        self.setProperty("look", "figure")
        self.clicked.connect(lambda: opened())
        self.name = ""
        self.title = label(look="small")
        self.figure = label(look="hero")
        self.trend = label(look="small")
        layout = column(self.title, row(picture or self.figure, self.trend, STRETCH))
        layout.setSpacing(0)
        layout.setContentsMargins(8, 4, 8, 4)
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        return self.layout().sizeHint()  # type: ignore[union-attr]

    def minimumSizeHint(self) -> QSize:
        return QSize(40, self.sizeHint().height())

    def say(self, title: str, figure: str, remark: str = "") -> None:
        self.name = title
        self.title.setText(title)
        self.figure.setText(figure)
        self.setAccessibleName(f"{title}: {figure}")
        self.setToolTip(tooltip(remark))


class _Deliveries(QWidget):
    rows: tuple[int, ...] = ()

    def sizeHint(self) -> QSize:
        return QSize(120, 28)

    def paintEvent(self, event: QPaintEvent) -> None:
        tallest = max(self.rows, default=0) or 1
        with QPainter(self) as painter:
            for at, rows in enumerate(self.rows):
                tall = max(1, (self.height() - 4) * rows / tallest)
                painter.fillRect(
                    QRectF(15 * at, self.height() - tall, 13, tall), QColor(colours_of(self.palette()).accent)
                )


class FiguresStrip(QFrame):
    def __init__(self, actions: Actions, open_score: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("look", "bar")
        self._exploration = actions.exploration
        self._judged: tuple[object, ...] = ()
        self._sound = ("", "")
        self._bars = _Deliveries()
        self.sound = Figure(lambda: actions.show_page("checks"))
        self.rules = Figure(lambda: actions.show_page("checks"))
        self.score = Figure(open_score)
        self.deliveries = Figure(lambda: actions.show_page("changes"), self._bars)
        layout = row(self.sound, self.rules, self.score, self.deliveries, STRETCH)
        layout.setSpacing(24)
        layout.setContentsMargins(10, 6, 10, 6)
        self.setLayout(layout)

    def refresh(self, past: Past, anew: bool = False) -> None:
        document = self._exploration.document
        judged = document.table, document.decided.dismissed, past
        if anew or not self._judged or any(new is not old for new, old in zip(judged, self._judged, strict=True)):
            self._judged = judged
            self._show_the_whole(past)
        glance = self._exploration.counted
        for whole in (self.rules, self.score):
            whole.title.setText(whole.name + (", all rows" if self._exploration.selection else ""))
        if not self._exploration.selection or not document.table.account:
            self.sound.say("Rows without a defect", *self._sound)
        elif glance and glance.rows:
            sound = glance.rows - glance.defective_rows
            self.sound.say(
                "Selected, without a defect", percent(sound / glance.rows), sound_rows_text(sound, glance.rows)
            )
        else:
            self.sound.say("Selected, without a defect", "–")

    def _show_the_whole(self, past: Past) -> None:
        document = self._exploration.document
        table = document.table
        dismissed = document.decided.dismissed
        tally = tally_of(table, dismissed)
        absent = ("…", "") if document.run.is_running else ("–", NO_SCORE)
        self._sound = absent
        if tally and tally.records:
            self._sound = percent(tally.sound_rows / tally.records), sound_rows_text(tally.sound_rows, tally.records)
        passed = sum(outcome.verdict is Verdict.PASSED for outcome in table.outcomes)
        figure = f"{passed:,} of {len(table.outcomes):,}" if table.outcomes else "–"
        self.rules.say("Rules passed", figure, "" if table.outcomes else "No rules yet. Make some under Checks.")
        total = score(dimensions(table, dismissed), score_weights())
        title = score_title(judge_table(document.report, document.position), [table])
        self.score.say(title, *(absent if total is None else (percent(total), "Click to see what it is made of.")))
        change = 100 * (total - past.score_before) if total is not None and past.score_before is not None else 0
        arrow = "↑" if change > 0 else "↓"
        self.score.trend.setText(f"{arrow} {abs(change):.1f}" if abs(change) >= 0.05 else "")
        self._bars.rows = past.rows
        counts = ", ".join(f"{rows:,}" for rows in past.rows)
        self.deliveries.say(f"Rows, last {len(past.rows)} deliveries", counts, counts)
        self.deliveries.setVisible(len(past.rows) > 1)
