"""A total that is not the sum or product that it is in nearly every other row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from itertools import combinations

import numpy as np

from workbench.checks.findings.base import Detection, such_as
from workbench.checks.findings.columns import Columns, Floats
from workbench.conditions import Breaks, Formula
from workbench.conditions.formulas.vocabulary import quoted
from workbench.conditions.measuring import Scale
from workbench.conditions.values import Flags
from workbench.model.control import WorkbenchError
from workbench.model.names import is_called
from workbench.model.thresholds import names_an_identifier
from workbench.model.values import Kind
from workbench.tables.open_table import RowIds

KIND = "wrong-total"
_LEAST_ROWS = 20
_ROWS_TO_SCREEN = 40
_LEAST_SHARE = 0.75
_NEIGHBOURS = 11  # the columns nearest to a total, among which its parts are sought
_MOST_TERMS = 4
_MOST_TOTALS = 100
_TOTALS = r"total|\b(sum|net|gross|amount|revenue|sales|balance|profit|due|summe|betrag)\b"


@dataclass(frozen=True)
class _Formula:
    """A product, perhaps less a share of it, plus some terms and minus others. Columns go by their positions."""

    factors: tuple[int, ...] = ()
    added: tuple[int, ...] = ()
    taken: tuple[int, ...] = ()
    discount: tuple[int, ...] = ()
    whole: int = 1  # 100 if the discount is in percent

    @property
    def parts(self) -> tuple[int, ...]:
        return self.factors + self.discount + self.added + self.taken

    def of(self, numbers: Sequence[Floats] | dict[int, Floats]) -> Floats:
        result = np.asarray(sum(numbers[at] for at in self.added) - sum(numbers[at] for at in self.taken))
        if self.factors:
            kept = 1 - numbers[self.discount[0]] / self.whole if self.discount else 1
            result = result + numbers[self.factors[0]] * numbers[self.factors[1]] * kept
        return result

    def renumbered(self, positions: Sequence[int]) -> "_Formula":
        """The same formula, where column n stands for the one at `positions[n]`."""
        factors, added, taken, discount = (
            tuple(positions[at] for at in part) for part in (self.factors, self.added, self.taken, self.discount)
        )
        return _Formula(factors, added, taken, discount, self.whole)

    def words(self, names: Sequence[str], times: str = "×", minus: str = "−") -> str:
        product = [f" {times} ".join(names[at] for at in self.factors)] if self.factors else []
        for at in self.discount:
            product[0] += f" {times} (1 {minus} {names[at]}{' / 100' if self.whole > 1 else ''})"
        return f" {minus} ".join(
            [" + ".join([*product, *(names[at] for at in self.added)]), *(names[at] for at in self.taken)]
        )


@cache
def _formulas(columns: int) -> list[_Formula]:
    """Every formula over so many columns, the simplest first."""
    positions = range(columns)
    formulas = [_Formula(added=terms) for size in range(2, _MOST_TERMS + 1) for terms in combinations(positions, size)]
    for pair in combinations(positions, 2):
        formulas.append(_Formula(pair))
        others = [at for at in positions if at not in pair]
        for at in others:
            formulas += [_Formula(pair, (at,)), _Formula(pair, taken=(at,)), _Formula(added=pair, taken=(at,))]
            formulas += [_Formula(pair, discount=(at,), whole=whole) for whole in (1, 100)]
    return sorted(formulas, key=lambda formula: len(formula.parts))


@cache
def _matrices(columns: int) -> tuple[Floats, np.ndarray, Floats]:
    """All the formulas at once: the signs of their terms, their factors and discount, and their discount's scale."""
    formulas = _formulas(columns)
    signs = np.zeros((len(formulas), columns))
    for at, formula in enumerate(formulas):
        signs[at, list(formula.added)] = 1
        signs[at, list(formula.taken)] = -1
    zero = columns  # the position of a row of zeros
    factors = np.array([(*(formula.factors or (zero, zero)), *(formula.discount or (zero,))) for formula in formulas])
    return signs, factors.T, np.array([[1 / formula.whole] for formula in formulas])


def find(columns: Columns) -> Iterator[Detection]:
    numeric = [name for name in columns.on_scale(Scale.NUMBER) if not names_an_identifier(name)]
    names = [name for name in numeric if columns.size(name) > 2]
    if len(names) < 3 or columns.rows < _LEAST_ROWS:
        return
    sample = np.stack([columns.numbers(name, columns.sample[: 5 * _ROWS_TO_SCREEN]) for name in names])
    # A sum can be read backwards, so each set of columns is judged once: for the likeliest total among them.
    order = sorted(range(len(names)), key=lambda at: (not is_called(names[at], _TOTALS), -at))
    formulas: dict[frozenset[int], tuple[int, _Formula]] = {}
    for total in order[:_MOST_TOTALS]:
        columns.table.cancellation.check()
        formula = _best_formula(sample, total, _rounding(columns, names[total], sample[total]))
        if formula:
            formulas.setdefault(frozenset([total, *formula.parts]), (total, formula))
    with_flat_fees = names + [name for name in numeric if columns.size(name) == 2]
    for total, formula in formulas.values():
        uses = [(other, later) for other, later in formulas.values() if total in later.parts]
        if found := _breaking(columns, with_flat_fees, total, formula, uses):
            yield found


