"""A JSON file's nested value as the text of one cell."""

import json
from decimal import Decimal

_encode = json.JSONEncoder(ensure_ascii=False).encode


def nested_text(value: object) -> str:
    """Sorts the keys, and keeps every digit. `json.dumps` could write a Decimal only by way of a float."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_encode(key)}: {nested_text(value[key])}" for key in sorted(value)) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(nested_text, value)) + "]"
    if isinstance(value, Decimal):
        shortest = repr(float(value))  # so that 2.50 and 2.5 are one value
        return shortest if Decimal(shortest) == value else str(value)
    return _encode(value)
