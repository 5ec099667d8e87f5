"""Profiles, usage, assertions and their runs as DataHub's metadata change proposals."""

import codecs
import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Any, BinaryIO

from workbench.conditions import Between, ColumnCount, Contains, HasColumns, IsNull, OneOf, RowCount, Statistic
from workbench.conditions.base import Bounded
from workbench.model import results
from workbench.model.decisions import Decisions
from workbench.model.report import Column, Report, TableReport
from workbench.model.rules import Outcome, Rule, Verdict
from workbench.model.usage import Counts
from workbench.model.values import Kind, magnitude

Proposal = dict[str, Any]
FieldPath = Callable[[str], str]  # spells a column's name as DataHub does

ENVIRONMENTS = (
    "PROD", "DEV", "TEST", "QA", "UAT", "STG", "PRE", "NON_PROD", "CORP", "SANDBOX",
    "CERT", "EI", "PRD", "RVW", "SBX", "SIT", "TST",
)  # fmt: skip
_WHOLE_TABLE = {"partition": "FULL_TABLE_SNAPSHOT", "type": "FULL_TABLE"}
_MOST_FREQUENCIES = 100
_RESULTS = {Verdict.PASSED: "SUCCESS", Verdict.FAILED: "FAILURE"}
_AGGREGATIONS = {
    "minimum": "MIN", "maximum": "MAX", "mean": "MEAN", "median": "MEDIAN", "sum": "SUM", "deviation": "STDDEV",
    "distinct": "UNIQUE_COUNT", "distinct-share": "UNIQUE_PROPORTION",
}  # fmt: skip


def _escaped(name: str) -> str:
    return name.translate({ord(","): "%2C", ord("("): "%28", ord(")"): "%29", ord("␟"): "%E2%90%9F"})


def dataset_urn(platform: str, name: str, environment: str) -> str:
    return f"urn:li:dataset:(urn:li:dataPlatform:{_escaped(platform)},{_escaped(name)},{environment})"


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None and value != []}


def _proposal(urn: str, aspect_name: str, **aspect: Any) -> Proposal:
    head = {"entityType": urn.split(":")[2], "entityUrn": urn, "changeType": "UPSERT", "aspectName": aspect_name}
    return head | {"aspect": {"json": _given(**aspect)}}


def _milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def proposals(report: Report, table: TableReport, urn: str, started: datetime, path: FieldPath) -> Iterator[Proposal]:
    filtered = report.is_filtered
    parts = ["FILTERED"] if filtered else []
    if table.sampled:
        parts.append(f"SAMPLE (sample rows {table.rows})")
    part = " ".join(parts)
    event = {
        "timestampMillis": _milliseconds(started),
        "partitionSpec": {"partition": part, "type": "QUERY"} if part else _WHOLE_TABLE,
    }
    if table.results:
        every_column = report.plan and not any(c.columns for c in report.plan.tables if c.table == table.table)
        yield _proposal(
            urn,
            "datasetProfile",
            **event,
            rowCount=table.all_rows,
            columnCount=len(table.columns) if every_column else None,
            fieldProfiles=[_field(column, table, path) for column in table.columns],
            sizeInBytes=None if table.storage.size_is_shared or filtered else table.storage.size,
        )
    if usage := table.usage:
        yield from (_usage(urn, counts, date.fromisoformat(counts.day), 1, path) for counts in usage.days)
        if not usage.days and usage.total.queries:
            since, until = (date.fromisoformat(day) if day else started.date() for day in (usage.since, usage.until))
            yield _usage(urn, usage.total, since, max(1, (until - since).days + 1), path)
    rules = report.plan.rules_by_id(table.table) if report.plan else {}
    seen: Counter[str] = Counter()
    for outcome in table.outcomes:
        seen[outcome.gist] += 1
        name = json.dumps([urn, outcome.gist, seen[outcome.gist]])
        assertion = f"urn:li:assertion:{hashlib.sha256(name.encode()).hexdigest()[:32]}"
        yield _assertion(assertion, urn, rules.get(outcome.rule), outcome, table, path)
        result = _given(
            type=_RESULTS.get(outcome.verdict, "ERROR"), rowCount=table.rows, unexpectedCount=outcome.failing
        )
        identity = {"runId": started.astimezone(UTC).isoformat(), "asserteeUrn": urn, "assertionUrn": assertion}
        yield _proposal(assertion, "assertionRunEvent", **event, **identity, status="COMPLETE", result=result)


def descriptions(
    table: TableReport, decided: Decisions, urn: str, moment: datetime, path: FieldPath
) -> Iterator[Proposal]:
    """Uses the aspects that are meant for people's words, so that a connector's schema and properties stay."""
    stamp = {"time": _milliseconds(moment), "actor": "urn:li:corpuser:unknown"}
    stamps = {"created": stamp, "lastModified": stamp}
    if text := decided.description(table):
        yield _proposal(urn, "editableDatasetProperties", **stamps, description=text)
    described = {column.name: decided.description(table, column.name) for column in table.columns}
    if fields := [{"fieldPath": path(name), "description": text} for name, text in described.items() if text]:
        yield _proposal(urn, "editableSchemaMetadata", **stamps, editableSchemaFieldInfo=fields)


