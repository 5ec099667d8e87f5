"""Where the Map's boxes and lines go. Parents stand to the left of their children.

Boxes stand in columns. A line runs up and down only in the channels between columns, and crosses a column only in a
lane that takes its place there like a box. So no line can pass behind a box. Lines to one key share their way.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from workbench.model.selection import TableName
from workbench.structure.keys import Key

Point = tuple[int, int]
Names = tuple[str, ...]
ROW = 20
HEAD = 30
_GRID = 10  # every height is a multiple, so two level stretches are either in line or well apart
_TRACK = 7
_STUB = 16
_GAP = 40  # between groups of tables that no key joins
_SWEEPS = 8


@dataclass(frozen=True)
class Box:
    table: TableName
    title: str
    rows: tuple[str, ...]
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Route:
    key: Key
    points: tuple[Point, ...]  # from the parent to the child


@dataclass(frozen=True)
class Layout:
    boxes: tuple[Box, ...] = ()
    routes: tuple[Route, ...] = ()
    width: int = 0
    height: int = 0


@dataclass(eq=False)
class _Slot:
    """A box, or without a table a lane."""

    column: int
    height: int
    table: TableName | None = None
    y: float = 0
    pulls: list[tuple["_Slot", int]] = field(default_factory=list)  # to be level, its y is the other's plus this


@dataclass(eq=False)
class _Net:
    """The lines to one key. Channel n is to the right of column n."""

    keys: list[Key]
    lanes: dict[int, _Slot] = field(default_factory=dict)
    tracks: dict[int, int] = field(default_factory=dict)


def laid_out(tables: Sequence[TableName], keys: Sequence[Key]) -> Layout:
    """Lays out these tables, and any others that the drawn keys join."""
    keys = [key for key in keys if key.is_drawn]
    tables = list(dict.fromkeys([*tables, *(table for key in keys for table in (key.parent, key.child))]))
    uses = Counter(table.name for table in tables)
    titles = {table: table.name if uses[table.name] == 1 else str(table) for table in tables}
    parts = [_Group(members, joining, titles).layout() for members, joining in _groups(tables, keys)]
    return _packed(sorted(parts, key=lambda part: -part.height))


def _groups(tables: list[TableName], keys: list[Key]) -> Iterator[tuple[list[TableName], list[Key]]]:
    touching = defaultdict(list)
    for key in keys:
        touching[key.child].append(key)
        touching[key.parent].append(key)
    seen = set()
    for first in tables:
        if first not in seen:
            seen.add(first)
            members = [first]
            for table in members:
                new = dict.fromkeys(t for key in touching[table] for t in (key.parent, key.child) if t not in seen)
                seen.update(new)
                members += new
            yield members, list(dict.fromkeys(key for table in members for key in touching[table]))


def _packed(parts: list[Layout]) -> Layout:
    """Packs the groups in rows, to about the shape of a screen."""
    area = sum((part.width + _GAP) * (part.height + _GAP) for part in parts)
    room = max([math.sqrt(2 * area), *(part.width for part in parts)])
    boxes: list[Box] = []
    routes: list[Route] = []
    x = y = right = bottom = 0
    for part in parts:
        if x and x + part.width > room:
            x, y = 0, bottom + _GAP
        boxes += [replace(box, x=box.x + x, y=box.y + y) for box in part.boxes]
        routes += [Route(route.key, tuple((a + x, b + y) for a, b in route.points)) for route in part.routes]
        right = max(right, x + part.width)
        bottom = max(bottom, y + part.height)
        x += part.width + _GAP
    return Layout(tuple(boxes), tuple(routes), right, bottom)


def _columns_of(tables: list[TableName], keys: list[Key]) -> dict[TableName, int]:
    """A column takes only so many tables, or one table with hundreds of children would make a tower."""
    parents: dict[TableName, dict[TableName, None]] = {table: {} for table in tables}
    children: dict[TableName, dict[TableName, None]] = {table: {} for table in tables}
    for key in (key for key in keys if key.child != key.parent):
        parents[key.child][key.parent] = children[key.parent][key.child] = None
    waiting = {table: len(parents[table]) for table in tables}
    ready = [table for table in tables if not waiting[table]]
    most = max(7, math.ceil(1.25 * math.sqrt(len(tables))))
    columns: dict[TableName, int] = {}
    filled: Counter[int] = Counter()
    # Tables without parents are placed last, beside their children, and so take no room at first.
    while waiting:
        table = ready.pop() if ready else min(waiting, key=waiting.__getitem__)  # a cycle is cut here
        del waiting[table]
        column = max((columns[parent] + 1 for parent in parents[table] if parent in columns), default=0)
        while parents[table] and filled[column] >= most:
            column += 1
        columns[table] = column
        filled[column] += bool(parents[table])
        for child in (child for child in children[table] if child in waiting):
            waiting[child] -= 1
            if not waiting[child]:
                ready.append(child)
    for table in (table for table in tables if not parents[table]):
        column = min((columns[child] for child in children[table]), default=1) - 1
        while filled[column] >= most + 2:
            column -= 1
        columns[table] = column
        filled[column] += 1
    places = {column: at for at, column in enumerate(sorted(set(columns.values())))}
    return {table: places[column] for table, column in columns.items()}


class _Group:
    """Tables that keys join."""

    def __init__(self, tables: list[TableName], keys: list[Key], titles: dict[TableName, str]) -> None:
        self._titles = titles
        self._rows: dict[TableName, list[Names]] = {table: [] for table in tables}
        ends = [*(key.ends[2:] for key in keys), *(key.ends[:2] for key in keys)]
        for table, names in dict.fromkeys(ends):
            self._rows[table].append(names)
        columns = _columns_of(tables, keys)
        self._boxes = {t: _Slot(columns[t], HEAD + ROW * max(1, len(self._rows[t])), t) for t in tables}
        self._columns: list[list[_Slot]] = [[] for _ in range(max(columns.values()) + 1)]
        for slot in self._boxes.values():
            self._columns[slot.column].append(slot)
        by_parent = defaultdict(list)
        for key in keys:
            by_parent[key.ends[2:]].append(key)
        self._nets = [_Net(to_one_key) for to_one_key in by_parent.values()]
        for net in self._nets:
            for key in net.keys:
                self._connect(net, key)

    def _port(self, table: TableName, names: Names) -> tuple[_Slot, int]:
        return self._boxes[table], HEAD + ROW * self._rows[table].index(names) + ROW // 2

    def _stops(self, net: _Net, key: Key) -> list[tuple[_Slot, int]]:
        """The parent's row, each lane, and the child's row. A child that is not to the right is met from the right."""
        start, end = self._port(*key.ends[2:]), self._port(*key.ends[:2])
        first, last = start[0].column, end[0].column
        crossed = range(first + 1, last) if last > first else range(first, last, -1)
        for column in crossed:
            if column not in net.lanes:
                net.lanes[column] = _Slot(column, 0)
                self._columns[column].append(net.lanes[column])
        return [start, *((net.lanes[column], 0) for column in crossed), end]

    def _connect(self, net: _Net, key: Key) -> None:
        stops = self._stops(net, key)
        for (one, at), (other, to) in pairwise(stops):
            if one is not other and (one, at - to) not in other.pulls:
                one.pulls.append((other, to - at))
                other.pulls.append((one, at - to))

    def _arrange(self) -> None:
        """Each slot moves toward those that it is joined to, from left to right and back."""
        for slots in self._columns:
            _stack(slots, [0.0] * len(slots))
        for sweep in range(_SWEEPS):
            step = -1 if sweep % 2 else 1
            side = -step if sweep < _SWEEPS - 2 else 0  # the last two sweeps heed both sides
            for slots in self._columns[::step]:
                wanted = {slot: _wanted(slot, side) for slot in slots}
                slots.sort(key=lambda slot: wanted[slot] + slot.height / 2)
                _stack(slots, [wanted[slot] for slot in slots])
        # No column may reach beyond the fullest, or the whole would drift apart.
        room = max(_offsets(slots)[-1] + slots[-1].height for slots in self._columns)
        middle = sum(slot.y + slot.height / 2 for slot in self._boxes.values()) / len(self._boxes)
        top = _GRID * round((middle - room / 2) / _GRID)
        for slots in self._columns:
            offsets = _offsets(slots)
            slack = room - offsets[-1] - slots[-1].height
            for slot, offset in zip(slots, offsets, strict=True):
                slot.y = offset + min(max(slot.y - top - offset, 0), slack)

    def _sort_rows(self) -> None:
        """A box's rows follow the heights that their lines come from, so that those do not cross at its door."""
        heights = {}
        for net in self._nets:
            for key in net.keys:
                slot, at = self._stops(net, key)[-2]
                heights[key.ends[:2]] = slot.y + at
        for table, rows in self._rows.items():
            places = {names: heights.get((table, names), -1) for names in rows}
            rows.sort(key=places.__getitem__)

    def layout(self) -> Layout:
        self._arrange()
        self._sort_rows()
        ways = [(net, key, self._stops(net, key)) for net in self._nets for key in net.keys]
        channels: list[dict[_Net, tuple[set[int], set[int]]]] = [{} for _ in self._columns]
        for net, _, stops in ways:
            for channel, pair in _crossings(stops):
                sides = channels[channel].setdefault(net, (set(), set()))
                for slot, at in pair:
                    sides[slot.column > channel].add(int(slot.y) + at)
        widths = [max(self._width(slot.table) for slot in slots if slot.table) for slots in self._columns]
        lefts = [0]
        for column, nets in enumerate(channels):
            tracks = _lay_tracks(nets, column)
            lefts.append(lefts[-1] + widths[column] + (2 * _STUB + _TRACK * tracks if tracks else 0))
        routes = []
        for net, key, stops in ways:
            first, last = stops[0][0].column, stops[-1][0].column
            points = [(lefts[first] + widths[first], int(stops[0][0].y) + stops[0][1])]
            for channel, pair in _crossings(stops):
                x = lefts[channel] + widths[channel] + _STUB + _TRACK * net.tracks[channel]
                points += [(x, int(slot.y) + at) for slot, at in pair]
            points.append((lefts[last] + (0 if last > first else widths[last]), points[-1][1]))
            routes.append(Route(key, tuple(points)))
        boxes = [
            Box(t, self._titles[t], self._texts(t), lefts[s.column], int(s.y), widths[s.column], s.height)
            for t, s in self._boxes.items()
        ]
        height = max(int(slots[-1].y) + slots[-1].height for slots in self._columns)
        return Layout(tuple(boxes), tuple(routes), lefts[-1], height)

    def _texts(self, table: TableName) -> tuple[str, ...]:
        return tuple(", ".join(names) for names in self._rows[table])

    def _width(self, table: TableName) -> int:
        longest = max(len(text) for text in (self._titles[table], *self._texts(table)))
        return min(220, max(160, 24 + 7 * longest))


