"""Which table of the left is which of the right."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path

from workbench.changes.reconciling.proposing import paired_names
from workbench.model.codes import Remedy
from workbench.model.control import WorkbenchError
from workbench.model.names import bare, listing, tell_apart
from workbench.model.selection import Reading, Source, TableChoice, TableName
from workbench.sources import source_at
from workbench.sources.base import Job
from workbench.sources.files.lakes import is_delta
from workbench.sources.files.listing import data_files
from workbench.structure.ddl.naming import table_names
from workbench.structure.ddl.targets import TARGETS
from workbench.workspace.access import connect
from workbench.workspace.reconciling.sides import Input

_FILES_TO_LOOK_AT = 5


@dataclass(frozen=True)
class TablePair:
    """One side may lack the table."""

    name: str
    left: Input | None
    right: Input | None
    other_tables: tuple[str, ...] = ()  # that were left out although nobody chose this one


@dataclass(frozen=True)
class _Tables:
    """By the names that they are paired by. Views, and other databases' tables, are compared only on request."""

    tables: dict[str, Input]
    views: dict[str, Input]
    is_one: bool  # a single file or feed, whose name says nothing
    elsewhere: dict[str, Input] = field(default_factory=dict)  # in the server's other databases, also on request
    is_a_workbook: bool = False  # so it could have held more tables

    def named(self, wanted: str) -> dict[str, Input]:
        return _matching(wanted, self.tables | self.views) or _matching(wanted, self.elsewhere)


def _matching(wanted: str, tables: dict[str, Input]) -> dict[str, Input]:
    pattern = wanted.casefold().replace("[", "[[]")
    names = {name: (name.casefold(), own.choice.table.name.casefold()) for name, own in tables.items()}
    found = {name: own for name, own in tables.items() if any(fnmatchcase(n, pattern) for n in names[name])}
    return {wanted: tables[wanted]} if wanted in tables else found


def _short_name(given: Input) -> str:
    table = given.choice.table.name
    return Path(table.removesuffix(".gz")).stem if table == given.source.name and given.source.is_files else table


def _files_in(source: Source) -> list[Source]:
    if source.kind != "file" or not Path(source.location).is_dir() or is_delta(source.location):
        return []
    root, files = data_files(source.location)
    return [source_at(str(path)) for path in files] if all(Path(path).parent == root for path in files) else []


def _tables_of(source: Source, reading: Reading, job: Job) -> _Tables:
    with connect(source, job) as connection:
        entries = connection.tables()
    inputs = {
        own: Input(source, TableChoice(own.table, reading=reading if source.is_files else Reading())) for own in entries
    }
    is_one = source.is_files and sum(own.kind == "sheet" or own.default for own in entries) == 1
    if is_one:
        (only,) = (given for own, given in inputs.items() if own.kind == "sheet" or own.default)
        return _Tables({_short_name(only): only}, {}, True, is_a_workbook=any(own.kind == "sheet" for own in entries))
    near = {own: given for own, given in inputs.items() if not own.is_elsewhere} or inputs
    return _Tables(
        {str(own.table): given for own, given in near.items() if own.kind != "view"},
        {str(own.table): given for own, given in near.items() if own.kind == "view"},
        False,
        {str(own.table): given for own, given in inputs.items() if own not in near},
    )


def _file_by_file(files: Sequence[Source], reading: Reading, job: Job) -> _Tables:
    found: dict[str, Input] = {}
    for file in files:
        for name, given in _tables_of(file, reading, job).tables.items():
            found[given.title if name in found else name] = given
    return _Tables(found, {}, False)


def _are_alike(files: Sequence[Source], reading: Reading, job: Job) -> bool:
    headers = set()
    for file in files[:_FILES_TO_LOOK_AT]:
        with connect(file, job) as connection:
            names = connection.column_names(TableChoice(connection.tables()[0].table, reading=reading))
        headers.add(frozenset(name.casefold() for name in names))
    return len(headers) == 1


def _both(left: Source, right: Source, reading: Reading, job: Job) -> list[_Tables]:
    """A folder of like files is one table, unless its files are named after the other side's tables."""
    files = [_files_in(left), _files_in(right)]
    sides = [
        _tables_of(source, reading, job)
        if not own or _are_alike(own, reading, job)
        else _file_by_file(own, reading, job)
        for source, own in zip((left, right), files, strict=True)
    ]
    for at, (own, other) in enumerate((sides, sides[::-1])):
        theirs = {bare(_short_name(given)) for given in other.tables.values()}
        if own.is_one and not other.is_one and any(bare(Path(file.name).stem) in theirs for file in files[at]):
            sides[at] = _file_by_file(files[at], reading, job)
    return sides


def _pairs(left: dict[str, Input], right: dict[str, Input]) -> list[TablePair]:
    """By their full names, else by their names without the schema, else by those that our CREATE TABLE gives."""
    short = {name: _short_name(own) for name, own in (left | right).items()}
    spellings = str, str.casefold, lambda name: short[name].casefold(), lambda name: bare(short[name])
    pairs = paired_names(list(left), list(right), spellings)
    pairs |= _renamed(left, right, pairs)
    pairs |= {one: other for other, one in _renamed(right, left, {b: a for a, b in pairs.items()}).items()}
    found = [TablePair(name, own, right.get(pairs.get(name, ""))) for name, own in left.items()]
    return found + [TablePair(name, None, own) for name, own in right.items() if name not in pairs.values()]


