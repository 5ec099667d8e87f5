"""Names of columns and tables as users give them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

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


def without_accents(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))


@lru_cache(4096)
def words_of(name: str) -> tuple[str, ...]:
    """Splits a name into lower-case words without accents or digits, as `orderDate` into "order" and "date"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", without_accents(name))
    return tuple(re.findall(r"[^\W\d_]+", spaced.casefold()))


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
    message = f'There is no {what} called "{wanted}".'
    if close:
        message += f" Did you mean {listing(close, 'or')}?"
    elif names:
        message += f" There are: {listing(names)}."
    raise WorkbenchError(message)


def listing(names: Sequence[str], conjunction: str = "and", most: int = 12) -> str:
    shown = [f'"{name}"' for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return f"{', '.join(shown[:-1])} {conjunction} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def without_date(stem: str) -> str:
    return re.sub(r"[-_ ]*\d{4}[-_\d]*$", "", stem) or stem


def with_sheet(file: str, sheet: str) -> str:
    """Names one table of a file, without saying a word twice."""
    return file if sheet.casefold() == file.casefold() else f"{file} {sheet}"
