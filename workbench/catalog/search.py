"""Searching everything that has been profiled. Only the catalog's index is read."""

import re
from dataclasses import dataclass
from itertools import islice
from sqlite3 import Connection

from workbench.catalog import settings
from workbench.catalog.search_index import SEPARATOR, as_bytes, unpacked
from workbench.catalog.store import catalog
from workbench.model.search import Hit, Matched, folded, squeezed

MOST_HITS = 1_000
_MOST_WORDS = 30
_VALUES_PER_COLUMN = 3
_WHOLE_VALUE = 8  # the rank of a listed value that equals the text
_Row = tuple[str, str, str, str, str, int, bytes, int, bytes | None]
_ASKS_FOR_PERSONAL = ("personal", "personaldata", "pii")

# A lower rank comes first, and a term that does not match has none. {words} and {within} test each word that was typed.
_RANK = """CASE
    WHEN kind IN ('column', 'table', 'data set') THEN CASE
        WHEN instr(searched, :name) THEN CASE
            WHEN instr(searched, :whole_name) THEN 1 WHEN instr(searched, :start_of_name) THEN 3 ELSE 4 END
        WHEN kind = 'column' AND :has_parts AND {within} THEN 5 + NOT instr(searched, :whole_last_word) END
    WHEN kind IN ('type', 'semantic type') THEN CASE
        WHEN instr(searched, :name) THEN CASE WHEN instr(searched, :whole_name) THEN 7 ELSE 10 END
        WHEN kind = 'semantic type' AND instr(:described_types, searched) THEN 10 END
    WHEN kind = 'personal' THEN CASE WHEN :personal THEN 2 END
    WHEN kind = 'description' THEN CASE WHEN {words} THEN 9 END
    WHEN instr(searched, :text) THEN CASE WHEN instr(searched, :whole_text) THEN 8 ELSE 11 END
END"""
_FOUND = """
    WITH best AS MATERIALIZED (
        SELECT id, {rank} AS rank FROM search_terms JOIN search_tables USING (data_set)
        ORDER BY rank NULLS LAST, id LIMIT :most)
    SELECT data_sets.name, source, table_name, column_name, kind, rank, texts, run, (
        SELECT texts FROM search_terms AS other WHERE other.data_set = term.data_set
        AND other.column_name = term.column_name AND other.kind = 'description')
    FROM best JOIN search_terms AS term USING (id) JOIN search_tables USING (data_set)
    JOIN data_sets ON data_sets.id = data_set WHERE rank IS NOT NULL ORDER BY rank, folded_name, term.id"""


@dataclass(frozen=True)
class Results:
    hits: tuple[Hit, ...] = ()  # the best first
    has_more: bool = False


def search(text: str, most: int = MOST_HITS) -> Results:
    if not text.strip():
        return Results()
    hits: list[Hit] = []
    named: set[tuple[int, str]] = set()
    with catalog() as database:
        rows = _rows(database, text.strip(), most + 1)
    for data_set, source, table, column, kind, rank, texts, run, about in rows:
        if kind in (Matched.COLUMN, Matched.TABLE):
            named.add((run, column))
        elif kind == Matched.DESCRIPTION and (run, column) in named:  # the name's hit shows the description
            continue
        if kind == Matched.VALUE:
            matches = _values_with(unpacked(texts), text.strip(), rank == _WHOLE_VALUE)
        else:
            matches = unpacked(texts)[:1]
        description = unpacked(about)[0] if about else ""
        hits += [Hit(data_set, source, table, column, Matched(kind), match, run, description) for match in matches]
        if len(hits) > most:
            break
    return Results(tuple(hits[:most]), max(len(hits), len(rows)) > most)


def _rows(database: Connection, text: str, most: int) -> list[_Row]:
    name = squeezed(text)
    words = folded(text).split()[:_MOST_WORDS]
    parts = [squeezed(part) for part in re.split(r"[\s.]+", text) if part][:_MOST_WORDS] or [name]
    described = [
        SEPARATOR + squeezed(type_name) + SEPARATOR
        for type_name, about in settings.type_descriptions(database).items()
        if all(word in folded(about) for word in words)
    ]
    texts = {
        "name": name,
        "start_of_name": SEPARATOR + name,
        "whole_name": SEPARATOR + name + SEPARATOR,
        "whole_last_word": SEPARATOR + parts[-1] + SEPARATOR,
        "described_types": "".join(described),
        "text": folded(text),
        "whole_text": SEPARATOR + folded(text) + SEPARATOR,
        **{f"word{at}": word for at, word in enumerate(words)},
        **{f"part{at}": part for at, part in enumerate(parts)},
    }
    # As in "creditcard.cardnumber": the last word is in the column's name, and the others may be in its table's.
    within = [f"(instr(searched, :part{at}) OR instr(searched_name, :part{at}))" for at in range(len(parts) - 1)]
    rank = _RANK.format(
        words=" AND ".join(f"instr(searched, :word{at})" for at in range(len(words))) or "0",
        within=" AND ".join([f"instr(searched, :part{len(parts) - 1})", *within]),
    )
    bound: dict[str, object] = {key: as_bytes(part) for key, part in texts.items()}
    bound |= {"has_parts": len(parts) > 1, "personal": name in _ASKS_FOR_PERSONAL, "most": most}
    return database.execute(_FOUND.format(rank=rank), bound).fetchall() if name else []


def _values_with(values: list[str], text: str, is_listed: bool) -> list[str]:
    """The very value if it is listed, or else the commonest few that contain it."""
    wanted = folded(text)
    matches = (value for value in values if (wanted == folded(value) if is_listed else wanted in folded(value)))
    return list(islice(matches, _VALUES_PER_COLUMN))
