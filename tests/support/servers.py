"""Private PostgreSQL, MariaDB and MySQL servers on loopback, one of each for the whole test run."""

import getpass
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import sqlalchemy as sa

# The reader may only SELECT, and its password is as awkward as they come.
PASSWORD = "p@ss/w%rd é:1"


@dataclass
class Server:
    admin: sa.Engine
    url: str

    def execute(self, *statements):
        with self.admin.connect() as connection:
            for statement in statements:
                result = connection.exec_driver_sql(statement.replace("%", "%%"))
            return result.all() if result.returns_rows else None


def _program(name):
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1])]
    return shutil.which(name, path=os.pathsep.join(folders)) or pytest.skip(f"{name} is not installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def _running(user, commands, url, stop):
    """`commands` gives the set-up command and the server's, from the data folder. Servers refuse to run as root."""
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        prepare, serve = commands(folder)
        if os.geteuid() == 0:
            shutil.chown(folder, user)
            options["user"] = user
        subprocess.run(prepare, check=True, **options)
        with subprocess.Popen(serve, **options) as process:
            try:
                yield _wait_for(_administrator(url), process)
            finally:
                process.send_signal(stop)


def _administrator(url):
    return sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)


def _wait_for(engine, process):
    for _ in range(600):
        try:
            engine.connect().close()
            return engine
        except sa.exc.OperationalError:
            assert process.poll() is None, "the server stopped"
            time.sleep(0.1)
    raise TimeoutError("the server did not start")


@pytest.fixture(scope="session")
def postgresql():
    settings = ["shared_preload_libraries=pg_stat_statements", "track_commit_timestamp=on"]
    settings += ["logging_collector=on", "log_destination=csvlog,jsonlog", "log_min_error_statement=panic"]
    with running_postgresql(*settings) as server:
        yield server


@contextmanager
def running_postgresql(*more):
    port = free_port()

    def commands(folder):
        rules = Path(folder, "rules")
        rules.write_text("host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n")
        settings = ["listen_addresses=127.0.0.1", "fsync=off", f"hba_file={rules}", "timezone=UTC", *more]
        return (
            [_program("initdb"), "-D", "data", "-U", "postgres", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"],
            [_program("postgres"), "-D", "data", "-p", str(port), "-k", folder, *(f"--{s}" for s in settings)],
        )

    with _running("postgres", commands, f"postgresql+psycopg://postgres@127.0.0.1:{port}/postgres", signal.SIGINT) as e:
        server = Server(e, f"postgresql://reader@127.0.0.1:{port}/postgres")
        server.execute(
            f"CREATE USER reader PASSWORD '{PASSWORD}'",
            "REVOKE TEMPORARY ON DATABASE postgres FROM PUBLIC",
            "ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO reader",
        )
        yield server


@pytest.fixture(scope="session")
def adventureworks():
    """Microsoft's sample database, on a server of its own."""
    if not (corpus := os.environ.get("WORKBENCH_CORPUS")):
        pytest.skip("WORKBENCH_CORPUS is not set")
    with running_postgresql() as server:
        place = "-h", "127.0.0.1", "-p", str(server.admin.url.port), "-U", "postgres", "-d", "postgres"
        dump = Path(corpus, "db/adventureworks.pgdump")
        subprocess.run([_program("pg_restore"), "--no-owner", *place, dump], check=True)
        server.execute("GRANT pg_read_all_data TO reader", "ANALYZE")
        yield server


@pytest.fixture(scope="session")
def mariadb():
    with running_mariadb() as server:
        yield server


@contextmanager
def running_mariadb():
    port = free_port()

    def commands(folder):
        common = ["--no-defaults", f"--datadir={folder}/data", "--innodb-log-file-size=8M"]
        serving = [f"--socket={folder}/socket", "--bind-address=127.0.0.1", f"--port={port}", "--performance-schema=ON"]
        return (
            [_program("mariadb-install-db"), *common, "--auth-root-authentication-method=normal"],
            [_program("mariadbd"), *common, *serving, "--character-set-server=utf8mb4", "--skip-innodb-doublewrite"],
        )

    with _running("mysql", commands, f"mariadb+pymysql://root@127.0.0.1:{port}/test", signal.SIGTERM) as engine:
        server = Server(engine, f"mariadb://reader@127.0.0.1:{port}/test")
        server.execute(
            "ALTER DATABASE test CHARACTER SET utf8mb4",
            "DELETE FROM mysql.db",
            "DELETE FROM mysql.global_priv WHERE user = ''",
            "FLUSH PRIVILEGES",
            f"CREATE USER reader IDENTIFIED BY '{PASSWORD}'",
            "GRANT SELECT ON test.* TO reader",
        )
        yield server


@pytest.fixture(scope="session")
def mysql():
    if not os.environ.get("WORKBENCH_MYSQL"):
        pytest.skip("WORKBENCH_MYSQL does not name a folder that .ci/fetch-mysql has filled")
    fetched = Path(os.environ["WORKBENCH_MYSQL"]).resolve()
    port = free_port()

    def commands(folder):
        # Without mysqlx=OFF it would open a second port, on every address.
        settings = ["bind-address=127.0.0.1", f"port={port}", "mysqlx=OFF", f"socket={folder}/socket"]
        settings += [
            f"datadir={folder}/data",
            f"user={getpass.getuser()}",
            "sql-mode=STRICT_TRANS_TABLES,ONLY_FULL_GROUP_BY",
        ]
        settings += ["skip-log-bin", "innodb-redo-log-capacity=8M", "innodb-doublewrite=OFF"]
        settings += ["innodb-flush-log-at-trx-commit=0", "innodb-flush-method=nosync", "innodb-file-per-table=OFF"]
        return (
            ["cp", "-r", fetched / "mysql-data", "data"],
            [fetched / "mysql-server/bin/mysqld", "--no-defaults", *(f"--{setting}" for setting in settings)],
        )

    with _running("root", commands, f"mysql+pymysql://root@127.0.0.1:{port}", signal.SIGKILL) as engine:
        Server(engine, "").execute(
            "CREATE DATABASE test",
            f"CREATE USER reader IDENTIFIED BY '{PASSWORD}'",
            "GRANT SELECT ON test.* TO reader",
        )
        yield Server(_administrator(engine.url.set(database="test")), f"mysql://reader@127.0.0.1:{port}/test")


@contextmanager
def listener(status=200, body=b"{}"):
    """Takes POST requests on loopback, and keeps each one's path, headers and body."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append((self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(status)
            self.send_header("Location", "/moved")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
