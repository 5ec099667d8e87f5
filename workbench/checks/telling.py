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
    for at, detection in enumerate(detections):
        families[detection.kind, detection.family or str(at), detection.is_fault].append(detection)
    findings: list[Finding] = []
    for family in families.values():
        findings += [_together(family, count)] if len(family) >= family[0].least_family else map(_alone, family)
    return tuple(sorted(findings, key=lambda finding: -finding.weight))


def _weight(is_fault: bool, rows: int) -> float:
    """Among what is only worth a look, the rarer is the likelier to be wrong."""
    size = rows / (rows + 100)
    return 0.5 + size / 2 if is_fault else 0.5 - size / 2


def _alone(detection: Detection) -> Finding:
    subject = ", ".join(detection.blamed)
    claim = detection.claim or f"{subject} {detection.problem} in {counted(detection.count, 'row')}"
    return Finding(
        detection.kind,
        detection.columns,
        f"{claim}{detection.detail}.",
        _weight(detection.is_fault, detection.count),
        Link(detection.rows, detection.count),
        Rule(detection.demand) if detection.demand else None,
        detection.is_fault,
        claim,
        (f"{subject} {detection.problem.rstrip(',')}.".strip(),),
        detection.corrections[:MOST_CORRECTIONS],
    )


def _together(family: Sequence[Detection], count: Callable[[RowTest], int]) -> Finding:
    first = family[0]
    blamed = [member.columns[-1] for member in family]
    witnesses = [name for member in family for name in member.columns if name not in blamed]
    cells = sum(member.count for member in family)
    subject = (
        f"{', '.join(blamed[:-1])} and {blamed[-1]}" if len(blamed) <= _COLUMNS_TO_NAME else f"{len(blamed):,} columns"
    )
    claim = first.claim or f"{subject} {first.together} in {counted(cells, 'cell')}"
    pairs = Counter[tuple[str | None, str | None]]()
    for correction in (correction for member in family for correction in member.corrections):
        pairs[correction.found, correction.suggested] += correction.rows
    corrections = tuple(Correction(*pair, rows) for pair, rows in pairs.most_common(MOST_CORRECTIONS))
    detail = _examples(first.kind, corrections, cells) if first.detail and not first.claim else first.detail
    rows = AnyOf(tuple(member.rows for member in family))
    demands = [row_test(member.demand) for member in family if member.demand]
    return replace(
        _alone(first),
        columns=tuple(dict.fromkeys([*witnesses, *blamed])),
        sentence=f"{claim}{detail}.",
        weight=_weight(first.is_fault, cells),
        link=Link(rows, count(rows)),
        rule=Rule(all_of(*demands)) if demands else None,
        claim=claim,
        reasons=tuple(reason for member in family for reason in _alone(member).reasons),
        corrections=corrections,
    )


def _examples(kind: str, corrections: Sequence[Correction], cells: int) -> str:
    if kind == placeholder.KIND and sum(correction.rows for correction in corrections[:3]) == cells:
        return ": " + ", ".join(f'{correction.rows:,} read "{shown(correction.found)}"' for correction in corrections)
    return such_as(corrections)
