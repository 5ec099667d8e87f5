"""What the reader leaves unchecked is counted on the receipt, and a healthy file raises no doubt."""

import csv
import io
import random

import pytest
import xlsxwriter
from helpers import options_of, profiled, warnings_of, write

import workbench
from workbench import Reading
from workbench.model.receipt import Role
from workbench.model.report import Level
from workbench.sources.files import scan

PEOPLE = "name,city,team,role,n\nAnn,Oslo,red,cook,1\nBo,Rome,blue,clerk,2\nCy,Bern,red,nurse,4\n"
LONG = "The Royal Society for the Protection of Birds"


@pytest.fixture
def read(tmp_path):
    def profile(text, **reading):
        return profiled(write(tmp_path / "t.csv", text), profiles="null-ratio", reading=Reading(**reading))

    return profile


@pytest.fixture(params=["csv", "xlsx"])
def read_either(request, read, tmp_path):
    def profile_sheet(text):
        with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
            sheet = book.add_worksheet()
            for line, cells in enumerate(csv.reader(io.StringIO(text))):
                sheet.write_row(line, 0, cells)
        return profiled(tmp_path / "t.xlsx", profiles="null-ratio")

    return read if request.param == "csv" else profile_sheet


def gaps(receipt):
    return receipt.rejected + receipt.swallowed + receipt.doubtful + receipt.uncalculated + receipt.tables - 1


def notes_of(table):
    return " ".join(message.text for message in table.messages if message.level is Level.NOTE)


@pytest.mark.parametrize(
    ("text", "line", "swallowed"),
    [
        ('id,name,n\n1,a,1\n2,"b,1\n3,c,1\n4,d",1\n5,e,1\n', 3, 2),
        ('id,name,n\r\n1,a,1\r\n2,"b,1\r\n\r\n4,d",1\r\n5,e,1\r\n', 3, 1),
        ('id,name,n\n1,a,1\n2,"b,1\n3,c\noops\n4,d,1,9\n5,e",1\n6,f,1\n', 3, 4),
        ('id,n,name\n1,1,a\n2,1,"b\n3,1\n4,d"\n5,1,e\n', 3, 2),
        ('id,name,n\n1,a,1\n"2,b,1\n3",c,1\n4,d,1\n5,e,1\n', 3, 1),
        ('id,name,n\n1,a,1\n2,b,1\n"3,c,1\n4,d,1\n5,e,1"\n', 4, 2),
        ('id,name,n\n1,a,1\n2,b,1\n\n"3,c c c,1\n4,d,1"\n', 5, 1),
        ('id,"name,n\n1,a,1\n2,b",x\n3,c,1\n4,d,1\n', 1, 2),
        ('"id,name,n\n1,a,1\n2,b,1"\n3,c,1\n4,d,1\n', 1, 2),
        ('"id,name\n1,a\n2,b"\n', 1, 2),
        ('name,city\nAnn,Oslo\nBo,"Rome\nCy,Bern"\nDi,York\n', 3, 1),
        ('name;note\nAnn;fine\nBo;"late, again\nCy;short, too"\nDi;fine\n', 3, 1),
        ('id, name, n\n1, a, 1\n2, "b, 1\n3, c", 1\n4, d, 1\n', 3, 1),
        ('id,note\n1,"Dear Bo,\nthanks"\n2,"x\n3,y"\n4,"Flat 1\nYork"\n', 4, 1),
        ('name\nAnn\n"Bo\nCy\nDi"\nEd\n', 3, 2),
        ('name\n"Bo\nCy\nDi"\n', 2, 2),
        ('n\n1\n"2\n3"\n4\n', 3, 1),
        ('"n\n1\n2"\n3\n4\n', 1, 2),
    ],
)
def test_rows_between_two_stray_quotes_are_counted(read, text, line, swallowed):
    table = read(text)
    assert table.receipt.swallowed == swallowed
    assert f"Check line {line}." in warnings_of(table)
    assert read(text, confirmed=True).receipt.swallowed == 0