def _field(column: Column, table: TableReport, path: FieldPath) -> dict[str, Any]:
    """DataHub's "unique" is our "distinct", and its proportion is of the rows that are not NULL."""
    nulls = table.find(results.NullRatio, column.name)
    values = table.find(results.ValueDistribution, column.name)
    field = {"fieldPath": path(column.name)}
    rows = table.rows or 0
    with_nulls = nulls or values
    missing = with_nulls.nulls if with_nulls else None
    field |= _given(nullCount=missing, nullProportion=missing / rows if rows and missing is not None else None)
    if values and not values.approximate:  # DataHub has no way to mark an estimate
        field |= _given(
            uniqueCount=values.distinct,
            uniqueProportion=values.distinct / (rows - missing) if missing is not None and rows > missing else None,
            distinctValueFrequencies=[
                {"value": item.value, "frequency": item.count} for item in values.commonest[:_MOST_FREQUENCIES]
            ],
            sampleValues=list(values.samples),
        )
    if statistics := table.find(results.Statistics, column.name):
        statistics = replace(statistics, quantiles=()) if statistics.approximate else statistics
        field |= _given(
            min=statistics.minimum,
            max=statistics.maximum,
            mean=statistics.mean,
            median=next((quantile.value for quantile in statistics.quantiles if quantile.percent == 50), None),
            stdev=statistics.sample_deviation,
            quantiles=[{"quantile": str(q.percent / 100), "value": q.value} for q in statistics.quantiles],
            histogram=_histogram(statistics.histogram) if statistics.histogram else None,
        )
    return field


def _histogram(bins: tuple[results.Bin, ...]) -> dict[str, Any]:
    """DataHub's form of a histogram, which has an extra, empty bin at each end."""
    total = sum(part.count for part in bins)
    edges = [bins[0].low, *(part.high for part in bins)]
    return {"boundaries": edges, "heights": [0.0, *(part.count / total for part in bins), 0.0]}


def _usage(urn: str, counts: Counts, day: date, days: int, path: FieldPath) -> Proposal:
    users = [
        _given(
            user=f"urn:li:corpuser:{_escaped(user.value.partition('@')[0])}",
            count=user.count,
            userEmail=user.value if "@" in user.value else None,
        )
        for user in counts.users
    ]
    return _proposal(
        urn,
        "datasetUsageStatistics",
        timestampMillis=_milliseconds(datetime(day.year, day.month, day.day, tzinfo=UTC)),
        eventGranularity={"unit": "DAY", "multiple": days},
        partitionSpec=_WHOLE_TABLE,
        uniqueUserCount=len(users) or None,
        totalSqlQueries=counts.queries,
        topSqlQueries=[query.value for query in counts.top[:10]],
        userCounts=users,
        fieldCounts=[{"fieldPath": path(column.value), "count": column.count} for column in counts.columns],
    )


def _parameter(text: str) -> dict[str, str]:
    try:
        magnitude(text, Kind.DECIMAL)
    except ValueError:
        return {"value": text, "type": "STRING"}
    return {"value": text, "type": "NUMBER"}


def _bounds(check: Bounded) -> tuple[str, dict[str, Any]] | None:
    if check.low and check.high:
        both = {"minValue": _parameter(check.low), "maxValue": _parameter(check.high)}
        return None if check.above_low or check.below_high else ("BETWEEN", both)
    operator, strict = ("GREATER_THAN", check.above_low) if check.low else ("LESS_THAN", check.below_high)
    return operator + ("_OR_EQUAL_TO" if not strict else ""), {"value": _parameter(check.low or check.high)}


def _standard_form(rule: Rule) -> tuple[str, str, dict[str, Any]] | None:
    """Returns the rule's aggregation, operator and parameters, if DataHub has words for exactly this rule."""
    check = rule.check
    if rule.when or rule.tolerance or getattr(check, "ignore_case", False):
        return None
    match check:
        case IsNull() if type(check) is IsNull:
            return "IDENTITY", "NOT_NULL" if check.negated else "NULL", {}
        case OneOf():
            listed = {"value": {"value": json.dumps(list(check.values)), "type": "SET"}}
            return "IDENTITY", "NOT_IN" if check.negated else "IN", listed
        case Contains(negated=False):
            return "IDENTITY", "REGEX_MATCH", {"value": {"value": check.pattern, "type": "STRING"}}
        case Statistic(negated=False):
            aggregation = _AGGREGATIONS[check.statistic]
        case Between(negated=False) | RowCount(negated=False) | ColumnCount(negated=False):
            aggregation = {Between: "IDENTITY", RowCount: "ROW_COUNT", ColumnCount: "COLUMN_COUNT"}[type(check)]
        case _:
            return None
    return (aggregation, *bounds) if (bounds := _bounds(check)) else None


def _assertion(
    urn: str, dataset: str, rule: Rule | None, outcome: Outcome, table: TableReport, path: FieldPath
) -> Proposal:
    spelled = {column.name.casefold(): column.name for column in table.columns}
    names = [spelled.get(name.casefold(), name) for name in rule.check.all_columns()] if rule else []
    fields = [f"urn:li:schemaField:({dataset},{_escaped(path(name))})" for name in names]
    if fields:
        scope = "DATASET_COLUMN"
    elif rule and isinstance(rule.check, ColumnCount | HasColumns):
        scope = "DATASET_SCHEMA"
    else:
        scope = "DATASET_ROWS"
    aggregation, operator, parameters = (rule and _standard_form(rule)) or ("_NATIVE_", "_NATIVE_", {})
    custom = _given(
        type="Data Profiling Workbench",
        entity=dataset,
        field=fields[0] if len(fields) == 1 else None,
        fields=fields,
        scope=scope,
        aggregation=aggregation,
        operator=operator,
        parameters=parameters or None,
        nativeType=outcome.native or (rule.check.test if rule else None),
    )
    details = {"customProperties": {"severity": outcome.severity.value}, "source": {"type": "EXTERNAL"}}
    return _proposal(urn, "assertionInfo", type="CUSTOM", description=outcome.title, customAssertion=custom, **details)


def write(items: list[Proposal], file: BinaryIO) -> None:
    json.dump(items, codecs.getwriter("utf-8")(file), indent=1)
    file.write(b"\n")
