"""Takes the manual's screenshots, of the real window on the sample and on the files of docs/examples/make.py.

xvfb-run -s "-screen 0 1440x900x24" python docs/images/make.py

The picture of the report needs pdftoppm, from Poppler.
"""

import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QPushButton

from workbench.ui.app import open_window

HERE = Path(__file__).resolve().parent


def command(*words: str) -> None:
    subprocess.run([sys.executable, "-m", "workbench", *words], stdout=subprocess.DEVNULL, check=False)


class Photographer:
    def __init__(self) -> None:
        self.app, self.window = open_window()
        self.window.resize(1366, 768)
        self.wait()

    @property
    def tab(self):
        return self.window.tabs.currentWidget()

    def wait(self) -> None:
        """One piece of work may start the next, so the window must be idle twice in a row."""
        idle = 0
        while idle < 2:
            loop = QEventLoop()  # QTest.qWait would keep the worker threads from running
            QTimer.singleShot(400, loop.quit)
            loop.exec()
            idle = 0 if self.window.tasks.busy else idle + 1

    def click(self, text: str) -> None:
        buttons = self.window.findChildren(QPushButton)
        button = next(each for each in buttons if each.isVisible() and each.text().replace("&", "") == text)
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        self.wait()

    def profile(self, name: str, joins: bool = True) -> None:
        """`joins` says whether to accept the data set that the wizard may recognise the file as."""
        self.window.open_path(Path(name).resolve())
        self.wait()
        if not joins:
            self.click("No, it is other data")
        self.click("Run now")

    def go_to(self, page: str) -> None:
        self.tab.go_to(page)
        self.wait()

    def take(self, name: str) -> None:
        self.tab.status_bar().hide()  # it names the temporary folder
        self.wait()
        self.window.grab().save(str(HERE / name))


def main() -> None:
    runpy.run_path(str(HERE.parent / "examples/make.py"), run_name="__main__")
    command("profile", "orders.csv", "--rules", "rules.json", "--no-history", "-o", "orders.xml")
    comment = "The totals that do not add up went back to the vendor."
    command("export", "orders.xml", "--format", "pdf", "--summary", "--comment", comment, "-o", "report.pdf")
    subprocess.run(["pdftoppm", "-png", "-r", "100", "-singlefile", "report.pdf", HERE / "report"], check=True)

    camera = Photographer()
    camera.click("Try sample data")
    camera.take("overview.png")
    camera.go_to("checks")
    camera.click("Show rows")
    camera.take("rows.png")
    camera.go_to("migration")
    with mock.patch.object(QFileDialog, "getOpenFileName", return_value=(str(Path("warehouse.sqlite").resolve()), "")):
        camera.click("A file…")
    camera.click("Check")
    camera.take("migration.png")

    camera.profile("vendor.xlsx")
    camera.go_to("checks")
    camera.take("checks.png")

    camera.profile("orders_2026-03-05.csv", joins=False)
    camera.profile("orders_2026-03-12.csv")
    camera.go_to("changes")
    camera.take("compare.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["WORKBENCH_HOME"] = str(Path(folder, "home"))
        main()
    os._exit(0)  # the window's threads would keep the process alive
