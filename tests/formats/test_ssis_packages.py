"""Running the Data Profiling Tasks of SSIS packages."""

import csv
import json
import select
import socket

import pytest
from helpers import make_sqlite, write
from servers import PASSWORD
from ssis_packages import LOGIN, SECRET, Writer, column, document, nulls, request, shop

import workbench
from workbench.checks.verdict import judge
from workbench.model.results import CandidateKey, Dependency, DuplicateRows, Inclusion, LengthDistribution, NullRatio
from workbench.workspace.packages import open_package, package_in
from workbench.workspace.profile_files import open_report

NEW = Writer()
FIGURES = {CandidateKey: "strength", Dependency: "strength", NullRatio: "nulls"}


@pytest.fixture(params=[2008, 2012])
def writer(request):
    return Writer(request.param)


@pytest.fixture
def run(tmp_path):
    """Runs one task with these requests on the shop."""
    source = shop(tmp_path)
    return lambda *asked: workbench.again(NEW.save(tmp_path / "p.dtsx", NEW.task("T", *asked)), source=source).report


def gaps(report):
    return " ".join(gap.text for gap in judge(report).gaps)


def counted_nulls(report):
    return {(table.table.name, own.columns[0]) for table in report.tables for own in table.all(NullRatio)}


@pytest.mark.parametrize("kind", ["file", "sqlite", "postgresql"])
def test_a_real_package_gives_what_ssis_gave(kind, corpus, tmp_path, command, request, monkeypatch):
    source = corpus / "ssis/aw_customers.csv"
    with source.open(encoding="utf-8-sig") as file:
        names, *rows = [[cell or None for cell in row] for row in csv.reader(file)]
    definition = ", ".join(
        f"{n} {'INTEGER' if cell.isdecimal() else 'TEXT'}" for n, cell in zip(names, rows[0], strict=True)
    )
    if kind == "sqlite":
        source = make_sqlite(tmp_path / "copy.db", definition, rows, "Chapter05Profiling")
    elif kind == "postgresql":  # which folds the names to lower case
        server = request.getfixturevalue("postgresql")
        spelt = (", ".join("'" + c.replace("'", "''") + "'" if c else "NULL" for c in row) for row in rows)
        server.execute(f"CREATE TABLE Chapter05Profiling ({definition})")
        request.addfinalizer(lambda: server.execute("DROP TABLE Chapter05Profiling"))
        server.execute(f"INSERT INTO Chapter05Profiling VALUES ({'), ('.join(spelt)})")
        monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)
        source = server.url
    done = command("again", corpus / "ssis/aw-customers.dtsx", "--source", source, "-o", tmp_path / "p.xml")
    assert done.status == 0, done
    (ours,), (theirs,) = (
        workbench.open_profile(p).report.tables for p in (tmp_path / "p.xml", corpus / "ssis/aw-customers.xml")
    )

    def figures(table):
        return {
            (type(own), frozenset(map(str.lower, own.columns))): getattr(own, FIGURES.get(type(own), "rows"))
            for own in table.results
            if not isinstance(own, DuplicateRows)  # which SSIS does not count
        }

    assert figures(ours) == pytest.approx(figures(theirs), abs=1e-6)


def test_a_data_set_keeps_its_rules_when_a_package_is_run_on_it(run, tmp_path, command):
    rule = {"check": {"test": "null", "columns": ["note"], "negated": True}}
    rules = write(tmp_path / "rules.json", json.dumps({"format": "workbench-rules", "version": 1, "rules": [rule]}))
    checking = "check", tmp_path / "shop.db", "--table", "orders", "--rules", rules, "--data-set", "Orders"
    assert command(*checking).status == 1
    run(nulls("id"))
    assert command("again", "Orders").status == 1


