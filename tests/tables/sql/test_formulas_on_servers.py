"""Formulas mean the same on a table in a database as in the plain-Python reference."""

import random
from datetime import date
from decimal import Decimal
from fractions import Fraction

import pytest
from formula_reference import CANNOT_TELL, FALSE, NULL, Maker, Value
from helpers import profiled

from workbench import conditions as c

pytestmark = pytest.mark.usefixtures("password")

NUMBERS = [Decimal(text) for text in ("0", "0.1", "0.2", "0.3", "2.5", "-2.5", "-7")]
DAYS = [date(2024, 1, 31), date(2024, 2, 29), date(1969, 3, 30)]
WORDS = ["ab", "AB", "Ab ", " b", "É", "it's", ""]
POOLS = {
    **dict.fromkeys("ab", ("decimal128(6, 2)", NUMBERS)),
    "c": ("int64", [0, 3, -4, 4_000_000_000]),
    "f": ("double", [0.1, 0.2, 0.3, 1e22]),
    **dict.fromkeys("de", ("date32[day]", DAYS)),
    **dict.fromkeys("st", ("string", WORDS)),
}


def meant(cell):
    if cell is None:
        return Value(None, NULL)
    return Value(cell if isinstance(cell, str | date) else Fraction(str(cell)), "", True)


@pytest.mark.parametrize("database", ["postgresql", "mariadb"], indirect=True)
def test_formulas_agree_with_the_reference(database):
    dice = random.Random(5)
    cells = [[dice.choice([None, *pool]) for _, pool in POOLS.values()] for _ in range(30)]
    table = database.create({name: database.types[kind] for name, (kind, _) in POOLS.items()}, cells)
    rows = [dict(zip(POOLS, map(meant, row), strict=True)) for row in cells]
    drawn = dict(Maker(dice).condition(dice.randrange(3)) for _ in range(40))
    drawn = {text: meaning for text, meaning in drawn.items() if c.Formula(text).own_columns()}
    found = profiled(database.source, table=table, rule=list(drawn), profiles=(), engine="sql").outcomes
    assert len(drawn) > 25
    for (text, meaning), outcome in zip(drawn.items(), found, strict=True):
        truths = [meaning(row, False, True) for row in rows]
        expected = truths.count(FALSE) + truths.count(CANNOT_TELL), truths.count(CANNOT_TELL)
        assert (outcome.failing, outcome.cannot_tell) == expected, (text, outcome.remark)
