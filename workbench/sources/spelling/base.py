"""What the surveys of numbers, dates and booleans have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.sources.arrow import to_numpy

Counts = npt.NDArray[np.int64]
SPACES = " \t\u00a0\u202f"


@dataclass(frozen=True)
class Parser:
    """One way to read a column. `convert` gives null for a text that does not fit.

    `question` and `answer` name the reading option that this way presumes, if the values make it matter.
    """

    arrow_type: pa.DataType
    convert: Callable[[pa.Array], pa.Array]
    misfit_rows: int = 0
    question: str = ""
    answer: str = ""
    spelling: str = ""
    lossless: bool = True
    one_spelling: bool = False  # no two texts can stand for one value
    points_only: bool = False  # no number has a comma
    caveat: str = ""


class Survey(ABC):
    """Gathers what decides a type from a column's distinct values, one batch at a time."""

    misfit_rows = 0

    @abstractmethod
    def add(self, values: pa.Array, counts: Counts) -> None: ...

    @abstractmethod
    def parser(self) -> Parser | None: ...


def matches(values: pa.Array, expression: str) -> npt.NDArray[np.bool_]:
    return to_numpy(pc.match_substring_regex(values, f"^(?:{expression})$").fill_null(False))


def rows_missing_from(converted: pa.Array, counts: Counts) -> int:
    return int(counts[to_numpy(converted.is_null())].sum()) if converted.null_count else 0
