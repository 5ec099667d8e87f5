import csv

import pyarrow.parquet as pq
import pytest
from drilling import checked_places, rows_of, stretches
from helpers import cells_of, write
from hypothesis import given, settings
from strategies import arrow_table, columns

import workbench
from workbench.conditions import EVERY_ROW, IsNull
from workbench.model.plan import Hiding
from workbench.sources.base import Job
from workbench.workspace.rows import export_rows

ENGINES = pytest.mark.parametrize("engine", ["memory", "sql"])


@ENGINES
@settings(max_examples=15)
@given(found=columns(most_rows=14))
def test_every_figure_opens_as_many_rows_as_it_counts(tmp_path, engine, found):
    pq.write_table(arrow_table(found), tmp_path / "t.parquet")
    last = found[-1][0]
    asked = {"keys": ["c0"], "dependencies": [("c0", last)] if last != "c0" else []}
    assert checked_places(workbench.profile(tmp_path / "t.parquet", engine=engine, **asked).report) or not found[0][2]


@ENGINES
def test_every_kind_of_figure_opens_in_a_text_file(tmp_path, engine):
    lines = [f"{n % 58},{n % 3}{n % 3},{'York ' if n == 7 else 'abc'[n % 3]},{n % 5 or ''}.5" for n in range(60)]
    data = write(tmp_path / "t.csv", "\n".join(["id,zip,city,cost", *lines, lines[3], "70,,n/a,x"]))
    other = write(tmp_path / "zips.csv", "zip\n00\n11\n")
    asked = {"keys": ["id"], "dependencies": [("zip", "city")], "inclusions": [("zip", "zips.csv", "zip", str(other))]}
    places = checked_places(workbench.profile(data, engine=engine, **asked).report)
    assert places >= {"null_ratios", "keys", "dependencies", "inclusions", "duplicate_rows", "stray-spaces"}
    assert places >= {"Values", "Lengths", "Patterns", "Masks", "Histogram", "Violations", "Flaws"}


@ENGINES
def test_rows_come_in_stretches_with_their_lines(tmp_path, engine):
    data = write(tmp_path / "t.csv", "Title\n\nid,v\n" + "".join(f"{n},{'' if n % 2 else 'x'}\n" for n in range(900)))
    with rows_of(workbench.profile(data, engine=engine).report) as table:
        rows, lines, cells = stretches(table, IsNull("v"), 200)
    assert (rows, len(lines), lines[-1], cells["id"][-1], cells["v"][-1]) == (450, 450, "903", "899", None)


def test_exported_text_stays_text(tmp_path):
    data = write(tmp_path / "t.csv", "id,v,d\n1,=1+1,2024-01-31\n2,plain,1850-01-01\n")
    with rows_of(workbench.profile(data).report) as table:
        for name in ("rows.csv", "rows.xlsx"):
            export_rows(table, EVERY_ROW, tmp_path / name, Hiding(), Job())
    assert list(csv.reader((tmp_path / "rows.csv").read_text("utf-8-sig").splitlines()))[1] == [
        "2",
        "1",
        "'=1+1",
        "2024-01-31",
    ]
    assert cells_of(tmp_path / "rows.xlsx", "Rows")[1] == ["2", "1", "=1+1", "2024-01-31"]
