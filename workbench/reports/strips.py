"""Blocks as strips across a page, which are measured once and never split, and those strips in pages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextDocument, QTextOption

from workbench.charts.colours import LIGHT
from workbench.reports.markup import GUTTER, STYLE, WIDTH, Block, Drawing, Panel, Part, Table, Text

_PANEL_INDENT = 18


@dataclass(frozen=True)
class Placed:
    left: float
    document: QTextDocument | None
    drawing: Drawing | None = None

    @property
    def text_height(self) -> float:
        return self.document.size().height() if self.document else 0


@dataclass(frozen=True)
class Strip:
    cells: Sequence[Placed]
    space: int = 0  # above it, unless it starts a page
    padding: int = 0
    leads: bool = False
    rule: str = ""  # the colour of the line under it
    panel: Panel | None = None
    headings: "Strip | None" = None  # to repeat if it starts a page

    @property
    def height(self) -> float:
        return 2 * self.padding + max(
            cell.text_height + (cell.drawing.height if cell.drawing else 0) for cell in self.cells
        )


def _document(html: str, width: float, is_figure: bool = False) -> QTextDocument:
    document = QTextDocument()
    font = QFont()
    font.setPixelSize(13)
    font.setFeature(QFont.Tag("liga"), 0)  # or a search for "file" would miss its ﬁ
    document.setDefaultFont(font)
    document.setDocumentMargin(0)
    option = QTextOption(Qt.AlignmentFlag.AlignRight if is_figure else Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    document.setDefaultTextOption(option)
    document.setDefaultStyleSheet(STYLE)
    document.setHtml(f"<body>{html}</body>")
    document.setTextWidth(width)
    return document


def _cells(parts: Sequence[Part], shares: Sequence[float]) -> list[Placed]:
    cells = []
    left = 0.0
    for part, share in zip(parts, shares, strict=True):
        document = _document(part.html, WIDTH * share - GUTTER, part.is_figure) if part.html else None
        cells.append(Placed(left, document, part.drawing))
        left += WIDTH * share
    return cells


def _of_table(table: Table) -> Iterator[Strip]:
    headings = None
    if table.headings:
        headings = Strip(_cells(table.headings, table.shares), 4, 3, leads=True, rule=LIGHT.null)
        yield headings
    for at, row in enumerate(table.rows):
        cells = _cells(row, table.shares)
        if table.is_ruled:  # neither its first row nor its last is left alone on a page
            leads = at < len(table.rows) - 1 and at in (0, len(table.rows) - 2)
            strip = Strip(cells, 0 if at or headings else 4, padding=4, rule=LIGHT.line, headings=headings)
            yield replace(strip, leads=leads and strip.height < 60)
        else:
            yield Strip(cells, 16)


def _strips(blocks: Iterable[Block]) -> Iterator[Strip]:
    for block in blocks:
        if isinstance(block, Text):
            yield Strip([Placed(0, _document(block.html, WIDTH))], block.space, leads=block.leads)
        elif isinstance(block, Panel):
            document = _document(block.html, WIDTH - 2 * _PANEL_INDENT)
            yield Strip([Placed(_PANEL_INDENT, document)], 12, 10, panel=block)
        else:
            yield from _of_table(block)


def _groups(strips: Iterable[Strip]) -> Iterator[list[Strip]]:
    group: list[Strip] = []
    for strip in strips:
        group.append(strip)
        if not strip.leads:
            yield group
            group = []
    if group:
        yield group


def pages(blocks: Iterable[Block], room: float) -> Iterator[list[Strip]]:
    """Each page is filled before the next begins."""
    page: list[Strip] = []
    used = 0.0
    for group in _groups(_strips(blocks)):
        if page and used + height_of(group) > room:
            yield page
            group = [group[0].headings, *group] if group[0].headings else group
            group[0] = replace(group[0], space=0)
            page = []
            used = 0
        page += group
        used += height_of(group)
    yield page


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.space + strip.height for strip in strips)