def test_tasks_in_containers_make_one_profile_without_the_disabled(writer, tmp_path):
    path = writer.save(
        tmp_path / "p.dtsx",
        writer.task("First", nulls("NOTE")),
        writer.container("Night", writer.container("Inner", writer.task("Second", nulls("Name", table="Customers")))),
        writer.container("Old", writer.task("Third", nulls("Id")), disabled=True),
    )
    source = shop(tmp_path)
    report = workbench.again(path, source=source).report
    assert counted_nulls(report) == {("orders", "note"), ("customers", "name")}
    assert (gaps(report), report.plan.timeout) == ("", 30)
    assert "Old\\Third" in report.tables[0].messages[0].text
    assert counted_nulls(workbench.again(path, source=source, task="third").report) == {("orders", "id")}


def test_tasks_on_several_connections_must_be_chosen(tmp_path, command):
    managers = [NEW.manager(LOGIN.format(port=port), name) for port, name in ((1, "{A}"), (2, "{B}"))]
    path = NEW.save(tmp_path / "p.dtsx", NEW.task("T", nulls("id"), nulls("note", connection="{b}")), managers=managers)
    source = shop(tmp_path)
    assert '"T (1)" or "T (2)" (--task)' in command("again", path, "--source", source).errors
    assert counted_nulls(workbench.again(path, source=source, task="T (2)").report) == {("orders", "note")}


def test_the_server_needs_consent_and_its_password_is_never_taken(writer, tmp_path, command, home):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        manager = writer.manager(f'{LOGIN.format(port=port)}User ID=etl;Password="{SECRET}";')
        path = writer.save(tmp_path / "p.dtsx", writer.task("T", nulls()), managers=[manager])
        refused, trusted = command("again", path), command("again", path, "--trust")
        assert not select.select([listener], [], [], 0)[0]
    assert refused.status == trusted.status == 2
    assert f"mssql://etl@127.0.0.1:{port}/Shop" in refused.errors and "--trust" in refused.errors
    assert "needs a password" in trusted.errors
    assert "hunter2" not in f"{refused}{trusted}{open_package(path)}"
    assert not any(b"hunter2" in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_a_project_s_connection_manager_is_looked_for_beside_the_package(tmp_path, command, monkeypatch):
    path = NEW.save(tmp_path / "p.dtsx", NEW.task("T", nulls()))
    assert "(--source)" in command("again", path).errors
    monkeypatch.chdir(tmp_path)
    assert command("again", path.name, "--source", shop(tmp_path)).status == 0
    assert len(list(tmp_path.glob("p *.xml"))) == 1
    NEW.save_root(tmp_path / "Shop.conmgr", NEW.manager(LOGIN.format(port=1) + "Integrated Security=True;"))
    source = open_package(path).usual.source
    assert source.location.startswith("mssql://127.0.0.1:1/Shop") and not source.needs_password


def test_requests_from_an_expression_are_never_taken_as_certain(writer, tmp_path):
    path = writer.save(
        tmp_path / "p.dtsx",
        writer.task("By variable", nulls("id"), expression="@[User::Xml]"),
        writer.task("Computed", nulls("customer"), expression='REPLACE(@[User::Xml], "a", "b")'),
        writer.task("Empty", expression="@[User::Other]"),
        variables=writer.variable("Xml", document(nulls("note"))),
    )
    report = workbench.again(path, source=shop(tmp_path)).report
    assert counted_nulls(report) == {("orders", "note"), ("orders", "customer")}
    assert gaps(report).count("An expression sets its requests") == 3 and '"Empty" is not run' in gaps(report)


LENGTH = "ColumnLengthDistribution", column("note") + "<IgnoreLeadingSpace>{}</IgnoreLeadingSpace>"


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (request("Future", column("id")), "FutureProfileRequest is not a supported"),
        (request("ColumnNullRatio", ""), "has no Column"),
        (request("ColumnNullRatio", column("id") + "<Novel>1</Novel>"), "option Novel"),
        (request("ColumnPattern", column("note") + '<TagTableName Schema="dbo" Table="Tags"/>'), "option TagTableName"),
        (request("ColumnPattern", column("note") + "<MaxNumberOfPatterns>x</MaxNumberOfPatterns>"), "MaxNumberOf"),
        (request("ColumnValueDistribution", column("note", more='StringCompareOptions="1"')), "StringCompareOptions"),
        (request(LENGTH[0], LENGTH[1].format("true")) + request(LENGTH[0], LENGTH[1].format("false")), "other options"),
        (request("ColumnPattern", column("id")), "does not apply to integer"),
        (nulls("gone"), "no such column"),
        (nulls(table="Gone"), "no table dbo.Gone"),
    ],
    ids=lambda own: own[-20:],
)
def test_what_is_not_done_is_a_gap(run, asked, words):
    report = run(nulls("id"), asked)
    assert words in gaps(report) and judge(report).standing.exit_status == 2
    assert ("orders", "id") in counted_nulls(report)


