"""What the names of columns and tables say about keys.

Names are reduced to lower-case letters without separators, since many databases fold `SalesRepID` into `salesrepid`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

# How closely a name matches a table's name.
IN_FULL = 3
LAST_WORDS = 2
ANY_PART = 1

_FIRM_MARKS = ("uuid", "guid", "id", "key", "ref", "fk", "pk", "sk")
_SOFT_MARKS = ("number", "code", "num", "nbr", "sku", "no", "nr", "cd")  # a line number or a zip code is no key
_MARKS = (*_FIRM_MARKS, *_SOFT_MARKS)
_UNMARKED = re.compile(r"(pa|val|gr|l?iqu|hybr|vo|ac|sol|flu|b)id$|(tur|hoc|mon)key$|(ta|ri|di|de|ma)sk$|pref$")
_TABLE_MARKS = {"dim", "tbl", "tb", "fact", "fct", "stg", "t", "lkp", "lu", "ref", "lookup", "mst"}
_EXTENSIONS = re.compile(r"(\.(csv|tsv|txt|parquet|xlsx?|ods|jsonl?|ndjson|xml|feather|gz|bz2|xz|zst|zip))+$", re.I)
_IRREGULAR = {
    "people": "person", "children": "child", "men": "man", "criteria": "criterion", "indices": "index",
    "matrices": "matrix", "vertices": "vertex", "analyses": "analysis", "diagnoses": "diagnosis", "quizzes": "quiz",
    "shelves": "shelf", "halves": "half",
}  # fmt: skip
_SUPERIORS = ("manager", "mgr", "supervisor", "boss", "reportsto", "mentor")
_ROLES = (
    *_SUPERIORS, "owner", "author", "creator", "editor", "approver", "reviewer", "assignee", "assignedto", "reporter",
    "requester", "sender", "recipient", "rep", "representative", "clerk", "cashier", "lead", "leader", "head",
    "advisor", "adviser", "operator", "moderator", "follower", "buyer", "seller", "salesperson", "technician",
)  # fmt: skip
_STAFF = ("employee", "emp", "staff", "worker", "agent", "personnel", "instructor", "teacher", "professor", "doctor")
_PEOPLE = (*_STAFF, "user", "person", "member")
_CLIENTS = ("customer", "client", "account", "contact")
_RELATIVES = ("parent", "previous", "prev", "next", "predecessor", "successor", "replyto", "duplicateof", "root")
_MEASURES = (
    "count", "cnt", "qty", "quantity", "total", "amount", "size", "level", "rank", "score", "age", "year", "month",
    "day", "days", "hours", "minutes", "price", "cost", "rate", "length", "weight", "position", "seq", "limit", "flag",
)  # fmt: skip
_MEASURE_STARTS = ("num", "n", "max", "min", "total", "avg", "count", "is", "has")


@lru_cache(4096)
def singular(word: str) -> str:
    """The same for a noun and its plural, though not always a word."""
    word = re.sub("mens$", "men", word)  # "specimens" must end as "specimen" does
    word = next((word.removesuffix(end) + one for end, one in _IRREGULAR.items() if word.endswith(end)), word)
    word = re.sub(r"(?<=\w\w)(ies?|y|e?s|e)$", "", word)
    return re.sub(r"(?<=\w[aiu])s$|(?<=s)s$", "", word)  # the s of "status" looks like a plural's


def words_of(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+", name)]


@dataclass(frozen=True)
class ColumnName:
    """`ship_to_address_id` has the words ship, to and address, and the mark id."""

    words: tuple[str, ...]
    mark: str

    @property
    def text(self) -> str:
        return "".join(self.words)

    @property
    def stem(self) -> str:
        return singular(self.text)

    @property
    def is_firm(self) -> bool:
        return self.mark in _FIRM_MARKS

    @property
    def is_measure(self) -> bool:
        if self.is_firm or not self.words:
            return False
        is_plural = self.text.endswith("s") and not self.text.endswith(("ss", "us", "is"))
        glued = self.text.endswith(("count", "qty", "total")) and not self.text.endswith(("account", "discount"))
        return self.words[-1] in _MEASURES or self.words[0] in _MEASURE_STARTS or is_plural or glued

    @property
    def is_label(self) -> bool:
        """Such a column may be unique, but is copied rather than referred to."""
        return self.text.endswith(("name", "title", "description", "desc", "label", "email", "phone"))

    @property
    def is_superior(self) -> bool:
        return self.text.endswith(_SUPERIORS)

    @property
    def is_role(self) -> bool:
        """Whether it names a person's role, as `owner` and `created_by` do."""
        return self.text.endswith((*_ROLES, "edby")) or self.words[-1:] == ("by",)

    @property
    def is_relative(self) -> bool:
        return self.text.endswith(_RELATIVES) or (self.is_firm and self.text.startswith(_RELATIVES))