@pytest.mark.parametrize("seed", range(60))
def test_two_stray_quotes_anywhere_leave_a_gap(read, monkeypatch, seed):
    dice = random.Random(seed)
    monkeypatch.setattr(scan, "_FIRST_BYTES", dice.randint(8, 400))
    makers = [lambda: str(dice.randint(1, 999)), lambda: dice.choice(["Ann", "Bo Li", "Cy"]), lambda: "2024-01-31"]
    columns = dice.choices(makers, k=dice.randint(1, 5))
    rows = [[f"name{at}" for at in range(len(columns))]]
    rows += [[make() for make in columns] for _ in range(dice.choice([4, 10, 150]))]
    first, last = sorted(dice.sample(range(len(rows)), 2))
    opening = dice.randrange(len(columns))
    closing = dice.choice([opening, dice.randrange(len(columns))])
    rows[first][opening] = '"' + rows[first][opening]
    rows[last][closing] += '"'
    separator = dice.choice(",;\t")
    receipt = read("".join(separator.join(row) + "\n" for row in rows)).receipt
    assert receipt.swallowed == last - first or (receipt.rejected and opening != closing)


@pytest.mark.parametrize(
    "cell",
    [
        "12 High St,\nLondon",
        "12 High St\nLondon, UK",
        "Flat 2, 12 High St,\r\nSoho, London,\r\nW1 4AB",
        "Flat 2,High St\nSoho\nLondon",
        "Dear Ann,\n\nThanks, it came.\nRegards,\nBo",
        "Arrived late\nThe box was damaged, too",
        '{\n  "a": 1,\n  "b": [1, 2]\n}',
        "Paid in two parts:\n1,200 on Monday\nthe rest later",
        "ends with a break\n",
    ],
)
@pytest.mark.parametrize("shape", ["n*", "*n", "t*", "*t", "n*n", "t*t", "nt*tn", "*"])
def test_a_real_cell_of_several_lines_is_no_doubt(read, cell, shape):
    text = io.StringIO()
    rows = [[{"n": n, "t": "Ann", "*": cell if n == 2 else f"{n} Mill Road"}[kind] for kind in shape] for n in range(5)]
    csv.writer(text).writerows([[f"name{at}" for at in range(len(shape))], *rows])
    table = read(text.getvalue())
    assert (table.rows, gaps(table.receipt)) == (5, 0)


def test_a_cell_that_could_be_rows_is_text_where_line_breaks_are_usual(read):
    assert read('name,address\nAnn,"1 High St\nSoho,London"\nBo,"2 Mill Rd\nYork"\n').receipt.swallowed == 0


@pytest.mark.parametrize("last", [f"{LONG},York,,,", f"{LONG},,,,7", f"{LONG},York,red,cook,n/a"])
def test_a_last_row_with_a_long_first_cell_is_data(read_either, last):
    table = read_either(f"{PEOPLE}{last}\n\nSource: a survey\n")
    assert (table.rows, table.receipt.below, gaps(table.receipt)) == (4, 1, 0)


@pytest.mark.parametrize(("last", "doubtful"), [(f"{LONG},,,,\n", 1), (f"{LONG},,,,\nDi,,,,\n\nSource: us\n", 2)])
def test_a_lone_long_cell_right_under_text_is_a_doubt(read_either, read, last, doubtful):
    table = read_either(PEOPLE + last)
    assert (table.rows, table.receipt.doubtful) == (3, doubtful)
    assert "If line 5 is a row, count the notes as data" in warnings_of(table)
    assert "Royal" not in warnings_of(table)
    assert read(PEOPLE + last, keep_notes=True).receipt.doubtful == 0
    assert gaps(read(PEOPLE + last, confirmed=True).receipt) == 0


