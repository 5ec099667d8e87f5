"""Light and dark. A widget chooses among the styles of its class with its `look` property."""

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
    points = app.font().pointSizeF()
    parts = (
        _text(colours, points),
        _frames(colours),
        _buttons(colours),
        _chips(colours),
        _inputs(colours),
        _lists(colours),
    )
    sheet = "".join((*parts, _tabs(colours), _menus(colours), _scroll_bars(colours)))
    app.setStyleSheet(sheet)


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


def _image(name: str) -> str:
    path = resource(f"{name}.svg").as_posix()
    return f'url("{path}")'


def _text(c: Colours, points: float) -> str:
    return f"""
    QLabel[look="hero"] {{ font-size: {points * 1.8}pt; font-weight: 600; }}
    QLabel[look="title"] {{ font-size: {points * 1.45}pt; font-weight: 600; }}
    QLabel[look="heading"] {{ font-size: {points * 1.12}pt; font-weight: 600; }}
    QLabel[look="strong"], QCheckBox[look="strong"] {{ font-weight: 600; }}
    QLabel[look="count"] {{
        background: {c.rule}; color: {c.muted}; border-radius: 6px; padding: 0 5px; margin-right: 9px;
        qproperty-indent: 0;
    }}
    QLabel[look="muted"] {{ color: {c.muted}; }}
    QLabel[look="problem"] {{ color: {c.danger}; }}
    QLabel[look="small"], QLabel[look="count"], QStatusBar QLabel, QStatusBar QPushButton {{
        font-size: {points * 0.9}pt;
    }}
    QLabel[look="small"], QStatusBar QLabel {{ color: {c.muted}; }}
    """


def _frames(c: Colours) -> str:
    return f"""
    QFrame[look="page"], QFrame[look="bar"], QFrame[look="pane"] {{ background: {c.surface}; border: none; }}
    QFrame[look="bar"] {{ border-bottom: 1px solid {c.line}; }}
    QFrame[look="pane"] {{ border-left: 1px solid {c.line}; }}
    QFrame[look="entry"] {{ border: none; border-bottom: 1px solid {c.rule}; }}
    QFrame[look="entry"]:hover, QFrame[look="entry"]:focus {{ background: {c.stripe}; }}
    QFrame[look="navigator"] {{ background: {c.window}; border: none; border-right: 1px solid {c.line}; }}
    QFrame[look="card"] {{ background: {c.surface}; border: 1px solid {c.line}; border-radius: 8px; }}
    QFrame[look="group"] {{ border: 1px solid {c.faint}; border-radius: 8px; }}
    QFrame[look="error"] {{ background: {c.danger_tint}; border: 1px solid {c.danger}; border-radius: 6px; }}
    QFrame[look="warning"] {{ background: {c.warning_tint}; border: 1px solid {c.picked}; border-radius: 6px; }}
    QFrame[look="info"] {{ background: {c.tint}; border: 1px solid {c.tint}; border-radius: 6px; }}
    Floating > QFrame {{ padding-left: 6px; }}
    Floating > QFrame[look="info"] {{ background: {c.surface}; border-color: {c.faint}; }}
    QScrollArea, _Scrolled {{ background: transparent; }}
    QSplitter::handle {{ background: transparent; }}
    QStatusBar {{ background: {c.window}; border-top: 1px solid {c.line}; }}
    QStatusBar::item {{ border: none; }}
    QProgressBar {{ background: {c.line}; border: none; border-radius: 3px; max-height: 6px; }}
    QProgressBar::chunk {{ background: {c.accent}; border-radius: 3px; }}
    """


def _buttons(c: Colours) -> str:
    pressed = QColor(c.accent).darker(112).name()
    return f"""
    QPushButton {{
        background: {c.surface}; border: 1px solid {c.faint}; border-radius: 6px; padding: 5px 12px; min-height: 17px;
    }}
    QPushButton:hover {{ background: {c.rule}; }}
    QPushButton:pressed, QPushButton:checked {{ background: {c.tint}; }}
    QPushButton:focus, QPushButton:checked {{ border-color: {c.accent}; outline: none; }}
    QPushButton::menu-indicator {{
        image: {_image("down")}; width: 16px; height: 16px; subcontrol-position: right center; right: 6px;
    }}
    QPushButton[look="menu"] {{ padding-right: 24px; }}
    QPushButton[look="primary"] {{ background: {c.accent}; color: {c.on_accent}; border-color: {c.accent}; }}
    QPushButton[look="primary"]:hover {{ background: {pressed}; }}
    QPushButton[look="primary"]:focus {{ border: 2px solid {c.text}; padding: 4px 11px; }}
    QPushButton[look="chip"] {{ border-radius: 12px; padding: 3px 11px; }}
    QPushButton[look="chip"]:checked {{ color: {c.accent}; border-color: {c.tint}; }}
    QPushButton[look="chip"]:focus {{ border-color: {c.accent}; }}
    QPushButton[look="link"] {{
        background: transparent; color: {c.accent}; border: none; border-radius: 3px; padding: 0; text-align: left;
    }}
    QPushButton[look="link"]:hover {{ text-decoration: underline; }}
    QPushButton[look="figure"] {{ background: transparent; border: none; padding: 4px 8px; text-align: left; }}
    QPushButton[look="link"]:focus, QPushButton[look="figure"]:hover, QPushButton[look="figure"]:focus {{
        background: {c.tint};
    }}
    QPushButton:disabled {{ background: {c.window}; color: {c.null}; border-color: {c.line}; }}
    QPushButton[look="link"]:disabled, QPushButton[look="figure"]:disabled {{ background: transparent; }}
    QStatusBar QPushButton {{ padding: 0 8px; min-height: 16px; border-radius: 4px; }}
    QStatusBar QToolButton {{ background: transparent; border: none; border-radius: 4px; padding: 1px; }}
    QStatusBar QToolButton:hover, QStatusBar QToolButton:focus {{ background: {c.tint}; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    """


