"""Bins and lengths as charts, and the sentence that replaces a chart which would say nothing."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate, pairwise

from workbench.model.names import counted
from workbench.model.report import Column, TableReport
from workbench.model.results import Bin, LengthCount, Statistics, ValueDistribution
from workbench.model.values import Kind
from workbench.model.views import Chart
from workbench.profiles.histogram import far_ends

_ID_NAME = re.compile(r"(?:^|[\W_])(?i:id|key)$|[a-z](?:Id|ID|Key)$")
_YEAR = re.compile(r"(1[5-9]|2[01])\d\d")
_LENGTHS_THAT_FIT = 60


def readable(texts: Sequence[str], kind: Kind) -> list[str]:
    """The values along an axis, without what they all share, such as midnight or trailing zeros."""
    if kind.is_number:
        return list(texts) if all(map(_YEAR.fullmatch, texts)) else [_number(text) for text in texts]
    labels = [re.sub(r"(?<=:\d\d)[-+]\d\d:\d\d$", "", text) for text in texts]
    for ending in (r" 00:00:00$", r"(?<=\d\d:\d\d):00$", r"(?<=\d{4}-\d\d)-01$", r"(?<=\d{4})-01$"):
        if all(re.search(ending, label) for label in labels):
            labels = [re.sub(ending, "", label) for label in labels]
    return labels


def _number(text: str) -> str:
    number = Decimal(text)
    if "e" in text.lower() and abs(number.adjusted()) > 9:
        return text
    written = f"{number:,f}"
    return written.rstrip("0").rstrip(".") if "." in written else written


def histogram_chart(column: Column, bins: Sequence[Bin], far: tuple[bool, bool] | None = None) -> Chart:
    kind = column.measured_kind
    far = far or far_ends(bins, column)
    far_low, far_high = far
    body = bins[far_low : len(bins) - far_high]
    inner = readable([*(item.low for item in body), body[-1].high], kind)
    one_each = kind is Kind.INTEGER and all(int(b.high) - int(b.low) == 1 and len(b.low) < 5 for b in body)
    labels = inner[:-1] if one_each else [f"{low} to under {high}" for low, high in pairwise(inner)]
    edges = list(inner)
    if far_low:
        labels.insert(0, f"< {inner[0]}")
        edges.insert(0, bins[0].low)
    if far_high:
        labels.append(f"≥ {inner[-1]}")
        edges.append(bins[-1].high)
    first = int(body[0].low) - far_low if one_each else 0
    return Chart(
        f"Histogram of {column.name}",
        column.name,
        tuple(labels),
        tuple(item.count for item in bins),
        edges=() if one_each else tuple(edges),
        positions=tuple(range(first, first + len(bins))) if one_each else (),
        note="Far values are gathered in a pale end bar" if any(far) else "",
        far=far,
    )


def histogram_sentence(result: Statistics, table: TableReport) -> str:
    column = table.column(result.columns[0])
    if result.minimum is None or result.maximum is None:
        return ""
    if result.minimum == result.maximum:
        return f"The only value of {column.name} is {result.minimum}."
    if column.kind is not Kind.INTEGER:
        return ""
    values = table.find(ValueDistribution, column.name)
    if not values or values.distinct < 0.95 * (result.count or 0):
        return ""
    is_dense = values.distinct >= 20 and int(result.maximum) - int(result.minimum) < 1.1 * values.distinct
    if is_dense or _ID_NAME.search(column.name):
        return f"{column.name} looks like an identifier. It runs from {result.minimum} to {result.maximum}."
    return ""


def length_chart(name: str, lengths: Sequence[LengthCount]) -> Chart:
    """`lengths` come shortest first. The last bar gathers a few that are far longer than the rest."""
    total = sum(item.count for item in lengths)
    running = accumulate(item.count for item in lengths)
    usual = next(item.length for item, rows in zip(lengths, running, strict=True) if rows >= 0.95 * total)
    limit = max(2 * usual, lengths[0].length + _LENGTHS_THAT_FIT)
    body = [item for item in lengths if item.length <= limit]
    labels = [f"{item.length:,}" for item in body]
    far_rows = total - sum(item.count for item in body)
    if far_rows:
        labels.append(f"> {body[-1].length:,}")
        body.append(LengthCount(body[-1].length + 1, far_rows))
    return Chart(
        f"Lengths of {name}",
        "Length in characters",
        tuple(labels),
        tuple(item.count for item in body),
        positions=tuple(item.length for item in body),
        far=(False, bool(far_rows)),
    )


def length_sentence(column: Column, lengths: Sequence[LengthCount]) -> str:
    if len(lengths) == 1:
        return f"Every value of {column.name} is {counted(lengths[0].length, 'character')} long."
    if column.kind is Kind.BOOLEAN:
        return f"{column.name} is true or false, written in {lengths[0].length} to {lengths[-1].length} characters."
    return ""
