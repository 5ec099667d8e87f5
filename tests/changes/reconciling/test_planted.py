"""Whatever is planted comes back exactly, from any format and in any number of parts."""

import csv
import json
import random
from collections import Counter
from datetime import datetime, timedelta
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import make_sqlite, write
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import arrow_table, columns

import workbench

MAKERS = {
    "name": lambda dice: dice.choice(["Ann", "ann", "Ann ", "Bo", "00530", "530", "é", None]),
    "amount": lambda dice: dice.choice([None, Decimal(dice.randrange(-999, 99_999)) / 100]),
    "count": lambda dice: dice.choice([0, 1, 2**53, 2**53 + 1, None]),
    "at": lambda dice: datetime(2024, 1, 1, 9) + timedelta(seconds=dice.randrange(3)),
    "paid": lambda dice: dice.choice([True, False, None]),
}
SCHEMA = pa.schema(
    zip(
        ["id", *MAKERS],
        [pa.int64(), pa.string(), pa.decimal128(9, 4), pa.int64(), pa.timestamp("ms"), pa.bool_()],
        strict=True,
    )
)


def stored(rows, folder, kind):
    folder.mkdir(exist_ok=True)
    (path := folder / f"t.{kind}").unlink(missing_ok=True)
    if kind == "parquet":
        pq.write_table(pa.Table.from_pylist(rows, SCHEMA), path, row_group_size=7)
    elif kind == "csv":
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([SCHEMA.names, *(row.values() for row in rows)])
    else:
        plain = [[str(own) if isinstance(own, Decimal | datetime) else own for own in row.values()] for row in rows]
        make_sqlite(path, "ID INTEGER, Name TEXT, Amount REAL, Count INTEGER, At TEXT, Paid INTEGER", plain)
    return path


KINDS = st.sampled_from(["parquet", "csv", "db"])


@settings(max_examples=40)
@given(seed=st.integers(0, 10**6), one=KINDS, other=KINDS, memory=st.sampled_from(["4GB", "1MB"]))
def test_changes_deletions_and_insertions(tmp_path, monkeypatch, seed, one, other, memory):
    monkeypatch.setattr("workbench.changes.reconciling.reconciler._ROOM_WITH_A_KEY", 1_000)
    monkeypatch.setattr("workbench.changes.reconciling.reconciler._ROOM_FOR_BAGS", 1_000)
    dice = random.Random(seed)
    left = [{"id": at} | {name: make(dice) for name, make in MAKERS.items()} for at in range(60)]
    right = [dict(row) for row in left if dice.random() < 0.9]
    deleted = len(left) - len(right)
    changes = set()
    for row, name in dice.sample([(row, name) for row in right for name in MAKERS], dice.randrange(12)):
        if (new := MAKERS[name](dice)) != row[name]:
            row[name] = new
            changes.add((str(row["id"]), name))
    inserted = dice.randrange(4)
    right += [left[0] | {"id": 100 + at} for at in range(inserted)]
    dice.shuffle(right)
    paths = stored(left, tmp_path / "left", one), stored(right, tmp_path / "right", other)
    found = workbench.reconcile(*paths, memory=memory)
    (table,) = found.tables.to_dict("records")
    changed = len({key for key, _ in changes})
    assert (table["only_left"], table["only_right"], table["changed"], table["gaps"]) == (
        deleted,
        inserted,
        changed,
        [],
    )
    assert {name.lower(): n for name, n in table["changed_by_column"].items()} == Counter(name for _, name in changes)
    assert {(row[0], row[1].lower()) for row in found.differences()["Changed"].to_numpy()} == changes
    totals = {name.lower(): own for name, own in table["totals"].items()}["amount"]
    assert Decimal(totals["right"]) == sum(row["amount"] or 0 for row in right)
    (bag,) = workbench.reconcile(*paths, key=(), memory=memory).tables.to_dict("records")
    assert (bag["only_left"], bag["only_right"]) == (deleted + changed, inserted + changed)


@settings(max_examples=40)
@given(found=columns(most_rows=12), seed=st.integers(0, 99))
def test_any_table_equals_itself_in_another_order_and_no_longer_without_a_row(tmp_path, found, seed):
    table = arrow_table(found)
    order = random.Random(seed).sample(range(len(table)), len(table))
    for name, rows in (("a", table), ("b", table.take(pa.array(order, pa.int64()))), ("c", table[1:])):
        pq.write_table(rows, tmp_path / f"{name}.parquet")
    assert workbench.reconcile(tmp_path / "a.parquet", tmp_path / "b.parquet").equal
    (less,) = workbench.reconcile(tmp_path / "a.parquet", tmp_path / "c.parquet").tables.to_dict("records")
    assert (less["only_left"], less["only_right"], less["gaps"]) == (min(1, len(table)), 0, [])


