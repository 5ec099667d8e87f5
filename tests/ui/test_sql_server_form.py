from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from workbench.sources import KINDS


def test_a_pasted_connection_string_fills_the_form_and_its_password_reaches_no_file(analyst, sql_server, home):
    sql_server.password = "Hush-4711"
    analyst.click("New profile")
    page = analyst.tab.connection
    analyst.click_item(page.kinds, list(KINDS).index("sqlserver"))
    form = page.form
    assert form.values()["login"] == "windows" and not form.values()["trust"]
    assert not form.fields["password"].isVisible()

    QApplication.clipboard().setText(f"Data Source=127.0.0.1,{sql_server.port};Database=shop;UID=ann;PWD=Hush-4711")
    analyst.qtbot.keyClick(form.fields["host"], Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    QApplication.clipboard().clear()
    assert [form.values()[name] for name in ("host", "login", "user")] == ["127.0.0.1", "sql", "ann"]
    assert form.fields["password"].isVisible()
    analyst.click("Test connection")
    assert form.ticks["trust"].text() in page.notice.text() and not sql_server.logins

    form.ticks["trust"].click()
    analyst.click("Test connection")
    assert "shop has 5 tables" in page.notice.text()
    typed = form.values()
    analyst.click("Save")
    assert form.values() == typed | {"password": ""}
    assert not [file for file in home.rglob("*") if file.is_file() and b"Hush" in file.read_bytes()]
