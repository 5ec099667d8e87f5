"""Finding things in a table's definition, where the catalog has it only as text."""

import re
from collections.abc import Iterable

from sqlglot import Dialect, TokenType

_QUOTED = (TokenType.IDENTIFIER, TokenType.STRING)


def names_in(sql: str, names: Iterable[str], dialect: str) -> tuple[str, ...]:
    """Those of `names` that occur in the SQL as words."""
    tokens = Dialect.get_or_raise(dialect).tokenize(sql)
    words = {token.text.casefold() for token in tokens if token.token_type is not TokenType.STRING}
    return tuple(name for name in names if name.casefold() in words)


def bare_words(sql: str, dialect: str) -> set[str]:
    """The SQL's keywords and unquoted names, in lower case."""
    tokens = Dialect.get_or_raise(dialect).tokenize(sql)
    return {token.text.lower() for token in tokens if token.token_type not in _QUOTED}


def bracketed_after(word: str, sql: str, dialect: str) -> list[str]:
    """The text within the brackets that follow each occurrence of a keyword."""
    tokens = Dialect.get_or_raise(dialect).tokenize(sql)
    found = []
    for at, token in enumerate(tokens[:-1]):
        is_the_word = token.token_type not in _QUOTED and token.text.upper() == word
        if is_the_word and tokens[at + 1].token_type is TokenType.L_PAREN:
            depth = 0
            for inner in tokens[at + 1 :]:
                depth += (inner.token_type is TokenType.L_PAREN) - (inner.token_type is TokenType.R_PAREN)
                if not depth:
                    found.append(sql[tokens[at + 1].end + 1 : inner.start])
                    break
    return found


def strings_in(sql: str, dialect: str) -> frozenset[str]:
    tokens = Dialect.get_or_raise(dialect).tokenize(sql)
    return frozenset(token.text for token in tokens if token.token_type is TokenType.STRING)


def sizes_in(type_name: str) -> list[int]:
    """The numbers of a type such as decimal(5,2)."""
    return [int(digits) for digits in re.findall(r"(?<=[(,])\s*-?\d+(?=[,)])", type_name)]
