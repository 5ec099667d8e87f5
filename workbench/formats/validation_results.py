"""Great Expectations' validation results, as reports that hold only verdicts."""

import json
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from workbench.conditions import Unsupported
from workbench.conditions.rules import rule_sentence
from workbench.formats import expectations, json_files
from workbench.model.control import WorkbenchError
from workbench.model.report import Report, TableReport
from workbench.model.rules import Outcome, Verdict
from workbench.model.selection import TableName

_VERDICTS = {True: Verdict.PASSED, False: Verdict.FAILED}


def read(path: Path) -> list[Report]:
    """Returns a report for each result. A checkpoint's file holds several."""
    content = json_files.read_json(path)
    try:
        results = content["run_results"].values() if "run_results" in content else [content]
        return [_report(result.get("validation_result", result), path) for result in results]
    except (KeyError, TypeError, ValueError, AttributeError):
        raise WorkbenchError(f"{path.name} is neither a profile nor a Great Expectations validation result.") from None


def _report(result: dict[str, Any], path: Path) -> Report:
    meta = result.get("meta") or {}
    time = (meta.get("run_id") or {}).get("run_time") or meta.get("validation_time")
    asset = (meta.get("active_batch_definition") or {}).get("data_asset_name") or result.get("suite_name") or path.stem
    counts = [(item.get("result") or {}).get("element_count") for item in result["results"]]
    table = TableReport(
        TableName(str(asset)),
        max((int(n) for n in counts if n is not None), default=None),
        outcomes=tuple(map(_outcome, result["results"])),
    )
    return Report((table,), started=datetime.fromisoformat(time).astimezone().isoformat() if time else "")


def _outcome(item: dict[str, Any]) -> Outcome:
    config = item["expectation_config"]
    result = item.get("result") or {}
    rule = expectations.to_rule(config)
    native = config.get("type") or config["expectation_type"]
    sentence = rule_sentence(rule)
    if isinstance(rule.check, Unsupported):  # its arguments tell it from others of its kind
        arguments = {key: value for key, value in config.get("kwargs", {}).items() if key != "batch_id"}
        sentence = f"{native} {json.dumps(arguments, sort_keys=True, ensure_ascii=False)}"
    errors = item.get("exception_info") or {}
    # Errors come singly, or one for each metric.
    raised = any(isinstance(each, dict) and each.get("raised_exception") for each in (errors, *errors.values()))
    verdict = Verdict.ERROR if raised else _VERDICTS[item["success"]]
    outcome = Outcome(sentence, rule.severity, verdict, native=native)
    if result.get("unexpected_count") is None or result.get("element_count") is None:
        return outcome
    considered = int(result["element_count"]) - int(result.get("missing_count") or 0)
    return replace(outcome, failing=int(result["unexpected_count"]), considered=considered)
