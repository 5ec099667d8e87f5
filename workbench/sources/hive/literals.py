"""Values and names as HiveQL writes them. The protocol has no parameters."""

import math
import re
from decimal import Decimal


def text_literal(text: str) -> str:
    """A server may expand ${…} even inside a literal, and Hive's own shell ends a statement at any semicolon."""
    escaped = text.replace("\\", "\\\\").replace("'", "\\'")
    return "'" + re.sub(r"[\x00-\x1f\x7f;]|\$(?=\{)", lambda character: f"\\u{ord(character[0]):04X}", escaped) + "'"


def literal(value: object) -> str:
    match value:
        case str():
            return text_literal(value)
        case bytes():
            return f"unhex('{value.hex()}')"
        case float():
            return f"CAST('{value!r}' AS DOUBLE)" if math.isfinite(value) else f"CAST('{Decimal(value)}' AS DOUBLE)"
        case int():
            return str(value)
    raise TypeError(f"No literal for {type(value).__name__}")


def quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"
