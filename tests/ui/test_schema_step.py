import xlsxwriter
from helpers import values_of, write
from PySide6.QtCore import QPoint, Qt

from workbench import ColumnSetting, Kind, Reading
from workbench.workspace import profile_files

TWO_TABLES = "Sales\n\nshop,n\nA,1\nB,2\nTotal,3\n\nStaff\nname,age\nAnn,30\nBo,40\nCy,50\nDi,60\n"


def enter(analyst, field, text):
    field.selectAll()
    analyst.qtbot.keyClicks(field, text)
    analyst.qtbot.keyClick(field, Qt.Key.Key_Return)
    analyst.wait()


def test_the_wizard_asks_what_the_file_leaves_open_and_saves_every_choice(analyst, tmp_path):
    text = "Title\nday;n;code\n03/04/2024;1.644;1\n05/06/2024;NA;x\n07/08/2024;2.500;x\n09/10/2024;3;4\nbad\n"
    wizard = analyst.open(write(tmp_path / "t.csv", text))
    schema = wizard.schema
    assert schema.receipt.text() == "7 records = 1 above the header + 1 header + 4 data + 1 rejected"
    assert ('dates in "day"' in schema.notice.text(), wizard.next_button.isEnabled()) == (True, False)
    analyst.click("Day first")
    analyst.click("Comma: 1.234,5")
    enter(analyst, schema.reading.null_markers, "NA")
    assert analyst.texts(schema.preview, 1) == ["1644", "‹null›", "2500", "3"]

    analyst.click_item(schema.columns, 2)
    analyst.qtbot.keyClicks(schema.column.kind, "i")
    analyst.wait()
    assert "2 values are not whole numbers" in schema.column.verdict.text()
    assert (analyst.texts(schema.misfits), schema.misfits.isVisible()) == (["x"], True)
    enter(analyst, schema.column.name, "day")
    assert "Two columns" in schema.notice.text()
    analyst.click("Undo")
    enter(analyst, schema.column.name, "kind")
    analyst.click_item(schema.columns, 1, tick_box=True)
    analyst.click("Run now")

    report = profile_files.open_report(analyst.tab.path)
    settings = (ColumnSetting("code", "kind", Kind.INTEGER),)
    assert report.plan.tables[0].reading == Reading(
        null_markers=("NA",), decimal=",", date_order="dmy", columns=settings
    )
    assert [column.name for column in report.tables[0].columns] == ["day", "kind"]
    assert "2024-04-03" in values_of(report.tables[0], "day")
    analyst.go("About")
    assert analyst.texts(analyst.tab.page.reading.lines, 2)[0] == "1 field instead of 3"


def test_separator_header_and_encoding_can_be_corrected(analyst, tmp_path):
    schema = analyst.open(write(tmp_path / "t.txt", "a:b\nc:d\ne:Ł\n", "cp1250")).schema
    enter(analyst, schema.reading.separator.lineEdit(), ":")
    enter(analyst, schema.reading.header_row, "2")
    enter(analyst, schema.reading.encoding.lineEdit(), "cp1250")
    assert (schema.preview.grid.headings, analyst.texts(schema.preview, 1)) == (("c", "d"), ["Ł"])


def test_a_late_value_answers_the_question_before_it_is_asked(analyst, tmp_path):
    wizard = analyst.open(write(tmp_path / "t.csv", "day,n\n" + "03/04/2024,1\n" * 50_000 + "23/04/2024,1\n"))
    assert (analyst.texts(wizard.schema.preview)[0], wizard.next_button.isEnabled()) == ("2024-04-03", True)


def test_totals_and_another_table_are_one_click_away(analyst, tmp_path):
    schema = analyst.open(write(tmp_path / "t.csv", TWO_TABLES)).schema
    analyst.click("Leave out the totals")
    assert analyst.texts(schema.preview) == ["A", "B"]
    analyst.click("Use table 2")
    assert schema.preview.grid.headings == ("name", "age")
    analyst.open(tmp_path / "t.csv")
    analyst.click("Run now")
    for offer, rows in (("Leave out the totals", 2), ("Use table 2", 4)):
        analyst.click(offer)
        assert analyst.tab.document.report.tables[0].rows == rows


def test_the_first_table_can_be_chosen_and_keeps_its_columns(analyst, tmp_path):
    wizard = analyst.open(write(tmp_path / "t.csv", TWO_TABLES))
    schema = wizard.schema
    analyst.click_item(schema.columns, 0, tick_box=True)
    analyst.click("Use only table 1")
    assert (schema.reading.table_number.value(), schema.columns.ticked()) == (1, [1])
    for key, shown in ((Qt.Key.Key_Down, "Not chosen"), (Qt.Key.Key_Up, "1")):
        analyst.qtbot.keyClick(schema.reading.table_number, key)
        analyst.wait()
        assert (schema.reading.table_number.text(), schema.columns.ticked()) == (shown, [1])
    analyst.click("Run now")
    choice = analyst.tab.document.report.plan.tables[0]
    assert (choice.reading.table_number, choice.columns) == (1, ("n",))


def test_choosing_the_first_table_in_the_viewer_keeps_its_columns(analyst, tmp_path):
    analyst.click_item(analyst.open(write(tmp_path / "t.csv", TWO_TABLES)).schema.columns, 0, tick_box=True)
    analyst.click("Run now")
    analyst.click("Use only table 1")
    choice = analyst.tab.document.report.plan.tables[0]
    assert (choice.reading.table_number, choice.columns) == (1, ("n",))


