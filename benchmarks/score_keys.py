"""Precision, recall and speed of `workbench relate`.

python benchmarks/score_keys.py                  the generated schemas that were used in development
python benchmarks/score_keys.py --untuned        those that were not
python benchmarks/score_keys.py --scaling        the time for 65 tables, and for ten times as many
python benchmarks/score_keys.py BARE DECLARED    a source without its keys, against its twin that has them
"""

import sys
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from key_schemas import DEVELOPMENT, UNTUNED, build

from workbench.model.plan import Plan
from workbench.model.selection import TableChoice
from workbench.sources.base import Job
from workbench.structure.relate import ends, relate
from workbench.workspace.access import connect, find_source
from workbench.workspace.open_tables import OpenTables

Pairs = set[tuple[str, str]]


@dataclass(frozen=True)
class Score:
    found: Pairs
    truth: Pairs
    seconds: float  # of this process's CPU time

    @property
    def precision(self) -> float:
        return len(self.found & self.truth) / max(1, len(self.found))

    @property
    def recall(self) -> float:
        return len(self.found & self.truth) / max(1, len(self.truth))

    def show(self, name: str) -> None:
        figures = f"precision {self.precision:.1%} of {len(self.found)}, recall {self.recall:.1%} of {len(self.truth)}"
        print(f"{name}: {figures}, {self.seconds:.2f} s")
        for word, pairs in (("wrong", self.found - self.truth), ("missed", self.truth - self.found)):
            for pair in sorted(pairs)[:20]:
                print(f"    {word}: {' -> '.join(pair)}")


def scored(location: str | Path, truth: Pairs, engine: str = "auto") -> Score:
    plan = Plan(find_source(str(location)), (), (), engine=engine)
    start = time.process_time()
    with closing(OpenTables(plan)) as tables, tables.using(Job()) as opener:
        found, problems = relate(plan, opener, Job())
    assert not problems, problems
    return Score({ends(key) for key in found if key.is_likely}, truth, time.process_time() - start)


def generated(folder: Path, schema: str, copies: int = 1, seed: int = 1) -> Score:
    path = Path(tempfile.mkdtemp(dir=folder), "keys.db")
    return scored(path, build(path, schema, copies, seed))


def declared_in(location: str) -> Pairs:
    """Keys of one column between tables that have rows."""
    with connect(find_source(location), Job()) as connection:
        tables = [entry.table for entry in connection.tables() if entry.kind != "view"]
        filled = [table for table in tables if connection.fetch(TableChoice(table), None, 1).rows]
        return {
            (f"{table}.{key.columns[0]}", f"{key.parent}.{key.parent_columns[0]}")
            for table in filled
            for key in connection.foreign_keys(table)
            if len(key.columns) == 1 and key.parent in filled
        }


def main(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if len(arguments) == 2:
            scored(arguments[0], declared_in(arguments[1])).show("Without its keys")
        elif arguments == ["--scaling"]:
            generated(folder, DEVELOPMENT["sakila"])  # so that no import is timed
            for copies in (5, 50):
                generated(folder, DEVELOPMENT["sakila"], copies).show(f"{13 * copies} tables")
        else:
            for style, schema in (UNTUNED if arguments == ["--untuned"] else DEVELOPMENT).items():
                generated(folder, schema).show(style)


if __name__ == "__main__":
    main(sys.argv[1:])
