"""PostgreSQL's way of writing an array, turned into the JSON in which other sources give their lists."""

import json
import re

_ELEMENT = re.compile(r'"((?:[^"\\]|\\.)*)"|[^{},"]+|[{}]', re.DOTALL)
_NUMBERS = ("smallint", "integer", "bigint", "numeric", "real", "double", "float")
_PLAIN = {"{": "[", "}": "]", "NULL": "null"}


def array_as_json(text: str, type_name: str) -> str:
    """Rewrites an array such as {1,2} as JSON. Any other text is left as it is."""

    def element(found: re.Match[str]) -> str:
        if found[0] in _PLAIN:
            return _PLAIN[found[0]]
        value = found[0] if found[1] is None else re.sub(r"\\(.)", r"\1", found[1], flags=re.DOTALL)
        if type_name.startswith("boolean"):
            return json.dumps(value == "t")
        return value if type_name.startswith(_NUMBERS) else json.dumps(value)

    return _ELEMENT.sub(element, text) if text.startswith("{") else text
