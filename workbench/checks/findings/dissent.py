"""A lone dissenter in a group of rows that otherwise agree, such as one Leeds among a postal code's Yorks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow.compute as pc

from workbench.checks.findings.agreement import LEAST_GROUP, Agreement, agreements, faulty_rows
from workbench.checks.findings.base import Detection, such_as
from workbench.checks.findings.columns import Columns, texts_of
from workbench.conditions import Dissents
from workbench.conditions.measuring import Scale
from workbench.conditions.values import Flags
from workbench.model.names import is_called
from workbench.model.thresholds import PEOPLE_S_NAMES, names_an_identifier
from workbench.model.values import Kind
from workbench.sources.arrow import to_numpy
from workbench.tables.memory.column import Ints
from workbench.tables.open_table import RowIds

KIND = "near-dependency"
_FIRM = 0.8  # agreement beyond chance
_FIRM_IN_NOISE = 0.7
_ALONE = 0.6  # of the dissenters; with fewer, the groups split by nature
_WORTH_A_LOOK = 0.97
_AS_A_TARIFF = 0.99  # of the rows agree
_MOST_THIRDS = 50
_CHOICES = r"pay|method|channel|status|device|browser|carrier|shipper|\bvia\b"  # in which people only have habits
_LEAST_SUPPORT = 4
_LEAST_THINGS = 5


@dataclass(frozen=True)
class _Objection:
    column: str
    witness: str
    firmness: float  # 0 if the column determines the witness, rather than the other way round
    rows: RowIds
    meant: Ints  # for each row a code, or one past the last if there is no telling


def is_firm(columns: Columns, agreement: Agreement) -> bool:
    """Whether the determinant stands for a thing, and the dependent for a fact about that thing."""
    least = _FIRM_IN_NOISE if agreement.is_noise else _FIRM
    if agreement.beyond_chance < least or (len(agreement.dissenters) and agreement.stands_alone.mean() < _ALONE):
        return False
    stems = {re.sub(r"\d+", "", name) for name in (agreement.determinant, agreement.dependent)}
    is_measured_twice = len(stems) == 1 and len(agreement.dependent) > 4  # as school1 and school2 are
    is_a_choice = is_called(agreement.dependent, _CHOICES) and not agreement.are_slips.all()
    if is_measured_twice or is_a_choice or (agreement.things < _LEAST_THINGS and not agreement.are_slips.all()):
        return False
    names_things = is_a_name(columns, agreement.determinant) or _is_arbitrary(columns, agreement)
    return names_things and not _are_changes(columns, agreement)


def _is_arbitrary(columns: Columns, agreement: Agreement) -> bool:
    """Whole numbers name things if 17 and 18 have no more in common than any two have."""
    values = columns.values(agreement.determinant)
    if values.column.kind is not Kind.INTEGER or agreement.things < 20 or agreement.beyond_chance < 0.9:
        return False
    groups = np.flatnonzero(agreement.total >= LEAST_GROUP)
    usual = agreement.usual[groups[to_numpy(pc.sort_indices(values.typed.take(groups)))]]
    dependent = columns.values(agreement.dependent).column
    return dependent.measured_kind is Kind.TEXT and bool((usual[1:] == usual[:-1]).mean() < agreement.chance + 0.2)


def _are_changes(columns: Columns, agreement: Agreement) -> bool:
    """Errors fall anywhere in a group. A promotion or a move shows in its first or last rows."""
    rows = agreement.dissenters[~agreement.are_slips]
    by_chance = 2 / agreement.total[agreement.groups[~agreement.are_slips]]
    if len(rows) < LEAST_GROUP or by_chance.sum() < 0.02 * len(rows):
        return False
    groups = columns.codes(agreement.determinant)
    filled = np.flatnonzero(
        np.isin(groups, groups[rows]) & (columns.codes(agreement.dependent) < columns.size(agreement.dependent))
    )
    ends = [ordered[np.unique(groups[ordered], return_index=True)[1]] for ordered in (filled, filled[::-1])]
    at_an_end = np.isin(rows, np.concatenate(ends)).sum()
    return bool(at_an_end - by_chance.sum() > max(1.5, 0.4 * (len(rows) - by_chance.sum())))


def is_a_name(columns: Columns, name: str) -> bool:
    """Whether the column's values name things. Equal weights or days have much in common too, but not by rule."""
    if name in columns.on_scale(Scale.DATE) or is_called(name, PEOPLE_S_NAMES):
        return False
    if name not in columns.on_scale(Scale.NUMBER) or names_an_identifier(name):
        return True
    return name in columns.remembered("numbers with names", partial(_numbers_with_names, columns))


