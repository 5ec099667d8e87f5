"""Titles, tall headers and stacked tables, as offices and instruments write them."""

import csv
import random

import pytest
from helpers import cells_of, profiled, warnings_of, write

from workbench import Reading
from workbench.model.report import Level


@pytest.fixture
def read(tmp_path):
    return lambda text, **reading: profiled(write(tmp_path / "t.csv", text), reading=Reading(**reading))


def names_of(table):
    return [column.name for column in table.columns]


FIGURES = "Oak,12.5,30,7\nElm,14.5,31,9\nYew,11.5,35,8\n"


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("tree,size,,age\n,high,wide,\n", ["tree", "size / high", "size / wide", "age"]),
        ("tree,size,,age\n,,,\n,high,wide,\n", ["tree", "size / high", "size / wide", "age"]),
        ("tree,high,wide,age\n1,2,3,4\n", ["tree", "high", "wide", "age"]),
        ("tree,high,wide,age\n(1),(2),(3),(4)\n", ["tree", "high", "wide", "age"]),
        ("tree,high,wide,age\n,m,cm,-\n", ["tree", "high / m", "wide / cm", "age / -"]),
        (",2023,,2024\ntree,Jan,Feb,Jan\n", ["tree", "2023 / Jan", "2023 / Feb", "2024 / Jan"]),
        (",2023,2023,2024\ntree,Jan,Feb,Jan\n", ["tree", "2023 / Jan", "2023 / Feb", "2024 / Jan"]),
        ("Trees,,,(in 2024)\n,,,\ntree,high,wide,age\n", ["tree", "high", "wide", "age"]),
        ("Trees,,,\n,high,wide,age\n", ["Column 1", "high", "wide", "age"]),
        ("# tree,high,wide,age\n", ["tree", "high", "wide", "age"]),
        ("# made by Jo\n#\n# tree,high,wide,age\n", ["tree", "high", "wide", "age"]),
        ("tree,high,wide,age\n----+----+---+---\n", ["tree", "high", "wide", "age"]),
        ("Column,1,2,3\ntree,high,wide,age\n", ["tree", "high", "wide", "age"]),
        (",,,age\n", ["Column 1", "Column 2", "Column 3", "age"]),
        ('"high","wide","age"\n', ["Column 1", "high", "wide", "age"]),
    ],
)
def test_headers_over_the_same_rows(read, header, names):
    table = read(header + FIGURES)
    assert (names_of(table), table.rows, table.columns[1].kind) == (names, 3, "decimal")
    assert table.receipt.records == header.count("\n") + 3


def test_a_header_that_describes_each_series_at_length(read):
    header = ",Sales,Stock\nUnit,kg,kg\nKind,Flow,Level\nMonth,3,3\nFirst,2020-03-01,2020-03-01\nSeries,A1X,A2X\n"
    table = read(header + "".join(f"202{n}-03-01,{n}.5,1{n}.5\n" for n in range(8)))
    assert (names_of(table)[1:], table.rows) == (["Sales", "Stock"], 8)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a,b,c\n1,2,3\n4,5,6\n7,8,9\n", 3),
        ("name,a,b,c\nAnn,good,fair,poor\nBo,1,2,3\nCy,4,5,6\n", 3),
        ("name,,city\nAnn,x,Oslo\nBo,y,Rome\nCy,z,Bern\n", 3),
        (",name,amount\nx,Ann,abc\ny,Bo,5\nz,Cy,6\n", 3),
        ("year,a,b\nTotal,7,9\n2020,3,4\n2021,4,5\n", 3),
        ("name,kind,city,n\nAnn,x,Oslo,1\n,note,Rome,\n", 2),
        ("k,v\n0,1\n1,1.0\n", 2),
        ("a,b,c,d\n1,2,3,4\n0.5,1.5,2.5,3.5\n", 2),
        ("id,a,b,c,d\n1,2,3,4,5\n2,0.5,1.5,2.5,3.5\n", 2),
        ("Country,2013,\nCanada,35,people\n", 1),
        ("# parent;child;kind;note\nA;B;one to many;checked\nC;A;one to many;open\nD;C;one to many;open\n", 3),
    ],
)
def test_an_odd_first_row_is_not_swallowed_by_the_header(read, text, rows):
    table = read(text)
    assert (table.rows, table.receipt.header_row, table.receipt.header_rows) == (rows, 1, 1)


