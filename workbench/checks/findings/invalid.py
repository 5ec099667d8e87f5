"""Values that do not fit their column's semantic type."""

from collections.abc import Iterator

from workbench.checks.findings.base import Detection, such_as
from workbench.checks.findings.lost_zeros import may_be_foreign
from workbench.conditions import HasType
from workbench.conditions.base import row_test
from workbench.model.findings import Correction
from workbench.model.report import TableReport
from workbench.model.results import Meaning
from workbench.profiles import view_of
from workbench.tables.open_table import OpenTable

KIND = "invalid"


def find(table: OpenTable, report: TableReport) -> Iterator[Detection]:
    for meaning in report.all(Meaning):
        if not meaning.validates or not meaning.invalid:
            continue
        (name,) = meaning.columns
        link = view_of(meaning).link(meaning, report)
        assert link is not None
        corrections = tuple(Correction(item.value, None, item.count) for item in meaning.invalid_values)
        yield Detection(
            KIND,
            meaning.columns,
            row_test(link.condition),
            meaning.invalid,
            f"is not a valid {meaning.type_name}",
            is_fault=meaning.chosen or not (_is_a_habit(meaning) or _are_foreign(meaning, table)),
            detail=such_as(corrections),
            demand=HasType(name, meaning.type_name),
            corrections=corrections,
            gives_way=not meaning.chosen,
        )


def _are_foreign(meaning: Meaning, table: OpenTable) -> bool:
    """Postal codes of another length, beside a column of countries."""
    are_digits = all(item.value and item.value.isdigit() for item in meaning.invalid_values)
    return are_digits and may_be_foreign(meaning.columns[0], table)


def _is_a_habit(meaning: Meaning) -> bool:
    """Many invalid values that all recur, as NEW_YORK does, rather show that the type was a poor guess."""
    listed = meaning.invalid_values
    return meaning.invalid > 0.1 * meaning.valid and len(listed) > 2 and listed[-1].count > 1 and len(listed) < 50
