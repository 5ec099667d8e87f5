import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pandas as pd
import pytest
from helpers import make_sqlite, write
from lxml import etree
from PySide6.QtGui import QImage

import workbench
from workbench.model.results import CandidateKey, Dependency, NullRatio
from workbench.workspace import profile_files


@pytest.fixture
def data(tmp_path):
    return write(tmp_path / "t.csv", 'id,"a,b",c:d,<b>x</b>\n1,x,p,<i>\n2,x,q,a&b\n3,y,q,\x01\n')


def test_only_the_named_profiles_and_columns_run(data, tmp_path, command):
    status, output, _ = command(
        "profile", data, "-o", tmp_path / "p.xml", "--profiles=null-ratio", '--columns=ID,"a,b"'
    )
    (table,) = profile_files.open_report(tmp_path / "p.xml").tables
    assert (status, [(type(r), r.columns) for r in table.results]) == (0, [(NullRatio, ("id",)), (NullRatio, ("a,b",))])
    assert "3 rows" in output


def test_names_with_commas_and_colons_go_in_quotes(data, tmp_path, command):
    command("profile", data, "-o", tmp_path / "p.xml", "--key", '"a,b",c:d', "--dependency", '"a,b":"c:d"')
    (table,) = profile_files.open_report(tmp_path / "p.xml").tables
    assert table.find(CandidateKey, "a,b", "c:d").strength == 1
    assert table.find(Dependency, "a,b").dependent == "c:d"


def test_a_database_file_is_profiled_whole_or_by_table_and_never_changed(tmp_path, command):
    path = tmp_path / ("odd #name%3F.data" if os.name == "nt" else "odd #name?.data")
    for name in ("one", "two", "three"):
        make_sqlite(path, "c", [(1,)], name)
    before = path.read_bytes()
    for arguments, expected in [([], "one three two"), (["--table", "TWO"], "two"), (["--table", "t*"], "three two")]:
        command("profile", path, "-o", tmp_path / "p.xml", "--overwrite", *arguments)
        assert [str(table.table) for table in profile_files.open_report(tmp_path / "p.xml").tables] == expected.split()
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("missing.csv -o p.xml", "There is no file"),
        ("missing.db -o p.xml", "There is no file"),
        ("sqlite:///missing.db -o p.xml", "There is no file"),
        ("words.sqlite -o p.xml", "not a SQLite database"),
        ("words.parquet -o p.xml", "not a readable Parquet"),
        ("nonsense://x/y -o p.xml", "No SQLAlchemy dialect"),
        ("t.csv -o words.sqlite", "--overwrite"),
        ("t.csv -o t.csv --overwrite", "is the data being profiled"),
        ("t.csv -o nowhere/p.xml", "does not exist"),
        ("t.csv -o .", "is a folder"),
        ("t.csv -o p.xml --table other", 'no table called "other"'),
        ("t.csv -o p.xml --columns idd", 'Did you mean "id"'),
        ("t.csv -o p.xml --dependency id", "A,B:C"),
        ("t.csv -o p.xml --threshold 2", "from 0 to 1"),
        ("t.csv", "--output"),
    ],
)
def test_bad_input_gets_one_plain_message_and_changes_nothing(data, tmp_path, monkeypatch, command, arguments, words):
    monkeypatch.chdir(tmp_path)
    for name in ("words.sqlite", "words.parquet"):
        write(tmp_path / name, "just some words")
    before = {path: path.read_bytes() for path in tmp_path.iterdir() if path.name != "home"}
    status, _, errors = command("profile", *arguments.split())
    assert (status, errors.count("\n")) == (2, 1)
    assert words in errors
    assert {path: path.read_bytes() for path in tmp_path.iterdir() if path.name != "home"} == before


def test_profiling_imports_neither_qt_nor_pandas(data, tmp_path):
    arguments = ["-X", "importtime", "-m", "workbench", "profile", data, "-o", tmp_path / "p.xml"]
    imports = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True).stderr
    assert "pyarrow" in imports
    assert "PySide6" not in imports
    assert "pandas.core" not in imports


def test_charts_export_without_a_screen_and_keep_text_as_text(qapp, data, tmp_path, command, monkeypatch):
    command("profile", data, "-o", tmp_path / "p.xml", "--columns", "id,<b>x</b>")
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    for kind in ("png", "svg"):
        arguments = ["export", tmp_path / "p.xml", "--format", kind, "-o", tmp_path / kind]
        subprocess.run([sys.executable, "-m", "workbench", *arguments], check=True)
    assert [p.stem for p in sorted((tmp_path / "png").iterdir())] == [
        p.stem for p in sorted((tmp_path / "svg").iterdir())
    ]
    picture = QImage(str(tmp_path / "png" / "id - histogram.png"))
    assert "#2562cf" in {picture.pixelColor(x, 700).name() for x in range(picture.width())}
    texts = [text.strip() for text in etree.parse(tmp_path / "svg" / "_b_x_b_ - values.svg").getroot().itertext()]
    assert {"Commonest values of <b>x</b>", "<i>", "a&b", "‹U+0001›", "Value", "Rows"} <= set(texts)
    assert any(text.startswith("Source: t.csv") for text in texts)
    assert "--overwrite" in command("export", tmp_path / "p.xml", "--format", "svg", "-o", tmp_path / "svg")[2]


def test_the_api_gives_dataframes_of_exact_values(tmp_path):
    frame = pd.DataFrame(
        {"big": [2**60 + 1, 2**60 + 3], "f": [0.5, None], 3: ["a", 1], "c": pd.Categorical(["x", "x"])}
    )
    result = workbench.profile(frame)
    assert result.statistics.set_index("Column").loc["big", "Maximum"] == 2**60 + 3
    assert list(result.null_ratios["Null share"]) == [0, 0.5, 0, 0]
    assert list(result.details("3")["Values"]["Value"]) == ["1", "a"]
    assert all(isinstance(table, pd.DataFrame) for table in result.tables.values())
    result.save(tmp_path / "p.xml")
    assert workbench.open_profile(tmp_path / "p.xml").values.equals(result.values)


def test_the_api_keeps_both_pairs_of_a_table_that_is_reconciled_twice(tmp_path):
    for name, tables in (("left", {"a": 1, "z": 0}), ("right", {"b": 2, "c": 3})):
        with closing(sqlite3.connect(tmp_path / f"{name}.sqlite")) as database:
            for table, value in tables.items():
                database.execute(f"CREATE TABLE {table} AS SELECT 1 AS id, {value} AS x")
    result = workbench.reconcile(tmp_path / "left.sqlite", tmp_path / "right.sqlite", table=["a=b", "a=c"], key="id")
    result.save(tmp_path / "d.csv")
    assert pd.read_csv(tmp_path / "d.csv")["right"].tolist() == [2, 3]
    assert [str(result.differences(name)["Changed"].iloc[0, -1]) for name in ("a", "a (2)")] == ["2", "3"]
