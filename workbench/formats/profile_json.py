"""The whole report as JSON. Data values are strings, so that no reader rounds them."""

import codecs
import json
from typing import BinaryIO

from workbench.checks.verdict import judge_table
from workbench.formats.codec import to_plain
from workbench.formats.versions import PROFILE
from workbench.model.report import Report


def write(report: Report, file: BinaryIO) -> None:
    document = {"format_version": PROFILE.version, **to_plain(report)}
    for position, table in enumerate(document["tables"]):
        judgement = judge_table(report, position)
        table["verdict"] = judgement.standing
        table["gaps"] = list(map(to_plain, judgement.gaps))
    json.dump(document, codecs.getwriter("utf-8")(file, "backslashreplace"), indent=1, ensure_ascii=False)
    file.write(b"\n")
