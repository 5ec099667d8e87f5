"""Sending defects and reports from the window."""

import openpyxl
import pandas as pd
import pytest
from helpers import write
from orders import orders, plant, saved
from pypdf import PdfReader
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication


@pytest.fixture
def viewer(analyst, tmp_path):
    rows = orders()
    plant(rows, "misspelling", [3, 90])
    plant(rows, "wrong-total", [200, 300])
    return analyst.profile(saved(rows, tmp_path / "t.csv"))


def form(analyst):
    analyst.wait(lambda: QApplication.activeModalWidget() is not None)
    QApplication.processEvents()
    return QApplication.activeModalWidget()


def pick(analyst, choice):
    analyst.click_at(choice, QPoint(8, choice.height() // 2))


def tick(analyst, ticks, words):
    analyst.click_item(ticks, next(at for at, own in enumerate(ticks.items) if words in own.text(0)), tick_box=True)


def finish(analyst, path):
    analyst.will_pick(path)
    analyst.answer_hiding()
    assert analyst.tab.notice.text() == f"Saved {path}"


def test_one_form_chooses_the_checks_and_what_to_hide(analyst, viewer, tmp_path):
    analyst.go("Checks")
    analyst.click("Send defects…")
    dialog = form(analyst)
    checks = dialog.options.checks
    assert len(checks.ticked()) == 2
    tick(analyst, checks, "misspelt")
    tick(analyst, checks, "total")
    assert (analyst.button("OK", dialog).isEnabled(), dialog.notice.text()) == (
        False,
        "Tick at least one check to send.",
    )
    tick(analyst, checks, "misspelt")
    pick(analyst, dialog.some)
    tick(analyst, dialog.columns, "price")
    finish(analyst, tmp_path / "d.xlsx")
    book = openpyxl.load_workbook(tmp_path / "d.xlsx")
    assert [row[:2] for row in book["Defects"].values][1:] == [(5, "category"), (92, "category")]
    headings, *rows = book["Rows"].values
    assert {row[headings.index("price")] for row in rows} == {"hidden"}


def test_a_type_that_was_just_chosen_is_sent_from_the_window_and_the_command(analyst, command, tmp_path):
    lines = [f"{n},{'nobody' + 'xyz'[n % 3] * n if n % 2 else f'a{n}@example.com'}" for n in range(40)]
    document = analyst.profile(write(tmp_path / "t.csv", "\n".join(["id,note", *lines]))).document
    assert "invalid" not in [own.kind for own in document.table.findings]
    document.choose_type("note", "E-mail address")
    analyst.choose(analyst.tab.exports.menu, "Send defects…")
    pick(analyst, form(analyst).options.csv)
    finish(analyst, tmp_path / "d.csv")
    assert (pd.read_csv(tmp_path / "d.csv")["check"] == "invalid").sum() == 20
    assert command("export", document.run.path, "--format", "defects", "-o", tmp_path / "e.csv")[0] == 0
    assert (tmp_path / "e.csv").read_bytes() == (tmp_path / "d.csv").read_bytes()


def test_sound_data_has_nothing_to_send(analyst, tmp_path):
    analyst.profile(write(tmp_path / "t.csv", "id\n1\n2\n3\n"))
    analyst.choose(analyst.tab.exports.menu, "Send defects…")
    assert (QApplication.activeModalWidget(), "no defects" in analyst.tab.notice.text()) == (None, True)


def test_a_summary_has_the_comment_that_was_typed(analyst, viewer, tmp_path):
    analyst.choose(viewer.exports.menu, "Report as PDF…")
    options = form(analyst).options
    pick(analyst, options.summary)
    analyst.qtbot.keyClicks(options.comment_edit, "<i>Fine</i> after all")
    finish(analyst, tmp_path / "r.pdf")
    first = " ".join(PdfReader(tmp_path / "r.pdf").pages[0].extract_text().split())
    assert all(words in first for words in ("Data quality summary", "<i>Fine</i> after all"))
    analyst.choose(viewer.exports.menu, "Report as HTML…")
    assert form(analyst).options.comment == "<i>Fine</i> after all"
    analyst.click("Cancel", form(analyst))
