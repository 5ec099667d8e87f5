import gzip
import json
import random
import threading
import time
from dataclasses import replace
from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from drilling import rows_of, stretches
from helpers import profiled, warnings_of, write
from servers import free_port

import workbench
from workbench.conditions import EVERY_ROW
from workbench.model import results
from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.report import Level
from workbench.model.selection import TableChoice, TableName
from workbench.sources.base import Job
from workbench.workspace import browse
from workbench.workspace.access import find_source
from workbench.workspace.run import run

pytestmark = pytest.mark.xdist_group("cluster")
FIVE = ["null-ratio", "length", "values", "statistics", "pattern"]


def figures(table):
    """A cluster reads its files in an order of its own, which decides the sample values."""
    assert not [message for message in table.messages if message.level is Level.FAILED]
    return [replace(r, samples=()) if isinstance(r, results.ValueDistribution) else r for r in table.results]


@pytest.fixture
def lay(command, hdfs, spark, request):
    """Uploads a folder, lays a table over it, and gives its path in HDFS and the table's name."""

    def lay(folder, *flags):
        path = hdfs.upload(folder)
        name = f"over{path.split('/')[2]}"
        code, _, errors = command(
            "external-table", hdfs.url(path), "--server", spark.url, "--name", name, "--yes", *flags
        )
        assert code == 0, errors
        return path, name

    return lay


def csv_folder(folder):
    dice = random.Random(3)
    for year in (2024, 2025):
        lines = ["Id,Customer name,zip,Amount (€),weight,Day,seen,clock,paid,code,late"]
        for n in range(150):
            name = dice.choice(
                ['"Lund, Åse"', '"say ""hi"""', "back\\slash", '"two\nlines"', "", " pad ", "${x}", '""']
            )
            day = "31/02/2024" if n == 7 else f"{dice.randint(1, 28):02}/{dice.randint(1, 12):02}/{year}"
            amount = dice.choice(['"€1,234.50"', "(€3.10)", "€0.99", f"€{n}.25"])
            seen = f"{year}-03-01T{n % 24:02}:00:00{'.25' * (n % 2)}+02:00"
            fields = [year * 1000 + n, name, f"0{n % 9}150", amount, dice.gauss(0, 1), day, seen, f"{n % 12 + 1}:05 pm"]
            lines.append(",".join(map(str, [*fields, dice.choice(["yes", "no"]), dice.choice(["1.1", "1.10"]), n])))
        (folder / f"year={year}").mkdir(parents=True)
        content = "\r\n".join([*lines, "", "1,short"]).encode()
        name, content = ("a.csv", b"\xef\xbb\xbf" + content) if year == 2024 else ("b.csv.gz", gzip.compress(content))
        (folder / f"year={year}" / name).write_bytes(content)
    write(folder / "_SUCCESS", "x")
    return folder


def test_csv_gives_equal_profiles_by_all_three_routes(tmp_path, hdfs, spark, lay):
    path, name = lay(folder := csv_folder(tmp_path / "orders"))
    local, direct = profiled(folder), profiled(hdfs.url(path))
    assert (local.rows, local.receipt.rejected) == (300, 2) and direct == local
    assert figures(profiled(hdfs.url(path), engine="sql")) == figures(local)
    cluster = profiled(spark.url, table=name, search_on_server=True)
    assert cluster.columns == local.columns and figures(cluster) == figures(local)
    assert cluster.find(results.Statistics, "Day").unparsed == (results.ValueCount("31/02/2024", 2),)
    assert "2 records have too few or too many fields" in warnings_of(cluster)
    assert figures(profiled(spark.url, table=name, engine="memory")) == figures(local)
    partitions = browse.preview(find_source(spark.url), TableChoice(TableName(name, "default")), Job()).partitions
    assert profiled(spark.url, table=name, where=partitions["year=2025"], profiles="null-ratio").rows == 150


