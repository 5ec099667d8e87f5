"""Names of columns and tables as users give them."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from workbench.model.control import WorkbenchError


def tell_apart(names: Iterable[str]) -> list[str]:
    """Names as typed, except that a blank one gets its position and a repeat gets a number."""
    given = [name if name.strip() else f"Column {position}" for position, name in enumerate(names, 1)]
    taken = set(given)
    copies = dict[str, int]()
    result = []
    for name in given:
        candidate = name
        while name in copies and candidate in taken:
            copies[name] += 1
            candidate = f"{name} ({copies[name]})"
        copies.setdefault(name, 1)
        taken.add(candidate)
        result.append(candidate)
    return result


def bare(name: str) -> str:
    """The name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def words_of(name: str) -> list[str]:
    """In lower case, whether the name is written as orderDate, order_date or ORDER DATE."""
    spaced = re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def is_called(name: str, expression: str) -> bool:
    r"""Whether the expression occurs in the name's words, which are joined by spaces so that \b finds their ends."""
    return re.search(expression, " ".join(words_of(name))) is not None


def resolve(wanted: str, names: Sequence[str], what: str) -> str:
    """The name meant by `wanted`; letter case and outer spaces matter only where they tell two names apart."""
    if wanted in names:
        return wanted
    alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    if len(alike) == 1:
        return alike[0]
    close = alike or get_close_matches(wanted, names)
    hint = f"Did you mean {listing(close, 'or')}?" if close else f"There are: {listing(names)}." if names else ""
    raise WorkbenchError(f'There is no {what} called "{wanted}". {hint}'.strip())


def listing(names: Sequence[str], conjunction: str = "and", most: int = 12) -> str:
    shown = [f'"{name}"' for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return f"{', '.join(shown[:-1])} {conjunction} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def without_date(stem: str) -> str:
    return re.sub(r"[-_ ]*\d{4}[-_\d]*$", "", stem) or stem