def test_a_doubt_is_settled_with_one_click(analyst, tmp_path):
    path = write(tmp_path / "t.csv", "name,n\nAnn,1\nBo,2\nThe Royal Society for the Protection of Birds,\n")
    schema = analyst.open(path).schema
    assert "may be data" in schema.notice.text()
    analyst.click("Confirm the reading")
    assert (schema.reading.confirmed.isChecked(), "may be data" in schema.notice.text()) == (True, False)
    analyst.qtbot.keyClick(schema.reading.confirmed, Qt.Key.Key_Space)
    analyst.wait()
    analyst.click("Run now")
    assert analyst.tab.document.report.tables[0].receipt.doubtful == 1
    analyst.click("Confirm the reading")
    assert analyst.tab.document.report.tables[0].receipt.doubtful == 0


def test_a_guessed_header_can_be_confirmed_in_the_reading_tab(analyst, tmp_path):
    analyst.open(write(tmp_path / "t.csv", "Hund,Katze\nRex,Mimi\nBello,Luna\n"))
    analyst.click("Run now")
    analyst.go("About")
    analyst.click("Confirm the header")
    assert not analyst.tab.document.report.tables[0].receipt.header_guessed


def test_a_workbook_starts_on_the_first_sheet_with_a_table(analyst, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        book.add_worksheet("Cover").write(0, 0, "Read on")
        for name in ("One", "Two"):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["name", "n"])
            sheet.write_row(1, 0, [name, 1])
    wizard = analyst.open(tmp_path / "t.xlsx")
    assert analyst.texts(wizard.schema.preview) == ["One"]
    analyst.click("Back")
    assert (wizard.table.tables.ticked(), analyst.texts(wizard.table.preview)) == ([1], ["One"])
    analyst.click("All", wizard.table.tables)
    analyst.click("Run now")
    assert [table.rows for table in analyst.tab.document.report.tables] == [0, 1, 1]


def test_ticking_a_second_sheet_leaves_the_first_ticked(analyst, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        for name in "ABC":
            sheet = book.add_worksheet(name)
            for line, cells in enumerate([["id", "name", "n"], [1, "x", 2], [2, "y", 3]]):
                sheet.write_row(line, 0, cells)
    tables = analyst.open(tmp_path / "t.xlsx").table.tables
    analyst.click("Back")
    analyst.click_item(tables, 1, tick_box=True)
    assert tables.ticked() == [0, 1]
    analyst.click_item(tables, 2)
    assert tables.ticked() == [0, 1]


def test_a_click_on_a_line_makes_it_the_header(analyst, tmp_path):
    text = 'made,by,"the\r\nshop"\r\n\r\nshop,sold,sold\r\n,May,June\r\nA,1,2\r\nB,3,4\r\n'
    wizard = analyst.open(write(tmp_path / "t.csv", text))
    schema = wizard.schema
    lines = schema.header_picker.table
    schema.views.setCurrentWidget(schema.header_picker)
    assert analyst.texts(lines, 0) == list("1234567")
    assert analyst.texts(lines, 2)[:4] == ['made,by,"the', 'shop"', "", "shop,sold,sold"]
    found = schema.preview.grid.headings

    analyst.click_item(lines, 5)
    assert schema.preview.grid.headings == ("A", "1", "2")
    assert analyst.texts(lines, 1)[4:] == ["Above", "▶ Header", ""]
    analyst.click("Work it out")
    assert schema.preview.grid.headings == found

    analyst.click_item(lines, 3)
    below = lines.visualRect(lines.model().index(4, 2)).center()
    analyst.qtbot.mouseClick(lines.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, below)
    analyst.wait()
    assert schema.preview.grid.headings == ("shop", "sold / May", "sold / June")
    analyst.click("Run now")
    assert analyst.tab.document.report.plan.tables[0].reading == Reading(header_row=4, header_rows=2)


def test_the_header_of_a_sheet_can_be_chosen_by_keyboard(analyst, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet()
        for line, cells in enumerate([["a", "b"], ["c", "d"], ["e", "f"]], 2):
            sheet.write_row(line, 1, cells)
    schema = analyst.open(tmp_path / "t.xlsx").schema
    lines = schema.header_picker.table
    schema.views.setCurrentWidget(schema.header_picker)
    assert lines.grid.headings == ("Line", "Read as", "B", "C")
    lines.choose(3)
    analyst.qtbot.keyClick(lines, Qt.Key.Key_Return)
    analyst.wait()
    assert schema.preview.grid.headings == ("c", "d")
    assert schema.isVisible()


def test_a_type_is_chosen_from_the_header_of_its_column(analyst, tmp_path):
    schema = analyst.open(write(tmp_path / "t.csv", "shop,opened\nB,45375\nA,45374\n")).schema
    header = schema.types
    for text, values in (("date", ["2024-03-24", "2024-03-23"]), ("Automatic", ["45375", "45374"])):
        place = QPoint(header.sectionViewportPosition(1) + 20, 10)
        analyst.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=place)
        (action,) = [action for action in header.menu.actions() if action.text() == text]
        entry = header.menu.actionGeometry(action).center()
        analyst.qtbot.mouseClick(header.menu, Qt.MouseButton.LeftButton, pos=entry)
        analyst.wait()
        assert analyst.texts(schema.preview, 1) == values
        assert schema.column.name.text() == "opened"
