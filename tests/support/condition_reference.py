"""What each condition means, in plain Python, on cells whose worth is known because they were made from it.

A truth is True, False, or None for "cannot tell". NULL is the cell None.
"""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from operator import eq, ge, gt, le, lt, ne

from workbench import conditions as c

SIGNS = {"<": lt, "<=": le, "=": eq, "<>": ne, ">=": ge, ">": gt}
PLACEHOLDERS = {"n/a", "-", "unknown", "tbd"}


@dataclass(frozen=True)
class Cell:
    text: str
    worth: Fraction | date | None = None

    @property
    def is_code(self):
        return re.fullmatch(r"0\d+", self.text) is not None


def all_true(truths):
    truths = list(truths)
    return False if False in truths else None if None in truths else True


def negation(truth):
    return None if truth is None else not truth


def any_true(truths):
    return negation(all_true(map(negation, truths)))


def worth_of(literal):
    if re.fullmatch(r"\d{4}-\d\d-\d\d", literal):
        return date.fromisoformat(literal)
    return Fraction(literal) if re.fullmatch(r"-?[\d.]+", literal) else None


def limits(test):
    both = (">" if test.above_low else ">=", test.low), ("<" if test.below_high else "<=", test.high)
    return [(SIGNS[sign], text) for sign, text in both if text]


def within(number, test):
    return all(holds(number, worth_of(text)) for holds, text in limits(test))


def of_value(test, cell):
    match test:
        case c.OneOf():
            texts = [text.lower() for text in test.values] if test.ignore_case else test.values
            worths = [worth_of(text) for text in test.values]
            by_value = cell.worth is not None and not cell.is_code and cell.worth in worths
            return by_value or (cell.text.lower() if test.ignore_case else cell.text) in texts
        case c.Between() if worth_of(test.low or test.high) is None:
            return all(holds(cell.text, text) for holds, text in limits(test))
        case c.Between():
            return None if cell.worth is None else within(cell.worth, test)
        case c.Length():
            return within(len(cell.text.encode() if test.in_bytes else cell.text), test)
        case c.Matches():
            return re.fullmatch(test.pattern, cell.text) is not None
        case c.Contains():
            return re.search(test.pattern, cell.text) is not None
        case c.HasMask():
            return re.sub(r"\d", "9", re.sub("[A-Z]", "A", re.sub("[a-zé]", "a", cell.text))) == test.mask
        case c.HasType():
            return cell.text.upper() in ("NO", "SE")
        case c.HasFlaw():
            return cell.text != cell.text.strip()
        case c.Parses():
            return isinstance(cell.worth, Fraction if test.scale == "number" else date)
    raise AssertionError(test)


def compared(test, left, right, table):
    """`table.hold_words` says how the product's documented rules class the two columns."""
    cells = [cell for name in (test.left, test.right) for cell in table.column(name) if cell]
    by_text = SIGNS[test.sign](left.text, right.text)
    if all(cell.worth is None for cell in cells):
        return by_text
    about_sameness = test.sign in ("=", "<>")
    if left.worth is None or right.worth is None:
        same_word = left.text == right.text and left.text not in PLACEHOLDERS
        return by_text if about_sameness and (same_word or table.hold_words(test.left, test.right)) else None
    if about_sameness and (left.is_code or right.is_code):
        return by_text
    return SIGNS[test.sign](left.worth, right.worth)


@dataclass
class Table:
    rows: list[dict]
    others: list[str]  # the other table of an inclusion
    described: dict  # each column as the product typed it

    def column(self, name):
        return [row[name] for row in self.rows]

    def keys(self, names):
        return [tuple(row[name] and row[name].text for name in names) for row in self.rows]

    def hold_words(self, *names):
        distinct = [cell for name in names for cell in set(self.column(name)) if cell and cell.text not in PLACEHOLDERS]
        measures = sum(cell.worth is not None and not cell.is_code for cell in distinct)
        return all(self.described[name].measured_kind == "text" for name in names) and len(distinct) > 2 * measures

    def truth(self, test, at, demanded=False):
        """As a filter, a test of a NULL is false. As what a rule demands, it is excused."""
        if isinstance(test, c.AllOf | c.AnyOf):
            return (all_true if isinstance(test, c.AllOf) else any_true)(
                self.truth(p, at, demanded) for p in test.parts
            )
        if isinstance(test, c.Not):
            return negation(self.truth(test.part, at))
        cells = [self.rows[at][name] for name in test.own_columns()]
        keys = self.keys(test.own_columns())
        if isinstance(test, c.IsNull):
            found = cells[0] is None
        elif isinstance(test, c.Surplus):
            found = keys[at] in keys[:at]
        elif isinstance(test, c.Dissents):
            counts = Counter(key[-1] for key in keys if key[:-1] == keys[at][:-1])
            found = keys[at][-1] != min(counts, key=lambda text: (-counts[text], text is not None, text))
        elif not any(cells):
            return demanded
        elif isinstance(test, c.Unique):
            found = keys.count(keys[at]) == 1
        elif isinstance(test, c.FoundIn):
            found = cells[0].text in self.others
        elif isinstance(test, c.Compare):
            if not all(cells):
                return False
            found = compared(test, *cells, self)
        else:
            found = of_value(test, cells[0])
        return negation(found) if test.negated else found

    def of_rule(self, rule, at):
        when = self.truth(rule.when, at) if rule.when else True
        otherwise = self.truth(rule.otherwise, at, demanded=True) if rule.otherwise else True
        return all_true(
            [any_true([negation(when), self.truth(rule.check, at, demanded=True)]), any_true([when, otherwise])]
        )

    def statistic_holds(self, test):
        """None where the rule is an error."""
        cells = [cell for cell in self.column(test.column) if cell]
        worths = sorted(cell.worth for cell in cells if cell.worth is not None)
        if cells and not worths:
            return None
        if not worths or len(worths) < len(cells):
            return False
        figures = {"minimum": worths[0], "maximum": worths[-1], "sum": sum(worths), "mean": sum(worths) / len(worths)}
        return within(figures[test.statistic], test) != test.negated
