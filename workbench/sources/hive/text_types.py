"""Gives the text columns of a table that we made their types, from all their values, in one job."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from workbench.model.report import Column, Message
from workbench.model.selection import DATE_ORDERS, ColumnSetting, Reading
from workbench.model.values import Kind
from workbench.sources.arrow import kind_of, tick_length
from workbench.sources.databases.session import Session
from workbench.sources.databases.vocabulary import Keyed, Sql, sql
from workbench.sources.hive.dialect import exploded
from workbench.sources.hive.layout import Spelling
from workbench.sources.hive.parsing import MEASURES, Parts, Way, way_of
from workbench.sources.spelling import inference
from workbench.sources.spelling.base import Parser
from workbench.sources.spelling.date_patterns import in_order


def setting_of(spelling: Spelling) -> ColumnSetting:
    kind = Kind(spelling.kind) if spelling.chosen else None
    return ColumnSetting(spelling.name, kind=kind, date_pattern=spelling.shown if kind and kind.is_moment else "")


def _in_steps(rows: sa.Subquery, ways: Mapping[int, Way]) -> tuple[sa.Subquery, dict[int, Parts]]:
    """Adds the parts that each way works out, in a subquery for each step. The columns of `rows` keep their names."""
    names = list(rows.c.keys())
    steps = {at: way.steps() for at, way in ways.items()}
    parts: dict[int, Parts] = {at: {} for at in ways}
    for number in range(max(map(len, steps.values()), default=0)):
        for at in ways:
            if number < len(steps[at]):
                parts[at] = steps[at][number]({**parts[at], "text": rows.c[names[at]]})
        labelled = [value.label(f"{name}{at}") for at in ways for name, value in parts[at].items()]
        rows = sa.select(*(rows.c[name] for name in names), *labelled).subquery()
        parts = {at: {name: rows.c[f"{name}{at}"] for name in parts[at]} for at in ways}
    return rows, parts


def _survey(session: Session, rows: sa.Subquery, ways: Mapping[int, Way], parts: Mapping[int, Parts]) -> dict[int, Any]:
    """For each column: its values, its misfits, two spellings of one value, and its measures."""
    records = {
        at: {"w": rows.c[at], "same": parts[at]["same"]}
        | {f"m{n}": sql("CAST({} AS BIGINT)", measure) for n, measure in enumerate(way.measures(parts[at]))}
        for at, way in ways.items()
    }
    long = exploded(rows, records)
    measures = [f"m{n}" for n in range(MEASURES)]
    spellings = sql("MIN({})", long.c.w).label("one"), sql("MAX({})", long.c.w).label("other")
    values = (
        sa.select(
            long.c.c,
            long.c.same,
            sql("COUNT(*)").label("n"),
            *spellings,
            *(sql("MAX({})", long.c[m]).label(m) for m in measures),
        )
        .where(long.c.w.is_not(None))
        .group_by(long.c.c, long.c.same)
        .subquery()
    )
    misfits = sql("SUM(CASE WHEN {} IS NULL THEN {} ELSE 0 END)", values.c.same, values.c.n)
    twins = sql(
        "MIN(CASE WHEN {0} IS NOT NULL AND {1} < {2} THEN concat({1}, '|', {2}) END)",
        values.c.same,
        values.c.one,
        values.c.other,
    )
    largest = (sql("MAX(CASE WHEN {} IS NOT NULL THEN {} END)", values.c.same, values.c[m]) for m in measures)
    statement = sa.select(values.c.c, sql("SUM({})", values.c.n), misfits, twins, *largest).group_by(values.c.c)
    return {row[0]: row for row in session.rows(statement, "Could not read the table.")}


def typed(
    session: Session, rows: sa.Subquery, spellings: Mapping[int, Spelling]
) -> tuple[sa.Subquery, dict[int, Keyed], list[Message]]:
    """Adds a key to `rows` for each text column that has a type. `spellings` go by the columns' positions in `rows`."""
    ways = {at: way for at, spelling in spellings.items() if (way := way_of(spelling))}
    rows, parts = _in_steps(rows, ways)
    surveys = _survey(session, rows, ways, parts) if ways else {}
    columns = dict[int, Column]()
    keys = dict[int, Sql]()
    messages = list[Message]()
    ticks = dict[int, int]()
    for at, spelling in spellings.items():
        parser = None
        merges = list[str]()
        if at in surveys:
            _, filled, misfits, twins, *largest = surveys[at]
            measures = [int(number or 0) for number in largest]
            enough = misfits < filled and (spelling.chosen or misfits <= inference.allowed_misfits(filled))
            if enough and (outcome := ways[at].typed(parts[at], measures)):
                arrow_type, keys[at] = outcome
                merges = twins.split("|") if twins and not misfits else []
                parser = Parser(arrow_type, str, misfits, spelling=spelling.shown, caveat=ways[at].caveat(measures))
                if kind_of(arrow_type).is_moment:
                    ticks[at] = tick_length(arrow_type)
        columns[at], about_type = inference.typed_column(
            spelling.name, inference.Decision(parser), setting_of(spelling), merges
        )
        messages += about_type
    given = [value for value in rows.c if value.name.startswith("c") and value.name[1:].isdigit()]
    rows = sa.select(*given, *(key.label(f"k{at}") for at, key in keys.items())).subquery()
    keyed = {}
    for at, column in columns.items():
        text = rows.c[at]
        key = rows.c.get(f"k{at}")
        if column.kind is Kind.TEXT:
            keyed[at] = Keyed(column, text, parsed=key if column.parses_as else None)
        else:
            keyed[at] = Keyed(column, rows.c[f"k{at}"], written=text)
        keyed[at] = replace(keyed[at], tick=ticks.get(at, keyed[at].tick))
    return rows, keyed, messages


def reading_of(spellings: Collection[Spelling]) -> Reading:
    """What the whole files settled, which a few of their rows might leave open."""
    has_commas = any(spelling.decimal == "," for spelling in spellings)
    expressions = {expression for spelling in spellings for expression in spelling.expressions}
    order = next((order for order in DATE_ORDERS if expressions.intersection(in_order(order))), "")
    return Reading(decimal="," if has_commas else "", date_order=order)
