import random
from itertools import combinations, pairwise

import numpy as np
import pytest

from workbench.model.selection import TableName
from workbench.structure.keys import Key, Standing
from workbench.structure.layout import HEAD, ROW, laid_out


def tangle(size, seed):
    """With hubs, cycles, keys to their own table and tables without any."""
    dice = random.Random(seed)
    tables = [TableName("t" * dice.randint(1, 40) + str(n)) for n in range(size)]
    keys = []
    for n in range(size * 5 // 4):
        child = dice.choice(tables)
        parent = dice.choice([child, dice.choice(tables), *dice.choices(tables[: 1 + size // 6], k=4)])
        keys.append(Key(child, (f"c{n}",), parent, (dice.choice(["id", "id", "code"]),), Standing.DECLARED))
    return tables, keys


@pytest.mark.parametrize(("size", "seed"), [*((n, n) for n in range(1, 25)), (68, 1), (68, 2), (700, 1)])
def test_no_line_passes_behind_a_box(size, seed):
    tables, keys = tangle(size, seed)
    layout = laid_out(tables, keys)
    boxes = {box.table: box for box in layout.boxes}
    assert set(boxes) == set(tables) and {route.key for route in layout.routes} == set(keys)
    left, top, right, bottom = np.array([(b.x, b.y, b.x + b.width, b.y + b.height) for b in layout.boxes]).T
    for box in layout.boxes:
        meets = (left < box.x + box.width) & (box.x < right) & (top < box.y + box.height) & (box.y < bottom)
        assert meets.sum() == 1
    for route in layout.routes:
        for (a, b), (c, d) in pairwise(route.points):
            assert a == c or b == d
            assert 0 <= c <= layout.width and 0 <= d <= layout.height
            assert not ((left < max(a, c)) & (min(a, c) < right) & (top <= max(b, d)) & (min(b, d) <= bottom)).any()
        key = route.key
        for (x, y), table, names in ((route.points[0], *key.ends[2:]), (route.points[-1], *key.ends[:2])):
            box = boxes[table]
            assert x in (box.x, box.x + box.width) and box.rows[(y - box.y - HEAD) // ROW] == names[0]


def test_lines_to_different_keys_never_share_an_upright():
    uprights = [
        (route.key.ends[2:], a, min(b, d), max(b, d))
        for route in laid_out(*tangle(68, 3)).routes
        for (a, b), (c, d) in pairwise(route.points)
        if a == c
    ]
    for (key, x, low, high), (other, other_x, other_low, other_high) in combinations(uprights, 2):
        assert key == other or x != other_x or high < other_low or other_high < low


def test_a_star_is_no_tower():
    hub = TableName("hub")
    keys = [Key(TableName(f"t{n}"), ("hub_id",), hub, ("id",), Standing.LIKELY) for n in range(300)]
    layout = laid_out([], keys)
    assert layout.height < layout.width < 4 * layout.height
