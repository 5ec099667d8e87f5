from pathlib import Path

import keyring.backends.fail
import pytest
from helpers import write
from keyring.backend import KeyringBackend
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication
from servers import PASSWORD

from workbench.catalog import connections, credentials
from workbench.model.results import Inclusion, Statistics
from workbench.sources import KINDS
from workbench.ui.passwords import PasswordDialog
from workbench.ui.wizard.inclusion_dialog import InclusionDialog
from workbench.ui.wizard.query_dialog import QueryDialog
from workbench.workspace import profile_files
from workbench.workspace.sample import sample_source


class Vault(KeyringBackend):
    """Stands in for the desktop's keyring, which tests must not touch."""

    priority = 5

    def __init__(self):
        self.passwords = {}

    def get_password(self, service, username):
        return self.passwords.get(username)

    def set_password(self, service, username, password):
        self.passwords[username] = password

    def delete_password(self, service, username):
        del self.passwords[username]


@pytest.fixture(params=["keyring", "no keyring"])
def vault(request, monkeypatch):
    found = Vault() if request.param == "keyring" else keyring.backends.fail.Keyring()
    monkeypatch.setattr(keyring, "get_keyring", lambda: found)
    credentials.system_keyring.cache_clear()
    yield getattr(found, "passwords", None)
    credentials.system_keyring.cache_clear()


@pytest.fixture(scope="module")
def shop(postgresql):
    postgresql.execute(
        "CREATE SCHEMA shop",
        "GRANT USAGE ON SCHEMA shop TO reader",
        "CREATE TABLE shop.buyers AS SELECT generate_series(1, 20) id",
        "CREATE TABLE shop.goods AS SELECT generate_series(1, 9) id",
        "CREATE TABLE shop.sales AS SELECT n id, n % 22 buyer_id, 1 + n % 9 good_id FROM generate_series(1, 500) n",
    )
    return postgresql


def test_a_saved_connection_serves_later_runs_and_its_password_reaches_no_file(analyst, shop, vault, home, command):
    analyst.click("New profile")
    wizard, page = analyst.tab, analyst.tab.connection
    analyst.click_item(page.kinds, list(KINDS).index("postgresql"))
    typed = {"host": "127.0.0.1", "port": str(shop.admin.url.port), "database": "postgres", "user": "reader"}
    for name, text in {**typed, "password": "wrong"}.items():
        analyst.qtbot.keyClicks(page.form.fields[name], text)
    analyst.click("Test connection")
    assert "password authentication failed" in page.notice.text()
    page.form.fields["password"].setText(PASSWORD)
    analyst.qtbot.keyClicks(page.save_name, "Shop")
    analyst.click("Save")
    assert ("asked for it each time" in page.notice.text()) == (vault is None)
    analyst.click("Next")
    analyst.qtbot.keyClicks(wizard.table.tables.search, "shop.")
    analyst.click("None", wizard.table.tables)
    analyst.click("All", wizard.table.tables)
    analyst.click("Run now")
    first = analyst.tab.path
    assert [table.rows for table in analyst.tab.document.report.tables] == [20, 9, 500]
    analyst.window.close_tab(0)

    credentials.forget_typed(saved := connections.saved_connections()[0])  # as after a restart
    analyst.open(first)  # a saved connection needs no consent
    analyst.click("Run again")
    if vault is None:
        dialog = analyst.tab.findChild(PasswordDialog)
        dialog.password.setText(PASSWORD)
        analyst.click("OK", dialog)
    assert (analyst.tab.path != first, len(analyst.tab.document.report.tables)) == (True, 3)
    credentials.forget_typed(saved)
    assert command("profile", "shop", "--table", "goods", "-o", home / "p.xml")[0] == (2 if vault is None else 0)
    assert not [path for path in home.rglob("*") if path.is_file() and b"w%rd" in path.read_bytes()]

    analyst.window.new_profile()
    analyst.wait()
    analyst.click_item(analyst.tab.connection.saved, 0)
    analyst.click("Test connection")
    assert analyst.tab.connection.notice.text().startswith("Type the password" if vault is None else "Connected")
    analyst.will_answer("Delete")
    analyst.click("Delete")
    assert (connections.saved_connections(), vault or {}) == ([], {})


def log_in(analyst, kind, server, password):
    analyst.click("New profile")
    page = analyst.tab.connection
    analyst.click_item(page.kinds, list(KINDS).index(kind))
    analyst.window.activateWindow()
    analyst.wait(analyst.window.isActiveWindow)
    page.form.fields["host"].setFocus()
    for text in ("127.0.0.1", str(server.admin.url.port), "reader", password, ""):
        QApplication.focusWidget().setText(text)
        analyst.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
    analyst.wait()
    return page.form


