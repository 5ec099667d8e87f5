import pytest
from helpers import weekly_feed, write
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from workbench.charts.export import encoded, image_of
from workbench.conditions import holding
from workbench.model.plan import Hiding
from workbench.model.results import ValueDistribution
from workbench.ui.charting import open_chart
from workbench.workspace.charting.subject import HIDDEN


@pytest.fixture
def document(analyst, command, tmp_path):
    lines = [
        f"{n},{['Oslo', 'Oslo', '<b>a&b</b>', ''][n % 4]},{n % 17 * 3.5},2024-03-{n % 28 + 1:02}" for n in range(200)
    ]
    command("profile", write(tmp_path / "t.csv", "\n".join(["id,city,price,day", *lines])), "-o", tmp_path / "p.xml")
    return analyst.open(tmp_path / "p.xml").document


def pick(analyst, box, text):
    box.setCurrentIndex(box.findText(text))
    analyst.wait()


def every_chart(analyst, dialog):
    for column in range(dialog.options.column.count()):
        dialog.options.column.setCurrentIndex(column)
        for kind in range(dialog.options.kind.count()):
            dialog.options.kind.setCurrentIndex(kind)
            analyst.wait()
            dialog.grab()
            yield dialog.options.kind.model().item(kind).isEnabled()


def test_the_dialog_reads_the_source_only_for_an_option_that_needs_rows(analyst, document, tmp_path):
    (tmp_path / "t.csv").unlink()
    dialog = open_chart(analyst.tab, document)
    assert (dialog.shown[0].labels, dialog.shown[0].heights) == (("city",), (50,))
    pick(analyst, dialog.options.column, "price")
    dialog.options.log.click()
    analyst.will_pick(tmp_path / "chart.png")
    analyst.click("Save as PNG…", dialog)
    assert QImage(str(tmp_path / "chart.png")).size().toTuple() == (1920, 1080)
    assert dialog.minimumSizeHint().width() <= 910
    assert dialog.minimumSizeHint().height() <= 480
    pick(analyst, dialog.options.bins, "Up to 5")
    assert "t.csv" in dialog.preview.message
    assert not analyst.button("Copy", dialog).isEnabled()


def test_every_chart_of_a_selection_says_which_rows(analyst, document):
    dialog = open_chart(analyst.tab, document, None, holding(("city",), ["Oslo"], False), "city is Oslo")
    for _ in every_chart(analyst, dialog):
        assert "100 of 200 rows: city is Oslo" in encoded(dialog.preview.picture, "svg").decode()


def test_hidden_values_reach_no_exported_chart(analyst, document):
    document.choose_export_hiding(Hiding(columns=("city",)))
    dialog = open_chart(analyst.tab, document, "city", holding(("city",), ["Oslo"], False), "city is Oslo")
    analyst.wait()
    assert dialog.options.kind.currentText() == "Lengths"
    assert b"Oslo" not in encoded(dialog.preview.picture, "svg")
    pick(analyst, dialog.options.kind, "Values")
    assert (dialog.preview.picture, dialog.preview.message) == (None, HIDDEN)
    dialog.reject()
    pane = analyst.go("Profiles").panes.details
    pane.show_results([document.table.find(ValueDistribution, "city")], document.table, "")
    QApplication.clipboard().clear()
    analyst.choose(pane.export_button.menu(), "Copy for a slide")
    assert QApplication.clipboard().image().isNull()


def test_a_bar_chooses_its_row_and_the_profiles_page_offers_the_dialog(analyst, document):
    pane = analyst.go("Profiles").panes.details
    pane.show_results([document.table.find(ValueDistribution, "city")], document.table, "")
    pane.chart.grab()
    analyst.qtbot.mouseClick(pane.chart, Qt.MouseButton.LeftButton, pos=pane.chart.areas[1].center().toPoint())
    assert pane.table.chosen_row == 1
    pane.dialog_button.click()
    assert QApplication.activeModalWidget().shown[0].labels == ("Oslo", "<b>a&b</b>")


@pytest.mark.parametrize(("name", "enabled"), [("aw-customers", {True, False}), ("orders-patterns", {True})])
def test_an_ssis_profile_charts_its_saved_figures(analyst, corpus, name, enabled):
    viewer = analyst.open(corpus / "ssis" / f"{name}.xml")
    dialog = open_chart(viewer, viewer.document)
    offered = [(is_on, dialog.shown is not None) for is_on in every_chart(analyst, dialog)]
    assert set(offered) == {(is_on, is_on) for is_on in enabled}


def test_the_picker_ticks_the_telling_charts(analyst, document, tmp_path):
    analyst.export("Several charts…")
    picker = QApplication.activeModalWidget()
    assert image_of(picker.preview.picture).width() == 1920
    (tmp_path / "charts").mkdir()
    analyst.will_pick(tmp_path / "charts")
    analyst.click("Save 4 charts…", picker)
    stems = {path.stem for path in (tmp_path / "charts").iterdir()}
    assert stems == {"city - nulls", "city - values", "price - histogram", "day - histogram"}


def test_trends_and_comparisons_export(analyst, command, tmp_path):
    for at, path in enumerate(weekly_feed(tmp_path)[0][2:4]):
        path.write_text(path.read_text().replace("NO", "SE" if at else "NO"))
        command("profile", path, "-o", tmp_path / f"{at}.xml")
    analyst.open(tmp_path / "1.xml")
    history = analyst.history()
    analyst.will_pick(tmp_path / "rows.svg")
    analyst.choose(history.export_button.menu().actions()[0].menu(), "SVG for a slide…")
    assert "Rows, delivery by delivery" in (tmp_path / "rows.svg").read_text("utf-8")
    analyst.choose(analyst.comparison().pane.export_button.menu(), "Copy for a document")
    assert QApplication.clipboard().image().size().toTuple() == (1800, 1200)
