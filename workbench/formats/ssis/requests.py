"""A plan as SSIS's data sources and requests."""

from uuid import NAMESPACE_URL, uuid5

from workbench.formats.ssis.spelling import add
from workbench.formats.xml_text import Element
from workbench.model.plan import Plan, Request
from workbench.model.selection import TableChoice, TableName
from workbench.profiles import PROFILES, dependency, inclusion, key, length, options, pattern, values
from workbench.profiles.base import ColumnProfile

TAGS = {
    "null-ratio": "ColumnNullRatioProfileRequest",
    "length": "ColumnLengthDistributionProfileRequest",
    "values": "ColumnValueDistributionProfileRequest",
    "statistics": "ColumnStatisticsProfileRequest",
    "pattern": "ColumnPatternProfileRequest",
    "key": "CandidateKeyProfileRequest",
    "inclusion": "InclusionProfileRequest",
    "dependency": "FunctionalDependencyProfileRequest",
}
RequestKey = tuple[TableName, str, str | None]


def source_id(plan: Plan) -> str:
    return f"{{{str(uuid5(NAMESPACE_URL, plan.source.location.encode(errors='replace').decode())).upper()}}}"


def write_input(root: Element, plan: Plan) -> dict[RequestKey, str]:
    """Writes the requests, and returns the id given to each.

    SSIS has a request for each table, and for each column where columns are named.
    """
    source = add(add(root, "DataSources"), "DtsDataSource", ID=source_id(plan), Name=plan.source.name)
    add(source, "DtsConnectionManagerID", plan.source.name)
    holder = add(root, "DataProfileInput")
    add(holder, "ProfileMode", "Exact")
    add(holder, "Timeout", plan.timeout)
    requests = add(holder, "Requests")
    ids: dict[RequestKey, str] = {}
    copies: dict[str, int] = {}
    for choice in plan.tables:
        for request in plan.requests_for(choice.table):
            if request.profile not in TAGS:
                continue
            per_column = isinstance(PROFILES[request.profile], ColumnProfile) and request.columns
            for column in request.columns if per_column else [None]:
                stem = PROFILES[request.profile].request_id
                copies[stem] = copies.get(stem, -1) + 1
                identifier = ids[choice.table, request.id, column] = f"{stem}{copies[stem] or ''}"
                element = add(requests, TAGS[request.profile], ID=identifier)
                add(element, "DataSourceID", source_id(plan))
                add(
                    element,
                    "SubsetTable" if request.superset else "Table",
                    Schema=choice.table.schema,
                    Table=choice.table.name,
                )
                _write_options(element, request, column)
    return ids


def _reference(parent: Element, tag: str, column: str | None) -> None:
    add(parent, tag, IsWildCard=column is None, **({} if column is None else {"ColumnName": column}))


def _write_options(element: Element, request: Request, column: str | None) -> None:
    if request.superset:
        _write_inclusion(element, request, request.superset.choice)
        return
    if request.profile in ("key", "dependency"):
        _write_search(element, request)
        return
    _reference(element, "Column", column)
    if request.profile == "length":
        add(element, "IgnoreLeadingSpace", length.IGNORE_LEADING.of(request))
        add(element, "IgnoreTrailingSpace", length.IGNORE_TRAILING.of(request))
    elif request.profile == "values":
        add(element, "Option", "AllValues" if values.ALL_VALUES.of(request) else "FrequentValues")
        add(element, "FrequentValueThreshold", values.FREQUENT.of(request))
    elif request.profile == "pattern":
        add(element, "MaxNumberOfPatterns", pattern.MAX_PATTERNS.of(request))
        add(element, "PercentageDataCoverageDesired", round(pattern.COVERAGE.of(request)))
        add(element, "CaseSensitive", pattern.CASE_SENSITIVE.of(request))
        add(element, "Delimiters", r" \t\r\n" + pattern.DELIMITERS.of(request))
        add(element, "Symbols", pattern.SYMBOLS.of(request))
        add(element, "TagTableName")


def _write_search(element: Element, request: Request) -> None:
    is_key = request.profile == "key"
    width = (key.KEY_WIDTH if is_key else dependency.FD_WIDTH).of(request)
    columns = add(element, "KeyColumns" if is_key else "DeterminantColumns")
    for column in [*request.columns, *[None] * width]:
        _reference(columns, "Column", column)
    if not is_key:
        _reference(element, "DependentColumn", request.dependent)
    by_name = not width and (is_key or request.dependent is not None)
    add(element, "ThresholdSetting", "None" if by_name else "Specified")
    add(element, "KeyStrengthThreshold" if is_key else "FDStrengthThreshold", options.THRESHOLD.of(request))
    add(element, "VerifyOutputInFastMode", False)
    add(element, "MaxNumberOfViolations", options.MAX_VIOLATIONS.of(request))


def _write_inclusion(element: Element, request: Request, superset: TableChoice) -> None:
    """The layout follows that of keys, since no file that SSIS wrote was found with an inclusion in it."""

    def references(tag: str, columns: tuple[str, ...]) -> None:
        holder = add(element, tag)
        for column in columns or [None]:
            _reference(holder, "Column", column)

    references("SubsetColumns", request.columns)
    add(element, "SupersetTable", Schema=superset.table.schema, Table=superset.table.name)
    references("SupersetColumns", superset.columns)
    setting = "None" if request.columns and superset.columns else "Specified"
    add(element, "InclusionThresholdSetting", setting)
    add(element, "InclusionStrengthThreshold", options.THRESHOLD.of(request))
    add(element, "SupersetColumnsKeyThresholdSetting", setting)
    add(element, "SupersetColumnsKeyThreshold", inclusion.SUPERSET_KEY.of(request))
    add(element, "VerifyOutputInFastMode", False)
    add(element, "MaxNumberOfViolations", options.MAX_VIOLATIONS.of(request))
