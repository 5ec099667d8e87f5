"""The copy is data: the source's columns, and every untouched cell as it was written."""

import csv
import json
from datetime import date, datetime, timedelta
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import make_sqlite, write
from hypothesis import given, settings
from hypothesis import strategies as st
from orders import FAULTS, orders, planted, saved
from strategies import arrow_table, columns

import workbench
from workbench import conditions as c
from workbench.formats import rules_file
from workbench.model.rules import Rule, Severity


def read(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


@pytest.fixture
def clean(command, tmp_path, engine):
    def run(source, *flags, profiling=(), rules=(), output="copy.csv"):
        (tmp_path / "r.json").write_bytes(rules_file.to_bytes(rules))
        given = ("--rules", tmp_path / "r.json") if rules else ()
        command("profile", source, "-o", tmp_path / "p.xml", "--overwrite", "--engine", engine, *given, *profiling)
        status, said, errors = command("clean", tmp_path / "p.xml", "-o", tmp_path / output, "--overwrite", *flags)
        return status, said + errors

    return run


CELLS = st.sampled_from(["", "a", " a", "a ", "=1+1", "-3", "00530", 'say "x"', "a,b", "a;b", "x\ny", "é", "#1", "'q'"])


@settings(max_examples=20)
@given(cells=st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=12), separator=st.sampled_from(",;\t|"))
def test_without_fixes_every_cell_stays_as_written(clean, tmp_path, cells, separator):
    rows = [["id", "=name", "note"], *([f"{at + 1}.50", *own] for at, own in enumerate(cells))]
    with (tmp_path / "t.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(rows)
    status, said = clean(tmp_path / "t.csv", profiling=("--separator", separator, "--header-row", 1, "--keep-notes"))
    assert (status, read(tmp_path / "copy.csv", separator)) == (0, rows)
    assert f"would run {1 + sum(own.count('=1+1') for own in cells)} cell" in said


@settings(max_examples=15)
@given(found=columns(most_rows=12))
def test_a_typed_table_keeps_its_values(clean, tmp_path, found):
    pq.write_table(arrow_table(found), tmp_path / "t.parquet")
    assert clean(tmp_path / "t.parquet", output="copy.parquet")[0] == 0
    source, copy = (workbench.profile(tmp_path / f"{name}.parquet").report.tables[0] for name in ("t", "copy"))
    assert copy.results == source.results or not source.rows


def test_a_database_keeps_null_apart_from_the_empty_text_and_long_values_whole(clean, tmp_path):
    rows = [(1, "", b"\0" * 3000), (2, None, None), (3, "x" * 9000 + "y", b"ab")]
    source = make_sqlite(tmp_path / "t.db", "id INTEGER, note TEXT, data BLOB", rows)
    clean(source, output="copy.parquet")
    assert [tuple(own.values()) for own in pq.read_table(tmp_path / "copy.parquet").to_pylist()] == rows
    clean(source)
    assert (tmp_path / "copy.csv").read_text().splitlines()[2] == "2,,"
    assert (tmp_path / "copy.csv").read_text().splitlines()[1].startswith('1,"",')


def test_in_a_workbook_and_in_parquet_text_stays_text_and_numbers_are_numbers(clean, tmp_path):
    lines = [f"0053{n},=A{n},{n}.25,{n + 13}/01/2024,${n}.50,1234567890123456{n}" for n in range(9)]
    source = write(tmp_path / "t.csv", "\n".join(["zip,note,amount,day,price,card", *lines]))
    clean(source, output="copy.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "copy.xlsx").active
    assert [cell.value for cell in sheet[3]] == [
        "00531",
        "=A1",
        1.25,
        datetime(2024, 1, 14),
        "$1.50",
        "12345678901234561",
    ]
    assert sheet["B3"].data_type == "s"
    clean(source, output="copy.parquet")
    row = list(pq.read_table(tmp_path / "copy.parquet").to_pylist()[1].values())
    assert row == ["00531", "=A1", Decimal("1.25"), date(2024, 1, 14), "$1.50", 12345678901234561]


def test_a_float_is_a_number_in_a_workbook_and_keeps_every_digit(clean, tmp_path):
    numbers = [0.1 + 0.2, -3.8841550721157163, 1e300, 2.0]
    pq.write_table(pa.table({"f": numbers}), tmp_path / "t.parquet")
    clean(tmp_path / "t.parquet", output="copy.xlsx")
    assert [row[0] for row in openpyxl.load_workbook(tmp_path / "copy.xlsx").active.values] == ["f", *numbers]


def test_null_markers_stay_as_written(clean, tmp_path):
    (folder := tmp_path / "parts").mkdir()
    write(folder / "a.csv", "id,n\n1,NA\n2,\n3,7\n")
    write(folder / "b.csv", "id,n\n4,\n5,-\n6,NA\n")
    clean(folder, profiling=("--null-marker", "NA", "--null-marker", "-"))
    assert [row[1] for row in read(tmp_path / "copy.csv")] == ["n", "NA", "", "7", "", "-", "NA"]


def test_the_copy_has_every_row_and_column_of_a_sampled_table(clean, tmp_path):
    source = saved(orders(), tmp_path / "t.csv")
    status, said = clean(source, profiling=("--sample", 50, "--columns", "town"))
    assert (status, read(tmp_path / "copy.csv") == read(source), "the copy is of all" in said) == (0, True, True)


ACROSS = ("near-dependency", "blank-in-group", "wrong-total")


@pytest.mark.parametrize("kind", [kind for kind, (_, _, can_be_mended) in FAULTS.items() if can_be_mended])
def test_the_suggestions_undo_a_planted_fault(clean, tmp_path, engine, kind):
    positions = [7, 90, 300, 411, 555]
    source = saved(planted(kind, positions), tmp_path / "t.csv")
    before = source.read_bytes()
    status, said = clean(source, "--accept-suggestions", "--changes", tmp_path / "changes.csv")
    assert (status, source.read_bytes()) == (0, before)
    if (engine == "sql" and kind in ACROSS) or kind == "wrong-total":  # a total is mended only by a choice of its own
        assert read(tmp_path / "copy.csv") == read(source)
        return
    differing = [
        [str(line), name, old, new]
        for line, (one, other) in enumerate(zip(read(source), read(tmp_path / "copy.csv"), strict=True), 1)
        for name, old, new in zip(read(source)[0], one, other, strict=True)
        if old != new
    ]
    assert [row[:4] for row in read(tmp_path / "changes.csv")[1:]] == differing
    assert "5 cells changed" in said
    assert read(tmp_path / "copy.csv") == read(saved(orders(), tmp_path / "right.csv"))


def test_a_mended_column_gets_its_new_type(clean, tmp_path):
    rows = orders()
    rows[3]["height"] = "n/a"
    rows[4]["town"] = rows[4]["town"].upper() + " "
    rows[5]["town"] = rows[4]["town"].strip()
    clean(saved(rows, tmp_path / "t.csv"), "--accept-suggestions", output="copy.parquet")
    copy = pq.read_table(tmp_path / "copy.parquet")
    assert (copy["height"].type, copy["height"][3].as_py()) == (pa.decimal128(4, 1), None)
    assert copy["town"][4].as_py() == rows[4]["town"].strip().title()


def test_rows_that_still_fail_go_to_the_rejects_as_they_came(clean, tmp_path):
    rows = planted("name-and-code", [3, 4, 5])
    rows[4]["quantity"] = rows[9]["quantity"] = "77"
    rows[11]["email"] = "N/A"
    rules = [
        Rule(c.Length("state", high="2")),
        Rule(c.Between("quantity", high="10")),
        Rule(c.IsNull("email", negated=True)),
        Rule(c.Between("vendor", high="1"), severity=Severity.WARNING),
        Rule(c.Between("order_id", low="10002"), tolerance=0.1),
    ]
    source = saved(rows, tmp_path / "t.csv")
    status, said = clean(source, "--accept-suggestions", "--rejects", tmp_path / "rejects.csv", rules=rules)
    header, *rejects = read(tmp_path / "rejects.csv")
    assert (status, header) == (0, [*rows[0], "reason"])
    assert [row[:-1] for row in rejects] == [list(rows[at].values()) for at in (4, 9, 11)]
    assert [row[-1].split()[0] for row in rejects] == ["quantity", "quantity", "email"]
    assert "600 rows = 597 in the copy + 3 in the rejects" in said
    assert (clean(source, "--accept-suggestions", rules=rules)[0], len(read(tmp_path / "copy.csv"))) == (0, 601)


def test_a_rule_that_cannot_be_checked_is_no_pass(clean, tmp_path):
    rules = [Rule(c.IsNull("gone", negated=True))]
    status, said = clean(saved(orders(), tmp_path / "t.csv"), "--rejects", tmp_path / "rejects.csv", rules=rules)
    assert (status, "could not be checked" in said) == (2, True)


def test_unreadable_records_are_kept_whole_or_the_command_says_so(clean, tmp_path):
    long = "x" * 900
    source = write(tmp_path / "t.csv", "a,b,c\n" + f"1,2,3\n4,5,6\n7,8,9\n1,{long},3,4\n" * 1200 + "7,8,9\n")
    status, said = clean(source)
    assert (status, "1,200 records could not be read" in said) == (2, True)
    assert clean(source, "--rejects", tmp_path / "rejects.csv")[0] == 0
    rejects = read(tmp_path / "rejects.csv")
    assert (len(rejects), rejects[1]) == (1201, ["1", long, "3,4", "Line 5 could not be read: 4 fields instead of 3."])
    lines = write(tmp_path / "t.jsonl", json.dumps({"a": 1, "b": 2}) + "\n{broken\n")
    assert clean(lines, "--rejects", tmp_path / "rejects.csv")[0] == 0
    assert read(tmp_path / "rejects.csv")[1][0] == "{broken"


def test_copies_are_left_out_only_on_request(clean, tmp_path, engine):
    rows = orders()
    source = saved([*rows, *rows[:4]], tmp_path / "t.csv")
    assert "604 rows = 604 in the copy" in clean(source, "--accept-suggestions")[1]
    rules = [Rule(c.Unique(("order_id",)))]
    status, said = clean(source, "--drop-copies", "--rejects", tmp_path / "rejects.csv", rules=rules)
    if engine == "sql":
        assert (status, "if the table is in memory" in said) == (2, True)
        status, said = clean(source, "--drop-copies")
    assert "604 rows = 600 in the copy + 4 left out as copies" in said
    assert read(tmp_path / "copy.csv") == read(source)[:601]


def test_no_output_replaces_the_source_or_another(clean, command, tmp_path):
    source = saved(orders(9), tmp_path / "t.csv")
    before = source.read_bytes()
    for flags, output in (
        ((), "t.csv"),
        (("--rejects", source), "c.csv"),
        (("--rejects", tmp_path / "c.csv"), "c.csv"),
    ):
        assert clean(source, *flags, output=output)[0] == 2
    assert (source.read_bytes(), (tmp_path / "c.csv").exists()) == (before, False)
    assert "must end in .csv" in clean(source, output="copy.txt")[1]


def test_the_copy_is_never_taken_for_the_next_delivery(command, tmp_path):
    rules = tmp_path / "r.json"
    rules.write_bytes(rules_file.to_bytes([Rule(c.Length("state", high="2"))]))
    source = saved(planted("name-and-code", [3, 4, 5]), tmp_path / "orders_1.csv")
    command("profile", source, "--rules", rules, "-o", tmp_path / "p.xml")
    receipt = workbench.open_profile(tmp_path / "p.xml").clean(tmp_path / "orders_2.csv", accept_suggestions=True)
    assert (receipt.written, receipt.cells_changed) == (600, 3)
    assert (command("check", tmp_path / "orders_2.csv", "--rules", rules)[0], command("status", "orders")[0]) == (0, 1)


def test_untouched_columns_of_parquet_keep_their_types(clean, tmp_path):
    table = pa.table(
        {
            "took": pa.array([108_000_001, -1, None], pa.duration("ms")),
            "share": pa.array([0.1, 3e38, None], pa.float32()),
            "small": pa.array([1, -2, None], pa.int8()),
            "word": pa.array(["a", "", None], pa.string()),
            "code": pa.array([b"ab", b"cd", None], pa.binary(2)),
            "at": pa.array([1, 2, None], pa.timestamp("ms", "Europe/Oslo")),
            "uuid": pa.array([b"a" * 16, b"b" * 16, None], pa.uuid()),
        }
    )
    pq.write_table(table, tmp_path / "t.parquet")
    assert clean(tmp_path / "t.parquet", output="copy.parquet")[0] == 0
    assert pq.read_table(tmp_path / "copy.parquet") == table


def test_a_workbooks_durations_stay_durations(clean, tmp_path):
    rows = [("job", "took"), ("a", timedelta(hours=30)), ("b", timedelta(minutes=20, seconds=1)), ("c", None)]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    clean(tmp_path / "t.xlsx", output="copy.xlsx")
    assert list(openpyxl.load_workbook(tmp_path / "copy.xlsx").active.values) == rows
    assert "numbers of hours" in clean(tmp_path / "t.xlsx")[1]


def test_a_value_that_no_cell_holds_is_named_by_its_place(clean, tmp_path):
    source = make_sqlite(tmp_path / "t.db", "id INTEGER, note TEXT", [(1, "a"), (2, "x" * 40_000)])
    status, said = clean(source, output="copy.xlsx")
    assert status == 2 and '"note" in row 3 ' in said


def test_cells_to_fix_in_rejected_rows_are_counted_apart(clean, tmp_path):
    rows = orders()
    for at in (7, 90):
        rows[at]["quantity"] = "n/a"
    flags = "--accept-suggestions", "--rejects", tmp_path / "rejects.csv"
    _, said = clean(saved(rows, tmp_path / "t.csv"), *flags, rules=[Rule(c.IsNull("quantity", negated=True))])
    assert "0 cells changed\n2 cells to fix are in rows that are not in the copy\n  2 for quantity" in said
