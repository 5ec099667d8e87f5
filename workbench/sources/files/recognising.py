"""Which format a file has. The content decides where that is plain, because extensions are often wrong."""

import re
from enum import Enum

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.sources.files import limits
from workbench.sources.files.packing import PackedFile, packing_of
from workbench.sources.paths import DataFile


class Format(Enum):
    TEXT = "delimited text"
    JSON_LINES = "JSON Lines"
    JSON = "JSON"
    XML = "XML"
    HTML = "HTML"
    WORKBOOK = "a workbook"
    PARQUET = "Parquet"
    FEATHER = "Feather"
    ORC = "ORC"
    DELTA = "Delta"
    STATA = "Stata"
    SAS = "SAS"
    SAS_TRANSPORT = "SAS transport"

    @property
    def has_types(self) -> bool:
        """Whether its columns are taken as they are stored, so that there is nothing to work out or to correct."""
        return self in (Format.PARQUET, Format.FEATHER, Format.ORC, Format.DELTA)


_START_BYTES = 4_096
_SIGNATURES = {
    Format.PARQUET: rb"PAR1\x15",
    Format.WORKBOOK: rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    Format.FEATHER: rb"ARROW1\0\0",
    Format.ORC: rb"ORC.{0,60}[\0-\x08]",
    Format.STATA: rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0",
    Format.SAS: rb"\0{12}\xc2\xea\x81\x60",
    Format.SAS_TRANSPORT: rb"HEADER RECORD\*{7}LIB",
}
_OTHER_SIGNATURES = {
    "an SPSS file": rb"\$FL[23]@\(#\)|.{0,200}SPSS PORT FILE",
    "an Access database": rb"\0\x01\0\0Standard (Jet|ACE) DB",
    "a dBase file": rb"[\x03\x04\x30-\x32\x83\x8b\xf5].[\x01-\x0c][\x01-\x1f].{8}\0\0",
    "an Avro file": rb"Obj\x01",
    "an Arrow stream": rb"\xff\xff\xff\xff..\0\0",
    "a Feather file of version 1": rb"FEA1\0",
    "a SAS CPORT file": rb"\*\*COMPRESSED\*\* ",
    "an R data file": rb"RD[XA][23]\n|X\n\0\0\0[\x02\x03]",
    "an HDF5 file": rb"\x89HDF\r\n",
    "a NetCDF file": rb"CDF[\x01\x02\x05]",
    "a MATLAB file": rb"MATLAB \d\.\d MAT-file",
    "a NumPy file": rb"\x93NUMPY",
    "a Python pickle": rb"\x80[\x04\x05]\x95|\x80[\x02\x03][c}\]]",
    "a Hadoop sequence file": rb"SEQ[\x04-\x06]",
    "a shapefile": rb"\0\0\x27\x0a\0\0",
    "a PDF document": rb"%PDF-",
    "an RTF document": rb"\{\\rtf",
    "a web archive": rb"MIME-Version: 1",
    "an Excel 2003 XML workbook": rb"(\xef\xbb\xbf)?\s*<\?xml.*<(ss:)?Workbook\b[^>]*office:spreadsheet",
    "a SQLite database, which can be read only as a file of its own": rb"SQLite format 3\0",
}
_OTHER_ARCHIVES = {
    "a 7-Zip archive": rb"7z\xbc\xaf\x27\x1c",
    "a RAR archive": rb"Rar!\x1a\x07",
    "a tar archive": rb".{257}ustar[\0 ]",
    "a Zstandard file": rb"\x28\xb5\x2f\xfd",
    "an LZ4 file": rb"\x04\x22\x4d\x18",
}
# These have the same container as a workbook.
_OTHER_DOCUMENTS = {
    ".doc": "a Word document",
    ".docx": "a Word document",
    ".odt": "an OpenDocument text",
    ".pptx": "a PowerPoint presentation",
}
_HTML = rb"<(!doctype html|html|head|body|meta|style)[\s>]|<table[\s>].*<t[dh][\s>]"


