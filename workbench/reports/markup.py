"""The parts of a report, in the little HTML that both a browser and Qt's text engine know. All text is escaped here."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

from workbench.charts.colours import LIGHT
from workbench.formats.xml_text import legal
from workbench.model.views import Absent, Cell, Grid, display, is_figure

_LONGEST_CELL = 400
_ROWS_PER_BLOCK = 22
STYLE = f"""
body {{ color: {LIGHT.text}; font-size: 13px; }}
h1 {{ font-size: 24px; margin: 0 0 4px 0; }}
h2 {{ font-size: 17px; margin: 14px 0 6px 0; }}
h3 {{ font-size: 15px; margin: 16px 0 2px 0; }}
p {{ margin: 3px 0; }}
table {{ border-collapse: collapse; margin: 4px 0; }}
td, th {{ padding: 4px 8px; border-bottom: 1px solid {LIGHT.line}; vertical-align: top; }}
th {{ color: {LIGHT.muted}; font-weight: normal; }}
.muted {{ color: {LIGHT.muted}; }}
.bad {{ color: {LIGHT.danger}; font-weight: bold; }}
.large {{ font-size: 19px; font-weight: bold; }}
td.fact {{ border: none; padding: 2px 14px 2px 0; }}
td.info, td.warning, td.error {{ border: none; padding: 12px 14px; }}
td.info {{ background-color: {LIGHT.tint}; }}
td.warning {{ background-color: {LIGHT.warning_tint}; }}
td.error {{ background-color: {LIGHT.danger_tint}; }}
"""


@dataclass(frozen=True)
class Block:
    """What stays together on a page: some HTML, then SVG charts side by side."""

    html: str
    charts: Sequence[str] = ()
    new_page: bool = False


def text(cell: Cell) -> str:
    shown = display(cell)
    return escape(legal(shown if len(shown) <= _LONGEST_CELL else shown[:_LONGEST_CELL] + "…"))


def tag(name: str, cell: Cell, look: str = "") -> str:
    return f'<{name} class="{look}">{text(cell)}</{name}>' if look else f"<{name}>{text(cell)}</{name}>"


def banner(look: str, headline: str, remark: str, figure: str, figure_name: str) -> str:
    left = f'<td class="{look}">{tag("p", headline, "large")}{tag("p", remark)}</td>'
    right = f'<td class="{look}" width="110" align="right">{tag("p", figure, "large")}{tag("p", figure_name)}</td>'
    return f'<table width="100%"><tr>{left}{right if figure else ""}</tr></table>'


def facts(pairs: Sequence[tuple[str, Cell]], across: int) -> str:
    cells = [f'<td class="fact">{tag("span", name, "muted")}<br>{tag("b", cell)}</td>' for name, cell in pairs]
    lines = ("".join(cells[start : start + across]) for start in range(0, len(cells), across))
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>" if cells else ""


def bullets(sentences: Iterable[str]) -> str:
    return f"<ul>{''.join(tag('li', sentence) for sentence in sentences)}</ul>"


def _look_of(cell: Cell) -> str:
    if isinstance(cell, Absent):
        return "muted"
    return "bad" if isinstance(cell, str) and cell.startswith("✗") else ""


def table(grid: Grid) -> str:
    """A cell that starts with ✗ is shown as a failure."""
    sides = ["right" if any(is_figure(row[at]) for row in grid.rows) else "left" for at in range(len(grid.headings))]

    def line(name: str, cells: Sequence[Cell]) -> str:
        looks = map(_look_of, cells)
        parts = zip(cells, sides, looks, strict=True)
        return "".join(f'<{name} align="{side}" class="{look}">{text(cell)}</{name}>' for cell, side, look in parts)

    rows = [line("th", grid.headings), *(line("td", row) for row in grid.rows)]
    return f'<table width="100%">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'


def long_table(heading: str, grid: Grid) -> Iterator[Block]:
    """A table split into blocks that each fit a page."""
    for start in range(0, len(grid.rows), _ROWS_PER_BLOCK):
        part = table(Grid(grid.headings, grid.rows[start : start + _ROWS_PER_BLOCK]))
        yield Block(heading + part if start == 0 else part)
