"""A Data Profiling Task's requests as ours. Whatever is not taken over, known to us or not, gets a remark."""

from dataclasses import dataclass, replace
from typing import Any

from lxml import etree

from workbench.formats.ssis.requests import TAGS
from workbench.formats.xml_text import Element
from workbench.model.control import WorkbenchError
from workbench.model.plan import Remark, Request
from workbench.model.selection import Setting, Superset, TableChoice, TableName
from workbench.model.views import visible
from workbench.profiles import PROFILES, dependency, inclusion, key, length, pattern, values
from workbench.profiles.options import MAX_VIOLATIONS, THRESHOLD, Option

_PROFILES = {tag: name for name, tag in TAGS.items()}
_OPTIONS: dict[str, Option[Any]] = {
    "IgnoreLeadingSpace": length.IGNORE_LEADING,
    "IgnoreTrailingSpace": length.IGNORE_TRAILING,
    "Option": values.ALL_VALUES,
    "FrequentValueThreshold": values.FREQUENT,
    "MaxNumberOfPatterns": pattern.MAX_PATTERNS,
    "PercentageDataCoverageDesired": pattern.COVERAGE,
    "CaseSensitive": pattern.CASE_SENSITIVE,
    "Delimiters": pattern.DELIMITERS,
    "Symbols": pattern.SYMBOLS,
    "KeyStrengthThreshold": THRESHOLD,
    "FDStrengthThreshold": THRESHOLD,
    "InclusionStrengthThreshold": THRESHOLD,
    "SupersetColumnsKeyThreshold": inclusion.SUPERSET_KEY,
    "MaxNumberOfViolations": MAX_VIOLATIONS,
}
_THRESHOLD_SETTINGS = {
    "ThresholdSetting": THRESHOLD,
    "InclusionThresholdSetting": THRESHOLD,
    "SupersetColumnsKeyThresholdSetting": inclusion.SUPERSET_KEY,
}
_THRESHOLDS = {"None": "0", "Exact": "1"}
_TRUTHS = {"true": "True", "1": "True", "false": "False", "0": "False"}
_VALUE_LISTS = {"AllValues": "True", "FrequentValues": "False"}


@dataclass(frozen=True)
class Asked:
    connection: str  # a connection manager's id or name
    request: Request | None  # none if it cannot be run
    remarks: tuple[Remark, ...]


def read(document: Element) -> list[Asked]:
    return [_Reader(element).asked() for element in document.iterfind("{*}DataProfileInput/{*}Requests/*")]


def timeout(document: Element) -> int:
    text = (document.findtext("{*}DataProfileInput/{*}Timeout") or "").strip()
    return min(int(text), 2**31 - 1) if text.isdecimal() else 0


def _tag(element: Element) -> str:
    return str(etree.QName(element).localname)


