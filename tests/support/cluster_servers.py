"""A private HDFS and a Spark Thrift Server on loopback, from the folder that `.ci/fetch-cluster` fills."""

import os
import re
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import fsspec
import pytest
from servers import free_port

_JAVA = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Djava.net.preferIPv4Stack=true"]
_numbers = count()


def _programs():
    if not os.environ.get("WORKBENCH_CLUSTER"):
        pytest.skip("WORKBENCH_CLUSTER does not name the folder that .ci/fetch-cluster fills")
    return Path(os.environ["WORKBENCH_CLUSTER"]).resolve()


@contextmanager
def _started(command, folder, name, **options):
    with (
        (folder / f"{name}.log").open("w") as log,
        subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


def _wait_until(ready, *processes):
    for _ in range(900):
        with suppress(OSError):
            if ready():
                return
        assert all(process.poll() is None for process in processes), "a server stopped"
        time.sleep(0.2)
    raise TimeoutError("the server did not start")


@dataclass
class Hdfs:
    port: int
    files: fsspec.AbstractFileSystem

    def url(self, path, user="owner"):
        return f"webhdfs://{user}@127.0.0.1:{self.port}{path}"

    def upload(self, folder):
        """Returns its path in HDFS."""
        target = f"/data/{next(_numbers)}/{folder.name}"
        for file in filter(Path.is_file, folder.rglob("*")):
            self.files.pipe_file(f"{target}/{file.relative_to(folder)}", file.read_bytes())
        return target


@pytest.fixture(scope="session")
def hdfs(tmp_path_factory):
    programs, folder, web = _programs(), tmp_path_factory.mktemp("hdfs"), free_port()
    settings = {
        "fs.defaultFS": f"hdfs://127.0.0.1:{free_port()}",
        "hadoop.tmp.dir": folder / "data",
        "dfs.namenode.http-address": f"127.0.0.1:{web}",
        **{f"dfs.datanode.{name}address": f"127.0.0.1:{free_port()}" for name in ("", "http.", "ipc.")},
        "dfs.datanode.hostname": "localhost",
        "hadoop.proxyuser.owner.hosts": "127.0.0.1",  # Spark reads files as the user who asks
        "hadoop.proxyuser.owner.users": "*",
        "dfs.replication": 1,
        "dfs.namenode.safemode.extension": 0,
    }
    properties = "".join(f"<property><name>{n}</name><value>{v}</value></property>" for n, v in settings.items())
    for name in ("core", "hdfs"):
        (folder / f"{name}-site.xml").write_text(f"<configuration>{properties}</configuration>")
    for name in ("hdfs", "datanode", "static"):  # the jar has no web pages
        (folder / "webapps" / name).mkdir(parents=True)
    # WebHDFS needs Jersey 1, and Spark brings Jersey 2.
    own = [
        j for j in programs.glob("hadoop/pyspark/jars/*.jar") if not re.match("jersey-|jakarta.ws|spark-|hive-", j.name)
    ]
    jersey = [
        programs / f"jersey/usr/share/java/{name}.jar"
        for name in ("jersey1-core", "jersey1-server", "jersey1-servlet", "jsr311-api")
    ]
    java = ["java", "-Xmx256m", *_JAVA, "-cp", os.pathsep.join(map(str, [folder, *jersey, *sorted(own)]))]
    nodes = [f"org.apache.hadoop.hdfs.server.{name.lower()}.{name}" for name in ("NameNode", "DataNode")]
    owner = os.environ | {"HADOOP_USER_NAME": "owner"}
    subprocess.run([*java, nodes[0], "-format", "-nonInteractive"], check=True, capture_output=True, env=owner)
    with ExitStack() as stack:
        processes = [stack.enter_context(_started([*java, node], folder, node, env=owner)) for node in nodes]
        files = fsspec.filesystem("webhdfs", host="127.0.0.1", port=web, user="owner")
        state = f"http://127.0.0.1:{web}/jmx?qry=Hadoop:service=NameNode,name=FSNamesystemState"
        _wait_until(lambda: '"NumLiveDataNodes" : 1' in files.session.get(state).text, *processes)
        yield Hdfs(web, files)


@dataclass
class Spark:
    port: int
    log: Path

    @property
    def url(self):
        return f"hive://owner@127.0.0.1:{self.port}/default"

    def execute(self, statement):
        from pyhive import hive

        with closing(hive.connect("127.0.0.1", self.port, username="owner")) as connection:
            cursor = connection.cursor()
            cursor.execute(statement)
            return cursor.fetchall()

    def count(self, words):
        return self.log.read_text(errors="replace").count(words)


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    home, folder, port = _programs() / "spark/pyspark", tmp_path_factory.mktemp("spark"), free_port()
    settings = {
        "spark.ui.enabled": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.sql.shuffle.partitions": 1,
        "spark.sql.warehouse.dir": (folder / "warehouse").as_uri(),
    }
    thrift = {
        "server2.thrift.bind.host": "127.0.0.1",
        "server2.thrift.port": port,
        "exec.scratchdir": folder / "scratch",
    }
    command = ["bash", home / "bin/spark-submit", "--class", "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2"]
    command += ["--master", "local[2]", "--driver-memory", "2g", "--driver-java-options", " ".join(_JAVA)]
    command += [*(part for name, value in settings.items() for part in ("--conf", f"{name}={value}")), "spark-internal"]
    command += [part for name, value in thrift.items() for part in ("--hiveconf", f"hive.{name}={value}")]
    environment = os.environ | {"SPARK_HOME": str(home), "SPARK_LOCAL_IP": "127.0.0.1", "HADOOP_USER_NAME": "owner"}
    with _started(command, folder, "spark", env=environment) as process:
        _wait_until(lambda: socket.create_connection(("127.0.0.1", port)).close() is None, process)
        yield Spark(port, folder / "spark.log")
