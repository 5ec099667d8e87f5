"""Finds a column's few possible parents, by name or by value, without trying every key."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.selection import TableName
from workbench.structure.key_facts import Facts
from workbench.structure.key_names import IN_FULL, LAST_WORDS, abbreviates, singular

_MOST_NAMED = 24  # parents that are tried for one column
_MOST_BY_VALUE = 8
_MOST_NAMESAKES = 2
_WINDOW = 64


class Proof(Enum):
    """What the values must show before a name is believed."""

    MOST = auto()  # half of the rows are found
    NEARLY_ALL = auto()
    SPREAD = auto()  # and the values range over the keys, as small counts do not
    COVER = auto()  # and nearly every key is used


@dataclass(frozen=True)
class Lead:
    parent: Facts
    weight: float
    proof: Proof
    reason: str


class KeyIndex:
    def __init__(self, columns: Sequence[Facts]) -> None:
        tables: dict[TableName, list[Facts]] = defaultdict(list)
        for facts in columns:
            tables[facts.table].append(facts)
        self._forms = {table: members[0].table_words.short_forms() for table, members in tables.items()}
        self._table_stems = {members[0].table_words.stem for members in tables.values()}
        # `emp_no` is at home in `employees`, even though `dept_emp` ends with it.
        self._at_home = {
            facts.name.stem
            for facts in columns
            if facts.is_key and len(facts.table_words.words) == 1 and facts.table_words.stem.startswith(facts.name.stem)
        }
        self.identifiers = {key for members in tables.values() for key in self._find_identifiers(members)}
        keys = [facts for facts in columns if facts in self.identifiers or (facts.is_key and not facts.span)]
        keys = [key for key in keys if not key.is_prose]
        self._by_table: dict[str, list[tuple[Facts, int]]] = defaultdict(list)
        self._by_name: dict[str, list[Facts]] = defaultdict(list)
        self._by_initial: dict[str, list[Facts]] = defaultdict(list)
        self._identifiers_of: dict[TableName, list[Facts]] = defaultdict(list)
        for key in keys:
            self._add(key)
        self._people = [key for key in keys if key in self.identifiers and key.table_words.is_of_people]
        self._clients = [key for key in keys if key in self.identifiers and key.table_words.is_of_clients]
        self._by_highest = sorted((key for key in keys if key.span), key=_highest)
        self._by_text = _holders([key for key in keys if key in self.identifiers or key.name.mark], columns)

    def claim(self, facts: Facts) -> int:
        """How closely the column is named after its own table."""
        if not facts.name.words:
            return IN_FULL
        stem = facts.name.stem
        closeness = self._forms[facts.table].get(stem, int(abbreviates(stem, facts.table_words.stem)))
        if closeness == LAST_WORDS and stem in self._at_home and stem not in self._table_stems:
            return 0
        return 0 if closeness < IN_FULL and stem in self._table_stems and facts.position else closeness

    def _find_identifiers(self, columns: list[Facts]) -> list[Facts]:
        """The columns that identify one table's rows. Those of an empty table are known by name alone."""
        keys = [facts for facts in columns if facts.is_key or not facts.rows]
        named = [key for key in keys if key.name.mark and self.claim(key)]
        if any(key.name.is_firm or not key.position for key in named):
            return named
        first = [key for key in keys if not key.position]
        return named + (first or [key for key in keys if key.name.is_firm and not key.is_uuid][:1])

    def _add(self, key: Facts) -> None:
        identifies = key in self.identifiers
        for form, closeness in self._forms[key.table].items():
            if identifies or closeness >= LAST_WORDS:
                self._by_table[form].append((key, closeness))
        is_its_tables = self.claim(key) or (key.name.text.startswith(key.table_words.stem) and not key.name.is_label)
        if key.name.words and (identifies or key.name.mark or is_its_tables):
            self._by_name[key.name.stem].append(key)
        if identifies:
            self._identifiers_of[key.table].append(key)
            self._by_initial[key.table_words.stem[:1]].append(key)

    def by_name(self, child: Facts) -> list[Lead]:
        leads = list(self._whole_name(child))
        if not (child in self.identifiers and self.claim(child)):
            leads += self._part_of_name(child)
            leads += self._role(child)
        best: dict[Facts, Lead] = {}
        for lead in sorted(leads, key=lambda lead: (-lead.weight, -nearness(child, lead.parent))):
            if lead.parent is not child:
                best.setdefault(lead.parent, lead)
        return [best[key] for key in _varied(best, _MOST_NAMED)]

    def _same_name(self, child: Facts) -> list[Facts]:
        return [key for key in self._by_name.get(child.name.stem, ()) if key.table != child.table]

    def _whole_name(self, child: Facts) -> Iterator[Lead]:
        name = child.name
        if not name.words:
            if name.mark == "sku":  # the one mark that is a name too
                skus = (key for key in self._by_text.get(child, ()) if key.name == name and not child.is_key)
                yield from (Lead(key, 0.9, Proof.MOST, "the columns have the same name") for key in skus)
            return
        for key, _ in self._by_table.get(child.table_words.stem + name.stem, ()):
            if key.table_words.stem == child.table_words.stem + name.stem:
                yield Lead(key, 1, Proof.MOST, "its name, after its table's, refers to the table")
        for key, closeness in self._by_table.get(name.stem, ()):
            if key.table == child.table:
                continue
            if closeness == IN_FULL:
                yield Lead(key, 1, Proof.MOST, "its name refers to the table")
            elif closeness == LAST_WORDS and (not key.name.words or self.claim(key) or not key.span):
                yield Lead(key, 0.9, Proof.MOST, "its name refers to the table")
            elif name.mark:
                yield Lead(key, 0.75, Proof.SPREAD, "its name is part of the table's")
        for key in self._same_name(child):
            weight, proof = (0.95, Proof.MOST) if self.claim(key) else (0.8, Proof.NEARLY_ALL)
            yield Lead(key, weight, proof, "the columns have the same name")
        if name.mark and name.stem not in self._by_table and len(name.text) <= 5:
            for key in self._by_initial.get(name.text[0], ()):
                if key.table != child.table and abbreviates(name.text, "".join(key.table_words.words)):
                    yield Lead(key, 0.7, Proof.SPREAD, "its name is short for the table's")

    def _part_of_name(self, child: Facts) -> Iterator[Lead]:
        name = child.name
        starts = {len("".join(name.words[:at])) for at in range(1, len(name.words))}
        for start in range(1, len(name.text) - 2):
            if start not in starts and (len(name.words) > 1 or len(name.text) - start < 4):
                continue
            end = singular(name.text[start:])
            weight = 0.8 + 0.05 * len(end) / len(name.text)  # the longest ending is the best
            for key, closeness in self._by_table.get(end, ()):
                if closeness >= LAST_WORDS:
                    yield Lead(key, weight, Proof.NEARLY_ALL, "its name ends with the table's")
            for key in self._by_name.get(end, ()):
                if key.name.mark == name.mark and key in self.identifiers:
                    yield Lead(
                        key, weight if self.claim(key) else 0.7, Proof.NEARLY_ALL, "its name ends with the key's"
                    )
        for stop in range(4, len(name.text)):
            for key, closeness in self._by_table.get(singular(name.text[:stop]), ()):
                if key.table == child.table or key not in self.identifiers:
                    continue
                if closeness == IN_FULL and name.is_firm:
                    yield Lead(key, 0.7, Proof.SPREAD, "its name starts with the table's")
                elif key.table_words.stem.startswith(name.text[:stop]) and (stop in starts or not starts):
                    yield Lead(key, 0.68, Proof.COVER, "its name starts like the table's")

    def _role(self, child: Facts) -> Iterator[Lead]:
        name = child.name
        if name.is_role:
            for key in self._people:
                weight = 0.72
                if name.is_superior and key.table == child.table:
                    weight = 0.78
                elif name.is_superior and key.table_words.is_of_staff:
                    weight = 0.74
                yield Lead(key, weight, Proof.NEARLY_ALL, "its name is that of a person's role")
            for key in self._clients:
                if not name.is_superior and key.table != child.table:
                    yield Lead(key, 0.7, Proof.SPREAD, "its name is that of a person's role")
        # A department's manager is no department. NULL is the sign of a hierarchy's top.
        if name.is_relative or (name.is_superior and child.nulls and not self._people):
            for key in self._identifiers_of[child.table]:
                yield Lead(key, 0.76, Proof.NEARLY_ALL, "its name refers to another row of its table")

    def by_value(self, child: Facts) -> list[Facts]:
        """For numbers, the keys that end soonest after them. For texts, those that have one of a few."""
        if child.span:
            first = bisect_left(self._by_highest, child.span[1], key=_highest)
            near = self._by_highest[first : first + _WINDOW]
            near.sort(key=lambda key: (_highest(key), -nearness(child, key)))
            keys = [key for key in near if key.span and key.span[0] <= child.span[0]]
        else:
            keys = sorted(self._by_text.get(child, ()), key=lambda key: -nearness(child, key))
        return _varied((key for key in keys if key is not child and key.rows >= 0.9 * child.distinct), _MOST_BY_VALUE)


