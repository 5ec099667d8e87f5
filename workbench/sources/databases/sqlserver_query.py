"""A user's T-SQL query, taken apart: a subquery may have no WITH, no OPTION, and no ORDER BY without a limit."""

from dataclasses import dataclass

from workbench.model.control import WorkbenchError
from workbench.sources.databases.dialect import OUR_MARK
from workbench.sources.databases.user_sql import Syntax, Word, outermost_words

TSQL = Syntax("tsql")
MARKER = f"/* {OUR_MARK} */ "


@dataclass(frozen=True)
class Parts:
    tables: str  # what follows WITH
    body: str
    idle_order: str  # an ORDER BY that decides nothing about which rows there are
    hints: str  # what stands in OPTION's brackets


def parts_of(query: str) -> Parts:
    """Takes apart a query that `user_sql.checked` has passed."""
    words = outermost_words(query, TSQL)
    tables = hints = order = ""
    if words[0].text == "WITH":
        end = _end_of_tables(words)
        tables = query[words[1].start : words[end - 1].end]
        words = words[end:]
    if len(words) > 3 and _texts(words[-3:]) == ["OPTION", "(", ")"]:
        hints = query[words[-2].end : words[-1].start]
        words = words[:-3]
    texts = _texts(words)
    start = next((at for at in range(1, len(texts)) if texts[at : at + 2] == ["ORDER", "BY"]), None)
    if start is not None:
        has_top = "TOP" in texts and not {"UNION", "EXCEPT", "INTERSECT"}.intersection(texts)
        has_offset = "OFFSET" in texts[start:] and texts[-1] in ("ROW", "ROWS", "ONLY")
        if not (has_top or has_offset or "FOR" in texts[start:]):
            order = query[words[start].start : words[-1].end]
            words = words[:start]
    return Parts(tables, query[words[0].start : words[-1].end], order, hints)


def keeping_order(query: str) -> str:
    """With a limit that leaves no row out, the ORDER BY stays."""
    parts = parts_of(query)
    if not parts.idle_order:
        return query
    pieces = (
        parts.tables and f"WITH {parts.tables}",
        f"{parts.body} {parts.idle_order} OFFSET 0 ROWS FETCH NEXT {2**63 - 1} ROWS ONLY",
        parts.hints and f"OPTION ({parts.hints})",
    )
    return " ".join(filter(None, pieces))


def _texts(words: list[Word]) -> list[str]:
    return [word.text for word in words]


def _end_of_tables(words: list[Word]) -> int:
    """Finds where the tables of a WITH end.

    They are sent outside our brackets, so nothing but `name (columns) AS (query), …` is let through.
    """
    texts = _texts(words)
    at = 0
    while at == 0 or texts[at] == ",":
        shapes = [["AS", "(", ")"], ["(", ")", "AS", "(", ")"]]
        if texts[at + 1 : at + 2] == ["XMLNAMESPACES"]:
            shapes = [["(", ")"]]
        shape = next((form for form in shapes if texts[at + 2 : at + 2 + len(form)] == form), None)
        if shape is None or at + 2 + len(shape) == len(texts):
            raise WorkbenchError("The query's WITH must have the form WITH name AS (…) SELECT ….")
        at += 2 + len(shape)
    return at