def test_options_and_wildcards_are_taken_over(run):
    def search(kind, setting, body):
        return request(kind, f"{body}<ThresholdSetting>{setting}</ThresholdSetting>")

    determinant = f"<DeterminantColumns>{column('*')}</DeterminantColumns>{column('Customer', 'DependentColumn')}"
    sides = f'<SubsetColumns>{column("Customer")}</SubsetColumns><SupersetTable Schema="dbo" Table="Customers"/>'
    inclusion = request("Inclusion", f"{sides}<SupersetColumns>{column('ID')}</SupersetColumns>")
    report = run(
        request(LENGTH[0], LENGTH[1].format("true")),
        search("CandidateKey", "None", f"<KeyColumns>{column('*')}</KeyColumns>"),
        search("FunctionalDependency", "Exact", determinant),
        inclusion.replace("<Table ", "<SubsetTable "),
    )
    (table,) = report.tables
    assert not gaps(report)
    assert [own.length for own in table.find(LengthDistribution, "note").lengths] == [1]
    assert {own.columns[0]: own.distinct for own in table.all(CandidateKey)} == {"id": 3, "note": 3, "customer": 2}
    assert {own.columns for own in table.all(Dependency)} == {("id",), ("note",)}
    assert [own.missing_rows for own in table.all(Inclusion)] == [1]


def test_namesakes_in_two_schemas_are_not_both_read_from_one_table(run):
    assert "no table sales.Orders" in gaps(run(nulls(), nulls().replace("dbo", "sales"), nulls(table="Customers")))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('<EncryptedData xmlns="http://www.w3.org/2001/04/xmlenc#"><CipherData/></EncryptedData>', "is encrypted"),
        ('<D:Executable xmlns:D="www.microsoft.com/SqlServer/Dts" D:ProtectionLevel="4"/>', "is encrypted"),
        ('<D:Executable xmlns:D="www.microsoft.com/SqlServer/Dts"/>', "has no Data Profiling Task"),
        ("<other/>", "is not an SSIS package"),
        ('<!DOCTYPE a [<!ENTITY e "x">]><a><DataProfilingTaskData/></a>', "damaged"),
        ("", "damaged"),
    ],
)
def test_what_cannot_be_opened_says_why(content, words, tmp_path, command):
    (path := tmp_path / "p.dtsx").write_text(content)
    done = command("again", path)
    assert done.status == 2 and words in done.errors


def test_a_profile_from_ssis_runs_again_only_on_a_named_source(tmp_path, command):
    source = shop(tmp_path)
    old = tmp_path / "old.xml"
    asked = document(nulls("Note"), request("Future", ""))
    write(old, asked.replace("</DataProfile>", "<DataProfileOutput><Profiles/></DataProfileOutput></DataProfile>"))
    status, _, errors = command("again", old, "--trust")
    assert status == 2 and "Name a source" in errors
    report = workbench.again(old, source=source).report
    assert counted_nulls(report) == {("orders", "note")} and "FutureProfileRequest" in gaps(report)


@pytest.mark.parametrize("name", ["aw-customers", "orders-patterns", "uk-accidents-fd", "master-db", "uk-lookups"])
def test_every_request_in_a_real_profile_is_taken_over(corpus, name):
    path = corpus / "ssis" / f"{name}.xml"
    part = package_in(open_report(path), path).chosen("")
    assert len(part.requests) == path.read_text(encoding="utf-8").count("ProfileRequest ID=")
    assert (part.source, part.remarks) == (None, ())
