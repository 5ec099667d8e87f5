"""What a formula means, for one row at a time, in Fractions, dates and strings.

`Maker` draws a formula's text together with a plain function that works it out, so it shares no parser with ours.
"""

import calendar
import math
import operator
import re
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction

UNREADABLE, NULL, WAIVED = "unreadable", "null", "null on purpose"
EXCUSED, FALSE, CANNOT_TELL, TRUE = -1, 0, 1, 2
SIGNS = {"=": operator.eq, "==": operator.eq, "<>": operator.ne, "!=": operator.ne, "<": operator.lt,
         "<=": operator.le, ">": operator.gt, ">=": operator.ge}  # fmt: skip


@dataclass(frozen=True)
class Value:
    content: object = None
    lack: str = ""
    from_a_cell: bool = False  # some cell that went into it is not NULL

    @property
    def is_null(self):
        return self.lack in (NULL, WAIVED)


def strict(function, *parts):
    def value(row):
        given = [part(row) for part in parts]
        lack = next((own for own in (WAIVED, NULL, UNREADABLE) if any(value.lack == own for value in given)), "")
        from_a_cell = lack != WAIVED and any(value.from_a_cell for value in given)
        try:
            return Value(None if lack else function(*(value.content for value in given)), lack, from_a_cell)
        except ZeroDivisionError:
            return Value(None, UNREADABLE, from_a_cell)

    return value


def comparison(function, *parts):
    """Conditions take the row, whether they are denied, and whether they are part of a rule rather than a filter."""

    def truth(row, denied, in_a_rule):
        given = [part(row) for part in parts]
        if any(value.is_null for value in given):
            if not in_a_rule or any(value.from_a_cell for value in given):
                return FALSE
            return TRUE if any(value.lack == WAIVED for value in given) else EXCUSED
        if any(value.lack for value in given):
            return CANNOT_TELL
        return TRUE if function(*(value.content for value in given)) != denied else FALSE

    return truth


def compared(function, left, right):
    """Of two sides, each with its text. Against '', or as a length against 0, an empty cell is the empty text."""

    def side(own, other):
        empty = "" if other[0] == "''" else 0 if other[0] == "(0)" and own[0].startswith("LEN") else None
        return lambda row: Value(empty) if empty is not None and own[1](row) == Value(None, NULL) else own[1](row)

    return comparison(function, side(left, right), side(right, left))


def joined(is_and, *parts):
    def truth(row, denied, in_a_rule):
        found = [part(row, denied, in_a_rule) for part in parts]
        order = (FALSE, CANNOT_TELL, EXCUSED, TRUE) if is_and != denied else (TRUE, CANNOT_TELL, FALSE, EXCUSED)
        return next(own for own in order if own in found)

    return truth


def case(text, when, then, otherwise):
    def value(row):
        holds = when(row, False, False)
        found = Value(None, UNREADABLE, True) if holds == CANNOT_TELL else (then if holds else otherwise)(row)
        is_chosen = any(row[name.lower()].from_a_cell for name in re.findall(r"\b[A-FST]\b", text))
        return Value(None, NULL, True) if found.lack == NULL and is_chosen else found

    return value


def rounded(number, decimals):
    scale = Fraction(10) ** decimals
    return math.floor(abs(number) * scale + Fraction(1, 2)) / scale * (-1 if number < 0 else 1)


def months_later(day, months):
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def fixed(content):
    return lambda row: Value(content)