def test_parquet_gives_equal_profiles_by_all_three_routes(tmp_path, hdfs, spark, lay):
    (folder := tmp_path / "facts").mkdir()
    for part in range(2):
        rows = range(part * 100, part * 100 + 100)
        data = {
            "Id": list(rows),
            "text": [None if n % 7 == 0 else f"é{n % 9} " for n in rows],
            "price": pa.array([Decimal(n) / 4 for n in rows], pa.decimal128(30, 2)),
            "ratio": [float("nan") if n == 5 else n / 7 for n in rows],
            "day": [date(2024, 1 + n % 12, 1) for n in rows],
            "at": [datetime(2024, 1, 1, n % 24, 0, 0, n) for n in rows],
            "instant": [datetime(2024, 1, 1, n % 24, tzinfo=UTC) for n in rows],
            "tags": [[n] if n % 2 else None for n in rows],
        }
        pq.write_table(pa.table(data), folder / f"{part}.parquet")
    path, name = lay(folder)
    assert profiled(hdfs.url(path)) == profiled(folder)
    assert figures(profiled(spark.url, table=name, search_on_server=True)) == figures(profiled(folder))


def test_a_date_that_misses_the_pattern_is_reported(tmp_path, spark, lay):
    (folder := tmp_path / "days").mkdir()
    write(folder / "a.txt", "n;day;price\n1;01.02.2024;1,50\n2;2024-02-03;2,25\n3;NA;1.000,00\n")
    _, name = lay(folder, "--date-pattern", "day=dd.MM.yyyy", "--null-marker", "NA", "--rename", "n=Number")
    table = profiled(spark.url, table=name, profiles=["null-ratio", "statistics"])
    day = table.find(results.Statistics, "day")
    assert (day.minimum, day.unparsed[0].value, table.find(results.NullRatio, "day").nulls) == (
        "2024-02-01",
        "2024-02-03",
        1,
    )
    assert "1 value is not a date" in warnings_of(table)
    assert [table.find(results.Statistics, column).sum for column in ("Number", "price")] == ["6", "1003.75"]


@pytest.mark.parametrize(
    "content",
    [
        b"id,v\r\n1,a\r\n2,b\n3,a\n4,b\r\n",
        b"id,v\n1,a\n2,b\nid,v\n3,c\n",
        "id;town;sum\n1;Köln €;1.000,5\n2;Œuf;2,25\n".encode("cp1252"),
    ],
    ids=["mixed endings", "a repeated header", "cp1252"],
)
def test_files_as_people_save_them(tmp_path, spark, lay, content):
    (folder := tmp_path / "saved").mkdir()
    (folder / "a.csv").write_bytes(content)
    assert figures(profiled(spark.url, table=lay(folder)[1], profiles=FIVE)) == figures(profiled(folder, profiles=FIVE))


@pytest.mark.parametrize(
    ("folder", "files", "words"),
    [
        ("a", {"a.csv": 'id,v\n1,a\n2,"b\n3,c\n4,d\n'}, "quote out of place"),
        ("a", {"a.csv": 'id,v\r\n1,"a\r\nb"\r\n2,c\r\n'}, "line breaks"),
        ("a", {"a.csv": "v\n1\n\n2\n"}, "one column"),
        ("a", {"a.csv": "id,v\n1,a\n", "~$a.csv": "x"}, "~$a.csv"),
        ("a[1]", {"a.csv": "id,v\n1,a\n"}, "brackets"),
    ],
)
def test_what_a_cluster_would_misread_is_refused(tmp_path, hdfs, spark, command, folder, files, words):
    (tmp_path / folder).mkdir()
    for name, text in files.items():
        write(tmp_path / folder / name, text)
    assert words in command("external-table", hdfs.url(hdfs.upload(tmp_path / folder)), "--server", spark.url)[2]


