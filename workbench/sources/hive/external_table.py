"""The statements that lay a table over a folder of HDFS, without touching its files."""

import gzip
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

import numpy as np
import pyarrow as pa

from workbench.model.control import WorkbenchError
from workbench.model.receipt import Receipt, Role
from workbench.model.report import Column
from workbench.model.selection import DATE_ORDERS, ColumnSetting, Reading, TableChoice, TableName
from workbench.model.values import Kind
from workbench.sources.base import Fetched
from workbench.sources.files.connection import FileConnection
from workbench.sources.files.delimited import SEPARATORS
from workbench.sources.files.hdfs import HdfsFile
from workbench.sources.files.listing import other_structure, partition_values
from workbench.sources.files.packing import GZIP_SIGNATURE
from workbench.sources.files.parquet import ParquetPart, common_fields
from workbench.sources.files.recognising import Format
from workbench.sources.hive.connection import full_name
from workbench.sources.hive.layout import PROPERTY, REJECTED, Layout, Spelling, squeezed
from workbench.sources.hive.literals import quoted, text_literal
from workbench.sources.spelling import date_patterns, numbers
from workbench.sources.spelling.base import matches
from workbench.sources.spelling.date_fields import with_spaces
from workbench.sources.spelling.dates import expressions_for

_ROWS_TO_JUDGE = 100_000
_FILES_TO_KEEP = 200
_DIRECTLY = "Profile the folder directly instead."
_CHARSETS = {"utf-8": "UTF-8", "cp1252": "ISO-8859-1", "iso8859-1": "ISO-8859-1", "ascii": "US-ASCII"}
_TYPES = {
    "bool": "BOOLEAN", "int8": "TINYINT", "int16": "SMALLINT", "int32": "INT", "int64": "BIGINT", "uint8": "SMALLINT",
    "uint16": "INT", "uint32": "BIGINT", "uint64": "DECIMAL(20,0)", "float": "FLOAT", "double": "DOUBLE",
    "string": "STRING", "large_string": "STRING", "string_view": "STRING", "binary": "BINARY",
    "large_binary": "BINARY", "date32[day]": "DATE", "null": "INT",
}  # fmt: skip
_CSV_SERDE = "org.apache.hadoop.hive.serde2.OpenCSVSerde"


@dataclass(frozen=True)
class Folder:
    """What the files hold. With no `receipt` they are Parquet, of these `types`."""

    location: str
    layout: Layout
    types: dict[str, pa.DataType]
    partitions: tuple[str, ...]
    nested: bool = False
    receipt: Receipt | None = None

    @property
    def stored(self) -> list[str]:
        return [*self.types, *(spelling.stored for spelling in self.layout.columns)]


def plain_names(names: Iterable[str], fallback: str) -> list[str]:
    """Distinct names of lower case, digits and underscores, which every metastore takes."""
    taken: list[str] = []
    for name in names:
        letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
        base = re.sub(r"[^a-z0-9]+", "_", letters).strip("_")[:100]
        if not base[:1].isalpha():
            base = f"{fallback}_{base}".strip("_")
        candidate = base
        while candidate in (*taken, REJECTED):
            candidate = f"{base}_{len(taken) + 1}" if candidate == base else candidate + "_"
        taken.append(candidate)
    return taken