@pytest.mark.parametrize(
    "above",
    [
        "name,city\nDi,York\n\n",
        "Betrieb,Leiter\nNord,Eva\nSüd,Jan\n\n",
        "Visits\nPerson,Firm,Topic\nAnn,Oak,Roads\nBo,Elm,Rail\n\nTrips\n",
        "shop,n\nA,1\nB,2\n\n",
        "name\nDi\nEd\n\n",
    ],
)
def test_a_table_above_the_header_is_never_lost_in_silence(read_either, read, above):
    receipt = read_either(above + PEOPLE).receipt
    assert gaps(receipt) > 0 or receipt.data >= 3 + 2
    assert gaps(read(above + PEOPLE, header_row=above.count("\n") + 1).receipt) == 0


def test_a_header_that_was_taken_for_a_comment_is_a_doubt(read):
    table = read("# parent;child;kind\nORDER;ITEM;many\nSHOP;TILL;one\nTOWN;SHOP;few\n")
    assert [line.number for line in table.receipt.having(Role.DOUBTFUL_ABOVE)] == [1]
    assert "header-row" in options_of(table)


@pytest.mark.parametrize("title", ["", "Staff\n", "A list of all the members of staff\n", "Staff:\n\n"])
@pytest.mark.parametrize(
    "second",
    [
        "name,town\nDi,York\nEd,Hull\n",
        "Betrieb,Leiter\nNord,Eva\nSüd,Jan\n",
        "item,cost\nPens,5\nInk,6\n",
        "a,b,c,d,e\nq,r,s,t,u\nv,w,x,y,z\n",
        "a,b,c,d,e,f,g\n1,2,3,4,5,6,7\n8,9,1,2,3,4,5\n",
        "name\nDi\nEd\n",
    ],
)
def test_a_second_table_is_counted_read_or_rejected(read_either, title, second):
    receipt = read_either(f"{PEOPLE}\n{title}{second}").receipt
    assert receipt.tables == 2 or receipt.data + receipt.rejected >= 3 + 2


@pytest.mark.parametrize(
    "above",
    [
        "",
        "Staff report\nFirst quarter, 2024\nAcme Ltd, High St, London\n\n",
        "Report:,Staff\nBy:,Jo\nDate:,2024-01-31\n\n",
        "Report,Staff\nAuthor,Jo\nExport date,2024-01-31\nRows,3\n\n",
        "Lamp,UV\nSlit,2\nCell,quartz\nGain,5\n\n",
        "# made by a tool, version 2\n# rows=3\n",
    ],
)
@pytest.mark.parametrize(
    "below",
    [
        "",
        "Source: a survey\n* Provisional\n",
        "\nAll figures are provisional and may change\nAsk the office for more of them\n",
        "\nNotes:\n1,Excludes those who are on leave\n2,Counted at the end of March\n",
        "\nSource:,Our survey\nContact:,Jo\n",
        "1 The figures of last year have been revised.\n",
    ],
)
def test_titles_details_and_notes_are_no_doubt(read_either, above, below):
    table = read_either(above + PEOPLE + below)
    assert (table.rows, gaps(table.receipt), table.receipt.header_guessed, warnings_of(table)) == (3, 0, False, "")


def test_a_sentence_under_a_column_of_numbers_is_a_note(read):
    assert gaps(read("id,name,n\n1,Ann,5\n2,Bo,6\nAll figures are provisional\n").receipt) == 0


@pytest.mark.parametrize("spaces", [" ,,", " , , ", ",\t,"])
def test_a_row_of_spaces_is_empty(read, spaces):
    receipt = read(f"id,town,qty\n1,York,4\n{spaces}\n2,Hull,9\n{spaces}\n").receipt
    assert (receipt.data, receipt.empty) == (2, 2)


