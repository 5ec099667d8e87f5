"""Our rules file. Each rule carries its sentence, which is only there to be read."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from workbench.conditions.rules import rule_sentence, validate, with_ids
from workbench.formats import codec, expectations, json_files
from workbench.formats.versions import RULES
from workbench.model.control import WorkbenchError
from workbench.model.rules import Rule


def to_bytes(rules: Sequence[Rule]) -> bytes:
    return json_files.to_bytes(RULES, list(map(_written, with_ids(rules))))


def _written(rule: Rule) -> dict[str, Any]:
    always = {"severity": rule.severity, "tolerance": rule.tolerance}
    return {"id": rule.id, "says": rule_sentence(rule), **codec.to_plain(rule, brief=True), **always}


def read(path: str | Path) -> tuple[Rule, ...]:
    """Reads our rules file or a Great Expectations suite."""
    document = json_files.read_json(path)
    name = Path(path).name
    if isinstance(document, dict) and isinstance(document.get("expectations"), list):
        return _rules(document["expectations"], expectations.to_rule, name)
    items, version = json_files.opened(RULES, document, name)
    if not isinstance(items, list):
        raise WorkbenchError(f"{name} is not a file of rules.")

    def build(item: Any) -> Rule:
        plain = {key: value for key, value in item.items() if key != "says"}
        return codec.from_plain(Rule, RULES.upgraded(plain, version, name))

    return _rules(items, build, name)


def _rules(items: list[Any], build: Callable[[Any], Rule], name: str) -> tuple[Rule, ...]:
    rules = []
    numbers = dict[tuple[str, str], int]()
    for number, item in enumerate(items, 1):
        try:
            validate(rule := build(item))
        except codec.MISFITS as error:
            raise WorkbenchError(f"Rule {number} of {name} is not valid.", f"({error})") from None
        if rule.id and (first := numbers.setdefault((rule.table, rule.id), number)) != number:
            raise WorkbenchError(f"Rule {number} of {name} has the id of rule {first}. Give it another, or none.")
        rules.append(rule)
    return with_ids(rules)