@pytest.mark.parametrize(
    "text",
    [
        "AD,Andorra\nBE,Belgium\nCL,Chile\nDK,Denmark\n",
        "Ann,AB-12,Oslo\nBo,CD-34,Rome\n",
        "1,,,\n2,5.5,,\n3,6.5,7,8\n4,7.5,8,9\n5,8.5,9,1\n",
    ],
)
def test_a_table_without_a_header_keeps_its_first_rows(read, text):
    table = read(text)
    assert (table.rows, "No header" in warnings_of(table)) == (text.count("\n"), True)


@pytest.mark.parametrize("seed", range(30))
def test_a_first_row_of_text_is_never_taken_for_the_header_in_silence(read, seed):
    dice = random.Random(seed)
    words = ["Ann", "Bo Li", "Oslo", "Rome", "red", "oak tree", "Kern", "Zug", "elm", "Mira", "Tor", "ash"]
    width = dice.randint(1, 5)
    rows = [
        [dice.choice(words) + dice.choice(["", "a", "en"]) for _ in range(width)] for _ in range(dice.randint(2, 30))
    ]
    table = read("".join(",".join(row) + "\n" for row in rows))
    assert "header" in warnings_of(table)


PEOPLE = "Person,Firm,Topic,\nAnn,Oak,Roads,\nAnn,Elm,Rail,\nBo,,Ports,\n"
TRIPS = "Person,Place,Reason,Cost\nAnn,Oslo,Talks,410\nBo,Bonn,Fair,220\nCy,Rome,Fair,9\n"
YEARS = "Year,APR,MAY,JUN\n1990-91,182,186,189\n1991-92,207,210,219\n1992-93,243,247,251\n"


@pytest.mark.parametrize(
    ("first", "between", "second"),
    [
        ("Visits,,,\n" + PEOPLE, ",,,\nTrips,,,\n", TRIPS),
        (PEOPLE, ",,,\nGifts,,,\n", "Person,Item,Source,\nAnn,Pen,Oak,\nBo,Book,Elm,\nCy,Mug,Yew,\n"),
        ("Factory,,,(Base 1982)\n,,,\n" + YEARS, ",,,\nFarm,,,(Base 1986)\n,,,\n", YEARS),
        (YEARS, "", "run,a\n1,5\n2,6\n3,7\n"),
        ("shop,cost,price\nA,1,2\nB,3,4\nC,5,6\n", "", "city,age,pay\nOslo,30,7\nRome,40,8\nBern,50,9\n"),
        ("Region,2022,2023\nA,1,2\nB,3,4\nC,5,6\n", "\n", "Region,2024,2025\nA,1,2\nB,3,4\nC,5,6\n"),
        ("name,city\nAnn,Oslo\nBo,Rome\nCy,Bern\n", "", "city,name\nYork,Di\nHull,Ed\nBath,Flo\n"),
        ("id,debit,credit\n1,2,3\n2,4,5\n3,6,7\n", "", "id,credit,debit\n4,2,3\n5,4,5\n6,6,7\n"),
    ],
    ids=["text, numbers", "text, text", "remarks", "another width", "no gap", "years", "swapped text", "swapped"],
)  # fmt: skip
def test_stacked_tables_stay_apart_and_the_first_is_read(read, first, between, second):
    tables = [read(first + between + second, table_number=number) for number in (None, 2)]
    assert [table.rows for table in tables] == [3, 3]
    assert names_of(tables[1])[0] == second.partition(",")[0]
    assert "2 tables" in warnings_of(tables[0])


@pytest.mark.parametrize("between", [",,\n", ",,\nSouth,,\n"])
def test_gaps_and_labels_within_one_table_of_text_do_not_end_it(read, between):
    rows = "name,text,customer name\ncity,text,home town\nprice,number,unit price\n"
    table = read("Field,Type,Description\n" + rows + between + rows)
    assert (table.receipt.tables, table.rows) == (1, 6 + between.count("South"))


def test_a_table_that_starts_with_thin_rows_is_not_its_own_successor(read):
    receipt = read("x,,\ny,,\nname,cost,price\nA,1,2\nB,3,4\n", header_rows=0).receipt
    assert receipt.records == 5


def test_remarks_that_are_broader_than_the_table_are_not_its_header(read):
    remarks = "Part 1:,Cases,Some excluded,,\nPart 2:,Outcomes,None sent,Too few,Late\n,,,,\n"
    table = read(
        remarks + "Part,Field,Format,,\n,Site code,Text,,\nPart 1,Cases sent,Integer,,\nPart 1,Found,Integer,,\n"
    )
    assert (names_of(table), table.rows) == (["Part", "Field", "Format"], 3)