def _rounding(columns: Columns, name: str, some: Floats) -> float:
    """The size of the total's last digit."""
    column = columns.gauge(name).column
    some = some[~np.isnan(some)]
    most = 0 if column.measured_kind is Kind.INTEGER else 6
    digits = next((places for places in range(most) if np.allclose(some, some.round(places), rtol=0, atol=1e-9)), most)
    return 10.0**-digits


def _agree(computed: Floats, stated: Floats, step: float) -> np.ndarray:
    """Parts that were rounded can be a last digit or two out. Whole numbers add up exactly, but for a product's."""
    allowed = 0.5 if step == 1 else 2 * step
    return np.abs(computed - stated) <= allowed + 1e-9 * np.maximum(1, np.abs(stated))


def _best_formula(sample: Floats, total: int, step: float) -> _Formula | None:
    (rows,) = np.nonzero(np.nan_to_num(sample[total]))
    rows = rows[:_ROWS_TO_SCREEN]
    stated = sample[total, rows]
    if len(rows) < _LEAST_ROWS // 2 or len(np.unique(stated)) < 5 or np.median(np.abs(stated)) < 10 * step:
        return None
    nearest = sorted(sorted(set(range(len(sample))) - {total}, key=lambda at: abs(at - total))[:_NEIGHBOURS])
    filled = np.nan_to_num(sample[:, rows])  # an empty part counts as 0 here
    parts = np.vstack([filled[nearest], np.zeros(len(rows))])
    signs, (first, second, discount), scales = _matrices(len(nearest))
    with np.errstate(all="ignore"):
        computed = signs @ parts[:-1] + parts[first] * parts[second] * (1 - parts[discount] * scales)
        hits = _agree(computed, stated, step).sum(axis=1)
        copies = _agree(parts, stated, step).sum(axis=1).max()  # a column that equals the total explains as much
    best = _formulas(len(nearest))[int(hits.argmax())]
    options = [(int(hits.max()), best.renumbered(nearest))]
    for run in (range(total - 1, -1, -1), range(total + 1, len(sample))):  # such as twelve months beside their sum
        if len(run) > _MOST_TERMS:
            hits = _agree(filled[list(run)].cumsum(axis=0), stated, step).sum(axis=1)
            options.append((int(hits.max()), _Formula(added=tuple(sorted(run[: int(hits.argmax()) + 1])))))
    most, formula = max(options, key=lambda option: option[0])
    return formula if most >= 0.8 * _LEAST_SHARE * len(rows) and most >= copies + 4 else None


def _are_confirmed(columns: Columns, names: list[str], rows: RowIds, total: int, formula: _Formula) -> np.ndarray:
    stated = columns.numbers(names[total], rows)
    computed = formula.of({at: columns.numbers(names[at], rows) for at in formula.parts})
    return _agree(computed, stated, _rounding(columns, names[total], stated))


@dataclass(frozen=True)
class _Comparison:
    """`known` says for each row whether it could be compared. The others are about the rows that do not add up."""

    known: Flags
    rows: RowIds
    stated: Floats
    computed: Floats
    have_an_odd_part: Flags  # a part lies well outside its range in the rows that add up


def _compared(columns: Columns, names: list[str], total: int, formula: _Formula, step: float) -> _Comparison:
    known = []
    pieces = []
    low, high = (np.full((len(formula.parts), 1), end) for end in (np.inf, -np.inf))
    for start, (stated, *parts) in columns.numbers_in_blocks([names[at] for at in (total, *formula.parts)]):
        with np.errstate(all="ignore"):
            computed = formula.of(dict(zip(formula.parts, parts, strict=True)))
            known.append(np.isfinite(computed - stated))
            sound = known[-1] & _agree(computed, stated, step)
        (rows,) = np.nonzero(known[-1] & ~sound)
        pieces.append(np.stack([start + rows, stated[rows], computed[rows], *(part[rows] for part in parts)]))
        for at, part in enumerate(parts if sound.all() else (part[sound] for part in parts)):
            low[at], high[at] = part.min(initial=low[at, 0]), part.max(initial=high[at, 0])
    odd = np.hstack(pieces)
    with np.errstate(all="ignore"):
        is_odd = (odd[3:] < low - (high - low) / 2) | (odd[3:] > high + (high - low) / 2)
    return _Comparison(np.concatenate(known), odd[0].astype(np.int64), odd[1], odd[2], is_odd.any(axis=0))


