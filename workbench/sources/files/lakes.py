"""Folders whose table is defined by a log. Their data files alone give wrong rows, since removed ones stay on disk."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.sources.files.recognising import not_supported

if TYPE_CHECKING:
    import pyarrow.dataset as ds

DELTA_LOG = "_delta_log"
_FEATURES = {"deletionVectors": "deletion vectors", "columnMapping": "column mapping"}


def is_delta(location: str) -> bool:
    return (Path(location) / DELTA_LOG).is_dir()


def refuse_logged_tables(name: str, paths: Iterable[PurePath]) -> None:
    """Looks for a log among everything that a folder holds."""
    for path in paths:
        if DELTA_LOG in path.parts:
            raise _only_whole(f"{name} holds a Delta table")
        if ".hoodie" in path.parts:
            raise not_supported(name, "a Hudi table")
        if path.parent.name == "metadata" and re.search(r"\.metadata\.json(\.gz)?$", path.name):
            raise not_supported(name, "an Iceberg table")


def refuse_part_of_a_table(folder: Path) -> None:
    """Looks for a log around a partition, or around the files of a glob."""
    for parent in (folder, *folder.parents):
        if is_delta(str(parent)):
            raise _only_whole(f"These files are part of the Delta table {parent.name}")
        if (parent / ".hoodie").is_dir():
            raise not_supported(parent.name, "a Hudi table")
        if parent.name == "data" and any((parent.parent / "metadata").glob("*.metadata.json*")):
            raise not_supported(parent.parent.name, "an Iceberg table")


def _only_whole(finding: str) -> WorkbenchError:
    text = f"{finding}. Only its log says which files count, so choose the table's own folder, on this computer."
    return WorkbenchError(text, code=Code.UNSUPPORTED_FORMAT)


def delta_dataset(folder: Path) -> "ds.Dataset":
    """The newest version of the table."""
    import pyarrow as pa
    import pyarrow.dataset as ds
    from deltalake import DeltaTable
    from deltalake.exceptions import DeltaError, DeltaProtocolError
    from pyarrow.fs import LocalFileSystem, SubTreeFileSystem

    try:
        table = DeltaTable(folder)
        features = set(table.protocol().reader_features or ())
        if table.metadata().configuration.get("delta.columnMapping.mode", "none") != "none":
            features.add("columnMapping")
        if unreadable := [words for feature, words in _FEATURES.items() if feature in features]:
            raise not_supported(folder.name, f"a Delta table with {' and '.join(unreadable)}")
        # The log may name files anywhere. This file system reaches only those in the folder.
        files = SubTreeFileSystem(str(folder.resolve()), LocalFileSystem())
        # Spark writes INT96 timestamps, and in nanoseconds the year 9999 would wrap round.
        options = ds.ParquetReadOptions(coerce_int96_timestamp_unit="us")
        return table.to_pyarrow_dataset(filesystem=files, parquet_read_options=options)
    except DeltaProtocolError as error:
        text = f"{folder.name} is a Delta table with features that cannot be read."
        raise WorkbenchError(text, str(error), code=Code.UNSUPPORTED_FORMAT) from None
    except (DeltaError, OSError, pa.ArrowException) as error:
        text = f"The log of the Delta table {folder.name} cannot be read."
        raise WorkbenchError(text, str(error), code=Code.DAMAGED_FILE) from None
