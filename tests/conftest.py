import os
import sys
from collections import namedtuple
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["DATAHUB_TELEMETRY_ENABLED"] = "false"
pytest.register_assert_rewrite("reference", "helpers", "drilling", "sql_server_stand_in")

from cluster_servers import hdfs, spark  # noqa: E402, F401
from databases import database, password, server  # noqa: E402, F401
from servers import adventureworks, mariadb, mysql, postgresql  # noqa: E402, F401
from sql_server_stand_in import _shop, parser_folder, sql_server  # noqa: E402, F401

collect_ignore = [] if os.name == "nt" else ["project/windows"]
if not os.environ.get("WORKBENCH_TRINO"):  # too heavy for CI, where a skip would be a failure
    collect_ignore.append("sources/databases/test_trino.py")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("WORKBENCH_EXAMPLES", "80")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(params=["memory", "sql"])
def engine(request):
    return request.param


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_HOME", str(tmp_path / "home"))
    for secret in ("WORKBENCH_PASSWORD", "DATAHUB_GMS_TOKEN"):
        monkeypatch.delenv(secret, raising=False)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")  # never the developer's own
    monkeypatch.setattr("workbench.catalog.credentials._typed", {})
    monkeypatch.setattr("workbench.catalog.credentials._ever_used", set())
    return tmp_path / "home"


@pytest.fixture(scope="session")
def corpus():
    if not os.environ.get("WORKBENCH_CORPUS"):
        pytest.skip("WORKBENCH_CORPUS does not name the folder of other people's files")
    return Path(os.environ["WORKBENCH_CORPUS"]).resolve()


Done = namedtuple("Done", "status out errors")


@pytest.fixture
def command(capsys):
    """Runs `workbench` in this process, and gives its exit status, output and errors."""
    from workbench.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Done(stop.value.code or 0, *capsys.readouterr())

    return run


def pytest_sessionfinish():
    """Qt's offscreen clipboard outlives Python, and would crash as it frees what Python put on it."""
    if (gui := sys.modules.get("PySide6.QtGui")) and gui.QGuiApplication.instance():
        gui.QGuiApplication.clipboard().clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("WORKBENCH_NO_SKIPS"):
        report.outcome = "failed"
    return report