def test_rows_that_are_all_shorter_than_the_header_end_in_nulls(tmp_path, read):
    text = "id,worker,approve,reject\n1,w1\n2,w2\n3\n4,w4\n"
    assert cells_of(write(tmp_path / "s.csv", text))[1] == ["1", "w1", None, None]
    table = read(text)
    assert (table.rows, table.receipt.rejected, "2 fields for 4 names" in warnings_of(table)) == (3, 1, True)


def test_a_missing_last_name_is_not_taken_for_row_names(read):
    assert names_of(read("id,town\n1,York,x\n2,Hull,y\n3,Bath,z\n")) == ["id", "town", "Column 3"]
    assert names_of(read("kind,town\na,York,x\na,Hull,y\nb,Bath,z\n")) == ["kind", "town", "Column 3"]


def test_published_files_are_read_as_their_truth_says_and_none_is_wrong_in_silence(corpus):
    with (corpus / "layouts" / "TRUTH.tsv").open(encoding="utf-8") as file:
        truths = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    wrong = {}
    for truth in truths:
        table = profiled(corpus / "layouts" / truth["file"], profiles="null-ratio", table=truth["sheet"] or ())
        if not (
            int(truth["least_rows"]) <= table.rows <= int(truth["rows"])
            and int(truth["least_columns"]) <= len(table.columns) <= int(truth["most_columns"])
            and bool(table.receipt.header_rows) == (truth["header"] == "1")
            and any(truth["a_column_name"] in name for name in names_of(table))
        ):
            wrong[truth["file"]] = [message for message in table.messages if message.level is Level.WARNING]
    assert (len(truths), len(wrong) <= 3, all(wrong.values())) == (55, True, True), wrong


@pytest.mark.parametrize("separator", ["\t", ";", "|"])
def test_commas_in_every_line_do_not_outvote_the_separator(read, separator):
    text = "Name, first;Amount, EUR\n" + "".join(f"Orr, Ann;{n},50\n" for n in range(9))
    assert names_of(read(text.replace(";", separator))) == ["Name, first", "Amount, EUR"]


def test_tables_side_by_side_are_pointed_out(read):
    rows = "".join(f"{n},x,," + ("y,2\n" if n < 3 else ",\n") for n in range(8))
    assert "side by side" in warnings_of(read("id,name,,code,price\n" + rows))
    assert warnings_of(read("id,name,,code,price\n" + "1,x,,y,2\n" * 8)) == ""


def test_markup_does_not_change_a_number(tmp_path):
    cells = ["4200<sup>2</sup>", '<span style="display: none">100</span>1', "<s>20</s><b>10</b>"]
    rows = "".join(f"<tr><td>{n}</td><td>{cell}</td></tr>" for n, cell in enumerate(cells))
    rows += "<tr><td>3</td><td rowspan=2>100</td></tr><tr><td>4</td></tr>"
    path = write(tmp_path / "t.html", f"<table><tr><th>id</th><th>price</th></tr>{rows}</table>")
    assert [row[1] for row in cells_of(path)[1:]] == ["4200^2", "1", "20\n10", "100", None]


@pytest.mark.parametrize(
    ("other", "tables"),
    [("<refund><v>-5</v></refund>", 2), ("<old><sale><v>3</v></sale></old>", 2), ("<head><by>Jo</by></head>", 1)],
)
def test_a_lone_xml_record_is_not_lost_in_silence(tmp_path, other, tables):
    table = profiled(write(tmp_path / "t.xml", f"<ledger>{'<sale><v>1</v></sale>' * 3}{other}</ledger>"))
    assert (table.rows, table.receipt.tables) == (3, tables)


def test_an_average_under_dates_is_pointed_out_and_a_man_called_max_is_not(read):
    days = "day,n\n" + "".join(f"2024-01-1{n},{n}\n" for n in range(6)) + "Average,2.5\nMax,5\n"
    assert (read(days).receipt.totals, read(days, leave_out_totals=True).rows) == (2, 6)
    assert read("name,n\nAnn,1\nBo,5\nMax,2\n").receipt.totals == 0


def test_a_sentence_with_markup_stays_whole_in_xml(tmp_path):
    path = write(tmp_path / "t.xml", f"<all>{'<m><t>Hi <b>Ann</b> there</t></m>' * 2}</all>")
    assert cells_of(path) == [["t"], ["Hi Ann there"], ["Hi Ann there"]]
