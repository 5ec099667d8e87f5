"""Opening, saving and exporting reports."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import BinaryIO

from workbench.catalog import folders
from workbench.checks.verdict import judge
from workbench.formats import profile_json, profile_xml
from workbench.formats.versions import NewerFormat
from workbench.model.control import WorkbenchError
from workbench.model.names import with_sheet
from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.sources.paths import existing_file
from workbench.workspace import files
from workbench.workspace.outputs import check_output

WRITERS: dict[str, Callable[[Report, BinaryIO], None]] = {
    "xml": profile_xml.write,
    "ssis": partial(profile_xml.write, ssis_only=True),
    "json": profile_json.write,
}


def open_report(path: str | Path) -> Report:
    return profile_xml.read(existing_file(path))


def file_time(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime).astimezone()


def looks_like_profile(path: Path) -> bool:
    """SSIS profiles often have no extension, and other XML files hold records."""
    suffix = path.suffix.lower()
    if suffix == ".dtsx" or not path.is_file():
        return suffix in (".xml", ".dtsx")
    with path.open("rb") as file:
        start = file.read(4096).replace(b"\0", b"")
    root = re.search(rb"<(?:[\w.-]+:)?([\w.-]+)", re.sub(rb"(?s)<!--.*?-->", b"", start))
    # What is called .xml and is not XML is taken for a damaged profile.
    return root[1] == b"DataProfile" if root else suffix == ".xml"


def _would_lose_results(report: Report, path: Path) -> bool:
    """Whether the report lacks results, and the file holds a profile that does not."""
    if not (judge(report).work_failed and path.is_file() and looks_like_profile(path)):
        return False
    try:
        return not judge(open_report(path)).work_failed
    except NewerFormat:
        return True
    except WorkbenchError:
        return False


def check_replacement(report: Report, path: Path) -> None:
    if _would_lose_results(report, path):
        raise WorkbenchError(f"{path} is a whole profile, and this one is partial. Choose another file.")


def save_report(report: Report, path: Path, overwrite: bool = False, file_format: str = "xml") -> None:
    check_output(path, report.plan, overwrite)
    check_replacement(report, path)
    with files.writing(path, overwrite) as file:
        WRITERS[file_format](report, file)


def save_changes(report: Report, path: Path) -> None:
    """Saves into the file that the run was opened from, unless another run has been saved there since."""
    if path.is_file():
        present = open_report(path)
        if (present.run_id, present.started, present.ssis_input) != (report.run_id, report.started, report.ssis_input):
            raise WorkbenchError(f"{path.name} now holds another run, which saving would replace. Choose another file.")
    save_report(report, path, overwrite=True)


def save_run(report: Report, path: Path, overwrite: bool) -> Path:
    """Returns where it was saved. A partial run goes beside a whole profile rather than in its place."""
    if _would_lose_results(report, path):
        return save_dated(report, f"{path.stem[:40]} (partial)", path.parent)
    save_report(report, path, overwrite)
    return path


def file_stem(text: str) -> str:
    """A name that every file system takes."""
    return re.sub(r"[^\w()+,.=@ -]+", "_", text.replace("→", "to")).strip(" .")[:60].strip(" .") or "profile"


def dated_path(name: str, folder: Path | None = None) -> Path:
    """Returns a path with the date and time in its name, which no file has yet."""
    stem = f"{file_stem(name)} {datetime.now():%Y-%m-%d %H%M}"
    names = (f"{stem}{f' ({copy})' if copy > 1 else ''}.xml" for copy in count(1))
    return next(path for name in names if not (path := (folder or folders.profiles_folder()) / name).exists())


def save_dated(report: Report, name: str, folder: Path | None = None) -> Path:
    """Another run may take the name first, by saving in the same minute."""
    while True:
        check_output(path := dated_path(name, folder), report.plan, overwrite=True)
        with suppress(files.AlreadyExists):
            with files.writing(path, overwrite=False) as file:
                profile_xml.write(report, file)
            return path


def default_name(plan: Plan) -> str:
    if plan.name:
        return plan.name
    name = plan.tables[0].table.name if len(plan.tables) == 1 else plan.source.name
    file = Path(plan.source.name).stem
    if name == plan.source.name:
        return file
    return with_sheet(file, name) if plan.source.is_files else name