def test_choosing_a_table_makes_the_others_a_note_and_notes_are_still_named(read):
    text = "shop,n\nA,1\nB,2\nSource: tills\n\nname,age\nAnn,30\nBo,40\n"
    assert "There are 2 tables" in warnings_of(read(text))
    chosen = read(text, table_number=1)
    assert warnings_of(chosen) == ""
    assert "There are 2 tables" in notes_of(chosen)
    assert "1 record, from line 4" in notes_of(chosen)


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Oslo\nBo,Rome\nCy,Bern\n",
        "Ann Price,Manager,Oslo\nBo Li,Clerk,Rome\nCy Orr,Cook,Bern\n",
        "Ann\nBo\nCy\n",
        "Ann,five\nBo,5\nCy,6\n",
        "Ann,Oslo,lots\nBo,Rome,5\nCy,Bern,6\n",
        "Ann,absent,ill\nBo,5,1\nCy,6,2\n",
        "Ann,2019\nBo,5\nCy,6\n",
        "Ann,2019,2020\nBo,5,1\nCy,6,2\n",
        "7,Ann,lots\n8,Bo,5\n9,Cy,6\n",
        "name,score,score\nAnn,good,poor\nBo,1,2\nCy,4,5\n",
        "name,age,pay\n,forty,lots\nBo,1,2\nCy,4,5\n",
    ],
)
def test_a_header_that_may_be_a_row_is_a_guess(read, text):
    table = read(text)
    assert (table.receipt.header_guessed, "which is a guess" in warnings_of(table)) == (True, True)
    for reading in ({"confirmed": True}, {"header_row": 1}, {"header_rows": 1}, {"header_rows": 0}):
        assert not read(text, **reading).receipt.header_guessed


@pytest.mark.parametrize(
    "text",
    [
        "name,email,city\nAnn,ann@example.com,Oslo\nBo,bo@example.com,Rome\n",
        "First Name,Last Name\nAnn,Orr\nBo,Li\n",
        "Kunde;Betrag\nMeier;1,50\nKern;2,75\n",
        "Country,2019,2020\nChad,5,6\nPeru,7,8\n",
        "Region,2019,2020\nNorth,5,6\nSouth,7,8\n",
        "id,v\n1,x\n2,y\n",
        "a,b\n1,x\n2,y\n",
        "a,b,c\nAnn,Oslo,red\nBo,Rome,blue\n",
        "n\n1\n2\n",
        "name\nAnn\nBo\n",
        "name,city\n",
        "jméno,příjmení\nJan,Novák\nEva,Malá\n",
        "Zvíře,Váha,Výška\nPes,5,1\nKůň,6,2\n",
        "name,mass,height\n,kg,m\nBo,5,1\nCy,6,2\n",
        ",2023,,2024,\nshop,a,b,a,b\nA,1,2,3,4\n",
        ",0,1\n0,0.5,0.7\n1,0.1,0.2\n",
        "1,2.5,x\n2,3.5,y\n",
        '{"Ann": "Oslo"}\n{"Ann": "Rome"}\n',
    ],
)
def test_an_ordinary_header_is_no_guess(read, text):
    assert not read(text).receipt.header_guessed


@pytest.mark.parametrize("engine", ["memory", "sql"])
def test_doubts_are_summed_over_a_folder(tmp_path, engine):
    write(tmp_path / "a.csv", PEOPLE)
    for name in ("b.csv", "c.csv"):
        write(tmp_path / name, f'{PEOPLE}Di,"York,red,cook,5\nEd,Hull",red,cook,6\n{LONG},,,,\n')
    table = profiled(tmp_path, profiles="null-ratio", engine=engine)
    assert (table.engine, table.receipt.swallowed, table.receipt.doubtful) == (engine, 2, 2)
    assert "Check line 5 of b.csv." in warnings_of(table)


def test_the_command_confirms_a_reading_and_saves_that(tmp_path, command):
    path = write(tmp_path / "t.csv", f"{PEOPLE}{LONG},,,,\n")
    command("profile", path, "-o", tmp_path / "p.xml", "--confirm-reading")
    report = workbench.open_profile(tmp_path / "p.xml").report
    assert (report.plan.tables[0].reading.confirmed, report.tables[0].receipt.doubtful) == (True, 0)
