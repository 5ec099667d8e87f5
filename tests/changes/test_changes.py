"""What a comparison says of a weekly feed and of a migration, and what it keeps quiet about."""

import csv
import json
import random
from contextlib import closing

import pyarrow as pa
import pytest
from helpers import tripled, trips, with_fault, write, write_trips
from servers import PASSWORD

import workbench
from workbench.changes.change import Topic
from workbench.changes.comparison import compare
from workbench.changes.pairing import pair_names, pair_tables
from workbench.changes.unusual import is_far_outside
from workbench.checks import why
from workbench.model.selection import TableName
from workbench.sources.base import Job
from workbench.workspace.history import timeline
from workbench.workspace.open_tables import OpenTables


def alarms(old, new):
    return [change for change in compare(old.report, new.report) if change.needs_attention]


def weeks(folder, first, second, **options):
    return [workbench.profile(write_trips(folder, at, rows), **options) for at, rows in enumerate((first, second))]


@pytest.mark.parametrize("rows", [60, 500, 4_000])
@pytest.mark.parametrize("seed", range(4))
def test_two_weeks_of_unchanged_data_raise_no_alarm(tmp_path, rows, seed):
    first, second = trips(0, rows, seed), trips(1, rows, seed)
    assert alarms(*weeks(tmp_path, first, second)) == []
    alike = min(len(first), len(second))
    assert alarms(*weeks(tmp_path, first[:alike], second[:alike])) == []


def test_equivalent_columns_are_compared_whichever_of_them_leads_the_group():
    codes = [n % 40 for n in range(400)]
    columns = {f"c{at}": [f"v{at}-{code}" for code in codes] for at in range(10)}
    columns["region"] = [f"r{code // 10}" for code in codes]

    def broken(old, new):
        changes = compare(*(workbench.profile(pa.table(data)).report for data in (old, new)))
        return [change.sentence for change in changes if "no longer determines" in change.sentence]

    backwards = dict(reversed(columns.items()))
    assert broken(columns, backwards) == []
    assert broken(dict(list(columns.items())[3:]), columns) == []
    assert broken(columns, backwards | {"c5": sorted(columns["c5"])}) == ["c0 no longer determines c5."]