class Maker:
    """Each method gives some text and its meaning. Columns: numbers a, b, c and f; dates d and e; texts s and t."""

    def __init__(self, dice):
        self.dice = dice

    def column(self, names):
        name = self.dice.choice(names)
        return self.dice.choice(["{}", '"{}"', "[{}]", "`{}`"]).format(name.upper()), lambda row: row[name]

    def one_of(self, forms, *parts):
        text, function = self.dice.choice(forms)
        return text.format(*(own for own, _ in parts)), strict(function, *(meaning for _, meaning in parts))

    def choice(self, make, depth):
        (first, then), (second, otherwise) = make(depth), make(depth)
        if self.dice.random() < 0.4:
            return f"COALESCE({first}, {second})", lambda row: otherwise(row) if then(row).is_null else then(row)
        text, when = self.condition(depth)
        if self.dice.random() < 0.3:
            return f"CASE WHEN {text} THEN {first} END", case(text, when, then, lambda row: Value(None, WAIVED))
        return f"CASE WHEN {text} THEN {first} ELSE {second} END", case(text, when, then, otherwise)

    def number(self, depth):
        kind = self.dice.randrange(8 if depth else 2)
        if kind == 0 and self.dice.random() < 0.6:
            text = self.dice.choice(["0", "1", "0.1", ".3", "2.5", "-7", "1e3", "9223372036854775807"])
            return f"({text})", fixed(Fraction(text))
        if kind < 2:
            return self.column("abcf")
        if kind < 5:
            forms = [("({} + {})", operator.add), ("({} - {})", operator.sub), ("({} * {})", operator.mul),
                     ("({} / {})", operator.truediv), ("({} % {})", lambda a, b: a - math.trunc(a / b) * b),
                     ("LEAST({}, {})", min), ("GREATEST({}, {})", max)]  # fmt: skip
            return self.one_of(forms, self.number(depth - 1), self.number(depth - 1))
        if kind == 5:
            forms = [("ABS({})", abs), ("(- {})", operator.neg), ("POWER({}, 2)", lambda a: a * a),
                     ("FLOOR({})", lambda a: Fraction(math.floor(a))), ("ceil({})", lambda a: Fraction(math.ceil(a))),
                     ("ROUND({})", lambda a: rounded(a, 0)), ("ROUND({}, 1)", lambda a: rounded(a, 1)),
                     ("ROUND({}, -1)", lambda a: rounded(a, -1))]  # fmt: skip
            return self.one_of(forms, self.number(depth - 1))
        if kind == 6:
            return self.choice(self.number, depth - 1)
        text, meaning = self.count(depth - 1)
        return text, strict(Fraction, meaning)

    def count(self, depth):
        kind = self.dice.randrange(3)
        if kind == 0:
            return self.one_of([("LEN({})", len), ("LENGTH({})", len)], self.text(depth))
        if kind == 1:
            forms = [("YEAR({})", lambda d: d.year), ("EXTRACT(month FROM {})", lambda d: d.month),
                     ("DAY({})", lambda d: d.day)]  # fmt: skip
            return self.one_of(forms, self.day(depth))
        forms = [("({} - {})", lambda d, e: (d - e).days), ("DATEDIFF({}, {})", lambda d, e: (d - e).days),
                 ("DATEDIFF(day, {}, {})", lambda d, e: (e - d).days),
                 ("DATE_DIFF('month', {}, {})", lambda d, e: (e.year - d.year) * 12 + e.month - d.month)]  # fmt: skip
        return self.one_of(forms, self.day(depth), self.day(depth))

    def day(self, depth):
        kind = self.dice.randrange(5 if depth else 3)
        if kind == 0:
            return "DATE '2024-02-29'", fixed(date(2024, 2, 29))
        if kind < 3:
            return self.column("de")
        if kind == 3:
            return self.choice(self.day, depth - 1)
        forms = [("({} + 2)", lambda d: d + timedelta(2)), ("({} - INTERVAL '1 week')", lambda d: d - timedelta(7)),
                 ("({} + INTERVAL 1 MONTH)", lambda d: months_later(d, 1)),
                 ("DATEADD(year, -1, {})", lambda d: months_later(d, -12))]  # fmt: skip
        return self.one_of(forms, self.day(depth - 1))

    def text(self, depth):
        kind = self.dice.randrange(6 if depth else 3)
        if kind == 0:
            word = self.dice.choice(["ab", "it's", ""])
            return "'" + word.replace("'", "''") + "'", fixed(word)
        if kind < 3:
            return self.column("st")
        if kind == 3:
            return self.choice(self.text, depth - 1)
        if kind == 4:
            forms = [("({} || {})", operator.add), ("REPLACE({}, {}, 'x')", lambda s, t: s.replace(t, "x") if t else s),
                     ("LEFT({}, LEN({}))", lambda s, t: s[: len(t)])]  # fmt: skip
            return self.one_of(forms, self.text(depth - 1), self.text(depth - 1))
        forms = [("UPPER({})", str.upper), ("lower({})", str.lower), ("TRIM({})", lambda s: s.strip(" ")),
                 ("RIGHT({}, 2)", lambda s: s[-2:]), ("SUBSTRING({} FROM 2 FOR 2)", lambda s: s[1:3])]  # fmt: skip
        return self.one_of(forms, self.text(depth - 1))

    def condition(self, depth):
        kind = self.dice.randrange(10 if depth else 7)
        if kind < 4:
            make = self.dice.choice([self.number, self.number, self.day, self.text])
            (left, first), (right, second), sign = make(depth), make(depth), self.dice.choice(list(SIGNS))
            return f"{left} {sign} {right}", compared(SIGNS[sign], (left, first), (right, second))
        if kind == 4:
            (text, value), (low, least), (high, most) = (self.number(depth) for _ in range(3))
            bounds = (
                compared(operator.ge, (text, value), (low, least)),
                compared(operator.le, (text, value), (high, most)),
            )
            return f"{text} BETWEEN {low} AND {high}", joined(True, *bounds)
        if kind == 5:
            text, value = self.text(depth)
            if self.dice.random() < 0.5:
                return f"{text} NOT IN ('ab', 'É')", comparison(lambda s: s not in ("ab", "É"), value)
            return f"{text} LIKE '_b%'", comparison(lambda s: bool(re.fullmatch(".b.*", s)), value)
        if kind == 6:
            text, value = self.column("abdst")
            return f"{text} IS NOT NULL", lambda row, denied, _: TRUE if value(row).is_null == denied else FALSE
        (left, first), (right, second) = self.condition(depth - 1), self.condition(depth - 1)
        if kind == 7:
            return f"NOT ({left})", lambda row, denied, rule: first(row, not denied, rule)
        return f"({left} {'AND' if kind == 8 else 'OR'} {right})", joined(kind == 8, first, second)
