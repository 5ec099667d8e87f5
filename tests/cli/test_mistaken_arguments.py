"""A slip in what is typed is explained, shows no password, and leaves no trace in the history."""

import pytest
from helpers import make_sqlite, write
from servers import free_port

from workbench import WorkbenchError
from workbench.catalog import data_sets, runs
from workbench.catalog.store import catalog
from workbench.sources import login_from_text

STRING = "Data Source=127.0.0.1,56929;User ID=sa;Password=Zebra77pw"


def refusal(text):
    with pytest.raises(WorkbenchError) as refused:
        login_from_text(text)
    assert "Zebra" not in str(refused.value)
    return str(refused.value)


@pytest.mark.parametrize("quotes", ['"{}"', "'{}'", ' "{};"; ', "\u201c{}\u201d"])
@pytest.mark.parametrize("text", [STRING, "mssql://sa:Zebra77pw@127.0.0.1:56929/db"])
def test_quotes_around_an_address_are_dropped(quotes, text):
    quotes = quotes if text == STRING else quotes.replace("{};", "{}")
    assert login_from_text(quotes.format(text)) == login_from_text(text)


@pytest.mark.parametrize(
    "arguments",
    [
        ["profile", f'"{STRING}'],
        ["profile", f'connectionString="{STRING}"'],
        ["profile", "host=127.0.0.1 password=Zebra77pw"],
        ["profile", "mssql://127.0.0.1;user=sa;password=Zebra77pw"],
        ["profile", *STRING.split()],
        ["again", STRING],
        ["compare", STRING],
        ["compare", "mysql://sa:Zebra77pw@127.0.0.1/db"],
        [STRING],
    ],
)
def test_no_error_shows_a_password(arguments, command, tmp_path):
    output = ["-o", tmp_path / "p.xml"] if arguments[0] == "profile" else []
    status, said, errors = command(*arguments, *output)
    assert (status, "Zebra" in said + errors) == (2, False), errors


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Server=h;Colour=red;Password=Zebra", '"Colour"'),
        ("Server=h;Password='Zebra';Colour=red", '"Colour"'),
        ("Server=h;Password=Zebra;Network Library=x", '"Network Library"'),
        ("Server=h;Password=a;Zebra=b", "setting number 3"),
        ("Server=h;Password Zebra=b", "setting number 2"),
        ("jdbc:sqlserver://h:1433;user=sa;password=Zebra", "mssql://user@host"),
        ("sqlserver://sa:Zebra@h/db", "mssql://user@host"),
    ],
)
def test_what_is_wrong_with_an_address_is_named(text, words):
    assert words in refusal(text)


def test_a_closed_sql_server_port_is_named(command, tmp_path, monkeypatch):
    monkeypatch.setattr("workbench.sources.databases.sqlserver.CONNECT_SECONDS", 1)
    port = free_port()
    text = f'"Data Source=127.0.0.1,{port};User ID=sa;Password=Zebra77pw;ConnectRetryCount=0"'
    status, _, errors = command("profile", text, "-o", tmp_path / "p.xml")
    assert (status, f"127.0.0.1, port {port}. Check" in errors, "Zebra" in errors) == (2, True, False), errors


def test_again_records_no_mistake_in_its_arguments(command, tmp_path):
    def recorded():
        with catalog() as database:
            return [len(runs.listed(database, own.id, with_looks=True)) for own in data_sets.listed(database)]

    one, other = tmp_path / "a.sqlite", tmp_path / "b.sqlite"
    for path in (one, other):
        make_sqlite(path, "c int", [(1,)])
    command("profile", one, "-o", tmp_path / "p.xml")
    for mistake in (["--source", other], ["--newest", tmp_path / "b.*"], ["--source", "sqlserver://h"]):
        assert command("again", tmp_path / "p.xml", *mistake, "-o", other, "--overwrite")[0] == 2
        assert recorded() == [1]


def test_a_rule_that_begins_to_fail_is_not_called_no_change(command, tmp_path):
    def delivery(day, last):
        return write(tmp_path / f"d-2024-01-0{day}.csv", "n\n" + "1\n2\n3\n" * 300 + f"{last}\n")

    command("profile", delivery(1, 3), "--rule", "n <= 3", "-o", tmp_path / "1.xml")
    delivery(2, 4)
    status, said, _ = command("again", tmp_path / "1.xml", "--newest", tmp_path / "d-*.csv", "-o", tmp_path / "2.xml")
    assert status == 1
    for text in (said, command("compare", tmp_path / "1.xml", tmp_path / "2.xml")[1]):
        assert ("No notable change" in text, "The verdict of 1 rule got worse" in text) == (False, True), text
    command("export", tmp_path / "2.xml", "--format", "html", "-o", tmp_path / "2.html")
    assert "No notable change" not in (tmp_path / "2.html").read_text(encoding="utf-8")
