# PyInstaller's recipe. build.py runs it.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

root, name = Path(SPECPATH).parent, "data-profiling-workbench"
# These are imported by name, when a source or a type needs them.
loaded_late = ("arro3", "chardet", "deltalake", "duckdb_sqlalchemy", "ijson", "keyring.backends", "pyreadstat", "sqlglot.dialects", "stdnum")
analysis = Analysis(
    [str(root / "workbench" / "__main__.py"), str(root / "packaging" / "check.py")],
    pathex=[str(root)],
    hiddenimports=[
        *(root / "build" / "modules.txt").read_text("utf-8").split(),
        *(module for package in loaded_late for module in collect_submodules(package)),
    ],
    datas=[
        (str(root / "resources"), "workbench/resources"),
        *(file for package in ("chardet", "qtawesome", "stdnum", "tzdata") for file in collect_data_files(package)),
        *(file for package in (name, "duckdb", "duckdb-sqlalchemy") for file in copy_metadata(package)),
    ],
    # Only the Python API uses pandas; the rest are reached from imports that the app never runs.
    excludes=["pandas", "PIL", "tkinter", "pytest", "hypothesis", "mypy", "datahub", "aiohttp", "pydantic", "pyarrow.flight", "readline",
              # Microsoft's licence keeps its SQL Server driver out.
              "mssql_python", "mssql_python_odbc", "mssql_py_core", "azure", "msal"],
)
archive, icon = PYZ(analysis.pure), None if sys.platform == "linux" else str(root / "build" / "icon.png")


def program(title, console, script="__main__"):
    other = "check" if script == "__main__" else "__main__"
    scripts = [entry for entry in analysis.scripts if entry[0] != other]
    return EXE(archive, scripts, exclude_binaries=True, name=title, console=console, icon=icon)


# On Windows and macOS, a program has either a terminal or none.
programs = [program("Data Profiling Workbench", False)] if sys.platform != "linux" else []
folder = COLLECT(*programs, program("workbench", True), program("check", True, "check"), analysis.binaries, analysis.datas, name=name)