def _with_a_rare_term(
    columns: Columns, names: list[str], total: int, formula: _Formula, comparison: _Comparison, step: float
) -> _Formula | None:
    """A toll or a refund that is nearly always 0 does not show in the rows by which the formula was chosen."""
    if not len(comparison.rows):
        return None
    some = slice(None, None, len(comparison.rows) // _ROWS_TO_SCREEN + 1)
    rows = comparison.rows[some]
    stated = comparison.stated[some]
    computed = comparison.computed[some]
    others = sorted(set(range(len(names))) - {total, *formula.parts}, key=lambda at: abs(at - total))
    for at in others[:_NEIGHBOURS]:
        if np.count_nonzero(np.nan_to_num(columns.numbers(names[at], columns.sample))) > len(columns.sample) / 2:
            continue
        term = columns.numbers(names[at], rows)
        for sign, longer in (
            (1, replace(formula, added=(*formula.added, at))),
            (-1, replace(formula, taken=(*formula.taken, at))),
        ):
            mended = np.count_nonzero(_agree(computed + sign * term, stated, step))
            is_likely = mended and 2 * mended >= np.count_nonzero(np.nan_to_num(term))
            if is_likely and len(_compared(columns, names, total, longer, step).rows) < len(comparison.rows):
                return longer
    return None


def _breaking(
    columns: Columns, names: list[str], total: int, formula: _Formula, uses: list[tuple[int, _Formula]]
) -> Detection | None:
    """Nothing is suggested where a part is the likelier fault, as when the total fits a formula that `uses` it."""
    name = names[total]
    step = _rounding(columns, name, columns.numbers(name, columns.sample))
    comparison = _compared(columns, names, total, formula, step)
    if longer := _with_a_rare_term(columns, names, total, formula, comparison, step):
        return _breaking(columns, names, total, longer, uses)
    rows = comparison.rows
    stated = comparison.stated
    computed = comparison.computed
    compared = np.count_nonzero(comparison.known)
    if not len(rows) or compared < _LEAST_ROWS or len(rows) > (1 - _LEAST_SHARE) * compared:
        return None
    # Small differences may come from rounding, and a few that recur from a fee that has no column.
    differences = stated - computed
    are_small = np.median(np.abs(differences) / np.maximum(np.abs(stated), step)) < 0.002
    are_small |= np.median(np.abs(differences)) <= len(formula.parts) * step / 2
    recur = len(rows) > 0.05 * compared and len(np.unique(np.abs(differences).round(6))) <= max(2, len(rows) // 10)
    is_fault = not (are_small or recur) and (len(rows) <= 0.05 * compared or is_called(name, _TOTALS))
    mark = "," if columns.gauge(name).conventions[0] == "," else "."
    places = -int(Decimal(str(step)).normalize().as_tuple().exponent)
    distinct, groups = np.unique(computed, return_inverse=True)
    spellings = [f"{number:.{places}f}".replace(".", mark) for number in distinct.tolist()]
    spelled = [spellings[group] for group in groups.tolist()]
    is_confirmed = np.any(
        [comparison.have_an_odd_part, *(_are_confirmed(columns, names, rows, *use) for use in uses)], axis=0
    )
    meant = [None if confirmed else text for text, confirmed in zip(spelled, is_confirmed, strict=True)]
    involved = (*(names[at] for at in sorted(formula.parts)), name)
    problem = f"is not {formula.words(names)}, as it is in the other rows,"
    detection = columns.objecting(KIND, involved, rows, problem, meant, bool(is_fault))
    if detection is None:
        return None
    demand = _demand(
        columns, name, formula.words(list(map(quoted, names)), "*", "-"), involved, places, comparison.known, rows
    )
    return replace(detection, detail=such_as(detection.corrections), demand=demand)


def _demand(
    columns: Columns, name: str, computed: str, involved: Sequence[str], places: int, known: np.ndarray, rows: RowIds
) -> Formula | None:
    """The strictest formula that, of the rows which were compared, fails just those that were found."""
    total = quoted(name)
    allowed = "0.5" if not places else f"{2 * 10.0**-places:.{places}f}"
    excuses = "".join(f" OR {quoted(column)} IS NULL" for column in involved if columns.table.nulls(column))
    nearly = f"ABS({total} - ({computed})) <= {allowed}"
    for text in (f"{total} = {computed}", f"{total} = ROUND({computed}, {places})", nearly):
        demand = Formula(text + excuses)
        try:
            failing = columns.table.positions(Breaks(demand))
        except WorkbenchError:  # such as amounts in two currencies
            return None
        if np.array_equal(failing[known[failing]], rows):
            return demand
    return None
