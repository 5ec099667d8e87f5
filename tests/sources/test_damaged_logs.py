"""A damaged record of a query log is counted, and the others are still read."""

import json

import pytest

from workbench.sources.base import Job
from workbench.sources.querylog.files import read_logs


@pytest.mark.parametrize("damaged", ['"message": "cut off"}', "17", '["a"]', "null"])
def test_a_line_of_a_json_log_that_is_no_object(tmp_path, damaged):
    record = {"timestamp": "2024-01-31 08:15:00.000 UTC", "session_id": "1.a", "message": "statement: SELECT 1"}
    line = json.dumps(record, separators=(",", ":"))
    (tmp_path / "server.json").write_text(f"{line}\n{damaged}\n{line}\n", encoding="utf-8")
    log = read_logs([tmp_path / "server.json"], Job())
    assert [entry.text for entry in log.entries] == ["SELECT 1", "SELECT 1"]
    assert log.notes == ["1 record of server.json could not be read."]
