"""What the report says of a single column."""

import random

import pytest
from helpers import write

import workbench


@pytest.mark.parametrize(
    ("days", "usual"),
    [
        (["2026-03-05", "2026-03-06", *["25.03.2026"] * 9], "dd.MM.yyyy"),
        (["25/03/2026", "26/03/2026", *["25.03.2026"] * 9], "dd.MM.yyyy"),
        (["2026/03/05", "2026/03/06 08:15", *["2026-03-07"] * 9], "yyyy-MM-dd"),
    ],
)
def test_a_columns_format_is_the_one_of_most_rows(tmp_path, engine, days, usual):
    source = write(tmp_path / "t.csv", "id,day\n" + "".join(f"{at},{day}\n" for at, day in enumerate(days)))
    assert workbench.profile(source, engine=engine).report.tables[0].columns[1].spelling == usual


def test_a_long_identifier_gets_no_mean_and_no_histogram(tmp_path):
    dice = random.Random(1)
    lines = [f"a,{dice.randrange(10**17, 10**18)}" for _ in range(200)]
    source = write(tmp_path / "t.csv", "\n".join(["kind,parcel", *lines, lines[0]]))
    workbench.profile(source).export(tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text()
    assert "parcel" in page and not any(words in page for words in ("Mean", "Median", "Rows by value"))
