"""Arguments and results as Python users have them."""

from collections.abc import Sequence

import pandas as pd

from workbench.model.names import tell_apart
from workbench.model.views import Grid, plain


def frame_of(grid: Grid) -> pd.DataFrame:
    columns = {}
    for position, heading in enumerate(tell_apart(grid.headings)):
        cells = [plain(row[position]) for row in grid.rows]
        # Left to itself, pandas would turn large integers into floats where they meet a float or a None.
        types = set(map(type, cells)) - {type(None)}
        exact = len(types) == 1 and (types != {int} or None not in cells)
        columns[heading] = pd.Series(cells, dtype=None if exact else object)
    return pd.DataFrame(columns)


def names_of(names: str | Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(map(str, names))
