import sys
import threading

import openpyxl
from helpers import make_sqlite, write
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QLineEdit
from servers import PASSWORD

from workbench.catalog import credentials
from workbench.model.selection import Source
from workbench.sources.login import Login
from workbench.ui.trouble import LogDialog, Trouble
from workbench.workspace.log import log_file, start_log

PEOPLE = "id,last_name,zip\n" + "".join(f"{n},Zebra{'ab'[n % 2] * (n % 9)},0053{n % 3}\n" for n in range(30))


def test_an_export_proposes_to_hide_personal_columns(analyst, tmp_path):
    analyst.open(write(tmp_path / "people.csv", PEOPLE))
    analyst.click("Run now")
    analyst.go("Data")
    for item, name in (("Report as HTML…", "r.html"), ("Report as PDF…", "r.pdf"), ("All results in Excel…", "r.xlsx")):
        analyst.will_pick(tmp_path / name)
        analyst.export(item, "some" if name == "r.html" else None)
        assert analyst.tab.notice.text() == f"Saved {tmp_path / name}"
    analyst.will_pick(tmp_path / "rows.csv")
    analyst.choose(analyst.tab.pages.data.rows_button.menu(), "Export as CSV…")
    assert (tmp_path / "rows.csv").read_text().splitlines()[1] == "2,0,(hidden),00530"
    assert "00531" in (tmp_path / "r.html").read_text()
    cells = [cell for sheet in openpyxl.load_workbook(tmp_path / "r.xlsx") for row in sheet.values for cell in row]
    assert "Zebra" not in (tmp_path / "r.html").read_text() + repr(cells)


def test_from_a_profile_to_a_table_and_to_the_rows_that_do_not_fit(analyst, tmp_path):
    analyst.open(write(tmp_path / "people.csv", PEOPLE + "30,,00530\n"))
    analyst.click("Run now")
    analyst.choose(analyst.tab.exports.menu, "CREATE TABLE…")
    tab = analyst.tab.pages.fitting
    tab.script.dialect.setCurrentText("MariaDB")
    analyst.wait()
    assert "`zip` VARCHAR(7) NOT NULL" in tab.script.statement.toPlainText()
    analyst.will_pick(make_sqlite(tmp_path / "t.db", "id INT, last_name TEXT NOT NULL, zip TEXT", []))
    analyst.click("A file…")
    analyst.click("Check")
    assert tab.notice.text() == "1 of 31 rows would not fit."
    tab.details.misfits.row_opened.emit(0)
    analyst.wait()
    assert analyst.lines_of_rows() == ["32"]
    analyst.more("Migration")
    analyst.will_pick(tmp_path / "d.xlsx")
    analyst.click("Save the failing rows…")
    analyst.answer_hiding()
    assert list(openpyxl.load_workbook(tmp_path / "d.xlsx")["Defects"].values)[1][:2] == (32, "last_name")


def test_what_could_not_be_checked_is_shown_and_looks_like_no_pass(analyst, tmp_path):
    analyst.open(write(tmp_path / "people.csv", PEOPLE))
    analyst.click("Run now")
    analyst.choose(analyst.tab.exports.menu, "CREATE TABLE…")
    columns = "id INT PRIMARY KEY, last_name TEXT, zip TEXT, boss INT REFERENCES t (id)"
    analyst.will_pick(make_sqlite(tmp_path / "t.db", columns, []))
    analyst.click("A file…")
    analyst.click("Check")
    tab = analyst.tab.pages.fitting
    assert tab.notice.text().startswith("Cannot tell: 1 thing was not checked.")
    assert tab.notice.property("look") == "warning"
    assert tab.details.unchecked.isVisible()
    assert tab.details.unchecked.toPlainText().startswith('Foreign key to "t".')


def test_the_clipboard_marks_codes_as_text(analyst, tmp_path):
    analyst.open(write(tmp_path / "t.csv", "zip,note\n00530,=1+1\n00531,<script>\n"))
    table = analyst.tab.schema.preview
    table.copy_all()
    copied = QApplication.clipboard().mimeData()
    assert "00530\t'=1+1" in copied.text()
    assert 'sdnum="1033;0;@" >00530<' in copied.html()
    assert "<script>" not in copied.html()
    QApplication.clipboard().clear()


def test_an_unexpected_error_on_any_thread_is_shown_and_logged_without_secrets(analyst, monkeypatch):
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    start_log()
    credentials.login_for(credentials.remember(Login.with_password(Source("url", "x://host"), "hunter2")))
    trouble, usual = Trouble(analyst.window), qInstallMessageHandler(None)
    trouble.catch_everything()
    qInstallMessageHandler(usual)
    words = "postgresql://me:s3cr@t@host/db hunter2 PWD=abc123;"

    def fail():
        raise KeyError(words)

    threading.Thread(target=fail).start()
    analyst.wait(trouble.box.isVisible)
    assert "KeyError: 'postgresql://me:***@host/db *** PWD=***\n" in trouble.box.text()
    analyst.click("Show the log", trouble.box)
    assert "Unexpected KeyError" in analyst.window.findChild(LogDialog).text.toPlainText()
    assert "host/db" not in log_file().read_text()


def test_a_server_to_fit_is_asked_for_its_password_in_a_masked_field(analyst, postgresql, tmp_path):
    postgresql.execute("CREATE TABLE fit_people (id int, last_name text, zip varchar(4))")
    analyst.open(write(tmp_path / "people.csv", PEOPLE))
    analyst.click("Run now")
    analyst.choose(analyst.tab.exports.menu, "CREATE TABLE…")
    analyst.click("A server…")
    for text, mode in ((postgresql.url, QLineEdit.EchoMode.Normal), (PASSWORD, QLineEdit.EchoMode.Password)):
        dialog = QApplication.activeModalWidget()
        assert dialog.findChild(QLineEdit).echoMode() == mode
        dialog.findChild(QLineEdit).setText(text)
        analyst.click("OK", dialog)
    analyst.tab.pages.fitting.picker.tables.setCurrentText("public.fit_people")
    analyst.click("Check")
    assert analyst.tab.pages.fitting.notice.text() == "30 of 30 rows would not fit."
