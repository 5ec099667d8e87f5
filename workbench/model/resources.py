"""Finding the files that ship with the program."""

from pathlib import Path


def resource(name: str) -> Path:
    """A file of `resources/`, which lies inside the package once installed and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "resources"
    return (installed if installed.is_dir() else package.parent / "resources") / name