def test_twenty_columns_take_at_most_fifteen_statements(spark, command, tmp_path):
    words = "concat_ws(' ', repeat('x', id % 13), repeat('Y', id % 17), repeat('7', id % 11))"
    kinds = [
        "id",
        "id % 7",
        "id / 7e0",
        "CAST(id / 4 AS DECIMAL(9,2))",
        words,
        "date_add(DATE '2020-01-01', CAST(id % 99 AS INT))",
        "id % 2 = 0",
    ]
    columns = ", ".join(f"{kinds[at % 7] if at else 'id % 4999'} AS c{at}" for at in range(20))
    spark.execute(f"CREATE TABLE wide USING parquet AS SELECT {columns} FROM range(5000)")
    reading = "Submitting query '-- workbench_profiling"  # and not the session's settings, or the table's description
    before = spark.count(reading)
    flags = "--table", "wide", "--profiles", ",".join([*FIVE, "key"]), "-o", tmp_path / "p.xml"
    assert command("profile", spark.url, *flags)[0] == 0
    (table,) = workbench.open_profile(tmp_path / "p.xml").report.tables
    violations = sum(bool(key.violations) for key in table.all(results.CandidateKey))
    assert violations == 1 and 5 < spark.count(reading) - before - violations <= 15
    assert figures(table) == figures(profiled(spark.url, table="wide", profiles=[*FIVE, "key"], engine="memory"))
    rough = workbench.profile(spark.url, table="wide", profiles=["values", "statistics"], approximate=True)
    assert all(result.approximate for result in rough.report.tables[0].results)
    assert rough.values["Distinct"][1] == "≈ 7" and rough.statistics["Median"][1] == "≈ 3"


def test_rules_and_rows_stay_on_the_cluster(spark, tmp_path, monkeypatch):
    monkeypatch.setattr("workbench.tables.cluster.engine.ClusterEngine.most_rows", 50)
    code = "IF(id % 50 = 0, NULL, concat('a', id, IF(id = 7, '\\n', '')))"
    columns = f"id % 990 AS id, {code} AS code, id / 8e0 AS x, id % 500 AS y"
    spark.execute(f"CREATE TABLE ruled USING parquet AS SELECT {columns} FROM range(1000)")
    checks = [
        {"test": "unique", "columns": ["id"]},
        {"test": "surplus", "columns": ["y"], "negated": True},
        {"test": "empty", "columns": ["code"], "negated": True},
        {"test": "matches", "columns": ["code"], "values": [r"a\d{1,2}"]},
        {"test": "contains", "columns": ["code"], "values": [r"^\w+7$"], "negated": True},
        {"test": "length", "columns": ["code"], "high": "3"},
        {"test": "between", "columns": ["x"], "low": "0.5", "above_low": True},
        {"test": "compare", "columns": ["id", "y"], "values": ["="]},
        {"test": "type", "columns": ["code"], "values": ["E-mail address"]},
    ]
    rules = write(
        tmp_path / "r.json",
        json.dumps({"format": "workbench-rules", "version": 1, "rules": [{"check": c} for c in checks]}),
    )
    there = workbench.profile(spark.url, table="ruled", profiles=[], rules=rules).report
    here = profiled(spark.url, table="ruled", profiles=[], rules=rules, engine="memory")
    *outcomes, unfit = there.tables[0].outcomes
    unexplained = [replace(own, explanation="", explained_by=()) for own in here.outcomes[:-1]]  # that needs the rows
    assert outcomes == unexplained and all(outcome.failing for outcome in outcomes)
    assert unfit.verdict == "error" and "too many to fetch" in unfit.remark
    with rows_of(there) as table:
        assert [table.count(o.link.condition) for o in outcomes] == [o.failing for o in outcomes]
        rows, _, cells = stretches(table, EVERY_ROW, 400)
    assert len(set(zip(*cells.values(), strict=True))) == rows == 1000
    assert profiled(spark.url, table="ruled", sample=30, profiles="null-ratio").total_rows == 1000


