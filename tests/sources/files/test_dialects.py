"""Quotes, escapes, spaces, fixed widths and code pages."""

import pytest
from helpers import cells_of, profiled, warnings_of, write

from workbench import Reading
from workbench.model.codes import Code
from workbench.ui.wizard.reading_form import ReadingForm

FIXED = """\
ID    NAME          CITY        AMOUNT
1     Ann Lee       York           120
2     Bo Chen       New York        75
3     Cy Diaz                        9
4     Di Egan       Ely            310
"""


@pytest.fixture
def file(tmp_path):
    return lambda text, encoding="utf-8": write(tmp_path / "t.txt", text, encoding)


@pytest.mark.parametrize(
    ("lines", "values"),
    [
        ([r'"pipe 3\" wide"', r'"say \"a, b\""', r'"C:\temp \\ \N"'], ['pipe 3" wide', 'say "a, b"', r"C:\temp \ \N"]),
        ([r"a\,b", "c", "d"], ["a,b", "c", "d"]),
        ([r'"C:\temp\"', r'"D:\"', r"\\host"], ["C:\\temp\\", "D:\\", r"\\host"]),
        (["'ab.wav'", "'a, b'", "'it''s'"], ["ab.wav", "a, b", "it's"]),
        ([r"'it\'s'", "'b'", "'c'"], ["it's", "b", "c"]),
        (["'007", "'tis", "'08"], ["'007", "'tis", "'08"]),
        (["'so'", "O'Neil", "b", "c", "d"], ["'so'", "O'Neil", "b", "c", "d"]),
    ],
)
def test_quotes_and_escapes_are_found_where_the_evidence_is_plain(file, lines, values):
    path = file("id,item,n\n" + "".join(f"{at},{line},5\n" for at, line in enumerate(lines)))
    assert [row[1] for row in cells_of(path)[1:]] == values
    assert warnings_of(profiled(path)) == ""


def test_quotes_and_escapes_can_be_chosen(file):
    path = file("id,item\n1,'a'\n2,\"b\"\n3,c\\\\d\n")
    for reading, values in (
        ({"quote": "single"}, ["a", '"b"', r"c\\d"]),
        ({"quote": "none"}, ["'a'", '"b"', r"c\\d"]),
        ({"escape": "backslash"}, ["'a'", "b", r"c\d"]),
    ):
        assert [row[1] for row in cells_of(path, **reading)[1:]] == values


@pytest.mark.parametrize(
    "text", ["id  town n\n  1 York   5 \n22    Hull 6\n3 Ely  7\n", "id town n\n1 York 5\n22 Hull 6\n3 Ely 7\n"]
)
def test_runs_of_spaces(file, text):
    assert cells_of(file(text)) == [["id", "town", "n"], ["1", "York", "5"], ["22", "Hull", "6"], ["3", "Ely", "7"]]


@pytest.mark.parametrize("above", ["", "Sales of the month of March\n", "Sales\n\n"])
@pytest.mark.parametrize("name", ["Ann Lee ", "Lee, Ann"])
def test_fixed_widths_are_found(file, above, name):
    cells = cells_of(file(above + FIXED.replace("Ann Lee ", name)))
    assert cells[:2] == [["ID", "NAME", "CITY", "AMOUNT"], ["1", name.strip(), "York", "120"]]
    assert [row[2] for row in cells[2:]] == ["New York", None, "Ely"]


def test_a_line_that_breaks_the_found_boundaries_is_rejected(file):
    row = "5     Di Egan       Ely            310\n"
    receipt = profiled(file(FIXED + row * 400 + "6     Maximiliane Longname Ely   1\n" + row * 99)).receipt
    assert (receipt.data, receipt.rejected, receipt.boundaries) == (503, 1, (7, 21, 30))


def test_boundaries_can_be_given(file):
    cells = cells_of(file("0001Ann  York\n0002BobbyHull\n"), boundaries=(5, 10), header_rows=0)
    assert cells[1:] == [["0001", "Ann", "York"], ["0002", "Bobby", "Hull"]]


def test_the_form_shows_and_edits_the_boundaries(qtbot, file):
    qtbot.addWidget(form := ReadingForm())
    form.show_reading(Reading(), profiled(file(FIXED)).receipt)
    assert form.boundaries.text() == "7, 21, 30"
    form.boundaries.setText("7 21")
    with qtbot.waitSignal(form.edited) as edited:
        form.boundaries.editingFinished.emit()
    assert edited.args == [{"boundaries": (7, 21)}]


@pytest.mark.parametrize(
    "text",
    [
        "id~town\n1~York\n2~Hull\n",
        "id::town\n1::York\n2::Hull\n",
        "a=1 b=2\na=3 b=4\na=5 b=6\n",
        "1.5 2.5 3.5\n4.5 5.5 6.5\n7.5 8.5 9.5\n",
        "00001Ann Lee York 0120\n00002Bob Kaye Hull0075\n00003Cyril D Bath 0009\n",
    ],
)
def test_one_column_of_structured_lines_is_warned_of(file, text):
    assert Code.ONE_COLUMN in [message.code for message in profiled(file(text)).messages]
    assert Code.ONE_COLUMN not in [m.code for m in profiled(file(text), reading=Reading(separator="none")).messages]


@pytest.mark.parametrize(
    "text",
    [
        "full name\nAnn Lee\nBob Kay\nCyd Roe\n",
        "street and number\n12 High Street\n14 Mill Lane\n9 Park Road\n",
        "day of sale\n12 Jan 2024\n13 Jan 2024\n14 Feb 2024\n",
        "home phone number\n020 7946 0001\n020 7946 0002\n020 7946 0003\n",
        "at\n2024-01-01 10:00:00\n2024-01-02 11:00:00\n",
        "url\nhttp://a.example/x?a=1\nhttp://b.example/y?a=2\n",
        "iban\nGB29NWBK60161331926819\nGB82WEST12345698765432\nGB33BUKB20201555555555\n",
    ],
)
def test_an_honest_list_is_one_column_without_a_warning(file, text):
    table = profiled(file(text))
    assert (len(table.columns), "one-column" in [message.code for message in table.messages]) == (1, False)


FRENCH = ["Supplément de réanimation", "Activité de prélèvement"]
GERMAN = ["Müller aus Köln", "Schäfer aus Düsseldorf"]


@pytest.mark.parametrize(
    ("encoding", "values"),
    [
        *(("cp1252", [text]) for text in ("£3", "£", "3 €", "€3", "€", "Price (£)", "it’s", "20°C", "Muñoz", "café")),
        *((encoding, words) for encoding in ("cp1252", "mac-roman", "cp850", "cp437") for words in (FRENCH, GERMAN)),
        ("cp852", ["Paweł z Łodzi", "Małgorzata z Gdańska"]),
        ("cp866", ["Иван из Москвы", "Пётр из Казани"]),
    ],
)
def test_code_pages(file, encoding, values):
    path = file("id,item\n" + "".join(f"1,{value}\n" for value in values) + "2,other\n", encoding)
    assert [row[1] for row in cells_of(path)[1:-1]] == values


def test_a_file_that_is_partly_utf8_is_warned_of(tmp_path):
    (path := tmp_path / "t.csv").write_bytes("a,b\nMüller,1\n".encode("cp1252") + "Crème brûlée,2\n".encode())
    assert "seems to be UTF-8" in warnings_of(profiled(path))
