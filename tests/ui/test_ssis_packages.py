import select
import socket

from PySide6.QtCore import Qt
from ssis_packages import LOGIN, Writer, column, nulls, request, shop

from workbench.checks.verdict import judge
from workbench.sources import source_at

NEW = Writer()


def results(viewer):
    tables = viewer.document.report.tables
    return {(table.table.name, type(own).__name__, *own.columns) for table in tables for own in table.results}


def test_a_package_connects_to_nothing_until_agreed_and_runs_on_another_source(analyst, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        path = NEW.save(
            tmp_path / "nightly.dtsx",
            NEW.task("Orders", nulls("Note"), request("ColumnStatistics", column("Id")), request("Future", "")),
            NEW.task("Customers", nulls("Name", table="Customers")),
            managers=[NEW.manager(LOGIN.format(port=listener.getsockname()[1]) + "Integrated Security=True;")],
        )
        wizard = analyst.open(path)
        page = wizard.connection
        assert page.form.values()["database"] == "Shop" and page.package.size_line.text() == "3 requests on 2 tables"
        assert "FutureProfileRequest" in page.package.remarks.toPlainText()
        page.form.databases.wanted.emit()
        for text in ("Test connection", "Save", "Next"):
            analyst.will_answer("Cancel")
            analyst.click(text)
        assert wizard.page is page and not select.select([listener], [], [], 0)[0]
    page.fill(source_at(str(shop(tmp_path))))
    analyst.qtbot.keyClick(page.package.tasks, Qt.Key.Key_Down)
    assert page.package.size_line.text() == "2 requests on 1 table" and page.form.kind.name == "sqlite"
    analyst.qtbot.keyClick(page.package.tasks, Qt.Key.Key_Up)
    analyst.click("Next")
    analyst.click("Next")
    analyst.click("Remove", wizard.profiles.cards["statistics"])
    analyst.click("Next")
    assert "FutureProfileRequest" in wizard.review.notice.text()
    analyst.click("Run")
    expected = {("orders", "NullRatio", "note"), ("customers", "NullRatio", "name")}
    assert results(analyst.tab) == expected
    (remark,) = analyst.tab.document.report.plan.remarks
    assert "FutureProfileRequest" in remark.text == judge(analyst.tab.document.report).summary()

    analyst.tab.edit_requested.emit(analyst.tab.document.report.plan)
    analyst.wait()
    analyst.click("Run now")
    assert results(analyst.tab) == expected


def test_a_profile_from_ssis_is_repeated_on_a_chosen_source_and_compared(analyst, corpus):
    old = analyst.open(corpus / "ssis/aw-customers.xml")
    assert old.page_name == "profiles"
    analyst.click("Run again")
    page = analyst.tab.connection
    assert page.package.size_line.text() == "7 requests on 1 table" and not any(page.form.values().values())
    assert 'AdventureWorksDW2014 on the server "localhost"' in page.package.advice.text()
    page.fill(source_at(str(corpus / "ssis/aw_customers.csv")))
    analyst.click("Next")
    analyst.click("Run now")
    new = analyst.tab
    assert {result[1:] for result in results(new)} >= {result[1:] for result in results(old)}
    assert new.page_name == "changes"
    assert new.pages.over_time.comparison.comparison.before.report == old.document.report
