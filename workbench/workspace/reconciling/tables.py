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
from workbench.workspace.reconciling.sides import Input, Profiled

_FILES_TO_LOOK_AT = 5
_A_VIEW = "It is a view, and the other side has no table of this name."
_AN_UNREAD_VIEW = "It is a view that could not be read for the profile, so the script left it out too."


@dataclass(frozen=True)
class TablePair:
    """One side may lack the table."""

    name: str
    left: Input | None
    right: Input | None
    other_tables: tuple[str, ...] = ()  # tables that were left out, although the user did not choose this one
    left_out: str = field(default="", compare=False)  # why it is only named, and not compared

    @property
    def has_both(self) -> bool:
        return bool(self.left and self.right)


@dataclass(frozen=True)
class _Tables:
    """One side's tables, by the names that pair them. Views and other databases are compared only on request."""

    tables: dict[str, Input]
    views: dict[str, Input]
    is_one: bool  # a single file or feed, whose name says nothing
    elsewhere: dict[str, Input] = field(default_factory=dict)  # in the server's other databases, also on request
    is_a_workbook: bool = False  # so it could have held more tables

    def named(self, wanted: str) -> dict[str, Input]:
        return _matching(wanted, self.tables | self.views) or _matching(wanted, self.elsewhere)


def _matching(wanted: str, tables: dict[str, Input]) -> dict[str, Input]:
    if wanted in tables:
        return {wanted: tables[wanted]}
    pattern = wanted.casefold().replace("[", "[[]")
    return {
        name: given
        for name, given in tables.items()
        if fnmatchcase(name.casefold(), pattern) or fnmatchcase(given.choice.table.name.casefold(), pattern)
    }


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
    reading = reading if source.is_files else Reading()
    inputs = {entry: Input(source, TableChoice(entry.table, reading=reading)) for entry in entries}
    main = [entry for entry in entries if entry.kind == "sheet" or entry.default]
    if source.is_files and len(main) == 1:
        only = inputs[main[0]]
        return _Tables({_short_name(only): only}, {}, is_one=True, is_a_workbook=main[0].kind == "sheet")
    near = {entry: given for entry, given in inputs.items() if not entry.is_elsewhere} or inputs
    return _Tables(
        {str(entry.table): given for entry, given in near.items() if entry.kind != "view"},
        {str(entry.table): given for entry, given in near.items() if entry.kind == "view"},
        False,
        {str(entry.table): given for entry, given in inputs.items() if entry not in near},
    )


def _file_by_file(files: Sequence[Source], reading: Reading, job: Job) -> _Tables:
    tables: dict[str, Input] = {}
    for file in files:
        for name, given in _tables_of(file, reading, job).tables.items():
            tables[given.title if name in tables else name] = given
    return _Tables(tables, {}, False)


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
    sides = []
    for source, in_folder in zip((left, right), files, strict=True):
        if in_folder and not _are_alike(in_folder, reading, job):
            sides.append(_file_by_file(in_folder, reading, job))
        else:
            sides.append(_tables_of(source, reading, job))
    for at, (side, other) in enumerate((sides, sides[::-1])):
        theirs = {bare(_short_name(given)) for given in other.tables.values()}
        if side.is_one and not other.is_one and any(bare(Path(file.name).stem) in theirs for file in files[at]):
            sides[at] = _file_by_file(files[at], reading, job)
    return sides


def _pairs(left: dict[str, Input], right: dict[str, Input]) -> list[TablePair]:
    """Pairs tables by full name, else by name without the schema, else by the name that our CREATE TABLE gives."""
    short = {name: _short_name(given) for name, given in (left | right).items()}
    spellings = str, str.casefold, lambda name: short[name].casefold(), lambda name: bare(short[name])
    pairs = paired_names(list(left), list(right), spellings)
    pairs |= _renamed(left, right, pairs)
    pairs |= {one: other for other, one in _renamed(right, left, {b: a for a, b in pairs.items()}).items()}
    from_left = [TablePair(name, given, right.get(pairs.get(name, ""))) for name, given in left.items()]
    return from_left + [TablePair(name, None, given) for name, given in right.items() if name not in pairs.values()]


def _renamed(source: dict[str, Input], copy: dict[str, Input], known: dict[str, str]) -> dict[str, str]:
    """Finds more pairs among the names that our CREATE TABLE would give.

    A database without schemas tells a.t from b.t as a_t and b_t, and any database may have shortened a name.
    """
    pairs = dict(known)
    tables = [TableName(_short_name(given), given.choice.table.schema) for given in source.values()]
    for target in TARGETS.values():
        free = [(name, _short_name(given)) for name, given in copy.items() if name not in pairs.values()]
        for name, new in zip(source, table_names(tables, target), strict=True):
            alike = [other for other, short in free if short.casefold() == new.name.casefold()]
            if name not in pairs and len(alike) == 1 and new.name != _short_name(source[name]):
                pairs[name] = alike[0]
    return {name: other for name, other in pairs.items() if name not in known}


def partners_of(inputs: Sequence[Input], other: Source, job: Job) -> list[TablePair]:
    """Gives a pair for each of these tables, in their order. The other source's further tables are ignored."""
    left = dict(zip(tell_apart(str(given.choice.table) for given in inputs), inputs, strict=True))
    theirs = _tables_of(other, Reading(), job)
    return _pairs(left, theirs.tables)[: len(inputs)]


