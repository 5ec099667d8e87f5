"""One accent for data and grey for null. Red is a failure, amber a likely fault, and green a pass."""

from dataclasses import dataclass

from PySide6.QtGui import QPalette


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    stripe: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str
    null: str
    danger: str
    danger_tint: str
    warning_tint: str
    picked: str
    warning: str
    success: str
    success_tint: str
    faint: str  # the whole, behind a selection
    rule: str  # between the rows of a list


LIGHT = Colours(
    window="#f4f5f8", surface="#ffffff", stripe="#f8f9fb", line="#d9dde4", text="#1c2430", muted="#5d6877",
    accent="#2562cf", on_accent="#ffffff", tint="#e1eafb", null="#9aa4b1", danger="#cf3229", danger_tint="#fdeceb",
    warning_tint="#fff4dc", picked="#e08a00", warning="#b86e00", success="#1f8a56", success_tint="#e3f4eb",
    faint="#ccd3de", rule="#eceef2",
)  # fmt: skip
DARK = Colours(
    window="#1b1f26", surface="#242a33", stripe="#282f39", line="#3b4452", text="#e6eaf0", muted="#a0abb9",
    accent="#6aa6f8", on_accent="#10151c", tint="#2c4163", null="#76808d", danger="#f2857d", danger_tint="#472a2a",
    warning_tint="#433b22", picked="#f5b740", warning="#f0b24a", success="#4fc08a", success_tint="#21402f",
    faint="#4a5565", rule="#303844",
)  # fmt: skip


def colours_of(palette: QPalette) -> Colours:
    return DARK if palette.color(QPalette.ColorRole.Window).lightness() < 128 else LIGHT