def _crossings(stops: list[tuple[_Slot, int]]) -> Iterator[tuple[int, list[tuple[_Slot, int]]]]:
    """Each channel on a line's way, with the stops before and after it."""
    first = stops[0][0].column
    step = 1 if stops[-1][0].column > first else -1
    for at in range(len(stops) - 1):
        yield first + step * at, stops[at : at + 2]


def _wanted(slot: _Slot, side: int) -> float:
    """The top that would level a slot with those joined to it: on its left for `side` -1, on its right for 1."""
    pulls = [pull for pull in slot.pulls if (pull[0].column - slot.column) * side > 0] or slot.pulls
    return sum(other.y + shift for other, shift in pulls) / len(pulls) if pulls else slot.y


def _offsets(slots: list[_Slot]) -> list[int]:
    """The tops of the slots, when they are as close together as they may be."""
    offsets = [0]
    for above, below in pairwise(slots):
        offsets.append(offsets[-1] + above.height + _GRID * (2 if above.table and below.table else 1))
    return offsets


def _stack(slots: list[_Slot], wanted: list[float]) -> None:
    """As near to the wanted tops as their order allows: slots that would overlap move together, by their mean."""
    offsets = _offsets(slots)
    runs: list[tuple[float, int]] = []
    for top, offset in zip(wanted, offsets, strict=True):
        total = top - offset
        count = 1
        while runs and runs[-1][0] / runs[-1][1] > total / count:
            earlier = runs.pop()
            total += earlier[0]
            count += earlier[1]
        runs.append((total, count))
    shifts = (_GRID * round(total / count / _GRID) for total, count in runs for _ in range(count))
    for slot, offset, shift in zip(slots, offsets, shifts, strict=True):
        slot.y = offset + shift


