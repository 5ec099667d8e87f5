"""The parts of a report, in the little HTML that both a browser and Qt's text engine know. All text is escaped here."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from workbench.charts.colours import LIGHT
from workbench.formats.xml_text import legal
from workbench.model.views import Absent, Cell, Grid, display, is_figure

WIDTH = 794  # of a page's text, in pixels
GUTTER = 12  # between the cells of a table
_LONGEST_TEXT = 400
STYLE = f"""
body {{ color: {LIGHT.text}; font-size: 13px; }}
h1 {{ font-size: 26px; margin: 0; }}
h2 {{ font-size: 20px; margin: 0; }}
h3 {{ font-size: 15px; margin: 0; }}
p {{ margin: 0; }}
.muted {{ color: {LIGHT.muted}; }}
.small {{ color: {LIGHT.muted}; font-size: 12px; }}
.large {{ font-size: 21px; font-weight: bold; }}
.typed {{ white-space: pre-wrap; }}
.failure {{ color: {LIGHT.danger}; font-weight: bold; }}
.warning {{ color: {LIGHT.warning}; font-weight: bold; }}
.pass {{ color: {LIGHT.success}; font-weight: bold; }}
"""


@dataclass(frozen=True)
class Drawing:
    svg: str
    width: int
    height: int


@dataclass(frozen=True)
class Part:
    """A cell of a table: some HTML, and under it a drawing."""

    html: str = ""
    drawing: Drawing | None = None
    is_figure: bool = False


@dataclass(frozen=True)
class Text:
    html: str
    space: int = 6  # above it
    leads: bool = False  # it stays on the page of what follows


@dataclass(frozen=True)
class Panel:
    """Text on a tint, with a stripe down its left side."""

    html: str
    tint: str
    stripe: str


@dataclass(frozen=True)
class Table:
    """A page may end between any two rows. A table without `is_ruled` only sets things side by side."""

    shares: Sequence[float]  # of the width
    rows: Sequence[Sequence[Part]]
    headings: Sequence[Part] = ()
    is_ruled: bool = True


Block = Text | Panel | Table


def clipped(words: str, letters: int) -> str:
    return words if len(words) <= letters else words[: letters - 1] + "…"


def text(cell: Cell) -> str:
    return escape(legal(clipped(display(cell), _LONGEST_TEXT)))


def tag(name: str, cell: Cell, look: str = "") -> str:
    return f'<{name} class="{look}">{text(cell)}</{name}>' if look else f"<{name}>{text(cell)}</{name}>"


def typed(words: str) -> str:
    """Marks up words that the user typed, whole and with their line breaks."""
    return f'<p class="typed">{"<br>".join(escape(legal(line)) for line in words.splitlines())}</p>'


def section(title: str, remark: str = "") -> Text:
    return Text(tag("h3", title) + (tag("p", remark, "small") if remark else ""), 20, leads=True)


def note(words: str) -> Text:
    return Text(tag("p", words, "small"))


def cell_of(cell: Cell, is_figure: bool = False) -> Part:
    return Part(tag("p", cell, "muted" if isinstance(cell, Absent) else ""), is_figure=is_figure)


def headings_of(*titles: str, figures: Sequence[int] = ()) -> list[Part]:
    return [Part(tag("p", title, "small"), is_figure=at in figures) for at, title in enumerate(titles)]


def table_of(grid: Grid) -> Table:
    """Columns that say nothing in any row are left out, and the others are as wide as their texts need."""
    for at in reversed(range(len(grid.headings))):
        if all(isinstance(row[at], Absent) or row[at] == "" for row in grid.rows):
            grid = grid.without(at)
    columns = list(zip(*grid.rows, strict=True))
    figures = [at for at, cells in enumerate(columns) if any(map(is_figure, cells))]
    needs = [
        4 + min(60, max(len(heading), *(len(display(cell)) for cell in cells)))
        for heading, cells in zip(grid.headings, columns, strict=True)
    ]
    rows = [[cell_of(cell, at in figures) for at, cell in enumerate(row)] for row in grid.rows]
    return Table([need / sum(needs) for need in needs], rows, headings_of(*grid.headings, figures=figures))
