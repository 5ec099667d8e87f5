import gc
import logging
import signal
import sys
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from workbench.model.busy_files import never_wait_on_this_thread
from workbench.model.resources import resource
from workbench.ui.main_window import MainWindow
from workbench.ui.trouble import Trouble
from workbench.ui.widgets import TITLE


def run_app(paths: list[Path]) -> int:
    app, window = open_window()
    for path in paths:
        window.open_path(path)
    return app.exec()


def open_window() -> tuple[QApplication, MainWindow]:
    app = QApplication(["workbench"])
    app.setApplicationName(TITLE)
    app.setDesktopFileName("data-profiling-workbench")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(resource("icon.svg"))))
    sys.setswitchinterval(0.0002)  # painting asks for the GIL once per cell; waiting 5 ms each time would stall it
    never_wait_on_this_thread()
    window = MainWindow()
    Trouble(window).catch_everything()
    logging.getLogger(__name__).info("Version %s started, on %s", version("data-profiling-workbench"), sys.platform)
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window, window.close))
    collect_garbage_on_this_thread(window)
    window.show()
    return app, window


def collect_garbage_on_this_thread(window: MainWindow) -> None:
    """Python would otherwise collect on any thread, and a Qt object destroyed on a worker crashes the process."""

    frozen_modules = 0

    def collect() -> None:
        nonlocal frozen_modules
        if frozen_modules != len(sys.modules) and not window.tabs.count():
            frozen_modules = len(sys.modules)
            gc.freeze()  # libraries stay for good, and looking through their objects would stall the first tab
        young, middle, old = gc.get_count()
        if young <= 2_000:
            return
        if old > 60 and not window.tasks.busy:
            gc.collect(2)
        else:
            gc.collect(1 if middle > 1 else 0)

    gc.disable()
    timer = QTimer(window, interval=100)
    timer.timeout.connect(collect)
    timer.start()
