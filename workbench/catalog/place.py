"""Where a table was read, in a form that stays the same from one run to the next."""

import glob
import hashlib
import os
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import PurePath

from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.model.selection import Source, TableChoice

_LOCAL_KINDS = ("file", "sqlite", "duckdb")
_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|"
    "sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?"
)
_STAMP = rf"(\d+|(?<![a-z])({_MONTHS})(?![a-z]))"
_STAMPS = re.compile(rf"{_STAMP}([-_. T]?{_STAMP})*", re.IGNORECASE)


@dataclass(frozen=True)
class Place:
    """Where a table was read. A filter or a query gives other rows, and so another place; another user does not."""

    address: str
    table: str  # none for a whole file
    number: int = 1  # among the tables of one file or sheet
    query: str = ""
    filter: str = ""
    is_files: bool = False
    database: str | None = None  # only in another tool's results, whose address is just a server's name

    @classmethod
    def of(cls, plan: Plan, choice: TableChoice) -> "Place":
        source = plan.source
        table = "" if source.is_files and choice.table.name == source.name else str(choice.table)
        number = choice.reading.table_number or 1
        return cls(address_of(source), table, number, choice.query, plan.scope.where, source.is_files)

    @classmethod
    def in_report(cls, report: Report, position: int) -> "Place":
        if report.plan:
            return cls.of(report.plan, report.plan.tables[position])
        table = report.tables[position]
        return cls(table.server, str(table.table), database=table.database)

    @property
    def unfiltered(self) -> "Place":
        return replace(self, filter="")

    @property
    def family(self) -> str:
        """A digest that the files of one folder share if their names differ only in numbers and months.

        It is stored, so how it is made is part of the catalog's format.
        """
        rows = ["" if self.number == 1 else str(self.number), self.query, self.filter]
        if self.database is not None:
            parts = [self.address, self.database, self.table]
        elif self.is_files:
            path = PurePath(self.address)
            parts = [str(path.parent), _undated(path.name), _undated(self.table), *rows]
        else:
            parts = [self.address, self.table, *rows]
        return hashlib.sha256("\n".join(parts).encode(errors="surrogatepass")).hexdigest()


def address_of(source: Source) -> str:
    """Gives all spellings of a path one address, since Windows ignores letter case and takes either slash."""
    is_local = source.location.startswith(("sqlite", "duckdb")) if source.is_url else source.kind in _LOCAL_KINDS
    return os.path.normcase(shown_address(source)) if is_local else shown_address(source)


def shown_address(source: Source) -> str:
    address = re.sub(r"^[\w+]+://([^/@]*@)?|\?.*", "", source.location) if source.is_url else ""
    return address or source.location


def _undated(name: str) -> str:
    return _STAMPS.sub("#", name).casefold()


def feed_pattern(location: str) -> str:
    """A pattern for the other files of a feed, if this one's name has a date or a number."""
    path = PurePath(location)
    if not _STAMPS.search(path.stem):
        return ""
    return str(PurePath(glob.escape(str(path.parent)), _STAMPS.sub("*", glob.escape(path.stem)) + path.suffix))


def feed_name(file_name: str) -> str:
    """Returns a file's name without a date or a number at either end. The 3 of s3_export is no date."""
    stem = PurePath(file_name.removesuffix(".gz")).stem
    return re.sub(rf"^{_STAMPS.pattern}[-_. ]+|[-_. (]*{_STAMPS.pattern}\)?$", "", stem, flags=re.IGNORECASE) or stem


def likeness(first: Collection[str], second: Collection[str]) -> float:
    """The share of all the column names that both have. A long name may hold the delivery's date."""

    def plain(names: Collection[str]) -> set[str]:
        return {_undated(name.strip()) if len(name) > 8 else name.casefold() for name in names}

    return len(plain(first) & plain(second)) / (len(plain(first) | plain(second)) or 1)
