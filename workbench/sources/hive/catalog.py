"""What DESCRIBE says of a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import unquote

from workbench.model.report import Column
from workbench.sources.files.listing import NULL_PARTITION
from workbench.sources.hive.dialect import described
from workbench.sources.hive.layout import PROPERTY, Layout, layout_from
from workbench.sources.hive.literals import quoted, text_literal


@dataclass(frozen=True)
class Description:
    columns: tuple[Column, ...]
    partitioned: bool = False
    location: str = ""
    size: int | None = None
    layout: Layout | None = None  # if we made the table


def description_of(rows: Sequence[Any]) -> Description:
    """Spark lists partition columns twice, and Hive only in their own section."""
    columns = dict[str, Column]()
    facts = dict[str, str]()
    section = "columns"
    for name, value, comment in ((row[0] or "", row[1] or "", row[2] or "") for row in rows):
        if name.startswith("# "):
            section = section if name.strip() == "# col_name" else name.strip()
        elif section in ("columns", "# Partition Information") and name.strip() and value.strip():
            columns.setdefault(name.rstrip(), replace(described(name.rstrip(), value), comment=comment.strip()))
        elif name.strip():
            facts[name.strip(" :")] = value.strip()
        else:  # Hive indents the table's parameters by one column
            facts[value.strip()] = comment.strip()
        facts[section] = ""
    everything = " ".join(f"{name}={value}" for name, value in facts.items())
    size = re.search(r"(?:Statistics|totalSize)=(\d+)", everything)
    our_property = re.search(rf"{re.escape(PROPERTY)}=([\w=-]+)", everything)
    partitioned = "# Partition Information" in facts
    layout = layout_from(our_property[1]) if our_property else None
    return Description(
        tuple(columns.values()), partitioned, facts.get("Location", ""), int(size[1]) if size else None, layout
    )


def partition_filter(spec: str) -> str:
    """The filter for a partition with a name such as year=2024/month=1."""
    tests = []
    for part in spec.split("/"):
        name, value = map(unquote, part.split("=", 1))
        test = "IS NULL" if value == NULL_PARTITION else f"= {text_literal(value)}"
        tests.append(f"{quoted(name)} {test}")
    return " AND ".join(tests)
