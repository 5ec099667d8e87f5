"""A module for each finding, with a function `find` that yields detections."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

from workbench.checks.findings.base import Detection

Finder = Callable[..., Iterator[Detection]]


def _finders(*modules: str) -> list[Finder]:
    loaded: list[Any] = [import_module(f"{__name__}.{name}") for name in modules]
    return [module.find for module in loaded]


# The first likely fault to object to a cell has it, so the surer and more telling findings come first.
IN_A_COLUMN = _finders(  # each takes `Cells`
    "placeholder",
    "stray_spaces",
    "garbled",
    "labels",
    "units",
    "variant",
    "lost_zeros",
    "day_numbers",
    "date_formats",
    "name_and_code",
    "misspelling",
    "other_convention",
    "misfit",
    "rare_format",
    "wrong_scale",
    "not_positive",
    "impossible_age",
    "outlier",
    "implausible_date",
)
ACROSS_COLUMNS = _finders(  # each takes `Columns`
    "slipped_value",
    "conflicting_reports",
    "wrong_total",
    "dissent",
    "blank_in_group",
    "date_order",
    "empty_together",
)
FROM_RESULTS = _finders(  # each takes the open table and its report
    "copies",
    "near_key",
    "invalid",
    "orphans",
    "mostly_null",
)