def _numbers_with_names(columns: Columns) -> set[str]:
    strong = {
        (agreement.determinant, agreement.dependent)
        for agreement in agreements(columns)
        if agreement.beyond_chance >= _FIRM
    }
    numbers = set(columns.on_scale(Scale.NUMBER))
    return {name for name, other in strong if (other, name) in strong and other not in numbers}


def find(columns: Columns) -> Iterator[Detection]:
    firm = [agreement for agreement in agreements(columns) if is_firm(columns, agreement)]
    objections = defaultdict(list)
    for objection in _after_voting(columns, firm):
        objections[objection.column].append(objection)
    for agreement in firm:  # cells that other findings object to get their group's value as a suggestion
        rows = faulty_rows(columns, agreement)
        columns.hint(
            agreement.dependent, rows, texts_of(columns.values(agreement.dependent), agreed(columns, agreement, rows))
        )
    for name in columns.names:
        found = _detection(columns, objections[name], True) if objections[name] else _doubt(columns, name, firm)
        if found:
            yield found


def agreed(columns: Columns, agreement: Agreement, rows: RowIds, share: float = 0.6) -> Ints:
    """The code that these rows' groups agree on, or one past the last where they do not."""
    groups = columns.codes(agreement.determinant)[rows]
    support = agreement.support[groups]
    is_clear = (support >= 2) & (support > share * agreement.total[groups])
    return np.where(is_clear, agreement.usual[groups], columns.size(agreement.dependent))


def _unexplained(columns: Columns, agreement: Agreement, rows: RowIds) -> RowIds:
    """Leaves out the rows that a third column explains, since nearly all rows with their value in it dissent."""
    thirds = [name for name in columns.names if name not in (agreement.determinant, agreement.dependent)]
    if len(rows) < LEAST_GROUP:
        return rows
    is_explained = np.zeros(len(rows), bool)
    for name in thirds[:_MOST_THIRDS]:
        codes, which, counts = np.unique(columns.codes(name)[rows], return_inverse=True, return_counts=True)
        is_habit = (
            (counts >= LEAST_GROUP) & (counts >= 0.7 * columns.counts(name)[codes]) & (codes < columns.size(name))
        )
        is_explained |= is_habit[which]
    return rows[~is_explained]


def _after_voting(columns: Columns, firm: Sequence[Agreement]) -> Iterator[_Objection]:
    """Where two cells of a row conflict, blames the one that conflicts with more others."""
    accused = {}
    for agreement in firm:
        lone = agreement.dissenters[agreement.is_outvoted & agreement.stands_alone]
        accused[agreement] = _unexplained(columns, agreement, lone)
    rows = np.unique(np.concatenate([np.zeros(0, np.int64), *accused.values()]))
    if not len(rows):
        return
    places = {agreement: np.searchsorted(rows, some) for agreement, some in accused.items() if len(some)}
    against = _conflicts(places, len(rows))
    backing = {name: _backing(columns, name, rows) for name in against}
    reverse = {(agreement.dependent, agreement.determinant): at for agreement, at in places.items()}
    for agreement, at in places.items():
        determinant = agreement.determinant
        dependent = agreement.dependent
        blame = against[dependent][at]
        rival = against[determinant][at]
        is_tied = (blame == rival) & np.isin(at, reverse.get((determinant, dependent), ()))
        is_later = columns.names.index(dependent) > columns.names.index(determinant)
        is_blamed = (blame > backing[dependent][at]) & (blame >= rival) & (~is_tied | is_later)
        is_blamed &= _is_clear(columns, agreement, rows[at], blame)
        meant = np.where(is_tied, columns.size(dependent), agreed(columns, agreement, rows[at]))
        if is_blamed.any():
            yield _Objection(dependent, determinant, agreement.beyond_chance, rows[at][is_blamed], meant[is_blamed])
        # A postal code that fits neither its row's city nor its state is itself the fault.
        is_outvoted = (rival > blame) & (rival > backing[determinant][at])
        is_outvoted &= _is_clear(columns, agreement, rows[at], rival)
        if is_outvoted.any():
            unknown = np.full(np.count_nonzero(is_outvoted), columns.size(determinant))
            yield _Objection(determinant, dependent, 0, rows[at][is_outvoted], unknown)