@pytest.mark.parametrize("name", ["hospital", "flights", "beers"])
def test_two_samples_of_a_real_table_raise_no_alarm(corpus, tmp_path, name):
    path = next(own for own in sorted((corpus / "errors").rglob("clean.csv")) if own.parent.name == name)
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    random.Random(name).shuffle(rows)
    for half in (0, 1):
        with (tmp_path / f"{half}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows[half::2]])
    assert alarms(*(workbench.profile(tmp_path / f"{half}.csv") for half in (0, 1))) == []


@pytest.mark.parametrize(
    ("column", "fault", "start"),
    [
        ("fare", tripled, "fare's mean rose by"),
        ("miles", tripled, "miles's mean rose by"),
        ("fare", lambda fare: "", "fare went from 0% to"),
        ("fare", lambda fare: f"-{fare}", "fare"),
        ("fare", lambda fare: f"{fare} EUR", "fare gained 2 patterns"),
        ("phone", lambda phone: phone.replace("-", " "), "phone gained 1 pattern"),
        ("day", lambda day: day.replace("-", "."), "day"),
        ("payment", str.upper, "payment gained 3 values"),
    ],
)
def test_a_fault_in_one_region_is_serious_and_its_rows_are_there(tmp_path, column, fault, start):
    old, new = weeks(tmp_path, trips(0), with_fault(trips(1), column, fault))
    found = alarms(old, new)
    assert found[0].sentence.startswith(start) and found[0].severity == "serious"
    assert {change.columns for change in found} == {(column,)}
    assert all(change.shares for change in found)
    link = next(change.link for change in found if change.link)
    plan = new.report.plan
    with closing(OpenTables(plan)) as tables, tables.table(plan.tables[0], plan.scope, Job()) as table:
        assert table.count(link.condition) == link.rows
        assert why.explanation(table, link.condition, ["region"]).words == 'region "West"'


def test_a_tripled_mean_is_called_so(tmp_path):
    rows = [row | {"fare": tripled(row["fare"])} for row in trips(0)]
    before, after = (sum(float(row["fare"]) for row in own) for own in (trips(0), rows))
    (change,) = alarms(*weeks(tmp_path, trips(0), rows))
    means = f"from {before / len(rows):.2f} to {after / len(rows):.2f}"
    assert change.sentence == f"fare's mean tripled, {means}, and its total went from {before:,.0f} to {after:,.0f}."


@pytest.mark.parametrize(("first", "second"), [("fare", "miles"), ("region", "payment"), ("fare", "payment")])
def test_swapped_columns_are_one_change(tmp_path, first, second):
    rows = [row | {first: row[second], second: row[first]} for row in trips(1)]
    (change,) = alarms(*weeks(tmp_path, trips(0), rows))
    assert change.sentence.startswith(f"{first} and {second} seem to be swapped")


def test_in_a_copy_the_smallest_difference_is_named(tmp_path):
    rows = trips(0)
    rows[7]["fare"] = f"{float(rows[7]['fare']) + 0.01:.2f}"
    rows[8]["payment"] = "cash" if rows[8]["payment"] == "card" else "card"
    rows[9]["phone"] = ""
    found = {change.columns[0]: change.sentence for change in alarms(*weeks(tmp_path, trips(0), rows))}
    assert set(found) == {"fare", "payment", "phone"}
    assert "its total went from" in found["fare"] and "(+0.01)" in found["fare"]
    assert alarms(*weeks(tmp_path, trips(0), trips(0))) == []


def test_a_migration_pairs_its_tables_and_shows_three_corrupted_rows(postgresql, mariadb, monkeypatch):
    monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)
    rows = ", ".join(
        f"({n}, {n * 37 % 500}.25, {n % 3 == 0}, 'n{n % 7}', '2026-01-{n % 28 + 1:02} 08:00')" for n in range(900)
    )
    postgresql.execute(
        "CREATE SCHEMA moving",
        "CREATE TABLE moving.moved_sales (id integer, amount numeric(9,2), paid boolean, note text, at timestamp)",
        f"INSERT INTO moving.moved_sales VALUES {rows}",
        "CREATE TABLE moving.moved_shops AS SELECT * FROM moving.moved_sales",
        "GRANT USAGE ON SCHEMA moving TO PUBLIC",
        "GRANT SELECT ON ALL TABLES IN SCHEMA moving TO PUBLIC",
    )
    mariadb.execute(
        "CREATE TABLE MOVED_SALES (ID bigint, Amount decimal(14,4), paid tinyint(1), note varchar(20), at datetime)",
        f"INSERT INTO MOVED_SALES VALUES {rows}",
        "CREATE TABLE Moved_Shops AS SELECT * FROM MOVED_SALES",
        "UPDATE MOVED_SALES SET Amount = Amount + 1 WHERE ID IN (5, 50, 500)",
    )
    old = workbench.profile(postgresql.url, table=["moving.moved_sales", "moving.moved_shops"])
    new = workbench.profile(mariadb.url, table=["Moved_Shops", "MOVED_SALES"])
    postgresql.execute("DROP SCHEMA moving CASCADE")
    mariadb.execute("DROP TABLE MOVED_SALES, Moved_Shops")
    (change,) = compare(old.report, new.report)
    assert (change.severity, change.columns, change.table) == ("serious", ("Amount",), 1)
    assert "its total went from" in change.sentence and "(+3.0000)" in change.sentence


def test_names_pair_in_any_case_and_schema_unless_that_is_ambiguous():
    assert pair_names(["id", "Name", "a", "A"], ["ID", "name", "A", "a"]) == {
        "id": "ID",
        "Name": "name",
        "a": "a",
        "A": "A",
    }
    old = [TableName("Orders", "public"), TableName("t", "a"), TableName("t", "b")]
    assert pair_tables(old, [TableName("ORDERS", "shop"), TableName("t", "c")]) == {old[0]: TableName("ORDERS", "shop")}


def test_a_column_that_either_profile_hides_shows_no_values():
    def profile(start, **options):
        return workbench.profile(pa.table({"pay": range(start, start + 900, 3), "team": ["secret"] * 300}), **options)

    shown, hidden = profile(71_234), profile(771_234, hide_values=True)
    for found in (workbench.compare(shown, hidden), workbench.compare(hidden, shown)):
        text = repr(found) + found.figures.to_string()
        assert "1234" not in text.replace(",", "") and "secret" not in text and "distinct" in text


