"""The Python API."""

from workbench.api.comparing import Comparison, compare, reconcile
from workbench.api.finding import columns_holding, lineage, search
from workbench.api.profiling import again, profile
from workbench.api.results import Profile, open_profile
from workbench.model.control import WorkbenchError
from workbench.model.selection import ColumnSetting, Reading
from workbench.model.values import Kind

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
