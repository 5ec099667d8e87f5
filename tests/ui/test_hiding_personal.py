from helpers import write
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from workbench.model.plan import Hiding

PEOPLE = "id,last_name,col3,city\n" + "".join(f"{n},Zebra,secret{n}@example.org,Oslo\n" for n in range(30))


def test_one_choice_hides_the_personal_columns_of_an_export(analyst, tmp_path):
    analyst.open(write(tmp_path / "t.csv", PEOPLE))
    analyst.click("Run now")
    analyst.will_pick(tmp_path / "r.html")
    analyst.export("Report as HTML…", "personal")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert page.count(" · personal · ") == 2
    assert "Oslo" in page and "Zebra" not in page and "@example.org" not in page


def test_the_wizard_finds_them_before_the_run_and_takes_a_further_tick(analyst, tmp_path):
    analyst.open(write(tmp_path / "t.csv", PEOPLE))
    review = analyst.tab.review
    while analyst.tab.page is not review:
        analyst.click("Next")
    analyst.click("Hide values…")
    form = QApplication.activeModalWidget()
    assert form.personal.text() == "Hide the 2 &personal columns"
    form.personal.click()
    assert form.columns.ticked() == [1, 2]
    form.columns.items[3].setCheckState(0, Qt.CheckState.Checked)
    assert form.some.isChecked()
    analyst.answer_hiding()
    assert review.plan().hiding == Hiding(columns=("last_name", "col3", "city"), personal=True)