def _chips(c: Colours) -> str:
    """A verdict's `tone` is the name of its colour."""
    tints = {"danger": c.danger_tint, "warning": c.warning_tint, "success": c.success_tint, "accent": c.tint}
    verdicts = "".join(
        f'QPushButton[tone="{tone}"] {{ color: {getattr(c, tone)}; background: {tint}; border-color: {tint}; }}'
        for tone, tint in tints.items()
    )
    return f"""
    QPushButton[look="verdict"] {{ border-radius: 12px; padding: 3px 10px; font-weight: 600; }}
    {verdicts}
    QPushButton[look="verdict"]:focus {{ border-color: {c.accent}; }}
    QFrame[look="chip"] {{ background: {c.tint}; border: none; border-radius: 12px; }}
    QFrame[look="chip"] QPushButton {{
        background: transparent; color: {c.accent}; border: 1px solid transparent; border-radius: 11px;
        padding: 3px 2px 3px 10px;
    }}
    QFrame[look="chip"] QPushButton[look="cross"] {{ padding: 3px 5px 3px 3px; }}
    QFrame[look="chip"] QPushButton:focus {{ border-color: {c.accent}; }}
    QFrame[look="chip"] QPushButton::menu-indicator, QPushButton[look="more"]::menu-indicator {{
        image: none; width: 0;
    }}
    """


def _inputs(c: Colours) -> str:
    return f"""
    QLineEdit, QComboBox, QAbstractSpinBox, QPlainTextEdit {{
        background: {c.surface}; border: 1px solid {c.faint}; border-radius: 6px; padding: 4px 6px;
    }}
    QLineEdit, QComboBox, QAbstractSpinBox {{ min-height: 19px; }}
    QLineEdit:focus, QComboBox:focus, QAbstractSpinBox:focus, QPlainTextEdit:focus {{ border-color: {c.accent}; }}
    QLineEdit:disabled, QComboBox:disabled, QAbstractSpinBox:disabled {{
        background: {c.window}; border-color: {c.line};
    }}
    QAbstractItemView QLineEdit, QAbstractItemView QComboBox {{ border-radius: 0; padding: 0 4px; min-height: 0; }}
    QFrame[look="navigator"] QLineEdit, QFrame[look="bar"] QLineEdit {{ padding-left: 0; }}
    QComboBox {{ padding-left: 8px; combobox-popup: 0; }}
    QAbstractSpinBox {{ padding: 3px 0 2px 4px; }}
    QComboBox::drop-down {{ border: none; width: 22px; }}
    QComboBox::down-arrow {{ image: {_image("down")}; width: 16px; height: 16px; }}
    QComboBox QAbstractItemView {{
        background: {c.surface}; border: 1px solid {c.faint}; outline: none;
        selection-background-color: {c.tint}; selection-color: {c.text};
    }}
    QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{ border: none; width: 16px; }}
    QAbstractSpinBox::up-arrow {{ image: {_image("up")}; width: 13px; height: 13px; }}
    QAbstractSpinBox::down-arrow {{ image: {_image("down")}; width: 13px; height: 13px; }}
    QCheckBox::indicator, QAbstractItemView::indicator {{
        width: 13px; height: 13px; border: 1px solid {c.muted}; border-radius: 3px; background: {c.surface};
    }}
    QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{
        background: {LIGHT.accent}; border-color: {c.accent}; image: {_image("tick")};
    }}
    QAbstractItemView::indicator:indeterminate {{ width: 7px; height: 7px; border: 4px solid {c.accent}; }}
    QRadioButton::indicator {{
        width: 13px; height: 13px; border: 1px solid {c.muted}; border-radius: 7px; background: {c.surface};
    }}
    QRadioButton::indicator:checked {{ width: 7px; height: 7px; border: 4px solid {c.accent}; }}
    QCheckBox:focus, QRadioButton:focus {{ background: {c.tint}; }}
    """


