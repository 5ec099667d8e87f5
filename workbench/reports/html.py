"""The report as one HTML file, which runs no script and fetches nothing."""

from typing import BinaryIO

from workbench.charts.colours import LIGHT
from workbench.model.plan import Hiding
from workbench.model.report import Report
from workbench.reports.contents import blocks
from workbench.reports.first_page import title_of
from workbench.reports.markup import STYLE, tag

_HEAD = f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>{STYLE}
body {{ font: 14px/1.45 system-ui, sans-serif; max-width: 860px; margin: 32px auto; padding: 0 16px; }}
h1, h3, p, li, td {{ overflow-wrap: break-word; }}
h2 {{ margin-top: 24px; }}
h3 .muted {{ font-weight: normal; font-size: 13px; }}
ul {{ margin: 4px 0; padding-left: 22px; }}
section {{ break-inside: avoid; overflow-x: auto; }}
section.page {{ break-before: page; margin-top: 40px; padding-top: 24px; border-top: 2px solid {LIGHT.line}; }}
svg {{ margin-right: 24px; }}
</style>"""


def write(report: Report, hiding: Hiding, file: BinaryIO) -> None:
    file.write(f"{_HEAD}{tag('title', title_of(report))}</head><body>\n".encode())
    for block in blocks(report, hiding):
        look = "page" if block.new_page else ""
        file.write(f'<section class="{look}">{block.html}{"".join(block.charts)}</section>\n'.encode())
    file.write(b"</body></html>\n")
