"""Light and dark."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from workbench.charts.colours import DARK, LIGHT, Colours
from workbench.model.resources import resource

THEMES = ("System", "Light", "Dark")


def apply_theme(app: QApplication, theme: str) -> None:
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if theme == "Dark" or (theme == "System" and system_is_dark) else LIGHT
    app.setPalette(_palette(colours))
    app.setStyleSheet(_style_sheet(colours, app.font().pointSizeF()))


def _palette(c: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.surface), QColor(c.window))
    for colour, roles in (
        (c.text, (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)),
        (c.surface, (role.Base, role.Button, role.ToolTipBase)),
        (c.stripe, (role.AlternateBase,)),
        (c.muted, (role.PlaceholderText,)),
        (c.tint, (role.Highlight,)),
        (c.accent, (role.Accent, role.Link)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(c.null))
    return palette


def _style_sheet(c: Colours, points: float) -> str:
    return f"""
    QLabel[look="hero"] {{ font-size: {points * 2.1}pt; font-weight: 600; }}
    QLabel[look="title"] {{ font-size: {points * 1.4}pt; font-weight: 600; }}
    QLabel[look="strong"], QCheckBox[look="strong"] {{ font-weight: 600; }}
    QLabel[look="muted"] {{ color: {c.muted}; }}
    QFrame[look="card"] {{ background: {c.surface}; border: 1px solid {c.line}; border-radius: 6px; }}
    QFrame[look="error"] {{ background: {c.danger_tint}; border: 1px solid {c.danger}; border-radius: 6px; }}
    QFrame[look="warning"] {{ background: {c.warning_tint}; border: 1px solid {c.picked}; border-radius: 6px; }}
    QFrame[look="info"] {{ background: {c.tint}; border: 1px solid {c.tint}; border-radius: 6px; }}
    QPushButton {{ background: {c.surface}; border: 1px solid {c.line}; border-radius: 5px; padding: 5px 14px; }}
    QPushButton:hover, QPushButton:checked {{ background: {c.tint}; }}
    QPushButton:focus, QPushButton:checked {{ border-color: {c.accent}; outline: none; }}
    QPushButton::menu-indicator {{ subcontrol-position: right center; right: 5px; }}
    QPushButton[look="menu"] {{ padding-right: 22px; }}
    QPushButton[look="primary"] {{ background: {c.accent}; color: {c.on_accent}; border-color: {c.accent}; }}
    QPushButton[look="primary"]:focus {{ border: 2px solid {c.text}; padding: 4px 13px; }}
    QPushButton[look="chip"] {{ border-radius: 11px; padding: 3px 11px; }}
    QPushButton:disabled {{ background: {c.window}; color: {c.null}; border-color: {c.line}; }}
    QTabWidget::pane {{ border: none; border-top: 1px solid {c.line}; }}
    QTabBar::tab {{
        padding: 4px 11px; min-height: 20px; border: none; border-bottom: 2px solid transparent; color: {c.muted};
    }}
    QTableView::item {{ padding: 0 5px; border: none; }}
    QTableView::item:selected {{ background: {c.tint}; color: {c.text}; }}
    QTabBar::close-button {{ image: url("{resource("close.svg").as_posix()}"); }}
    QTabBar::close-button:hover {{ background: {c.line}; border-radius: 3px; }}
    QTabBar::tab:selected {{ border-bottom-color: {c.accent}; color: {c.text}; }}
    QTabBar::tab:hover, QTabBar::tab:focus {{ background: {c.tint}; }}
    QTableView, QTreeView, QListView {{ border: 1px solid {c.line}; }}
    QTableView:focus, QTreeView:focus, QListView:focus {{ border-color: {c.accent}; }}
    QListView::item, QTreeView::item {{ padding: 3px; }}
    QListView::item:selected, QTreeView::item:selected {{ background: {c.tint}; color: {c.text}; }}
    QListView[look="steps"] {{ background: transparent; border: none; }}
    QListView[look="steps"]::item {{ padding: 9px; border-radius: 5px; }}
    QHeaderView {{ background: {c.surface}; }}
    QHeaderView::section {{
        background: {c.surface}; color: {c.muted}; border: none; padding: 4px 8px;
        border-bottom: 1px solid {c.line}; border-right: 1px solid {c.stripe};
    }}
    QCheckBox::indicator, QTreeView::indicator {{
        width: 13px; height: 13px; border: 1px solid {c.muted}; border-radius: 3px; background: {c.surface};
    }}
    QCheckBox::indicator:checked, QTreeView::indicator:checked {{
        background: {LIGHT.accent}; border-color: {c.accent}; image: url("{resource("tick.svg").as_posix()}");
    }}
    QRadioButton::indicator {{
        width: 13px; height: 13px; border: 1px solid {c.muted}; border-radius: 7px; background: {c.surface};
    }}
    QRadioButton::indicator:checked {{ width: 7px; height: 7px; border: 4px solid {c.accent}; }}
    QCheckBox:focus, QRadioButton:focus {{ background: {c.tint}; }}
    QLineEdit {{ border: 1px solid {c.line}; border-radius: 4px; padding: 4px; }}
    QLineEdit:focus {{ border-color: {c.accent}; }}
    QProgressBar {{ background: {c.surface}; border: none; border-radius: 3px; max-height: 7px; }}
    QProgressBar::chunk {{ background: {c.accent}; border-radius: 3px; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QSplitter::handle {{ background: transparent; }}
    """
