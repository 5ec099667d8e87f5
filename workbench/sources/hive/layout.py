"""What a table that we made over files remembers about them.

Its text columns are all STRING, since a typed one would turn whatever misses its type into NULL. Their names and types
are kept in a table property, and applied in each query.
"""

import base64
import json
import re
import zlib
from dataclasses import asdict, dataclass

from workbench.model.control import WorkbenchError

PROPERTY = "workbench.layout"
REJECTED = "workbench_rejected"  # where Spark puts a record with too few or too many fields
NOT_PLAIN = "[^A-Za-z0-9]"
_VERSION = 1


@dataclass(frozen=True)
class Spelling:
    """A column of text called `stored`, which the files call `name`."""

    stored: str
    name: str
    kind: str = "text"
    chosen: bool = False  # by the user, so it stands however many values miss it
    decimal: str = "."
    shown: str = ""  # its date pattern, or its currency or percent sign
    expressions: tuple[str, ...] = ()  # of its dates


@dataclass(frozen=True)
class Layout:
    columns: tuple[Spelling, ...]
    fields: int = 0  # of a text file's record
    null_markers: tuple[str, ...] = ()
    header: str = ""  # its letters and digits, as `squeezed`
    last_name: str = ""  # in the header, in lower case
    separator: str = ""
    is_cp1252: bool = False  # which Spark reads as Latin-1
    multiline: bool = False
    nested: bool = False

    def encoded(self) -> str:
        """DESCRIBE prints properties without quoting, and a metastore limits their length."""
        content = json.dumps({"version": _VERSION, **asdict(self)}, separators=(",", ":"))
        return base64.urlsafe_b64encode(zlib.compress(content.encode())).decode()


def squeezed(line: str) -> str:
    """The same whatever the encoding, the quoting and the letter case."""
    return re.sub(NOT_PLAIN, "", line).lower()


def layout_from(text: str) -> Layout:
    try:
        content = json.loads(zlib.decompressobj().decompress(base64.urlsafe_b64decode(text), 2**24))
        if content["version"] > _VERSION:
            raise WorkbenchError("This table was made by a newer release. Update the Data Profiling Workbench.")
        columns = (Spelling(**{**found, "expressions": tuple(found["expressions"])}) for found in content["columns"])
        plain = {name: value for name, value in content.items() if name not in ("version", "columns", "null_markers")}
        return Layout(tuple(columns), null_markers=tuple(content["null_markers"]), **plain)
    except (ValueError, KeyError, TypeError, zlib.error):
        raise WorkbenchError(f"The property {PROPERTY} of this table is damaged.") from None