def _renamed(source: dict[str, Input], copy: dict[str, Input], known: dict[str, str]) -> dict[str, str]:
    """More pairs. A database without schemas tells a.t from b.t as a_t and b_t, and any may have shortened a name."""
    pairs = dict(known)
    tables = [TableName(_short_name(own), own.choice.table.schema) for own in source.values()]
    for target in TARGETS.values():
        free = [(name, _short_name(own)) for name, own in copy.items() if name not in pairs.values()]
        for name, new in zip(source, table_names(tables, target), strict=True):
            alike = [other for other, short in free if short.casefold() == new.name.casefold()]
            if name not in pairs and len(alike) == 1 and new.name != _short_name(source[name]):
                pairs[name] = alike[0]
    return {name: other for name, other in pairs.items() if name not in known}


def partners_of(inputs: Sequence[Input], other: Source, job: Job) -> list[TablePair]:
    """A pair for each of these tables, in their order. The other source's further tables are of no concern."""
    left = dict(zip(tell_apart(str(own.choice.table) for own in inputs), inputs, strict=True))
    theirs = _tables_of(other, Reading(), job)
    return _pairs(left, theirs.tables)[: len(inputs)]


def paired_tables(left: Source, right: Source, wanted: Sequence[str], reading: Reading, job: Job) -> list[TablePair]:
    """`wanted` has names, patterns, and LEFT=RIGHT for two names. Without any, every table is meant."""
    one, other = _both(left, right, reading, job)
    found = [pair for name in wanted for pair in _wanted(one, other, name)]
    if not wanted and len(one.tables) == len(other.tables) == 1:
        found = [_as_one(one.tables, other.tables, other.is_one)]
    elif not wanted:
        found = _pairs(one.tables, other.tables)
        found = _with_views_of_lone_tables(found, one, other)
        if any(own.is_one and not own.is_a_workbook for own in (one, other)):
            # Such a file is the copy of one table, and not of them all.
            alone = tuple(own.name for own in found if not (own.left and own.right))
            found = [replace(own, other_tables=alone) for own in found if own.left and own.right]
        if not any(own.left and own.right for own in found):
            names = listing(list(other.tables if one.is_one else one.tables), most=8)
            raise WorkbenchError(f"No tables have the same name. Choose among {names}.", options=(Remedy.TABLE,))
    return list(dict.fromkeys(found))


def _with_views_of_lone_tables(pairs: list[TablePair], one: _Tables, other: _Tables) -> list[TablePair]:
    """A migration may have made a table of a view."""
    lone_left = {own.name: own.left for own in pairs if own.left and not own.right}
    lone_right = {own.name: own.right for own in pairs if own.right and not own.left}
    more = [own for own in (*_pairs(one.views, lone_right), *_pairs(lone_left, other.views)) if own.left and own.right]
    paired = [side for own in more for side in (own.left, own.right)]
    return [own for own in pairs if own.left not in paired and own.right not in paired] + more


def pairs_for(left: Source, right: Source, one: Input | None, other: Input | None, job: Job) -> list[TablePair]:
    """For a user who has chosen a table of each source, or with None all. A folder may turn out to hold several."""
    one, other = (own if own and not _files_in(own.source) else None for own in (one, other))
    if one and other:
        return [TablePair(_short_name(one), one, other)]
    chosen = one or other
    is_one_of_several = chosen and (not chosen.source.is_files or str(chosen.choice.table) != chosen.source.name)
    pairs = paired_tables(
        left, right, [str(chosen.choice.table)] if chosen and is_one_of_several else [], Reading(), job
    )
    return (
        [replace(pair, left=one or pair.left, right=other or pair.right) for pair in pairs]
        if len(pairs) == 1
        else pairs
    )


def _as_one(left: dict[str, Input], right: dict[str, Input], by_the_left: bool) -> TablePair:
    ((left_name, one),), ((right_name, other),) = left.items(), right.items()
    return TablePair(right_name if one.source.is_files and not by_the_left else left_name, one, other)


def _wanted(one: _Tables, other: _Tables, wanted: str) -> list[TablePair]:
    is_whole_name = "=" not in wanted or one.named(wanted) or other.named(wanted)
    names = (wanted, wanted) if is_whole_name else wanted.split("=", 1)
    left, right = one.named(names[0]), other.named(names[1])
    if not (left or right) or (not is_whole_name and not (left and right)):
        known = listing(list(one.tables | other.tables), most=8)
        raise WorkbenchError(f'There is no table called "{wanted}". There are: {known}.')
    left, right = (side.tables if side.is_one and not own else own for side, own in ((one, left), (other, right)))
    if len(left) == len(right) == 1 and (one.is_one or other.is_one or not is_whole_name):
        return [_as_one(left, right, other.is_one or not one.is_one)]
    if is_whole_name or "*" not in wanted:  # the other side may spell a name differently, or keep it elsewhere
        pairs = _pairs(one.tables | one.views | left, other.tables | other.views | right)
        takes_both = "*" in wanted or not left
        return [own for own in pairs if own.left in left.values() or (takes_both and own.right in right.values())]
    return _pairs(left, right)