def zoned(text, zone):
    return pa.array([datetime.fromisoformat(text)], pa.timestamp("us", zone))


UUID = "0f8fad5b-d9cb-469f-a165-70867728950e"
SAME = [
    ([True], [1]),
    ([False], ["0"]),
    (pa.array([Decimal("2.50")]), pa.array([Decimal("2.5000")])),
    (pa.array([Decimal("0.00000010")]), [1e-7]),
    (pa.array([0.1], pa.float32()), [0.1]),
    ([100], [100.0]),
    ([float("nan")], [float("nan")]),
    (zoned("2024-06-01 12:00+02:00", "Europe/Oslo"), zoned("2024-06-01 06:00-04:00", "America/New_York")),
    ([datetime(2024, 6, 1).date()], [datetime(2024, 6, 1)]),
    (["2024-06-01T08:15:00"], [datetime(2024, 6, 1, 8, 15)]),
    ([UUID], [UUID.upper()]),
    ([{"a": 1, "b": [2.0]}], ['{"b": [2], "a": 1}']),
]
DIFFERENT = [
    (["a"], ["A"], {"ignore_case": True}),
    (["a"], ["a "], {"ignore_spaces": True}),
    ([""], pa.array([None], pa.string()), {"empty_is_null": True}),
    (["00530"], ["530"], {"ignore_leading_zeros": True}),
    (["00530"], [530], {"ignore_leading_zeros": True}),
    ([" 5"], [5], {"ignore_spaces": True}),
    (pa.array([Decimal("1.10")]), [1.09], {"tolerance": 0.01}),
    ([2**53 + 1], [float(2**53)], {"tolerance": 1}),
    ([datetime(2024, 6, 1).date()], [datetime(2024, 6, 1, 0, 0, 0, 1)], {"time_tolerance": "0.000001"}),
    ([True], [2], None),
    ([0], pa.array([None], pa.int64()), None),
    (["n/a"], pa.array([None], pa.int64()), None),
    (["1.10"], ["1.1"], None),
    ([float("inf")], [1e308], None),
    ([{"a": "1"}], ['{"a": 1}'], None),
]


def are_equal(folder, left, right, **options):
    """Both ways round."""
    for name, cells in (("a", left), ("b", right)):
        pq.write_table(pa.table({"id": [1], "v": cells}), folder / f"{name}.parquet")
    results = [workbench.reconcile(*(folder / f"{own}.parquet" for own in names), **options) for names in ("ab", "ba")]
    assert [own.tables["gaps"][0] for own in results] == [[], []]
    (verdict,) = {own.equal for own in results}
    return verdict


@pytest.mark.parametrize(("left", "right"), SAME)
def test_equal_in_value(tmp_path, left, right):
    assert are_equal(tmp_path, left, right)
    assert are_equal(tmp_path, left, right, key=())


@pytest.mark.parametrize(("left", "right", "relaxed"), DIFFERENT)
def test_different_unless_that_is_relaxed(tmp_path, left, right, relaxed):
    assert not are_equal(tmp_path, left, right)
    assert not are_equal(tmp_path, left, right, key=())
    everything = {"ignore_case": True, "ignore_spaces": True, "empty_is_null": True, "tolerance": 5}
    assert are_equal(tmp_path, left, right, **(relaxed or everything)) == bool(relaxed)


@pytest.mark.parametrize("odd", ["2026-01-04 10:30:00+02:00", "2026-01-04 11:30:00Z", "n/a"])
def test_one_time_with_a_zone_changes_one_row_only(tmp_path, command, odd):
    rows = [(day, f"2026-01-{day:02} 10:30:00") for day in range(1, 21)]
    for name, own in (("a.db", rows), ("b.db", [*rows[:3], (4, odd), *rows[4:]])):
        make_sqlite(tmp_path / name, "id INTEGER PRIMARY KEY, v DATETIME", own)
    assert "19 rows are equal, 1 changed" in command("reconcile", tmp_path / "a.db", tmp_path / "b.db")[1]


