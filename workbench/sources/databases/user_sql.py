"""The user's query or filter, checked so that it stays inside the brackets that we put round it.

Inside them no database can start a second statement, not even SQL Server, which needs no semicolon. So the check is
sound if we agree with the database on where texts, names and comments end. Comments are where databases differ most,
and they are not sent.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from workbench.model.control import WorkbenchError

if TYPE_CHECKING:
    from sqlglot import Token, Tokenizer

_SPACES = " \t\r\n"
_PLAIN_HINT = re.compile(r"/\*\+(?:[\w\s,.=@]|\([\w\s,.=@]*\))*\*/", re.ASCII)
# MySQL and MariaDB run the first kind. The second is a comment only to sqlglot.
_FALSE_COMMENT = re.compile(r"/\*M?!|\{#")
_WAYS_OF_QUOTING = ("postgres", "mysql", "tsql")


@dataclass(frozen=True)
class Syntax:
    """How a database quotes. The fields after `name` replace sqlglot's own, for a server in an unusual mode."""

    name: str = ""  # as sqlglot names the dialect
    text_quotes: tuple[str, ...] | None = None
    text_escapes: tuple[str, ...] | None = None
    name_quotes: tuple[str | tuple[str, str], ...] | None = None


def checked(text: str, what: str, syntax: Syntax) -> str:
    """The text to send, without comments or a closing semicolon. `what` is "query" or "filter"."""
    bare = _without_comments(text, what, syntax)
    if not bare:
        raise WorkbenchError(f"The {what} has no SQL in it.")
    readings = [syntax]
    if ";" in bare and not _is_known(syntax):  # then the semicolon must be quoted, however this database quotes
        readings += map(Syntax, _WAYS_OF_QUOTING)
    for reading in readings:
        if _without_comments(bare, what, reading) != bare:  # in MySQL, "--/**/" has just become "-- "
            raise WorkbenchError(f"It is not clear where a comment in the {what} starts. Leave it out.")
        _check_one_piece(_tokens(bare, what, reading), what)
    return bare


def sorts_without_limit(query: str, syntax: Syntax) -> bool:
    """Whether a checked query has an ORDER BY, and no limit outside its brackets."""
    tokens = _tokens(query, "query", syntax)
    words = [query[token.start : token.end + 1].upper() for token in tokens]
    outermost = [word for word, depth in zip(words, _depths(tokens), strict=True) if depth == 0]
    limited = any(
        (word in ("LIMIT", "FETCH") and before != ".") or (before == "OFFSET" and word.isdecimal())
        for before, word in pairwise(outermost)
    )
    return ("ORDER", "BY") in pairwise(words) and not limited


class Word(NamedTuple):
    text: str  # in upper case, with any quotes
    start: int
    end: int


def outermost_words(query: str, syntax: Syntax) -> list[Word]:
    """The words of a checked query that are in no brackets, and the outermost brackets themselves."""
    tokens = _tokens(query, "query", syntax)
    return [
        Word(query[token.start : token.end + 1].upper(), token.start, token.end + 1)
        for token, depth in zip(tokens, _depths(tokens), strict=True)
        if depth == (1 if _kind(token) == "L_PAREN" else 0)
    ]


def _check_one_piece(tokens: list["Token"], what: str) -> None:
    kinds = [_kind(token) for token in tokens]
    if "SEMICOLON" in kinds:
        raise WorkbenchError(f"The {what} must be a single piece of SQL, with no semicolon in it.")
    depths = list(_depths(tokens))
    if min(depths) < 0 or depths[-1] != 0:
        raise _unmatched(what)
    if ("BYTE_STRING", "STRING") in pairwise(kinds):  # PostgreSQL reads escapes in the second too, and sqlglot does not
        raise WorkbenchError(f"An E'…' text in the {what} goes on in a second pair of quotes. Join the two with ||.")


def _depths(tokens: list["Token"]) -> Iterator[int]:
    """How many brackets are open after each token."""
    depth = 0
    for token in tokens:
        depth += {"L_PAREN": 1, "R_PAREN": -1}.get(_kind(token), 0)
        yield depth


def _without_comments(text: str, what: str, syntax: Syntax) -> str:
    """The tokens as typed, less any semicolons before and after them all."""
    tokens = _tokens(text, what, syntax)
    starts = [token.start for token in tokens]
    ends = [token.end + 1 for token in tokens]
    gaps = [text[end:start] for end, start in zip([0, *ends], [*starts, len(text)], strict=True)]
    if comment := _FALSE_COMMENT.search(" ".join(gaps)):
        raise WorkbenchError(f"The {what} cannot have a comment that starts with {comment[0]}. Write it as plain SQL.")
    filled = [position for position, token in enumerate(tokens) if _kind(token) != "SEMICOLON"]
    if not filled:
        return ""
    pieces = [text[starts[filled[0]] : ends[filled[0]]]]
    for position in range(filled[0] + 1, filled[-1] + 1):
        pieces.append(_spacing(gaps[position], tokens[position - 1], tokens[position]))
        pieces.append(text[starts[position] : ends[position]])
    return "".join(pieces)


def _spacing(gap: str, before: "Token", after: "Token") -> str:
    """What is sent in place of the spaces and comments between two tokens."""
    if not gap and _kind(before) == "NUMBER" and _kind(after).endswith("STRING"):
        return " "  # or the database might take the e of 1e'…' for the start of the text
    comments = gap.strip(_SPACES)
    if not comments or _PLAIN_HINT.fullmatch(comments):
        return gap
    return "\n" if "\n" in gap else " "


def _kind(token: "Token") -> str:
    return token.token_type.name


def _unmatched(what: str) -> WorkbenchError:
    return WorkbenchError(f"The brackets, quotes or comment marks of the {what} do not match.")


def _tokens(text: str, what: str, syntax: Syntax) -> list["Token"]:
    from sqlglot.errors import TokenError

    tokenizer = _tokenizer(syntax)(syntax.name if _is_known(syntax) else None)
    try:
        return tokenizer.tokenize(text)
    except TokenError:
        raise _unmatched(what) from None


def _is_known(syntax: Syntax) -> bool:
    from sqlglot import Dialect

    return bool(syntax.name) and Dialect.get(syntax.name) is not None


@cache
def _tokenizer(syntax: Syntax) -> type["Tokenizer"]:
    """A tokenizer without keywords. With them, one token could hold a comment (ORDER /**/ BY) or all after SHOW."""
    from sqlglot import Dialect

    dialect = Dialect.get(syntax.name) or Dialect
    replaced = {"QUOTES": syntax.text_quotes, "STRING_ESCAPES": syntax.text_escapes, "IDENTIFIERS": syntax.name_quotes}
    settings: dict[str, Any] = {name: list(value) for name, value in replaced.items() if value is not None}
    return type("WithoutKeywords", (dialect.tokenizer_class,), {"KEYWORDS": {}, **settings})
