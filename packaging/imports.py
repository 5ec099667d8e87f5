"""The modules that the frozen program needs. The recipe bundles them, and check.py imports them all afterwards."""

import ast
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_NOT_BUNDLED = ("workbench.api", "workbench.__main__", "pandas")  # only the Python API uses pandas
# SQLAlchemy and compiled modules import these, where nobody can see it.
_BY_NAME = (
    *("duckdb", "duckdb_sqlalchemy", "psycopg", "pymysql", "uuid", "narwhals.stable.v2"),
    *("pyarrow._dataset_orc", "pyarrow._dataset_parquet"),
    *(f"sqlalchemy.dialects.{name}" for name in ("mssql", "mysql", "postgresql", "sqlite")),
)


def imported_by(source: str) -> Iterator[str]:
    """Also inside functions, where the heavy libraries are imported."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def needed_modules() -> list[str]:
    names = set(_BY_NAME)
    for file in (ROOT / "workbench").rglob("*.py"):
        names.add(".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))
        names.update(imported_by(file.read_text("utf-8")))
    return sorted(name for name in names if not name.startswith(_NOT_BUNDLED) and not _is_of_another_system(name))


def _is_of_another_system(name: str) -> bool:
    return name in sys.stdlib_module_names and find_spec(name) is None