def _lists(c: Colours) -> str:
    return f"""
    QTableView, QTreeView, QListView {{ border: 1px solid {c.line}; gridline-color: {c.rule}; }}
    QTableView:focus, QTreeView:focus, QListView:focus {{ border-color: {c.accent}; }}
    QTableView[look="flat"] {{ border: none; alternate-background-color: {c.surface}; }}
    QTableView::item {{ padding: 0 5px; border: none; }}
    QListView::item, QTreeView::item {{ padding: 3px; }}
    QTableView::item:selected, QListView::item:selected, QTreeView::item:selected {{
        background: {c.tint}; color: {c.text};
    }}
    QListView[look="steps"], QTreeView[look="navigator"] {{ background: transparent; border: none; }}
    QListView[look="steps"]::item {{ padding: 9px; border-radius: 6px; }}
    QHeaderView {{ background: {c.surface}; }}
    QHeaderView::section {{
        background: {c.surface}; color: {c.muted}; border: none; padding: 5px 8px;
        border-bottom: 1px solid {c.line}; border-right: 1px solid {c.rule};
    }}
    QTableView[look="flat"] QHeaderView::section {{ border-right: none; }}
    QTableView[look="flat"] QHeaderView::section:first {{ padding-left: 18px; }}
    QTableCornerButton::section {{ background: {c.surface}; border: none; border-bottom: 1px solid {c.line}; }}
    QAbstractScrollArea::corner {{ background: transparent; border: none; }}
    """


def _tabs(c: Colours) -> str:
    return f"""
    QTabWidget::pane {{ border: none; border-top: 1px solid {c.line}; }}
    QTabBar {{ qproperty-drawBase: 0; outline: none; }}
    QTabBar::tab {{
        padding: 4px 11px; min-height: 20px; border: none; border-bottom: 2px solid transparent; color: {c.muted};
    }}
    QTabBar::tab:hover {{ color: {c.text}; border-bottom-color: {c.faint}; }}
    QTabBar::tab:selected {{ border-bottom-color: {c.accent}; color: {c.text}; }}
    QTabBar[look="pages"]::tab {{ padding: 6px 9px; }}
    QTabBar::tab:focus {{ background: {c.tint}; }}
    QTabBar::close-button {{ image: {_image("close")}; margin: 2px 4px 2px 0; }}
    QTabBar::close-button:hover {{ background: {c.line}; border-radius: 3px; }}
    QTabBar QToolButton {{ background: {c.window}; border: none; }}
    QTabBar[look="window"] {{ background: {c.window}; border-bottom: 1px solid {c.line}; }}
    QTabBar[look="window"]::tab {{
        background: {c.window}; padding: 6px 4px 6px 13px; border: none;
        border-right: 1px solid {c.line}; border-bottom: 1px solid {c.line};
    }}
    QTabBar[look="window"]::tab:hover {{ background: {c.rule}; }}
    QTabBar[look="window"]::tab:selected {{ background: {c.surface}; border-bottom-color: {c.surface}; }}
    QTabBar[look="window"]::tab:focus {{ background: {c.tint}; }}
    WindowTabs > QStackedWidget {{ background: {c.surface}; }}
    """


def _menus(c: Colours) -> str:
    return f"""
    QMenuBar {{ background: {c.window}; border-bottom: 1px solid {c.line}; padding: 1px 4px; }}
    QMenuBar::item {{ background: transparent; padding: 3px 9px; border-radius: 4px; }}
    QMenuBar::item:selected {{ background: {c.tint}; }}
    QMenu {{ background: {c.surface}; border: 1px solid {c.faint}; padding: 4px; }}
    QMenu::item {{ padding: 5px 22px 5px 10px; border-radius: 4px; }}
    QMenu::item:selected {{ background: {c.tint}; }}
    QMenu::item:disabled {{ color: {c.null}; }}
    QMenu::icon, QMenu::indicator {{ left: 6px; }}
    QMenu::indicator {{ width: 14px; height: 14px; }}
    QMenu::indicator:checked {{ image: {_image("chosen")}; }}
    QMenu::separator {{ height: 1px; background: {c.line}; margin: 4px 6px; }}
    QToolTip {{ background: {c.surface}; color: {c.text}; border: 1px solid {c.faint}; padding: 4px 6px; }}
    """


def _scroll_bars(c: Colours) -> str:
    return f"""
    QScrollBar {{ background: transparent; border: none; }}
    QScrollBar:vertical {{ width: 12px; }}
    QScrollBar:horizontal {{ height: 12px; }}
    QScrollBar::handle {{ background: {c.faint}; border-radius: 3px; margin: 3px; }}
    QScrollBar::handle:vertical {{ min-height: 28px; }}
    QScrollBar::handle:horizontal {{ min-width: 28px; }}
    QScrollBar::handle:hover, QScrollBar::handle:pressed {{ background: {c.null}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    """