def test_a_date_that_could_have_its_month_first_differs_and_is_a_gap(tmp_path):
    for name, cells in (("a", ["01/02/2024"]), ("b", [datetime(2024, 2, 1)])):
        pq.write_table(pa.table({"id": [1], "v": cells}), tmp_path / f"{name}.parquet")
    result = workbench.reconcile(tmp_path / "a.parquet", tmp_path / "b.parquet")
    assert not result.equal and "the day or the month first" in result.tables["gaps"][0][0]


@pytest.fixture
def reconcile(command, tmp_path):
    def run(left, right, *flags):
        status, said, errors = command(
            "reconcile", write(tmp_path / "a.csv", left), write(tmp_path / "b.csv", right), *flags
        )
        return status, json.loads(said)[0] if "--json" in flags and said else said + errors

    return run


def test_rows_with_a_repeated_key_are_never_matched_arbitrarily(reconcile):
    status, found = reconcile("id,v\n1,a\n1,b\n2,c\n", "id,v\n1,b\n1,x\n2,c\n2,c\n", "--key", "id", "--json")
    assert (status, found["changed"], found["only_left"], found["only_right"], found["repeated_keys"]) == (
        1,
        0,
        1,
        2,
        2,
    )
    assert "2 keys repeat" in reconcile("id,v\n1,a\n1,b\n2,c\n", "id,v\n1,b\n1,x\n2,c\n2,c\n", "--key", "id")[1]


def test_a_column_that_is_not_compared_is_named_and_is_a_gap(reconcile):
    tables = "id,town,zip\n1,Oslo,7\n2,Bergen,8\n", "ID,City,ZIP\n1,Oslo,7\n2,Bergen,8\n"
    status, said = reconcile(*tables)
    assert (status, '"town"' in said, '"City"' in said, "Not fully compared" in said) == (2, True, True, True)
    assert reconcile(*tables, "--pair", "town=City")[0] == 0
    status, said = reconcile(*tables, "--ignore", "town,city")
    assert (status, "Left out as asked" in said) == (0, True)


def test_an_unreadable_record_is_a_gap(reconcile):
    assert reconcile("id,v\n1,2\n2,3\n3,4,5\n4,5\n", "id,v\n1,2\n2,3\n4,5\n")[0] == 2


def test_files_are_compared_by_value_whatever_their_spelling(reconcile):
    left = "id,day,amount\n1,2024-01-31,1234.50\n2,2024-02-13,7.25\n3,2024-02-14,8\n"
    right = "Title\n\nID;Day;Amount\n2;13.02.2024;7,25\n1;31.01.2024;1.234,5\n3;14.02.2024;8\n"
    assert reconcile(left, right)[0] == 0
    assert reconcile(left, right.replace(";8\n", ";n/a\n"), "--json")[1]["changed_by_column"] == {"amount": 1}
    assert reconcile("id,price\n1,$5\n2,$6\n", "id,price\n1,€5\n2,€6\n")[0] == 1


def test_the_workbook_shows_each_difference_as_text(reconcile, tmp_path):
    reconcile("id,v\n1,=1+1\n2,00530\n3,c\n", "id,v\n1,=1+1 \n2,\n4,d\n", "-o", tmp_path / "d.xlsx")
    book = openpyxl.load_workbook(tmp_path / "d.xlsx")
    assert list(book["Changed"].values)[1:] == [("1", "v", "=1+1", "=1+1␣"), ("2", "v", "00530", "‹null›")]
    assert (book["Changed"]["C2"].data_type, list(book["Only on the right"].values)[1]) == ("s", ("4", "4", "d"))
    assert reconcile("id,v\n1,a\n", "id,v\n1,a\n", "-o", tmp_path / "a.csv", "--overwrite")[0] == 2


def test_a_table_that_one_side_lacks_is_a_difference(command, tmp_path):
    for name in ("orders", "lines"):
        make_sqlite(tmp_path / "a.db", "id INTEGER, n INTEGER", [(1, 2), (2, 2)], name)
    make_sqlite(tmp_path / "b.db", "id INTEGER, n INTEGER", [(1, 2), (2, 2)], "ORDERS")
    sides = tmp_path / "a.db", tmp_path / "b.db"
    status, said, _ = command("reconcile", *sides, "--json")
    assert (status, {own["table"]: own["only_left"] for own in json.loads(said)}) == (1, {"lines": 2, "orders": 0})
    assert [command("reconcile", *sides, "--table", name)[0] for name in ("orders", "lines=orders", "no")] == [0, 0, 2]