def _lay_tracks(nets: dict[_Net, tuple[set[int], set[int]]], channel: int) -> int:
    """Gives each net an upright track, from the heights at which it meets the channel's left and right sides."""

    def slope(net: _Net) -> tuple[int, int]:
        left, right = nets[net]
        if not left or not right:
            return -1 if left else 2, 0
        return (0, min(left)) if min(right) < min(left) else (1, -min(left))

    # A line that comes in level with where another goes out must turn first, or the two would look like one.
    comes_in = {y: net for net, (left, _) in nets.items() for y in left}
    order: dict[_Net, None] = {}
    seen = set()
    stack = sorted(nets, key=slope, reverse=True)
    while stack:
        net = stack[-1]
        seen.add(net)
        earlier = [comes_in[y] for y in sorted(nets[net][1]) if y in comes_in and comes_in[y] not in seen]
        if earlier:
            stack.append(earlier[0])
        else:
            order[stack.pop()] = None
    taken = [0] * (1 + max((y for sides in nets.values() for side in sides for y in side), default=0) // _GRID)
    for net in order:
        heights = nets[net][0] | nets[net][1]
        low, high = min(heights) // _GRID, max(heights) // _GRID + 1
        net.tracks[channel] = track = max(taken[low:high])
        taken[low:high] = [track + 1] * (high - low)
    return max(taken)