def offered(box):
    return [box.itemText(position) for position in range(box.count())]


def test_postgresql_lists_the_databases_that_the_user_may_connect_to(analyst, shop):
    shop.execute("CREATE DATABASE archive", "CREATE DATABASE locked", "REVOKE CONNECT ON DATABASE locked FROM PUBLIC")
    form = log_in(analyst, "postgresql", shop, PASSWORD)
    assert {"archive", "locked", "postgres", "template1"} & set(offered(form.databases)) == {"archive", "postgres"}
    assert form.values()["database"] == ""
    analyst.qtbot.keyClick(form.databases, Qt.Key.Key_Down)
    assert form.values()["database"] == offered(form.databases)[0]
    form.databases.setCurrentIndex(form.databases.findText("postgres"))
    analyst.click("Next")
    assert analyst.tab.draft.source.name == "postgres"


def test_mariadb_lists_its_databases_and_a_name_can_still_be_typed(analyst, mariadb):
    mariadb.execute("CREATE DATABASE locked", "CREATE TABLE test.listed (id INT)")
    form = log_in(analyst, "mysql", mariadb, "wrong")
    assert (offered(form.databases), "Access denied" in form.listing.text()) == ([], True)
    analyst.qtbot.keyClicks(form.databases, "test")
    form.fields["password"].setFocus()
    form.fields["password"].setText(PASSWORD)
    form.databases.setFocus()
    analyst.wait()
    assert ({"test", "locked", "mysql"} & set(offered(form.databases)), form.values()["database"]) == ({"test"}, "test")
    analyst.click("Test connection")
    assert analyst.tab.connection.notice.text().startswith("Connected")


def test_a_query_with_a_filter_a_sample_and_an_inclusion_in_a_file(analyst, tmp_path):
    wizard = analyst.open(Path(sample_source().location))
    analyst.click("Query…")
    dialog = wizard.findChild(QueryDialog)
    dialog.editor.setPlainText("SELECT status, quantity FROM orders")
    analyst.click("OK", dialog)
    assert wizard.table.preview.grid.headings == ("status", "quantity")
    analyst.click("Next")
    analyst.click("Fast")
    analyst.click("Check an inclusion…")
    dialog = wizard.findChild(InclusionDialog)
    analyst.will_pick(write(tmp_path / "known.csv", "name\ndelivered\nshipped\nreturned\n"))
    analyst.click("A file…", dialog)
    for box in dialog.pairs[0]:
        box.setCurrentIndex(1)
    analyst.click("OK", dialog)
    analyst.click("Next")
    scope = wizard.review.scope
    assert scope.reason.text() == "Read once and counted in memory, as it fits in 4 GB."
    scope.engine.setCurrentText("By SQL")
    analyst.wait()
    assert scope.reason.text() == "Counted by SQL in the database, as chosen."
    scope.where.setText("quantity = 2")
    scope.extent.setCurrentText("A random sample of")
    scope.rows.setValue(1200)
    analyst.click("Run")
    (table,) = analyst.tab.document.report.tables
    assert (table.find(Statistics, "quantity").sum, table.find(Statistics, "quantity").histogram) == ("2400", ())
    assert [item.values for item in table.all(Inclusion)[0].violations] == [("Delivered",)]
    assert "Random sample of 1,200 of" in analyst.tab.heading.facts.text()
    plan = analyst.tab.document.report.plan
    analyst.more("Edit in the wizard")
    analyst.click("Run now")
    assert analyst.tab.document.report.plan == plan


def test_relationships_are_found_drawn_exported_and_saved(analyst, tmp_path):
    analyst.open(Path(sample_source().location))
    analyst.click("Run now")
    viewer, tab = analyst.tab, analyst.tab.pages.map
    analyst.go("Map")
    analyst.click("Find relationships")
    assert analyst.texts(tab.table) == ["orders.product_id", "orders.customer_id"]
    analyst.click("Save changes")
    assert profile_files.open_report(viewer.path).relationships[1].orphans > 0
    analyst.click_item(tab.table, 1)
    analyst.qtbot.keyClick(tab.table, Qt.Key.Key_Return)
    analyst.wait()
    assert viewer.page.grid.rows.rowCount() == viewer.document.report.relationships[1].orphans
    viewer.heading.back.click()
    analyst.go("Map")
    analyst.will_pick(tmp_path / "diagram.png")
    analyst.choose(tab.export_button.menu(), "PNG for a slide…")
    assert not QImage(str(tmp_path / "diagram.png")).isNull()