@pytest.mark.parametrize(
    ("past", "value", "expected"),
    [
        ([100, 103, 98, 101, 99], 140, True),
        ([100, 103, 98, 101], 140, False),
        ([100, 120, 140, 160, 180], 200, False),
        ([100, 120, 140, 160, 180], 400, True),
        ([100 * 1.2**week for week in range(10)], 100 * 1.2**10, False),
        ([100, 180, 60, 150, 90], 220, False),
    ],
)
def test_a_figure_is_far_outside_only_with_enough_history_and_beyond_growth(past, value, expected):
    assert is_far_outside(value, past, least=10) == expected


def test_history_goes_by_delivery_and_points_out_what_one_week_cannot(command, tmp_path):
    paths = [write_trips(tmp_path, week, trips(week)) for week in range(7)]
    for at, week in enumerate((0, 1, 3, 2, 2, 4, 5, 6)):
        command("profile", paths[week], "-o", tmp_path / f"{at}.xml")
    command("profile", paths[6], "--sample", 100, "-o", tmp_path / "look.xml")
    line = timeline.timeline_for(workbench.open_profile(tmp_path / "4.xml").report, 0)
    rows = timeline.trends(line, "fare")[0]
    assert (rows.days[:3], rows.values) == (
        ("05 Jan", "12 Jan", "19 Jan"),
        tuple(len(trips(week)) for week in range(7)),
    )
    assert line.usual_reference.summary.source == paths[1].name
    assert "No notable change." in command("compare", tmp_path / "7.xml")[1]
    short = write_trips(tmp_path, 7, trips(7)[:1_480])
    output = command("again", "trips", "--source", short, "-o", tmp_path / "short.xml")[1]
    assert "to 1,480. That is far outside the 7 deliveries before" in output
    found = json.loads(command("compare", tmp_path / "short.xml", "--json")[1])
    assert [(own["kind"], own["outside_its_past"]) for own in found["changes"] if own["severity"] != "minor"] == [
        ("rows", True)
    ]
    assert found["figures"][0]["after"]["distinct"] == 1_480
    assert "trip_id  distinct" in command("compare", tmp_path / "short.xml", "--figures")[1]
    assert workbench.compare(tmp_path / "short.xml").changes["Outside its past"][0]


def test_dates_that_are_a_year_old_in_one_region_are_serious(tmp_path):
    stale = with_fault(trips(1), "day", lambda day: day.replace("2026", "2025"))
    (change,) = alarms(*weeks(tmp_path, trips(0), stale))
    assert (change.severity, change.link.rows) == ("serious", sum(row["region"] == "West" for row in stale))


def test_a_sound_week_after_a_faulty_one_raises_no_alarm_and_the_next_fault_does(tmp_path, command):
    worst = []
    for week in range(6):
        rows = with_fault(trips(week), "fare", tripled) if week in (3, 5) else trips(week)
        command("profile", write_trips(tmp_path, week, rows), "-o", tmp_path / f"{week}.xml")
        if week > 2:
            worst.append(workbench.compare(tmp_path / f"{week}.xml").changes.Severity[0])
    assert worst == ["serious", "minor", "serious"]


def test_columns_that_a_profile_did_not_cover_are_neither_new_nor_gone(tmp_path):
    def about_columns(old, new):
        return [change.line for change in compare(old.report, new.report) if change.kind is Topic.COLUMNS]

    path = write(tmp_path / "t.csv", "id,town,paid\n1,Oslo,2.5\n2,Alta,3.5\n")
    whole, part = workbench.profile(path), workbench.profile(path, columns=["id"])
    part.export(tmp_path / "ssis.xml", "ssis")
    said = '2 columns are not in the {} profile, which may not cover every column: "town" and "paid". [minor]'
    for lacking in (part, workbench.open_profile(tmp_path / "ssis.xml")):
        assert about_columns(lacking, whole) == [said.format("earlier")]
        assert about_columns(whole, lacking) == [said.format("later")]
    narrower = workbench.profile(write(path, "id,town\n1,Oslo\n2,Alta\n"))
    assert about_columns(whole, narrower) == ["paid is gone. [serious]"]
