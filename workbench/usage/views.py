"""The views through which a query may reach a table."""

import re
from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from workbench.model.impact import Graph
from workbench.model.lineage import Lineage, Making
from workbench.model.names import counted, listing
from workbench.model.report import TableReport

if TYPE_CHECKING:
    from workbench.sources.querylog.statements import Through

USUAL_SCHEMAS = ("", "public", "dbo", "main", "default")


class Views:
    """The views that read one table. A materialized view is left out, since a query on it reads its stored rows."""

    def __init__(self, lineage: Lineage | None, table: TableReport, dialect: str) -> None:
        from workbench.sources.querylog.statements import Target, Through  # which loads sqlglot

        derivations = lineage.derivations if lineage else ()
        graph = Graph(made for made in derivations if made.making is Making.VIEW)
        known = {made.table for made in derivations} | {feed.table for made in derivations for feed in made.feeds}
        namesakes = Counter(other.name.casefold() for other in known)
        self._by_name = defaultdict[str, list[Through]](list)
        for view, effects in graph.effects_of_table(table.table).items():
            columns = {feed.into for made in graph.makers(view) for feed in made.feeds if feed.into}
            behind = {
                name: frozenset(column for column, effect in effects.items() if name in effect.columns)
                for name in columns
            }
            deciding = frozenset(column for column, effect in effects.items() if column and effect.rows)
            is_alone = view.schema in USUAL_SCHEMAS or namesakes[view.name.casefold()] == 1
            target = Target(view, sorted(columns), dialect, is_alone)
            self._by_name[view.name.casefold()].append(Through(target, behind, deciding))
        self.names = sorted(self._by_name, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, self.names))})(?!\w)")
        self.notes = []
        if untraced := [str(made.table) for made in graph.untraced]:
            count = counted(len(untraced), "view")
            self.notes.append(f"Queries may be missing for {count} that could not be traced: {listing(untraced)}.")

    def named_in(self, folded_text: str) -> list["Through"]:
        names = dict.fromkeys(self._pattern.findall(folded_text)) if self.names else ()
        return [view for name in names for view in self._by_name[name]]