def _conflicts(places: Mapping[Agreement, Ints], rows: int) -> dict[str, Ints]:
    """By column, and for each of the accused rows, the number of other columns that its cell conflicts with."""
    by_pair: dict[frozenset[str], Flags] = defaultdict(lambda: np.zeros(rows, bool))
    for agreement, at in places.items():
        by_pair[frozenset([agreement.determinant, agreement.dependent])][at] = True
    against: dict[str, Ints] = defaultdict(lambda: np.zeros(rows, np.int32))
    for pair, flags in by_pair.items():
        for name in pair:
            against[name] += flags
    return against


def _backing(columns: Columns, name: str, rows: RowIds) -> Ints:
    """For each of these rows, the number of determinants whose group agrees with the column's cell."""
    backing = np.zeros(len(rows), np.int32)
    for agreement in agreements(columns):
        if agreement.dependent == name and agreement.beyond_chance >= _FIRM:
            groups = columns.codes(agreement.determinant)[rows]
            backing += (agreement.usual[groups] == columns.codes(name)[rows]) & (agreement.support[groups] > 1)
    return backing


def _is_clear(columns: Columns, agreement: Agreement, rows: RowIds, witnesses: Ints) -> Flags:
    """Without a second witness, a small group proves little. So does an exception or two to a very common value."""
    is_slip = agreement.are_slips[np.searchsorted(agreement.dissenters, rows)]
    is_large = agreement.support[columns.codes(agreement.determinant)[rows]] >= _LEAST_SUPPORT
    is_telling = agreement.chance < 0.45 or len(rows) >= LEAST_GROUP
    return np.asarray(is_slip | ((is_large | (witnesses > 1)) & is_telling))


def _detection(columns: Columns, objections: list[_Objection], is_fault: bool) -> Detection | None:
    """Joins the objections to one column. It names as few determinants as account for every row."""
    name = objections[0].column
    is_covered = columns.is_claimed(name)
    determinants = []
    for objection in sorted(objections, key=lambda objection: (not objection.firmness, -len(objection.rows))):
        if not is_covered[objection.rows].all():
            determinants.append(objection.witness)
            is_covered[objection.rows] = True
    surest_first = sorted(objections, key=lambda objection: -objection.firmness)
    rows, firsts = np.unique(np.concatenate([objection.rows for objection in surest_first]), return_index=True)
    meant = texts_of(columns.values(name), np.concatenate([objection.meant for objection in surest_first])[firsts])
    witnesses = list(dict.fromkeys(determinants))
    is_determined = all(objection.firmness for objection in objections if objection.witness in witnesses)
    verb = "differs from the usual one for" if is_determined else "does not go with"
    problem = f"{verb} its {' or '.join(witnesses)}"
    found = columns.objecting(KIND, (*witnesses, name), rows, problem, meant, is_fault)
    if not found:
        return None
    pair = (witnesses[0], name) if surest_first[0].firmness else (name, witnesses[0])
    return replace(found, detail=such_as(found.corrections), demand=Dissents(pair, negated=True))


def _is_nearly_a_code(columns: Columns, agreement: Agreement) -> bool:
    is_whole = columns.values(agreement.determinant).column.kind is Kind.INTEGER
    return is_whole and len(agreement.dissenters) >= LEAST_GROUP and bool(agreement.stands_alone.mean() >= _ALONE)


def _breaks_a_tariff(columns: Columns, agreement: Agreement) -> bool:
    """A few groups prove little, unless they are large and each dissenter has a number that no other row has."""
    their_values = columns.codes(agreement.dependent)[agreement.dissenters]
    are_unique = (columns.counts(agreement.dependent)[their_values] == 1).all()
    return bool(are_unique and agreement.share >= _AS_A_TARIFF) and agreement.dependent in columns.on_scale(
        Scale.NUMBER
    )


def _doubt(columns: Columns, name: str, firm: Sequence[Agreement]) -> Detection | None:
    """A dependency that nearly holds, though its exceptions may well be true."""
    stated = {(agreement.dependent, agreement.determinant) for agreement in firm if len(agreement.dissenters)}
    close = [
        agreement
        for agreement in agreements(columns)
        if agreement.dependent == name and agreement.beyond_chance >= _WORTH_A_LOOK and agreement not in firm
        if agreement.is_outvoted.any()
        and (agreement.determinant, name) not in stated
        and (agreement.things >= _LEAST_THINGS or _breaks_a_tariff(columns, agreement))
        if is_a_name(columns, agreement.determinant) or _is_nearly_a_code(columns, agreement)
    ]
    if not close:
        return None
    closest = max(close, key=lambda agreement: agreement.beyond_chance)
    rows = closest.dissenters[closest.is_outvoted]
    return _detection(columns, [_Objection(name, closest.determinant, 1, rows, agreed(columns, closest, rows))], False)
