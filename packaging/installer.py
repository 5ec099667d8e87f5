"""Makes the Windows build, and then its installer.

python packaging/start.py installer      on Windows
python3 packaging/installer.py FOLDER    on Linux, with the Wine that .ci/fetch-wine put into that folder
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NAME = "data-profiling-workbench"


def find_nsis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "/"), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=usual)
    return found or sys.exit("The installer is made with NSIS 3. Install it, so that makensis can be found.")


def build(wine: Path | None) -> None:
    command = [Path(sys.executable)]
    environment = dict(os.environ)
    if wine:
        command = [wine / "wine", wine / "python" / "python.exe"]
        environment |= {"WINEPATH": f"Z:{wine}/python/Library/bin", "PYTHONPATH": f"Z:{ROOT}"}
    if subprocess.call([*command, Path("packaging", "build.py")], cwd=ROOT, env=environment):
        sys.exit("The build failed, so no installer was made.")


def pack(nsis: str) -> Path:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    output = ROOT / "dist" / f"{NAME}-{version}-windows.exe"
    values = {
        "VERSION": version,
        "FOLDER": ROOT / "dist" / NAME,
        "ICON": ROOT / "build" / "icon.ico",
        "OUTPUT": output,
        # NSIS for Windows comes with 32-bit installers only, and Wine here runs only 64-bit ones.
        "TARGET": "x86-unicode" if os.name == "nt" else "amd64-unicode",
    }
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    if subprocess.call([nsis, "-V2", "-WX", *definitions, ROOT / "packaging" / "installer.nsi"]):
        sys.exit("NSIS failed.")
    return output


def main(arguments: list[str]) -> None:
    if len(arguments) != (0 if os.name == "nt" else 1):
        sys.exit(__doc__)
    nsis = find_nsis()
    build(Path(arguments[0]).resolve() if arguments else None)
    print(f"Made {pack(nsis)}")


if __name__ == "__main__":
    main(sys.argv[1:])
