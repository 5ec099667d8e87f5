import random
from datetime import date

import pyarrow as pa
import pytest

import workbench
from workbench.changes.comparison import compare
from workbench.changes.pairing import pair_columns


def feed(seed, rows=3_000):
    draw = random.Random(seed)
    zones = [draw.randrange(20) for _ in range(rows)]
    return {
        "id": list(range(rows)),
        "amount": [round(draw.lognormvariate(3, 0.5), 2) for _ in range(rows)],
        "status": draw.choices(["open", "closed", "void"], [60, 35, 5], k=rows),
        "zone": zones,
        "town": [f"t{zone // 2}" for zone in zones],
        "note": [None if draw.random() < 0.1 else f"n{draw.randrange(100, 999)}" for _ in range(rows)],
    }


def report_of(data, **options):
    return workbench.profile(pa.table(data), **options).report


def changes(old, new, **options):
    return compare(report_of(old, **options), report_of(new, **options))


@pytest.mark.parametrize("seed", range(5))
def test_deliveries_and_samples_of_unchanged_data_raise_no_alarm(seed):
    assert changes(feed(seed), feed(seed + 100)) == []
    assert changes(feed(seed), feed(seed), sample=200) == []


@pytest.mark.parametrize(
    ("column", "fault", "sentence"),
    [
        ("amount", lambda at, value: value * 100, "amount's mean grew 102 times"),
        ("amount", lambda at, value: None if at % 4 == 0 else value, "amount went from 0% to 25.0% null."),
        ("amount", lambda at, value: str(value), "amount went from"),
        ("status", lambda at, value: "held" if at < 30 else value, 'status gained 1 value, in 30 rows: "held".'),
        ("status", lambda at, value: "open" if value == "void" else value, "status lost 1 value"),
        ("note", lambda at, value: "X-1" if at < 9 else value, 'note gained 1 pattern, in 9 rows: "A-9".'),
        ("id", lambda at, value: max(value, 1), "id is no longer a key: it has 1 repeat."),
        ("town", lambda at, value: "t0" if at < 20 else value, "zone no longer determines town"),
    ],
)
def test_a_planted_fault_comes_first(column, fault, sentence):
    faulty = feed(2)
    faulty[column] = [fault(at, value) for at, value in enumerate(faulty[column])]
    assert changes(feed(1), faulty)[0].sentence.startswith(sentence)


@pytest.mark.parametrize(
    ("column", "value", "every", "start"),
    [
        ("phone", "555-0000", 2, 'In phone, the value "555-0000" went from at most'),
        ("day", date(1900, 1, 1), 3, 'In day, the value "1900-01-01"'),
        ("amount", -20.5, 25, "amount is negative in 120 rows"),
        ("amount", 0.0, 13, 'In amount, the value "0"'),
        ("state", "refunded", 10, 'In state, the value "refunded" went'),
        ("city", "c1", 8, "zip no longer determines city"),
    ],
)
def test_a_fault_in_some_rows_is_named(column, value, every, start):
    def delivery(seed):
        dice = random.Random(seed)
        zips = [dice.randrange(60) for _ in range(3000)]
        return {
            "zip": [f"z{n:02}" for n in zips],
            "city": [f"c{n % 3}" for n in zips],
            "phone": [f"555-{dice.randrange(10**4):04}" for _ in zips],
            "mail": [f"u{dice.randrange(10**5)}@example.com" for _ in zips],
            "day": [date(2026, seed, dice.randint(1, 7)) for _ in zips],
            "amount": [dice.lognormvariate(3, 0.5) for _ in zips],
            "state": dice.choices(["paid", "open", "refunded"], [60, 37, 3], k=3000),
        }

    faulty = delivery(2)
    assert not changes(delivery(1), faulty)
    faulty[column][::every] = [value] * len(faulty[column][::every])
    assert any(change.sentence.startswith(start) for change in changes(delivery(1), faulty)[:2])


def test_shares_on_shared_bins_are_exact():
    old, new = list(range(1000)), [3 * n + 400 for n in range(500)]
    (shift,) = [found for found in changes({"n": old}, {"n": new}) if found.kind == "Distribution"]
    for label, *shares in shift.shares.rows:
        low, high = map(float, label.split(" to under "))
        assert [share.part for share in shares] == [sum(low <= n < high for n in side) for side in (old, new)]
    assert sum(row[1].part for row in shift.shares.rows) == 1000


def test_a_value_outside_the_stored_ones_is_not_called_new():
    old = [f"v{n:04}" for n in range(5000)]
    assert [c for c in changes({"v": old}, {"v": old[:2500] + ["v4000"] * 2500}) if "gained" in c.sentence] == []


def test_columns_that_come_go_and_are_renamed():
    old, new = feed(1), feed(1)
    new["state"], new["extra"] = new.pop("status"), [True] * 3_000
    del new["note"]
    expected = ["note is gone.", "extra is new.", "status seems to be renamed to state."]
    assert [found.sentence for found in changes(old, new)] == expected


def test_yearly_files_with_other_headers_are_paired(corpus):
    old, new = (workbench.profile(corpus / f"messy/de_election_structure_{y}.csv").report for y in (2017, 2021))
    pairs = pair_columns(old.tables[0], new.tables[0])
    assert len(pairs) >= 40
    assert pairs["Fläche am 31.12.2015 (km²)"] == "Fläche am 31.12.2019 (km²)"
    assert pairs["Arbeitslosenquote März 2017 - Frauen"] == "Arbeitslosenquote Februar 2021 - Frauen"
    assert not any(name.startswith("Zensus") for name in pairs)
    assert not any(change.kind == "Values" and "(%) gained" in change.sentence for change in compare(old, new))


def test_a_profile_by_ssis_equals_itself(corpus):
    reports = [workbench.open_profile(path).report for path in sorted((corpus / "ssis").glob("*.xml"))]
    assert reports
    assert [compare(report, report) for report in reports] == [[]] * len(reports)


def test_the_command_says_when_sampling_differs(command, tmp_path):
    workbench.profile(pa.table(feed(1))).save(tmp_path / "old.xml")
    workbench.profile(pa.table(feed(1)), sample=500).save(tmp_path / "new.xml")
    status, output, _ = command("compare", tmp_path / "old.xml", tmp_path / "new.xml")
    assert status == 0
    assert output.endswith("Before: Whole table. After: Random sample of 500 of 3,000 rows.\nNo notable change.\n")