def test_cancel_stops_the_job(spark):
    plan = workbench.profile(spark.url, query="SELECT 1 AS n", profiles="null-ratio").report.plan
    endless = replace(
        plan, tables=(replace(plan.tables[0], query="SELECT xxhash64(id) AS n FROM range(1000000000000)"),)
    )
    cancellation, jobs, ended = Cancellation(), spark.count("Got job"), spark.count("cancelled")

    def cancel_once_running():
        while spark.count("Got job") + spark.count("Got map stage job") == jobs:
            time.sleep(0.05)
        cancellation.cancel()

    jobs += spark.count("Got map stage job")
    threading.Thread(target=cancel_once_running, daemon=True).start()
    assert run(endless, cancellation).partial
    assert spark.execute("SELECT count(*) FROM range(0, 8, 1, 4)") == [(8,)]  # which needs the job's cores
    assert spark.count("cancelled") > ended


def refusal(*given, **options):
    with pytest.raises(WorkbenchError) as caught:
        workbench.profile(*given, **options)
    return short(str(caught.value))


def short(text):
    assert len(text) < 450 and "\n" not in text and "org.apache" not in text and "java." not in text
    return text


def test_failures_give_short_messages(tmp_path, hdfs, spark, lay):
    (folder := tmp_path / "secret").mkdir()
    write(folder / "a.csv", "a,b\n1,2")
    path, name = lay(folder)
    hdfs.files.chmod(path, "700")
    assert "does not let you read" in refusal(hdfs.url(path, user="guest"))
    stopped = refusal(f"webhdfs://127.0.0.1:{free_port()}/data?token=SECRET")
    assert "NameNode" in stopped and "SECRET" not in stopped
    assert "SECRET" not in refusal(f"webhdfs://127.0.0.1:{hdfs.port}{path}?token=SECRET")
    assert "Could not connect" in refusal(f"hive://127.0.0.1:{free_port()}/default", table="t")
    risky = profiled(spark.url, query="SELECT 1 / (id - 3) AS n FROM range(9)", profiles="null-ratio")
    (failure,) = [message for message in risky.messages if message.level is Level.FAILED]
    assert failure.column == "n" and "Division by zero" in short(f"{failure.text} {failure.detail}")
    hdfs.files.rm(path, recursive=True)
    assert "There is no" in refusal(hdfs.url(path))
    assert "deleted" in refusal(spark.url, table=name)


def test_a_table_is_made_only_when_confirmed_and_never_replaced(tmp_path, hdfs, spark, command):
    (folder := tmp_path / "Sales 2024").mkdir()
    write(folder / "a.csv", "a,b\n1,2")
    path = hdfs.upload(folder)
    files, arguments = hdfs.files.ls(path, True), ("external-table", hdfs.url(path), "--server", spark.url)
    assert command(*arguments)[1].startswith("CREATE EXTERNAL TABLE `default`.`sales_2024`")
    assert not spark.execute("SHOW TABLES LIKE 'sales_2024'")
    assert command(*arguments, "--yes")[0] == 0 and hdfs.files.ls(path, True) == files
    assert "never replaced" in command(*arguments, "--yes")[2]
    hdfs.files.pipe_file(f"{path}/b.csv", b"a,b\n3,4")
    assert profiled(spark.url, table="sales_2024", profiles="null-ratio").rows == 2
    hdfs.files.pipe_file(f"{path}/c.csv", b"b,a\n5,6")
    assert "c.csv is not like a.csv" in command(*arguments, "--name", "other")[2]
    assert "c.csv has other columns" in refusal(spark.url, table="sales_2024")
    hdfs.files.rm(f"{path}/c.csv")
    assert (
        "dropped again" in command(*arguments, "--name", "typo", "--location", (tmp_path / "none").as_uri(), "--yes")[2]
    )
    assert not spark.execute("SHOW TABLES LIKE 'typo'")
