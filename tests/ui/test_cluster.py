import pytest
from helpers import write
from PySide6.QtCore import Qt

from workbench.model.results import NullRatio, Patterns
from workbench.ui.wizard.cluster_dialog import ClusterDialog
from workbench.ui.wizard.hdfs_browser import HdfsBrowser

pytestmark = pytest.mark.xdist_group("cluster")


@pytest.fixture
def wizard(analyst, hdfs, tmp_path):
    """At the Schema step of a folder that was picked in the browser."""
    for year in (2024, 2025):
        (folder := tmp_path / "Web Orders" / f"year={year}").mkdir(parents=True)
        write(folder / "part.csv", f'id,name,day\n1,"a, b",{year}-01-31\n2,,{year}-02-01\n')
    path = hdfs.upload(tmp_path / "Web Orders")
    analyst.click("New profile")
    page = analyst.tab.connection
    page.kinds.setCurrentItem(page.kinds.findItems("HDFS", Qt.MatchFlag.MatchExactly)[0])
    page.form.fill({"host": "127.0.0.1", "port": str(hdfs.port), "user": "owner"}, "")
    analyst.click("Browse…")
    browser = page.findChild(HdfsBrowser)
    for name in path.split("/")[1:-1]:
        analyst.click_item(browser.entries, analyst.texts(browser.entries).index(f"{name}/"))
        analyst.qtbot.keyClick(browser.entries, Qt.Key.Key_Return)
        analyst.wait()
    assert browser.entries.grid.rows[0][:2] == ("Web Orders/", "92 bytes")
    analyst.click_item(browser.entries, 0)
    analyst.click("Choose", browser)
    analyst.click("Next")
    assert analyst.texts(analyst.tab.schema.preview, 1)[:2] == ["a, b", "‹null›"]
    return analyst.tab


def test_from_the_browser_straight_to_results(analyst, wizard):
    analyst.click("Run now")
    (table,) = analyst.tab.document.report.tables
    assert (table.rows, table.find(NullRatio, "name").nulls, table.engine) == (4, 2, "memory")


def test_from_the_browser_through_a_table_to_results(analyst, wizard, spark):
    analyst.click("Profile on the cluster…")
    dialog = wizard.findChild(ClusterDialog)
    dialog.server.fill({"host": "127.0.0.1", "port": str(spark.port), "user": "owner"}, "")
    assert not dialog.create_button.isEnabled()
    analyst.click("Show the statement", dialog)
    assert dialog.statement.toPlainText().startswith("CREATE EXTERNAL TABLE `default`.`web_orders`")
    assert not spark.execute("SHOW TABLES LIKE 'web_orders'")
    analyst.click("Create the table", dialog)
    assert wizard.page is wizard.profiles and "Created the table" in wizard.status.text()
    analyst.click("Back")
    wizard.table.partitions.setCurrentText("year=2025")
    wizard.table.partitions.activated.emit(2)
    analyst.click("Run now")
    (table,) = analyst.tab.document.report.tables
    assert (table.rows, table.find(NullRatio, "name").nulls, table.engine) == (2, 1, "sql")
    assert table.column("day").kind == "date" and not table.all(Patterns)
