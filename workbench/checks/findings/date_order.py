"""A date that comes before one that it follows in nearly every other row."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.checks.findings.base import Detection
from workbench.checks.findings.columns import Columns
from workbench.conditions import Compare
from workbench.conditions.measuring import Scale
from workbench.conditions.values import Measures
from workbench.model.names import is_called
from workbench.model.values import DAY, Kind
from workbench.tables.open_table import RowIds

KIND = "dates-out-of-order"
_LEAST_ROWS = 20
_MOST_COLUMNS = 20
_FEW = 0.02
_MOST = 0.3  # where the names say which comes first
# The steps of a life or of an order. A later step's date cannot come before an earlier one's.
_STEPS = (
    r"birth|\bborn|\bdob\b",
    r"start|begin|\bfrom\b|creat|open|order|issue|hire|admi[st]|pick ?up|check ?in|sign ?up|regist"
    r"|request|purchas|join",
    r"ship|dispatch|\bsent\b",
    r"\bend|\bto\b|until|finish|clos|complet|deliver|discharg|drop ?off|check ?out|terminat|resol|updat|modif|expir"
    r"|death|return|cancel|\bpaid",
)
_PLANS = r"\bdue|requir|plan|expect|sched|target|deadline|promis|estimat|commit|\beta\b"  # which may be missed


def find(columns: Columns) -> Iterator[Detection]:
    names = columns.on_scale(Scale.DATE)[:_MOST_COLUMNS]
    if len(names) < 2:
        return
    some = {name: columns.numbers(name, columns.sample[:500]) for name in names}
    for earlier, later in sorted(permutations(names, 2), key=lambda pair: not _are_steps(*pair)):
        is_named = _are_steps(earlier, later)
        most = _MOST if is_named else _FEW
        if (some[later] < some[earlier] - DAY).sum() > 3 * most * (some[later] > some[earlier]).sum():
            continue
        if any(is_called(name, _PLANS) for name in (earlier, later)) and not _are_steps(earlier, "end"):
            continue
        if _never_meet(columns, earlier, later):
            continue
        rows, in_order = _reversed(columns, earlier, later)
        if in_order >= _LEAST_ROWS and 0 < len(rows) <= most * (in_order + len(rows)):
            demand = Compare(later, ">=", earlier)
            problem = f"is before {earlier}"
            if found := columns.objecting(KIND, (earlier, later), rows, problem, None, is_named, demand=demand):
                yield found


def _step(name: str) -> int | None:
    return next((at for at in range(len(_STEPS) - 1, -1, -1) if is_called(name, _STEPS[at])), None)


def _are_steps(earlier: str, later: str) -> bool:
    first, second = _step(earlier), _step(later)
    if first is None or is_called(earlier, _PLANS):
        return False
    if second is None:  # a planned date counts as the shipping step, and any other as the start
        second = 2 if is_called(later, _PLANS) else 1
    return first < second


def _never_meet(columns: Columns, earlier: str, later: str) -> bool:
    """Whether all the earlier dates precede all the later ones, as births do orders. That spares comparing rows."""
    first, second = (columns.gauge(name).convert(columns.values(name)) for name in (earlier, later))
    ends = Measures.of(pa.array([pc.max(first)])), Measures.of(pa.array([pc.min(second)]))
    last, start = (int(end.entries[0]) * end.unit for end in ends)
    return last <= start


def _reversed(columns: Columns, earlier: str, later: str) -> tuple[RowIds, int]:
    """The rows in which the later date comes first, and the number of those in which it does not."""
    has_two_zones = len({bool(columns.gauge(name).column.zone) for name in (earlier, later)}) > 1
    has_only_days = _has_only_days(columns, later)
    out_of_order = []
    in_order = 0
    for start, (first, second) in columns.numbers_in_blocks([earlier, later]):
        if has_two_zones:  # a time without a zone may be a day out
            first = first - DAY
        elif has_only_days:
            first = np.floor(first / DAY) * DAY
        out_of_order.append(start + np.flatnonzero(second < first))
        in_order += int(np.count_nonzero(second >= first))
    return np.concatenate(out_of_order), in_order


def _has_only_days(columns: Columns, name: str) -> bool:
    some = columns.numbers(name, columns.sample[:500])
    return columns.gauge(name).column.measured_kind is Kind.DATE or not np.nan_to_num(some % DAY).any()
