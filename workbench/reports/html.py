"""The report as one HTML file, which runs no script and fetches nothing."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO

from workbench.charts.colours import LIGHT
from workbench.reports.contents import full_report, summary
from workbench.reports.digest import Digest, title_of
from workbench.reports.markup import GUTTER, STYLE, WIDTH, Block, Panel, Part, Text, tag

_HEAD = f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width={WIDTH + 32}">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>{STYLE}
body {{ font: 13px/1.35 system-ui, sans-serif; max-width: {WIDTH}px; margin: 32px auto; padding: 0 16px;
  background: {LIGHT.surface}; overflow-wrap: anywhere; print-color-adjust: exact; }}
table {{ width: 100%; table-layout: fixed; border-collapse: collapse; margin-top: 4px; }}
td, th {{ padding: 4px {GUTTER}px 4px 0; text-align: left; vertical-align: top; font-weight: normal; }}
th {{ border-bottom: 1px solid {LIGHT.null}; }}
.ruled td {{ border-bottom: 1px solid {LIGHT.line}; }}
.beside {{ margin-top: 12px; }}
.figure {{ text-align: right; }}
.panel {{ margin-top: 12px; padding: 10px 14px; border-left: 4px solid; }}
.leads {{ break-after: avoid; }}
tr, .panel {{ break-inside: avoid; }}
svg {{ display: block; max-width: 100%; height: auto; }}
</style>"""


def write(digest: Digest, comment: str, is_summary: bool, file: BinaryIO) -> None:
    blocks = summary(digest, comment) if is_summary else full_report(digest, comment)
    write_blocks(title_of(digest.report), blocks, file)


def write_blocks(title: str, blocks: Iterable[Block], file: BinaryIO) -> None:
    file.write(f"{_HEAD}{tag('title', title)}</head><body>\n".encode())
    for block in blocks:
        file.write(f"{_html(block)}\n".encode())
    file.write(b"</body></html>\n")


def _html(block: Block) -> str:
    if isinstance(block, Text):
        return f'<div class="{"leads" if block.leads else ""}" style="margin-top:{block.space}px">{block.html}</div>'
    if isinstance(block, Panel):
        return f'<div class="panel" style="background:{block.tint};border-color:{block.stripe}">{block.html}</div>'
    widths = "".join(f'<col style="width:{share:.1%}">' for share in block.shares)
    head = f"<thead>{_row('th', block.headings)}</thead>" if block.headings else ""
    rows = "\n".join(_row("td", row) for row in block.rows)
    look = "ruled" if block.is_ruled else "beside"
    return f'<table class="{look}"><colgroup>{widths}</colgroup>{head}<tbody>{rows}</tbody></table>'


def _row(name: str, parts: Sequence[Part]) -> str:
    cells = []
    for part in parts:
        look = ' class="figure"' if part.is_figure else ""
        cells.append(f"<{name}{look}>{part.html}{part.drawing.svg if part.drawing else ''}</{name}>")
    return f"<tr>{''.join(cells)}</tr>"
