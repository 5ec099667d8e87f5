"""The whole report as JSON. Data values are strings, so that no reader rounds them."""

import json

from workbench.formats.codec import to_plain
from workbench.formats.versions import PROFILE
from workbench.model.report import Report
from workbench.quality.verdict import judge_table


def to_bytes(report: Report) -> bytes:
    document = {"format_version": PROFILE.version, **to_plain(report)}
    for position, table in enumerate(document["tables"]):
        judgement = judge_table(report, position)
        table["verdict"] = judgement.standing
        table["gaps"] = list(map(to_plain, judgement.gaps))
    return json.dumps(document, indent=1, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"
