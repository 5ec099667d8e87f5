"""From version 1, in which one record served every kind of condition, and a plan's defaults were left out.

Values may be text, as they come from XML.
"""

import re
from typing import Any

from workbench.model.rules import id_for

Plain = dict[str, Any]

_PLAN = {
    "name": "", "description": "", "hide_values": False, "engine": "auto", "memory": 4 * 2**30, "timeout": 0,
    "data_set": "", "redacted": False,
}  # fmt: skip
_SCOPE = {"where": "", "offset": 0}
_READING = {
    "encoding": "", "separator": "", "decimal": "", "date_order": "", "leave_out_totals": False, "keep_notes": False,
    "pad_short_rows": False, "confirmed": False,
}  # fmt: skip
_RULE = {"severity": "critical", "tolerance": 0.0, "table": ""}
_SEARCH = {"threshold": "0.95", "max-violations": "100", "ignore-case": "False"}
_OPTIONS = {
    "length": {"ignore-leading-spaces": "False", "ignore-trailing-spaces": "True"},
    "values": {
        "value-lists": "True", "all-values": "False", "frequent-threshold": "0.001", "sample-values": "True",
        "ignore-case": "False", "approximate": "False",
    },
    "statistics": {
        "extremes": "True", "mean": "True", "deviation": "True", "quantiles": "True", "histogram": "True",
        "approximate": "False",
    },
    "pattern": {
        "max-patterns": "10", "coverage": "95.0", "case-sensitive": "False", "delimiters": "",
        "symbols": ",.;:-\"'`~=&/\\@!?()<>[]{}|#*^%",
    },
    "key": {"key-width": "1", **_SEARCH, "duplicate-rows": "True"},
    "dependency": {"fd-width": "1", **_SEARCH, "all-dependencies": "False", "search-on-server": "False"},
    "inclusion": {"superset-key-threshold": "0.95", **_SEARCH},
}  # fmt: skip

_BOUNDS = ("low", "high", "above_low", "below_high")
_FIELDS = {"test", "columns", "values", *_BOUNDS, "negated", "ignore_case", "by_value", "parts", "reference"}
_BOUNDED = ("between", "length", "row-count", "column-count", "fresh", "statistic")
_CASELESS = ("one-of", "matches", "contains", "unique", "surplus", "dissents", "found-in")
_OF_COLUMNS = ("unique", "surplus", "dissents", "found-in")
_OF_NAMES = ("column-list", "column-set", "has-columns")
_WITHOUT_COLUMN = (*_OF_NAMES, "row-count", "column-count", "unsupported")
# The fields that each test's `values` stood for, in order.
_VALUES = {
    "matches": ("pattern",), "contains": ("pattern",), "spelled": ("pattern", "meaning"), "mask": ("mask",),
    "type": ("type_name",), "parses": ("scale",), "flaw": ("flaw",), "compare": ("sign",), "statistic": ("statistic",),
    "unsupported": ("expectation", "definition"),
}  # fmt: skip
_FLAG = re.compile(
    r" \(--(all-dependencies|search-on-server|key-width|fd-width|leave-out-totals|table-number|keep-notes|where)\)"
    r"| in the wizard, or give --(encoding|header-row|decimal|date-order)(?: '\.' or ','| dmy, mdy or ymd)?"
)


def _listed(old: Plain, name: str) -> list[Any]:
    if not isinstance(found := old.get(name, []), list):
        raise ValueError(f"{name} must be a list")
    return found


def _condition(old: Plain, opposite: str = "not") -> Plain:
    """In a link, "not" meant every other row, which is now "unless"."""
    if unknown := old.keys() - _FIELDS:
        raise ValueError(f"there is no field {min(unknown)}")
    test = old["test"].lower()
    columns = _listed(old, "columns")
    values = _listed(old, "values")
    new: Plain = {"test": test}
    if old.get("negated") not in (None, False):
        new["negated"] = old["negated"]
    if test in ("all", "any", "not"):
        parts = [_condition(part, opposite) for part in _listed(old, "parts")]
        if test == "not" and len(parts) != 1:
            raise ValueError('a "not" test needs one part')
        return new | ({"test": opposite, "part": parts[0]} if test == "not" else {"parts": parts})
    kept = (*(_BOUNDS if test in _BOUNDED else ()), *(("ignore_case",) if test in _CASELESS else ()))
    new |= {name: old[name] for name in kept if name in old}
    new |= dict(zip(_VALUES.get(test, ()), values, strict=False)) | _columns(test, columns)
    if test == "one-of":
        new["values"] = values
    elif test in _OF_NAMES:
        new["names"] = values
    elif test == "length":
        new |= {
            "in_bytes": "bytes" in values,
            "trim_leading": "leading" in values,
            "trim_trailing": "trailing" in values,
        }
    elif test == "found-in":
        new["reference"] = _superset(old["reference"])
    return new


def _columns(test: str, columns: list[str]) -> Plain:
    if test in _OF_COLUMNS:
        return {"columns": columns}
    names = [] if test in _WITHOUT_COLUMN else ["column"]
    if test == "compare":
        names = ["left", "right"]
    if len(columns) != len(names):
        raise ValueError(f'a "{test}" test takes {len(names)} columns, not {len(columns)}')
    return dict(zip(names, columns, strict=True))


