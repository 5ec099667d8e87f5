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
    chosen: bool = False  # the user chose the kind, so it stands however many values miss it
    decimal: str = "."
    shown: str = ""  # its date pattern, or its currency or percent sign
    expressions: tuple[str, ...] = ()  # the regular expressions that its dates match


@dataclass(frozen=True)
class Layout:
    columns: tuple[Spelling, ...]
    fields: int = 0  # how many a text file's record has
    null_markers: tuple[str, ...] = ()
    header: str = ""  # the header's letters and digits, as `squeezed` gives them
    last_name: str = ""  # the header's last name, in lower case
    separator: str = ""
    is_cp1252: bool = False  # Spark reads that encoding as Latin-1
    multiline: bool = False
    nested: bool = False

    def encoded(self) -> str:
        """DESCRIBE prints properties without quoting, and a metastore limits their length."""
        content = json.dumps({"version": _VERSION, **asdict(self)}, separators=(",", ":"))
        return base64.urlsafe_b64encode(zlib.compress(content.encode())).decode()


def squeezed(line: str) -> str:
    """A line's letters and digits, which are the same whatever the encoding, the quoting and the letter case."""
    return re.sub(NOT_PLAIN, "", line).lower()


def layout_from(text: str) -> Layout:
    try:
        content = json.loads(zlib.decompressobj().decompress(base64.urlsafe_b64decode(text), 2**24))
        if content["version"] > _VERSION:
            raise WorkbenchError("This table was made by a newer release. Update the Data Profiling Workbench.")
        columns = (Spelling(**{**column, "expressions": tuple(column["expressions"])}) for column in content["columns"])
        plain = {name: value for name, value in content.items() if name not in ("version", "columns", "null_markers")}
        return Layout(tuple(columns), null_markers=tuple(content["null_markers"]), **plain)
    except (ValueError, KeyError, TypeError, zlib.error):
        raise WorkbenchError(f"The property {PROPERTY} of this table is damaged.") from None
