"""Search and lineage."""

import os
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from workbench.api.results import Profile
from workbench.catalog import search as index
from workbench.sources.base import Job
from workbench.structure.lineage.answer import Answer
from workbench.workspace import holders
from workbench.workspace.access import find_source
from workbench.workspace.lineage_asking import ask_lineage, subject_of


def search(text: str, limit: int = index.MOST_HITS) -> pd.DataFrame:
    """The hits of `workbench search --json`, best first. Only the catalog is read."""
    names = ["data_set", "source", "table", "column", "matched", "text", "description"]
    return pd.DataFrame([hit.as_json() for hit in index.search(text, limit).hits], columns=names)


def columns_holding(value: object, source: str | os.PathLike[str], *, views: bool = False) -> pd.DataFrame:
    """Asks the source. A place that was not looked in has no `rows`, and `not_looked_in` gives the reason."""
    *_, answer = holders.answers(find_source(os.fspath(source)), str(value), Job(), views)
    found = [(str(own.choice.table), own.test.column, own.rows, "") for own in answer.holders]
    missed = [(own.table, own.column, None, own.reason) for own in answer.missed]
    return pd.DataFrame([*found, *missed], columns=["table", "column", "rows", "not_looked_in"]).astype(
        {"rows": "Int64"}
    )


def lineage(
    source: str | os.PathLike[str] | Profile,
    *,
    table: str = "",
    column: str = "",
    logs: Sequence[str | os.PathLike[str]] = (),
) -> Answer:
    """As `workbench lineage`, of a database or a profile. The answer has `edges`, `dependents` and `untraced`."""
    subject = source.report if isinstance(source, Profile) else subject_of(os.fspath(source))
    return ask_lineage(subject, table, column, [Path(own) for own in logs], Job())
