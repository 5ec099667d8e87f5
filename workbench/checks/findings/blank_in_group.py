"""An empty cell, where the other rows about the same thing agree on a value."""

from collections.abc import Iterator

import numpy as np

from workbench.checks.findings.agreement import Agreement, agreements
from workbench.checks.findings.base import Detection
from workbench.checks.findings.columns import Columns, texts_of
from workbench.checks.findings.dissent import agreed, is_firm
from workbench.model.names import is_called
from workbench.tables.open_table import RowIds

KIND = "blank-in-group"
_LEAST_AGREEMENT = 0.9
_FEW_BLANK = 0.25  # of the rows in groups that have a value; with more, the column may be optional
_MOST_BLANK = 0.5
# An empty reference says that there is no such row, as for a top manager. Filling it in could even make a cycle.
_REFERENCE = (
    r"\b(id|uuid|guid|key|ref|fk|by)$|^fk |(reports ?to|assigned ?to|reply ?to|duplicate ?of)$"
    r"|\b(manager|mgr|supervisor|boss|mentor|parent|predecessor|successor)( ?(id|no|nr|number|code))?$"
)


def find(columns: Columns) -> Iterator[Detection]:
    for name in columns.names:
        firm = [
            agreement
            for agreement in agreements(columns)
            if agreement.dependent == name
            and agreement.beyond_chance >= _LEAST_AGREEMENT
            and is_firm(columns, agreement)
        ]
        options = [(agreement, blanks(columns, agreement)) for agreement in firm]
        options = [(agreement, rows) for agreement, rows in options if 0 < _share(agreement, rows) <= _MOST_BLANK]
        if options:
            agreement, rows = max(options, key=lambda option: len(option[1]))
            yield from filter(
                None, [objecting(columns, agreement, rows, is_fault=_share(agreement, rows) <= _FEW_BLANK)]
            )


def blanks(columns: Columns, agreement: Agreement, share: float = 0.6) -> RowIds:
    size = columns.size(agreement.dependent)
    rows = agreement.unfilled[columns.codes(agreement.dependent)[agreement.unfilled] == size]
    return np.asarray(rows[agreed(columns, agreement, rows, share) < size])


def _share(agreement: Agreement, rows: RowIds) -> float:
    return len(rows) / (len(rows) + agreement.rows)


def objecting(
    columns: Columns, agreement: Agreement, rows: RowIds, share: float = 0.6, is_fault: bool = True
) -> Detection | None:
    name = agreement.dependent
    thing = agreement.determinant
    if is_called(name, _REFERENCE):
        return None
    meant = texts_of(columns.values(name), agreed(columns, agreement, rows, share))
    problem = f"is empty, though other rows of its {thing} have a value,"
    together = f"are empty, though other rows of the same {thing} have a value,"
    return columns.objecting(KIND, (thing, name), rows, problem, meant, is_fault, family=thing, together=together)
