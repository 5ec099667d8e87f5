"""From detections to the findings that a report keeps."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from workbench.checks.findings import placeholder
from workbench.checks.findings.base import Detection, shown, such_as
from workbench.checks.findings.cells import MOST_CORRECTIONS
from workbench.conditions import AnyOf, all_of
from workbench.conditions.base import RowTest, row_test
from workbench.model.conditions import Link
from workbench.model.findings import Correction, Finding
from workbench.model.names import counted
from workbench.model.rules import Rule

_COLUMNS_TO_NAME = 4


def findings_from(detections: Sequence[Detection], count: Callable[[RowTest], int]) -> tuple[Finding, ...]:
    """Likely faults come first, the largest at the top. The detections' rows must be conditions that can be saved."""
    families = defaultdict(list)
    for at, own in enumerate(detections):
        families[own.kind, own.family or str(at), own.is_fault].append(own)
    found: list[Finding] = []
    for family in families.values():
        found += [_together(family, count)] if len(family) >= family[0].least_family else map(_alone, family)
    return tuple(sorted(found, key=lambda own: -own.weight))


def _weight(is_fault: bool, rows: int) -> float:
    """Among what is only worth a look, the rarer is the likelier to be wrong."""
    size = rows / (rows + 100)
    return 0.5 + size / 2 if is_fault else 0.5 - size / 2


def _alone(own: Detection) -> Finding:
    subject = "" if not own.columns else ", ".join(own.columns) if own.blames_all else own.columns[-1]
    claim = own.claim or f"{subject} {own.problem} in {counted(own.count, 'row')}"
    return Finding(
        own.kind,
        own.columns,
        f"{claim}{own.detail}.",
        _weight(own.is_fault, own.count),
        Link(own.rows, own.count),
        Rule(own.demand) if own.demand else None,
        own.is_fault,
        claim,
        (f"{subject} {own.problem.rstrip(',')}.".strip(),),
        own.corrections[:MOST_CORRECTIONS],
    )


def _together(family: Sequence[Detection], count: Callable[[RowTest], int]) -> Finding:
    first = family[0]
    blamed = [own.columns[-1] for own in family]
    witnesses = [name for own in family for name in own.columns if name not in blamed]
    cells = sum(own.count for own in family)
    subject = (
        f"{', '.join(blamed[:-1])} and {blamed[-1]}" if len(blamed) <= _COLUMNS_TO_NAME else f"{len(blamed):,} columns"
    )
    claim = first.claim or f"{subject} {first.together} in {counted(cells, 'cell')}"
    pairs = Counter[tuple[str | None, str | None]]()
    for correction in (correction for own in family for correction in own.corrections):
        pairs[correction.found, correction.suggested] += correction.rows
    corrections = tuple(Correction(*pair, rows) for pair, rows in pairs.most_common(MOST_CORRECTIONS))
    detail = first.detail if first.claim else _examples(first.kind, corrections, cells) if first.detail else ""
    rows = AnyOf(tuple(own.rows for own in family))
    demands = [row_test(own.demand) for own in family if own.demand]
    return replace(
        _alone(first),
        columns=tuple(dict.fromkeys([*witnesses, *blamed])),
        sentence=f"{claim}{detail}.",
        weight=_weight(first.is_fault, cells),
        link=Link(rows, count(rows)),
        rule=Rule(all_of(*demands)) if demands else None,
        claim=claim,
        reasons=tuple(reason for own in family for reason in _alone(own).reasons),
        corrections=corrections,
    )


def _examples(kind: str, corrections: Sequence[Correction], cells: int) -> str:
    if kind == placeholder.KIND and sum(own.rows for own in corrections[:3]) == cells:
        return ": " + ", ".join(f'{own.rows:,} read "{shown(own.found)}"' for own in corrections)
    return such_as(corrections)