def examine(connection: FileConnection, choice: TableChoice) -> Folder:
    """Finds out what a folder's files hold, and refuses by name whatever a cluster would misread."""
    root = connection.root
    files = [file for file in connection.files if isinstance(file, HdfsFile)]
    if files[0].hdfs.path != root:
        raise WorkbenchError("A table covers a whole folder. Choose the folder, or profile these files directly.")
    _refuse({"zip, bz2 or xz packing": connection.has_archives})
    if connection.format not in (Format.TEXT, Format.PARQUET):
        raise WorkbenchError(
            f"A table can be laid over delimited text or Parquet, not {connection.format.value}. {_DIRECTLY}"
        )
    if re.search(r"[][{}*?\\]", str(root)):
        raise WorkbenchError(f"A cluster would take the brackets or wildcards in {root} for a pattern. {_DIRECTLY}")
    if strays := [path.name for path in files[0].hdfs.passed_over if path.name[0] not in "._"]:
        raise WorkbenchError(f"A cluster would read {strays[0]} as data. Move it away. Or: {_DIRECTLY}")
    partitions, nested = _partitions(root, files)
    sample = connection.fetch(choice, None, _ROWS_TO_JUDGE)
    location = files[0].hdfs.own_address(files[0]) + str(root)
    if sample.file is None or not sample.file.receipt.has_lines:
        types = {name: field.type for name, field in common_fields([ParquetPart(root, file) for file in files]).items()}
        folder_columns = [column for column in sample.columns if column.name not in types]
        spellings = [
            _spelling(column, sample, column.name.lower(), ColumnSetting(column.name)) for column in folder_columns
        ]
        return Folder(location, Layout(tuple(spellings)), types, partitions, nested)
    receipt = sample.file.receipt
    reading = choice.reading
    in_file = sample.file.names_in_file
    _check_layout(receipt, reading)
    starts = _check_headers(root, files, receipt, connection)
    settings = {setting.name or setting.column: setting for setting in reading.columns}
    fields = [column for column in sample.columns if in_file[column.name].lower() not in partitions]
    names = plain_names([*partitions, *(column.name for column in fields)], "column")  # partitions choose first
    stored = [*names[len(partitions) :], *partitions]
    encoded = {column.name: sample.load(column.name) for column in sample.columns}
    sample = replace(sample, load=encoded.__getitem__)
    spellings = [
        _spelling(column, sample, name, settings.get(column.name, ColumnSetting(column.name)), reading)
        for column, name in zip(sample.columns, stored, strict=True)
    ]
    texts = [encoded[column.name].values for column in fields if column.kind is Kind.TEXT]
    breaks = any(matches(values, r"(?s).*[\r\n].*").any() for values in texts)
    returns = any(matches(values, r"(?s).*\r.*").any() for values in texts)
    obstacles = {
        "only one column, whose empty lines are NULL": len(fields) == 1,
        "Windows line breaks inside values": returns,
        "line breaks inside values and line endings of both kinds": breaks and any(map(_mixes_endings, starts)),
    }
    _refuse(obstacles)
    last = in_file[fields[-1].name].strip().lower() if receipt.header_rows else ""
    layout = Layout(
        tuple(spellings),
        len(fields),
        reading.null_markers,
        squeezed(starts[0].splitlines()[0]) if last else "",
        last,
        SEPARATORS.get(receipt.separator, receipt.separator),
        receipt.encoding == "cp1252",
        breaks,
        nested,
    )
    return Folder(location, layout, {}, partitions, nested, receipt)


def _mixes_endings(start: str) -> bool:
    return len(set(re.findall(r"\r?\n", re.sub(r'"[^"]*(?:"|$)', "", start)))) > 1


def _refuse(obstacles: Mapping[str, object]) -> None:
    if present := [text for text, applies in obstacles.items() if applies]:
        raise WorkbenchError(f"These files have {present[0]}, which a cluster would misread. {_DIRECTLY}")


def _partitions(root: PurePath, files: Sequence[HdfsFile]) -> tuple[tuple[str, ...], bool]:
    keys = [tuple(name.lower() for name in partition_values(root, file)) for file in files]
    depths = [len(file.relative_to(root).parts) - 1 for file in files]
    for file, file_keys, depth in zip(files, keys, depths, strict=True):
        if file_keys != keys[0] or (file_keys and depth != len(file_keys)):
            raise other_structure(
                str(file.relative_to(root)), str(files[0].relative_to(root)), "its folders are named otherwise"
            )
    return keys[0], not keys[0] and any(depths)


def _check_layout(receipt: Receipt, reading: Reading) -> None:
    obstacles = {
        "lines above the header": receipt.above,
        "a header of several rows": receipt.header_rows > 1,
        "notes or another table under the rows": receipt.below,
        "total rows to leave out": receipt.totals and reading.leave_out_totals,
        "columns of fixed width": receipt.boundaries,
        "other quotes than double ones": receipt.quote in ("single", "none"),
        "backslash escapes": receipt.escape == "backslash",
        "short rows to pad": reading.pad_short_rows,
        "a quote out of place": receipt.having(Role.QUOTE) or receipt.swallowed,
        f"the encoding {receipt.encoding}": receipt.encoding not in _CHARSETS,
    }
    _refuse(obstacles)


