"""Composing, picking and exporting charts."""

from workbench.ui.charting.dialog import open_chart

__all__ = ["open_chart"]