def column_names(names: Sequence[str]) -> list[ColumnName]:
    """Parses the names of one table's columns.

    A short prefix that all of them have, like the o of `o_custkey`, means nothing.
    """
    split = [words_of(name) for name in names]
    firsts = {words[0] if len(words) > 1 else "" for words in split}
    is_prefixed = len(split) > 1 and len(firsts) == 1 and 0 < len(min(firsts)) <= 3 and min(firsts) not in _MARKS
    parsed = [_column_name(words[1:] if is_prefixed else words) for words in split]
    if is_prefixed:  # but in `emp_id, emp_name` it is all that names the key
        return [name if name.words else _column_name(whole) for name, whole in zip(parsed, split, strict=True)]
    return parsed


def _column_name(words: list[str]) -> ColumnName:
    if len(words) > 1 and words[0] in ("id", "fk", "pk"):
        return ColumnName(_column_name(words[1:]).words, "id")
    last = words[-1] if words else ""
    mark = "" if _UNMARKED.fullmatch(last) else next((mark for mark in _MARKS if last.endswith(mark)), "")
    return ColumnName(tuple(filter(None, [*words[:-1], last.removesuffix(mark)])), mark)


@dataclass(frozen=True)
class TableWords:
    words: tuple[str, ...]
    stem: str
    labels: frozenset[str]  # its words and numbers, which tables that belong together share

    @classmethod
    def of(cls, name: str) -> "TableWords":
        name = _EXTENSIONS.sub("", name)
        all_words = words_of(name)
        words = [word for word in all_words if word not in _TABLE_MARKS] or all_words
        if words:
            words[0] = re.sub(r"^(tbl|dim(?!ens))(?=...)", "", words[0])
        labels = frozenset(map(singular, all_words)) | frozenset(re.findall(r"\d+", name))
        return cls(tuple(words), singular("".join(words)), labels)

    @property
    def is_of_staff(self) -> bool:
        return self.stem.endswith(tuple(map(singular, _STAFF)))

    @property
    def is_of_people(self) -> bool:
        return self.stem.endswith(tuple(map(singular, _PEOPLE)))

    @property
    def is_of_clients(self) -> bool:
        return self.stem.endswith(tuple(map(singular, _CLIENTS)))

    def short_forms(self) -> dict[str, int]:
        """What a column may call the table, each with its closeness."""
        text = "".join(self.words)
        parts = [text[:end] for end in range(3, len(text))] + [text[start:] for start in range(1, len(text) - 3)]
        forms = dict.fromkeys(map(singular, parts), ANY_PART)
        forms |= {singular("".join(self.words[start:])): LAST_WORDS for start in range(1, len(self.words))}
        return forms | {self.stem: IN_FULL}


def abbreviates(short: str, whole: str) -> bool:
    """Whether `short` has some of the word's letters in order, as dept has those of department."""
    letters = iter(whole)
    return 2 < len(short) < len(whole) and short[0] == whole[0] and all(letter in letters for letter in short)
