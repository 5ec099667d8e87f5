"""Exact data profiling. `profile` and `open_profile` are the Python API."""

from importlib import import_module
from typing import Any

__all__ = [
    "ColumnSetting",
    "Comparison",
    "Kind",
    "Profile",
    "Reading",
    "WorkbenchError",
    "again",
    "columns_holding",
    "compare",
    "lineage",
    "open_profile",
    "profile",
    "reconcile",
    "search",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command and the window start without pandas.
    if name in __all__:
        return getattr(import_module("workbench.api"), name)
    raise AttributeError(f"module 'workbench' has no attribute {name!r}")