def not_supported(name: str, what: str, advice: str = "Save the table as CSV or Parquet.") -> WorkbenchError:
    return WorkbenchError(f"{name} is {what}, which cannot be read. {advice}", code=Code.UNSUPPORTED_FORMAT)


def format_of(path: DataFile) -> Format:
    with path.open("rb") as file:
        start = file.read(_START_BYTES)
    suffix = path.suffix.lower()
    _refuse_other_formats(path, start)
    for known, signature in _SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            return known
    if suffix == ".parquet":
        return Format.PARQUET  # the Parquet reader will say what is wrong
    text = _as_ascii(start)
    if re.match(rb"<[?!a-zA-Z_]", text) and (markup := _markup_format(text, suffix)):
        return markup
    # JSON under a comment or a code fence is not valid, and its reader says so. As text it would be misread.
    text = re.sub(rb"^((//|```).*\s+)+", b"", text)
    if suffix in (".jsonl", ".ndjson") and not re.match(rb"\[\s*\{", text):
        return Format.JSON_LINES
    if re.match(rb'\{\s*"[^"]*"\s*:', text):
        return Format.JSON_LINES if _has_an_object_per_line(path) else Format.JSON
    is_array = re.match(rb'\[\s*(\{\s*["}]|\[\s*["\d]|"[^"]*"\s*,|[-\d., ]+,[-\d. ]+\]\s)', text)
    return Format.JSON if is_array or (suffix == ".json" and text[:1] in (b"[", b"{")) else Format.TEXT


def _refuse_other_formats(path: DataFile, start: bytes) -> None:
    for what, signature in _OTHER_ARCHIVES.items():
        if re.match(signature, start, re.DOTALL):
            raise not_supported(path.name, what, "Unpack it first.")
    if isinstance(path, PackedFile) and (packing_of(start) or path.suffix.lower() == ".zip"):
        raise not_supported(path.name, "an archive inside an archive", "Unpack it first.")
    for what, signature in _OTHER_SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            raise not_supported(path.name, what)
    if path.suffix.lower() in _OTHER_DOCUMENTS and re.match(_SIGNATURES[Format.WORKBOOK], start):
        raise not_supported(path.name, _OTHER_DOCUMENTS[path.suffix.lower()])


def _as_ascii(start: bytes) -> bytes:
    """Without byte order marks and zeros, punctuation looks the same in every Unicode encoding."""
    return start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").lstrip()


def _markup_format(text: bytes, suffix: str) -> Format | None:
    """A header such as <TICKER>,<DATE> or <b>id</b>,name is not markup."""
    if re.match(rb"<[^<>]*>[,;|\t]<[^<>]*>[,;|\t\r\n]|<[^<>]*>[^<>\n]*</\w+>[,;|\t\r\n]", text) and suffix != ".xml":
        return Format.HTML if re.search(_HTML, text, re.IGNORECASE | re.DOTALL) else None
    first_tag = re.search(rb"<[a-zA-Z_]", text)
    from_first_tag = text[first_tag.start() :] if first_tag else b""
    if suffix in (".html", ".htm") or re.match(_HTML, from_first_tag, re.IGNORECASE | re.DOTALL):
        return Format.HTML
    if text.startswith(b"<?xml") or suffix == ".xml":
        return Format.XML
    if re.search(_HTML, text, re.IGNORECASE | re.DOTALL):
        return Format.HTML
    return Format.XML if re.search(rb"</|/>", text) and suffix not in (".csv", ".tsv") else None


def _has_an_object_per_line(path: DataFile) -> bool:
    with path.open("rb") as file:
        start = file.read(limits.MEGABYTE)
        if b"\n" not in start:
            start += file.readline(limits.RECORD_BYTES) + file.read(_START_BYTES)
    first, *others = re.split(rb"[\r\n]\s*", _as_ascii(start), maxsplit=1)
    goes_on = first.rstrip().endswith((b"{", b"[", b",", b":"))
    return not goes_on and any(others) and (first.rstrip().endswith(b"}") or others[0].startswith(b"{"))
