"""The data dictionary as a workbook, a web page or Markdown."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import BinaryIO

from workbench.catalog.library import type_descriptions
from workbench.formats import workbook
from workbench.formats.xml_text import legal
from workbench.model.control import WorkbenchError
from workbench.model.decisions import Decisions
from workbench.model.names import counted
from workbench.model.report import Report
from workbench.model.views import Cell, display
from workbench.reports import html
from workbench.reports.markup import Block, Part, Table, Text, cell_of, headings_of, note, section, tag, typed
from workbench.workspace.dictionary import ColumnLine, TableLine, table_lines

_COLUMN_HEADINGS = "Column", "Type", "Semantic type", "Keys", "Personal", "Nulls", "Distinct", "Summary", "Description"
_TYPE_HEADINGS = "Semantic type", "Columns", "Description"
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# Whatever could start emphasis, code, a link, a formula, a heading or a list, or end a cell.
_MARKDOWN = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+=]")


@dataclass(frozen=True)
class _Contents:
    title: str
    remark: str
    tables: Sequence[TableLine]
    types: Sequence[tuple[str, int, str]]


def write(report: Report, decided: Sequence[Decisions], hides: bool, suffix: str, file: BinaryIO) -> None:
    if suffix.lower() not in _WRITERS:
        raise WorkbenchError("A dictionary is saved as .xlsx, .html or .md. Give the file one of these endings.")
    tables = table_lines(report, decided)
    used = [line.semantic_type for table in tables for line in table.columns]
    described = type_descriptions()
    types = [(name, used.count(name), described.get(name, "")) for name in sorted(set(used) - {""})]
    remarks = [f"{counted(len(tables), 'table')} and {counted(len(used), 'column')}."]
    if report.started:
        remarks.append(f"Profiled on {report.started[:10]}.")
    if report.partial:
        remarks.append("The run was cancelled, so this is partial.")
    if hides:
        remarks.append("Values are hidden, and with them the source's comments, which may quote some.")
    source = (report.plan.name or report.plan.source.name) if report.plan else ""
    title = f"Data dictionary of {source}" if source else "Data dictionary"
    _WRITERS[suffix.lower()](_Contents(title, " ".join(remarks), tables, types), file)


def _cells(line: ColumnLine) -> tuple[Cell, ...]:
    meaning = line.name, line.column.type_name, line.semantic_type, line.keys, "yes" if line.column.personal else ""
    return *meaning, line.nulls, line.distinct, line.gist, line.description


def _facts(table: TableLine) -> str:
    return " · ".join(filter(None, [table.size, counted(len(table.columns), "column"), table.keys]))


def _workbook(contents: _Contents, file: BinaryIO) -> None:
    columns = [(table.name, *_cells(line)) for table in contents.tables for line in table.columns]
    tables = [(table.name, table.size, len(table.columns), table.keys, table.description) for table in contents.tables]
    sheets = {
        "Columns": workbook.Block(("Table", *_COLUMN_HEADINGS), columns),
        "Tables": workbook.Block(("Table", "Rows", "Columns", "Keys", "Description"), tables),
        "Semantic types": workbook.Block(_TYPE_HEADINGS, contents.types),
        "About": workbook.Block((contents.title,), [(contents.remark,)]),
    }
    workbook.write([(name, [block]) for name, block in sheets.items()], file)


def _web_page(contents: _Contents, file: BinaryIO) -> None:
    html.write_blocks(contents.title, _blocks(contents), file)


def _blocks(contents: _Contents) -> Iterator[Block]:
    yield Text(tag("h1", contents.title))
    yield note(contents.remark)
    headings = headings_of("Column", "Keys", "Nulls", "Distinct", "Summary", "Description", figures=(2, 3))
    for table in contents.tables:
        yield section(table.name, _facts(table))
        if table.description:
            yield Text(typed(table.description), leads=True)
        yield Table((0.23, 0.18, 0.07, 0.1, 0.15, 0.27), list(map(_parts, table.columns)), headings)
    if contents.types:
        yield section("Semantic types")
        rows = [
            [cell_of(name), cell_of(count, is_figure=True), Part(typed(about))] for name, count, about in contents.types
        ]
        yield Table((0.3, 0.1, 0.6), rows, headings_of(*_TYPE_HEADINGS, figures=(1,)))


def _parts(line: ColumnLine) -> list[Part]:
    kinds = filter(None, [line.column.type_name, line.semantic_type, "personal" if line.column.personal else ""])
    name = Part(tag("b", line.name) + tag("p", " · ".join(kinds), "small"))
    figures = cell_of(line.nulls, is_figure=True), cell_of(line.distinct, is_figure=True)
    return [name, cell_of(line.keys), *figures, cell_of(line.gist), Part(typed(line.description))]


def _escaped(cell: Cell) -> str:
    """Puts a cell on one line, and escapes whatever Markdown would act on."""
    text = _MARKDOWN.sub(r"\\\g<0>", legal(cell if isinstance(cell, str) else display(cell)).strip())
    text = re.sub(r"^(\d+)([.)])(?=\s|$)", r"\1\\\2", text)
    return "<br>".join(text.translate(str.maketrans(_ENTITIES)).splitlines())


def _markdown_table(headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    lines = [headings, ["---"] * len(headings), *([_escaped(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _markdown(contents: _Contents, file: BinaryIO) -> None:
    parts = [f"# {_escaped(contents.title)}", contents.remark]
    for table in contents.tables:
        parts += [f"## {_escaped(table.name)}", _escaped(table.description), _escaped(_facts(table))]
        parts.append(_markdown_table(_COLUMN_HEADINGS, list(map(_cells, table.columns))))
    if contents.types:
        parts += ["## Semantic types", _markdown_table(_TYPE_HEADINGS, contents.types)]
    file.write(("\n\n".join(filter(None, parts)) + "\n").encode())


_WRITERS: dict[str, Callable[[_Contents, BinaryIO], None]] = {".xlsx": _workbook, ".html": _web_page, ".md": _markdown}
