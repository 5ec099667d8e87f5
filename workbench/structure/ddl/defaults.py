"""A column's default in another database's words.

The text may be someone else's. It is only recognised and never copied: what comes out is a number, a text that we
quote, or a function of our own choosing.
"""

import json
import re
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from uuid import UUID

from workbench.sources.databases.mysql import unescaped
from workbench.structure.ddl.shapes import Family, Shape
from workbench.structure.ddl.targets import Target

_CAST = r"""::(?:[\w ."]|\([0-9, ]+\))+(?:\[\])*$"""
_NUMBER = r"[-+]?(?:[0-9]{1,99}(?:\.[0-9]{0,99})?|\.[0-9]{1,99})(?:e[-+]?[0-9]{1,2})?"
_NOW = (
    r"(?:now|current_timestamp|localtimestamp|(?:transaction|statement|clock)_timestamp|getdate|sysdatetime(?:offset)?)"
    r"(?:\([0-9]?\))?|datetime\('now'\)"
)
_TODAY = r"(?:current_date|curdate)(?:\(\))?|date\('now'\)"
_TIME_OF_DAY = r"(?:current_time|localtime|curtime)(?:\([0-9]?\))?|time\('now'\)"
_NEW_UUID = r"(?:\w+\.)?(?:gen_random_uuid|uuid_generate_v(?:1|1mc|4)|uuid|uuidv[47]|newid|newsequentialid)\(\)"
_TRUTHS = {"true": True, "t": True, "1": True, "b'1'": True, "false": False, "f": False, "0": False, "b'0'": False}
_PARSERS = {
    Family.DATE: date.fromisoformat,
    Family.TIME: time.fromisoformat,
    Family.TIMESTAMP: datetime.fromisoformat,
    Family.UUID: UUID,
}
_LONGEST = 4_000


def without_update(default: str) -> tuple[str, bool]:
    """MariaDB's ON UPDATE is reflected as the end of the default. This gives the rest, and whether it was there."""
    found = re.fullmatch(r"(?is)(.*) ON UPDATE current_timestamp(?:\([0-9]?\))?", default)
    return (found[1], True) if found else (default, False)


def _bare(default: str) -> str:
    """Without the brackets and casts that catalogs put around a value."""
    previous = None
    while default != previous:
        previous = default
        default = re.sub(_CAST, "", default.strip())
        default = re.sub(r"(?is)^CAST\((.*) AS \w+\)$|^\((.*)\)$", lambda found: found[1] or found[2] or "", default)
    return default


def _text_in(default: str, system: str) -> str | None:
    if system in ("mariadb", "mysql"):
        found = re.fullmatch(r"'((?:[^'\\]|''|\\.)*)'", default)
        return unescaped(found[1]) if found else None
    found = re.fullmatch(r"N?'((?:[^']|'')*)'", default)
    return found[1].replace("''", "'") if found else None


def translated(default: str, system: str, shape: Shape, is_native: bool, target: Target) -> str | None:
    """The default in the target's SQL.

    It is empty where there is nothing to say, and None where it cannot be said. `is_native` says that the column has
    kept its type.
    """
    if len(default) > _LONGEST:
        return None
    default = _bare(default)
    word = default.lower()
    if word == "null":
        return ""
    if (text := _text_in(default, system)) is not None:
        if not text.isprintable():
            return None
        is_as_it_was = is_native and shape.family not in (Family.INTEGER, Family.DECIMAL, Family.BOOLEAN)
        return target.default_of(target.literal(text)) if is_as_it_was else _constant(text, shape, target)
    if re.fullmatch(_NUMBER, word) or (word in _TRUTHS and shape.family in (Family.BOOLEAN, Family.INTEGER)):
        return _constant(word, shape, target)
    if re.fullmatch(_NEW_UUID, word):
        has_room = shape.family is Family.TEXT and (shape.size or 36) >= 36
        return target.new_uuid if shape.family is Family.UUID or has_room else None
    if re.fullmatch(_NOW, word) and shape.family is Family.TIMESTAMP:
        return target.now[shape.is_zoned].format(shape.size)
    if re.fullmatch(f"{_NOW}|{_TODAY}", word) and shape.family is Family.DATE:
        return target.today
    if re.fullmatch(_TODAY, word) and shape.family is Family.TIMESTAMP:
        return target.today
    if re.fullmatch(f"{_NOW}|{_TIME_OF_DAY}", word) and shape.family is Family.TIME:
        return target.time_of_day
    return None


def _constant(text: str, shape: Shape, target: Target) -> str | None:
    """None unless the column can hold it, since the whole statement would be refused."""
    truth = _TRUTHS.get(text.lower())
    match shape.family:
        case Family.BOOLEAN:
            return None if truth is None else target.truths[truth]
        case Family.INTEGER | Family.DECIMAL | Family.FLOAT if re.fullmatch(_NUMBER, text.lower()):
            return format(Decimal(text), "f") if _holds(shape, Decimal(text)) else None
        case Family.INTEGER if truth is not None:
            return str(int(truth))
        case Family.TEXT if len(text) <= (shape.size or _LONGEST):
            return target.default_of(target.literal(text))
        case Family.JSON:
            with suppress(ValueError, RecursionError):
                json.loads(text)
                return target.default_of(target.literal(text))
        case family if family in _PARSERS:
            with suppress(ValueError):
                value = _PARSERS[family](text)
                return target.literal(target.moment(value) if isinstance(value, datetime) else str(value))
    return None


def _holds(shape: Shape, number: Decimal) -> bool:
    if shape.family is Family.INTEGER:
        limit = 1 << ((shape.size or 64) - 1)
        return number == int(number) and -limit <= number < limit
    return not shape.size or not number or number.adjusted() < shape.size - shape.scale