def _check_headers(
    root: PurePath, files: Sequence[HdfsFile], receipt: Receipt, connection: FileConnection
) -> list[str]:
    """A cluster takes fields by position, whatever each file's header says. Returns how the first files start."""
    headers = dict[str, tuple[str, ...]]()
    starts = list[str]()
    for done, file in enumerate(files):
        connection.job.say(f"Checking file {done + 1:,} of {len(files):,}")
        with file.open() as raw:
            packed = raw.peek(2).startswith(GZIP_SIGNATURE)
            start = (gzip.GzipFile(fileobj=raw) if packed else raw).read(2**16).decode(receipt.encoding, "replace")
        name = str(file.relative_to(root))
        separator = SEPARATORS.get(receipt.separator, receipt.separator)
        if packed != name.endswith(".gz"):
            raise WorkbenchError(
                f"A cluster takes a file for gzip by the ending .gz, and would misread {name}. {_DIRECTLY}"
            )
        line = re.sub(r'"[^"]*"', _without(separator), (start.splitlines() or [""])[0])
        cells = line.split(separator)
        headers[name] = tuple(cell.strip('" \ufeff').casefold() if receipt.header_rows else "" for cell in cells)
        if done < _FILES_TO_KEEP:
            starts.append(start)
    usual = Counter(headers.values()).most_common(1)[0][0]
    if unlike := [name for name, fields in headers.items() if fields != usual]:
        typical = next(name for name, fields in headers.items() if fields == usual)
        difference = "its columns have other names or another order, or it has another separator"
        raise WorkbenchError(f"{unlike[0]} is not like {typical}: {difference}. Move it away.")
    return starts


def _without(separator: str) -> Callable[[re.Match[str]], str]:
    return lambda quoted_field: quoted_field[0].replace(separator, "\0")


def _spelling(
    column: Column, sample: Fetched, stored: str, setting: ColumnSetting, reading: Reading | None = None
) -> Spelling:
    kind = column.measured_kind
    chosen = bool(setting.kind or setting.date_pattern)
    spelling = Spelling(stored, column.name, (setting.kind or kind).value, chosen, shown=column.spelling)
    if not (kind.is_number or kind.is_moment):
        return replace(spelling, kind=kind.value)
    encoded = sample.load(column.name)
    texts, values = (encoded.values, encoded.parsed) if column.parses_as else (encoded.written, encoded.values)
    assert texts is not None and values is not None
    texts = texts.filter(values.is_valid())
    values = values.drop_null()
    if kind.is_number:
        usual = (reading and reading.decimal) or "."
        as_usual = numbers.normalise(texts, usual, chosen).cast(pa.float64())
        agrees = not as_usual.null_count and np.allclose(as_usual, values.cast(pa.float64(), safe=False), 1e-9, 0, True)
        other = "." if usual == "," else ","
        return replace(spelling, decimal=usual if agrees else other)
    if setting.date_pattern:
        return replace(spelling, expressions=(date_patterns.from_pattern(setting.date_pattern),))
    letters = "".join(dict.fromkeys(re.findall("[yMd]", column.spelling))).lower()
    order = (reading and reading.date_order) or (letters if letters in DATE_ORDERS else "dmy")
    known = expressions_for("" if kind is Kind.TIME else order)
    used = (expression for expression in known if matches(texts, f"(?i){with_spaces(expression)}").any())
    return replace(spelling, expressions=tuple(used))


def _type_name(name: str, arrow_type: pa.DataType, spark: bool) -> str:
    types = pa.types
    inner = partial(_type_name, name, spark=spark)
    if str(arrow_type) in _TYPES:
        return _TYPES[str(arrow_type)]
    if types.is_decimal(arrow_type) and arrow_type.precision <= 38:
        return f"DECIMAL({arrow_type.precision},{arrow_type.scale})"
    if types.is_timestamp(arrow_type) and arrow_type.unit != "ns":
        return "TIMESTAMP_NTZ" if spark and not arrow_type.tz else "TIMESTAMP"
    if types.is_dictionary(arrow_type):
        return inner(arrow_type.value_type)
    if types.is_map(arrow_type):
        return f"MAP<{inner(arrow_type.key_type)}, {inner(arrow_type.item_type)}>"
    if types.is_list(arrow_type) or types.is_large_list(arrow_type):
        return f"ARRAY<{inner(arrow_type.value_type)}>"
    if types.is_struct(arrow_type):
        return f"STRUCT<{', '.join(f'{quoted(field.name)}: {inner(field.type)}' for field in arrow_type)}>"
    raise WorkbenchError(f'Column "{name}" is {arrow_type}, which a cluster cannot read. {_DIRECTLY}')


