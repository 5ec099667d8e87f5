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
    """Asks a source which columns hold a value.

    A place that was not looked in has no `rows`, and `not_looked_in` gives the reason.
    """
    *_, answer = holders.answers(find_source(os.fspath(source)), str(value), Job(), views)
    found = [(str(holder.choice.table), holder.test.column, holder.rows, "") for holder in answer.holders]
    missed = [(place.table, place.column, None, place.reason) for place in answer.missed]
    frame = pd.DataFrame([*found, *missed], columns=["table", "column", "rows", "not_looked_in"])
    return frame.astype({"rows": "Int64"})


def lineage(
    source: str | os.PathLike[str] | Profile,
    *,
    table: str = "",
    column: str = "",
    logs: Sequence[str | os.PathLike[str]] = (),
) -> Answer:
    """Traces a database or a profile, as `workbench lineage` does.

    The answer has `edges`, `dependents` and `untraced`.
    """
    subject = source.report if isinstance(source, Profile) else subject_of(os.fspath(source))
    return ask_lineage(subject, table, column, [Path(log) for log in logs], Job())
