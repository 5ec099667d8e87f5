from decimal import Decimal

import pyarrow as pa
import pytest

from workbench.conditions.measuring import Scale, parse
from workbench.conditions.values import positions_in
from workbench.sources.arrow import TEXT


@pytest.mark.parametrize(
    ("wanted", "positions"),
    [(["c", None, "x", "", "c", "A"], [3, None, None, 1, 3, None]), (["x"], [None]), ([], [])],
)
def test_wanted_texts_are_found_among_the_distinct_ones(wanted, positions):
    distinct = pa.array(["a", "", "b", "c"], TEXT)
    assert positions_in(distinct, pa.array(wanted, TEXT)).to_pylist() == positions


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["word", "1,234.5", None, "NaN", "(7", "007", "(2)"], [None, Decimal("1234.5"), None, None, None, 7, -2]),
        (["word", "inf"], [None, None]),
        (["1", "2.5e1"], [1, 25]),
        ([], []),
    ],
)
def test_numbers_among_words_keep_their_places(texts, numbers):
    assert parse(pa.array(texts, TEXT), Scale.NUMBER, ".").to_pylist() == numbers