def nearness(child: Facts, parent: Facts) -> int:
    """Tells apart like tables in several schemas, or with several prefixes."""
    shared = child.table_words.labels & parent.table_words.labels
    return 2 * (child.table.schema == parent.table.schema) + len(shared)


def _varied(keys: Iterable[Facts], most: int) -> list[Facts]:
    """The first ones, with only a few of those that are copies of one table."""
    seen: Counter[tuple[str, str]] = Counter()
    kept = []
    for key in keys:
        name = key.table_words.stem, key.column.name
        seen[name] += 1
        if seen[name] <= _MOST_NAMESAKES:
            kept.append(key)
    return kept[:most]


def _highest(key: Facts) -> int:
    return key.span[1] if key.span else 0


def _holders(keys: Sequence[Facts], columns: Sequence[Facts]) -> dict[Facts, list[Facts]]:
    """For each column of texts, the keys that have its first, middle or last value. All are looked up in one pass."""
    probes = {
        facts: facts.held.texts.take([0, facts.distinct // 2, facts.distinct - 1]).to_pylist()
        for facts in columns
        if facts.held and not facts.span
    }
    texts = {key: key.held.texts for key in keys if key.held and not key.span}
    if not texts:
        return {}
    wanted = pa.array({text for values in probes.values() for text in values}, pa.large_string())
    is_probe = pc.is_in(pa.chunked_array(texts.values()), wanted)
    holders = defaultdict(list)
    start = 0
    for key, values in texts.items():
        for text in values.filter(is_probe.slice(start, len(values))).to_pylist():
            holders[text].append(key)
        start += len(values)
    return {
        facts: list(dict.fromkeys(key for text in values for key in holders[text])) for facts, values in probes.items()
    }