def _meaning(spelling: Spelling) -> str:
    return " ".join(f"{spelling.name[:100]}: {spelling.kind} {spelling.shown}".split())


def _pairs(values: dict[str, str]) -> str:
    return ", ".join(f"{text_literal(name)} = {text_literal(value)}" for name, value in values.items())


def _storage(folder: Folder, spark: bool) -> tuple[str, dict[str, str]]:
    """The clause that says how the files are read, and any table properties that go with it."""
    receipt = folder.receipt
    recursive = {"recursiveFileLookup": "true"} if folder.nested else {}
    if not spark and (folder.nested or folder.layout.multiline):
        cause = "files in folders within folders" if folder.nested else "line breaks inside values"
        raise WorkbenchError(f"Apache Hive would misread {cause}. {_DIRECTLY}")
    if receipt is None:
        if not spark:
            return "STORED AS PARQUET", {}
        return f"USING parquet OPTIONS ({_pairs(recursive)})" if folder.nested else "USING parquet", {}
    separator = SEPARATORS.get(receipt.separator, receipt.separator)
    charset = _CHARSETS[receipt.encoding]
    if spark:  # Spark ignores skip.header.line.count
        options = {
            "header": str(bool(receipt.header_rows)).lower(),
            "sep": separator,
            "encoding": charset,
            "escape": '"',
            "multiLine": str(folder.layout.multiline).lower(),
            "columnNameOfCorruptRecord": REJECTED,
        }
        return f"USING csv OPTIONS ({_pairs(options | recursive)})", {}
    if receipt.encoding != "utf-8":
        raise WorkbenchError(f"Apache Hive would misread the encoding {receipt.encoding}. {_DIRECTLY}")
    # By default, a backslash would escape the next character and vanish.
    serde = _pairs({"separatorChar": separator, "quoteChar": '"', "escapeChar": "\x01"})
    clause = f"ROW FORMAT SERDE '{_CSV_SERDE}'\nWITH SERDEPROPERTIES ({serde})\nSTORED AS TEXTFILE"
    return clause, {"skip.header.line.count": "1"} if receipt.header_rows else {}


def statements(folder: Folder, table: TableName, spark: bool) -> list[str]:
    """The statements that make the table. They fail if it exists, having no OR REPLACE or IF NOT EXISTS."""
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,127}", table.name):
        raise WorkbenchError("A table's name starts with a letter, and has only lower-case letters, digits and _.")
    columns = [f"{quoted(name)} {_type_name(name, arrow_type, spark)}" for name, arrow_type in folder.types.items()]
    columns += [
        f"{quoted(spelling.stored)} STRING COMMENT {text_literal(_meaning(spelling))}"
        for spelling in folder.layout.columns
        if spelling.stored not in folder.partitions
    ]
    if spark and folder.receipt:
        columns.append(f"{quoted(REJECTED)} STRING COMMENT 'a record with too few or too many fields'")
    clause, properties = _storage(folder, spark)
    properties[PROPERTY] = folder.layout.encoded()
    if not spark:
        properties["external.table.purge"] = "false"
    partition_columns = ", ".join(f"{quoted(name)} STRING" for name in folder.partitions)
    partitioning = [f"PARTITIONED BY ({partition_columns})"] if folder.partitions else []
    lines = [f"CREATE EXTERNAL TABLE {full_name(table)} (\n  " + ",\n  ".join(columns) + "\n)"]
    lines += [clause, *partitioning] if spark else [*partitioning, clause]
    lines += [f"LOCATION {text_literal(folder.location)}", f"TBLPROPERTIES ({_pairs(properties)})"]
    return ["\n".join(lines), *([f"MSCK REPAIR TABLE {full_name(table)}"] if folder.partitions else [])]