def rule(old: Plain) -> Plain:
    parts = {name: _condition(old[name]) for name in ("check", "when", "otherwise") if old.get(name) is not None}
    if "when" not in parts:  # an ELSE without an IF had no effect
        return _RULE | old | parts | {"otherwise": None}
    return _RULE | old | parts


def _choice(old: Plain) -> Plain:
    return old | {"reading": _READING | old.get("reading", {})}


def _superset(old: Plain) -> Plain:
    return old | {"choice": _choice(old["choice"])}


def _request(old: Plain) -> Plain:
    options = _OPTIONS.get(old["profile"], {}) | {
        setting["name"]: setting["value"] for setting in old.get("options", [])
    }
    new = old | {"options": [{"name": name, "value": value} for name, value in options.items()]}
    return new | ({"superset": _superset(old["superset"])} if "superset" in old else {})


def plan(old: Plain) -> Plain:
    lists = {"tables": _choice, "requests": _request, "rules": rule}
    changed = {name: list(map(step, old.get(name, []))) for name, step in lists.items()}
    return _PLAN | old | changed | {"scope": _SCOPE | old.get("scope", {})}


def _linked(old: Plain) -> Plain:
    if link := old.get("link"):
        return old | {"link": link | {"condition": _condition(link["condition"], "unless")}}
    return old


def _outcomes(old: list[Plain]) -> list[Plain]:
    """Gives each outcome the id that a rule with its sentence gets."""
    new = []
    taken = set[str]()
    for outcome in old:
        new.append(_linked(outcome) | {"rule": id_for(outcome["sentence"], taken)})
        taken.add(new[-1]["rule"])
    return new


def _without_flags(text: str) -> tuple[str, list[str]]:
    """Version 1 named the command's flags in its sentences. Gives the sentence without them, and their names."""
    options = [found[1] or found[2] for found in _FLAG.finditer(text)]
    return _FLAG.sub("", text), options


def _message(old: Plain) -> Plain:
    text, options = _without_flags(old["text"])
    return old | {"text": text, "options": options}


def _usage(old: Plain) -> Plain:
    notes = [_without_flags(note) for note in old.get("notes", [])]
    options = dict.fromkeys(option for _, flags in notes for option in flags)
    return old | {"notes": [text for text, _ in notes], "options": list(options)}


def _certainty(finding: Plain) -> Plain:
    """Version 1 worked this out from the kind, and made each sentence anew when values were hidden."""
    kind = finding["kind"]
    subject = ", ".join(finding.get("columns", [])) or "The table"
    claim = f'{subject} has the finding "{kind.replace("-", " ")}"'
    is_misfit = kind == "held-as-text" and " as text, because of " in finding["sentence"]
    is_fault = is_misfit or kind not in ("held-as-text", "mostly-null", "constant", "personal")
    return {"is_fault": is_fault, "claim": claim, "reasons": [f"{claim}."]}


def _table(table: Plain) -> None:
    table["messages"] = list(map(_message, table.get("messages", [])))
    if table.get("usage"):
        table["usage"] = _usage(table["usage"])
    if table.get("storage", {}).get("size_of") == "the whole database":
        table["storage"]["size_is_shared"] = True
    table["outcomes"] = _outcomes(table.get("outcomes", []))
    table["findings"] = list(map(_linked, table.get("findings", [])))
    personal = {
        name for finding in table["findings"] if finding["kind"] == "personal" for name in finding.get("columns", [])
    }
    for column in table.get("columns", []):
        column["personal"] = column["name"] in personal
    for finding in table["findings"]:
        if "rule" in finding:
            finding["rule"] = rule(finding["rule"])
        finding |= _certainty(finding)
    for result in table.get("results", []):
        for flaw in (flaw for flaw in result.get("flaws", []) if "condition" in flaw):
            flaw["condition"] = _condition(flaw["condition"], "unless")
    for line in table.get("receipt", {}).get("lines", []):
        if swallowed := re.match(r"Quotes make one row of ([\d,]+) lines", line.get("reason", "")):
            table["receipt"]["swallowed"] = (
                table["receipt"].get("swallowed", 0) + int(swallowed[1].replace(",", "")) - 1
            )


def report(old: Plain) -> Plain:
    for table in old["tables"]:
        _table(table)
    if "plan" not in old:
        return old
    new = plan(old["plan"])
    hidden = {name.strip().casefold() for name in new.get("hidden_columns", [])}
    for choice, table in zip(new["tables"], old["tables"], strict=False):
        choice["hidden"] = [
            column["name"] for column in table.get("columns", []) if column["name"].strip().casefold() in hidden
        ]
    return old | {"plan": new | {"relates": bool(old.get("relationships"))}}


def summary(old: Plain) -> Plain:
    has_rules = bool(old.get("outcomes")) or old["standing"] == "error"  # which could not say whether it had any
    problem, _ = _without_flags(old.get("problem", ""))
    return old | {"outcomes": _outcomes(old.get("outcomes", [])), "has_rules": has_rules, "problem": problem}