def pairs_of_profile(profiled: Profiled, other: Source, job: Job) -> list[TablePair]:
    return [
        replace(pair, left_out=_AN_UNREAD_VIEW) if side.choice.table in profiled.unread_views else pair
        for side, pair in zip(profiled.tables, partners_of(profiled.tables, other, job), strict=True)
    ]


def paired_tables(left: Source, right: Source, wanted: Sequence[str], reading: Reading, job: Job) -> list[TablePair]:
    """`wanted` has names, patterns, and LEFT=RIGHT for two names. Without any, every table is meant."""
    one, other = _both(left, right, reading, job)
    return _paired(one, other, wanted)


def _paired(one: _Tables, other: _Tables, wanted: Sequence[str]) -> list[TablePair]:
    pairs = [pair for name in wanted for pair in _wanted(one, other, name)]
    if not wanted and len(one.tables) == len(other.tables) == 1:
        pairs = [_as_one(one.tables, other.tables, other.is_one)]
    elif not wanted:
        pairs = _pairs(one.tables, other.tables)
        pairs = _with_views_of_lone_tables(pairs, one, other)
        if any(side.is_one and not side.is_a_workbook for side in (one, other)):
            # Such a file is the copy of one table, and not of them all.
            alone = tuple(pair.name for pair in pairs if not pair.has_both)
            pairs = [replace(pair, other_tables=alone) for pair in pairs if pair.has_both]
        if not any(pair.has_both for pair in pairs):
            names = listing(list(other.tables if one.is_one else one.tables), most=8)
            raise WorkbenchError(f"No tables have the same name. Choose among {names}.", options=(Remedy.TABLE,))
    return list(dict.fromkeys(pairs))


def _with_views_of_lone_tables(pairs: list[TablePair], one: _Tables, other: _Tables) -> list[TablePair]:
    """A migration may have made a table of a view."""
    lone_left = {pair.name: pair.left for pair in pairs if pair.left and not pair.right}
    lone_right = {pair.name: pair.right for pair in pairs if pair.right and not pair.left}
    more = [pair for pair in (*_pairs(one.views, lone_right), *_pairs(lone_left, other.views)) if pair.has_both]
    paired = [side for pair in more for side in (pair.left, pair.right)]
    return [pair for pair in pairs if pair.left not in paired and pair.right not in paired] + more


def _other_views(pairs: Sequence[TablePair], one: _Tables, other: _Tables) -> list[TablePair]:
    paired = {side for pair in pairs for side in (pair.left, pair.right)}
    left, right = ({name: view for name, view in side.views.items() if view not in paired} for side in (one, other))
    return [replace(pair, left_out=_A_VIEW) for pair in _pairs(left, right)]


def pairs_for(left: Source, right: Source, one: Input | None, other: Input | None, job: Job) -> list[TablePair]:
    """Pairs the tables that a user chose on each side, where None means all. A folder may hold several."""
    one, other = (given if given and not _files_in(given.source) else None for given in (one, other))
    if one and other:
        return [TablePair(_short_name(one), one, other)]
    chosen = one or other
    is_one_of_several = chosen and (not chosen.source.is_files or str(chosen.choice.table) != chosen.source.name)
    lefts, rights = _both(left, right, Reading(), job)
    pairs = _paired(lefts, rights, [str(chosen.choice.table)] if chosen and is_one_of_several else [])
    if not (chosen or lefts.is_one or rights.is_one):
        pairs += _other_views(pairs, lefts, rights)
    if len(pairs) == 1:
        return [replace(pairs[0], left=one or pairs[0].left, right=other or pairs[0].right)]
    return pairs


def _as_one(left: dict[str, Input], right: dict[str, Input], by_the_left: bool) -> TablePair:
    ((left_name, one),) = left.items()
    ((right_name, other),) = right.items()
    return TablePair(right_name if one.source.is_files and not by_the_left else left_name, one, other)


def _wanted(one: _Tables, other: _Tables, wanted: str) -> list[TablePair]:
    is_whole_name = "=" not in wanted or one.named(wanted) or other.named(wanted)
    names = (wanted, wanted) if is_whole_name else wanted.split("=", 1)
    left = one.named(names[0])
    right = other.named(names[1])
    if not (left or right) or (not is_whole_name and not (left and right)):
        known = listing(list(one.tables | other.tables), most=8)
        raise WorkbenchError(f'There is no table called "{wanted}". There are: {known}.')
    if one.is_one and not left:
        left = one.tables
    if other.is_one and not right:
        right = other.tables
    if len(left) == len(right) == 1 and (one.is_one or other.is_one or not is_whole_name):
        return [_as_one(left, right, other.is_one or not one.is_one)]
    if is_whole_name or "*" not in wanted:  # the other side may spell a name differently, or keep it elsewhere
        pairs = _pairs(one.tables | one.views | left, other.tables | other.views | right)
        takes_both = "*" in wanted or not left
        return [pair for pair in pairs if pair.left in left.values() or (takes_both and pair.right in right.values())]
    return _pairs(left, right)
