"""Several sources report on each thing, and disagree, as when travel sites give different times for one flight."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from workbench.checks.findings import blank_in_group
from workbench.checks.findings.agreement import Agreement, agreements, faulty_rows
from workbench.checks.findings.base import Detection
from workbench.checks.findings.columns import Columns, texts_of
from workbench.checks.findings.dissent import agreed, is_a_name
from workbench.conditions import Dissents
from workbench.conditions.measuring import Scale
from workbench.model.names import is_called

KIND = "conflicting-reports"
_LEAST_FACTS = 3
_LEAST_BEYOND_CHANCE = 0.4
_MOST_CHANCE = 0.2  # the facts have many values, so that agreeing on one means something
_SURE = 0.8  # of a group, for its value to be suggested
_PERIODS = r"year|month|week|\bday|date|time|quarter|period|season|wave|visit|version|round|stage|phase|\bage"


def find(columns: Columns) -> Iterator[Detection]:
    facts = defaultdict(list)
    for fact in agreements(columns):
        if fact.beyond_chance >= _LEAST_BEYOND_CHANCE:
            facts[fact.determinant].append(fact)
    things = [name for name, about in facts.items() if _are_reports(columns, name, about)]
    if not things:
        return
    thing = max(things, key=lambda name: sum(fact.beyond_chance for fact in facts[name]))
    for fact in facts[thing]:
        blanks = blank_in_group.blanks(columns, fact, share=0)
        yield from filter(None, [blank_in_group.objecting(columns, fact, blanks, _SURE), _dissenting(columns, fact)])


def _are_reports(columns: Columns, thing: str, facts: list[Agreement]) -> bool:
    """Beside the facts, the table has little but the source, and that is not a time in which facts could change."""
    disputed = [fact for fact in facts if fact.chance <= _MOST_CHANCE and fact.share < 0.99]
    if len(disputed) < _LEAST_FACTS or not is_a_name(columns, thing):
        return False
    known = {thing, *(fact.dependent for fact in facts)}
    others = [name for name in columns.names if name not in known and 1 < columns.size(name) < 0.95 * columns.rows]
    measures = {*columns.on_scale(Scale.NUMBER), *columns.on_scale(Scale.DATE)}
    sources = [name for name in others if name not in measures and not is_called(name, _PERIODS)]
    if 2 * len(others) > len(facts):
        return False
    reports = columns.table.engine.combinations([(thing, name) for name in sources])
    return any((distinct or 0) >= 0.95 * columns.rows for distinct in reports)


def _dissenting(columns: Columns, agreement: Agreement) -> Detection | None:
    name = agreement.dependent
    thing = agreement.determinant
    outnumbered = agreement.dissenters[agreement.support[agreement.groups] > agreement.company]

    rows = np.union1d(outnumbered, faulty_rows(columns, agreement))
    return columns.objecting(
        KIND,
        (thing, name),
        rows,
        f"disagrees with the commonest report of its {thing}",
        texts_of(columns.values(name), agreed(columns, agreement, rows, _SURE)),
        demand=Dissents((thing, name), negated=True),
        family=thing,
        together=f"disagree with the commonest report of the same {thing}",
    )