class _Reader:
    """Takes the parts of a request away as it understands them, so that those which are left can be named."""

    def __init__(self, element: Element) -> None:
        self._element = element
        self._left = list(element)
        self._unsupported = [name for name in element.attrib if name != "ID"]

    def asked(self) -> Asked:
        connection = (self._element.findtext("{*}DataSourceID") or "").strip()
        table = self._element.xpath("string(*/@Table)")
        subject = visible(f"Request {self._element.get('ID') or _tag(self._element)}{table and f' on {table}'}")
        try:
            request = self._request()
        except WorkbenchError as error:
            return Asked(connection, None, (Remark(f"{subject} is not run. {error.message}"),))
        names = dict.fromkeys(self._unsupported)
        remarks = (
            Remark(f"{subject} runs without its option {name}, which is not supported as set.") for name in names
        )
        return Asked(connection, request, tuple(remarks))

    def _take(self, tag: str) -> Element:
        if (element := next((child for child in self._left if _tag(child) == tag), None)) is None:
            raise WorkbenchError(f"It has no {tag}.")
        self._left.remove(element)
        return element

    def _table(self, tag: str) -> TableName:
        element = self._take(tag)
        if not element.get("Table"):
            raise WorkbenchError("It names no table.")
        return TableName(element.get("Table"), element.get("Schema", ""))

    def _column(self, element: Element) -> str | None:
        """Returns a column's name, or None for a wildcard. Any further attribute or child is unsupported."""
        self._unsupported += [name for name in element.attrib if name not in ("IsWildCard", "ColumnName")]
        self._unsupported += map(_tag, element)
        if _TRUTHS.get(element.get("IsWildCard", "").lower()) == "True":
            return None
        if not element.get("ColumnName"):
            raise WorkbenchError("One of its columns has no name.")
        return str(element.get("ColumnName"))

    def _columns(self, tag: str) -> tuple[tuple[str, ...], int]:
        """Returns the named columns and the number of wildcards."""
        if not (columns := list(map(self._column, self._take(tag)))):
            raise WorkbenchError("It names no column.")
        return tuple(dict.fromkeys(filter(None, columns))), columns.count(None)

    def _request(self) -> Request:
        if (name := _PROFILES.get(_tag(self._element))) is None:
            raise WorkbenchError(f"{_tag(self._element)} is not a supported kind of request.")
        self._take("DataSourceID")
        profile = PROFILES[name]
        defaults = tuple(Setting(option.name, str(option.default)) for option in profile.options)
        table = self._table("SubsetTable" if name == "inclusion" else "Table")
        request = self._with_columns(Request(profile.request_id, name, defaults, table=table, listed=True))
        profile.validate(request)
        # A threshold's setting overrides its number, whichever is written first.
        for element in sorted(self._left, key=lambda child: _tag(child) in _THRESHOLD_SETTINGS):
            try:
                changed = _with_option(request, element)
                profile.validate(changed)
                request = changed
            except (WorkbenchError, KeyError):
                self._unsupported.append(_tag(element))
        return request

    def _with_columns(self, request: Request) -> Request:
        if request.profile == "key":
            columns, width = self._columns("KeyColumns")
            return _set(replace(request, columns=columns), key.KEY_WIDTH, width)
        if request.profile == "dependency":
            columns, width = self._columns("DeterminantColumns")
            dependent = self._column(self._take("DependentColumn"))
            if dependent in columns:
                raise WorkbenchError("Its dependent column is also a determinant.")
            request = _set(replace(request, columns=columns, dependent=dependent), dependency.FD_WIDTH, width)
            # SSIS searches on the server, and lists what a key or a constant explains.
            return _set(_set(request, dependency.ON_SERVER, True), dependency.ALL_DEPENDENCIES, True)
        if request.profile == "inclusion":
            sides = self._columns("SubsetColumns"), self._columns("SupersetColumns")
            if any(wildcards and len(named) + wildcards > 1 for named, wildcards in sides):
                raise WorkbenchError("An inclusion of several columns must name them all.")
            other = TableChoice(self._table("SupersetTable"), sides[1][0])
            return replace(request, columns=sides[0][0], superset=Superset(other))
        column = self._column(self._take("Column"))
        return replace(request, columns=(column,) if column else ())


def _set(request: Request, option: Option[Any], value: object) -> Request:
    if option not in PROFILES[request.profile].options:
        raise KeyError(option.name)
    settings = (Setting(old.name, str(value)) if old.name == option.name else old for old in request.options)
    return replace(request, options=tuple(settings))


def _with_option(request: Request, element: Element) -> Request:
    """Raises KeyError for an option or a value that is unknown."""
    tag = _tag(element)
    text = (element.text or "").strip()
    is_unset = not (text or len(element) or any(element.attrib.values()))
    # Every figure is exact, so there is nothing to verify; and with no tag table, its connection is not used.
    if tag in ("VerifyOutputInFastMode", "TagDataSourceId") or (tag == "TagTableName" and is_unset):
        return request
    if tag in _THRESHOLD_SETTINGS:
        return request if text == "Specified" else _set(request, _THRESHOLD_SETTINGS[tag], _THRESHOLDS[text])
    option = _OPTIONS[tag]
    if option is values.ALL_VALUES:
        text = _VALUE_LISTS[text]
    elif isinstance(option.default, bool):
        text = _TRUTHS[text.lower()]
    elif option is pattern.DELIMITERS:  # white space always is one
        for white in (r"\t", r"\r", r"\n", " "):
            text = text.replace(white, "")
    return _set(request, option, option.parse(text))
