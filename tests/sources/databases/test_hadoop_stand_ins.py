"""Knox, a pair of NameNodes and a Hive that guards its settings, as loopback stand-ins."""

import json
import threading
from base64 import b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
import sqlalchemy as sa
from helpers import profiled
from servers import PASSWORD, free_port
from TCLIService import TCLIService, ttypes
from thrift.protocol.TBinaryProtocol import TBinaryProtocol
from thrift.transport.TTransport import TMemoryBuffer
from thrift_sasl import TSaslClientTransport

from workbench import WorkbenchError
from workbench.sources.files.hdfs_options import service_addresses
from workbench.sources.hive.driver import Client
from workbench.sources.hive.kerberos import KerberosClient
from workbench.sources.hive.options import options_of

pytestmark = pytest.mark.usefixtures("password")

CONTENT = b"id,name\n1,a\n2,b\n3,c\n"
STANDBY = 403, json.dumps({"RemoteException": {"exception": "StandbyException", "message": "standby"}}).encode()


@contextmanager
def serving(answer):
    """Gives its address. `answer` takes the handler of a request, and gives the status and the body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = answer(self)
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def do_POST(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def webhdfs(request, prefix=""):
    url = urlsplit(request.path)
    query = dict(parse_qsl(url.query))
    if url.path != f"{prefix}/webhdfs/v1/data/t.csv":
        return 404, b""
    if query["op"] == "OPEN":
        return 200, CONTENT[int(query["offset"]) :][: int(query["length"])]
    return 200, json.dumps({"FileStatus": {"type": "FILE", "length": len(CONTENT), "modificationTime": 0}}).encode()


@pytest.mark.parametrize("path", ["gateway/default", "/gateway/default/webhdfs/v1/"])
def test_a_file_is_read_through_knox(path):
    def knox(request):
        is_known = request.headers["Authorization"] == f"Basic {b64encode(f'me:{PASSWORD}'.encode()).decode()}"
        return webhdfs(request, "/gateway/default") if is_known else (401, b"")

    with serving(knox) as address:
        url = sa.make_url(f"webhdfs://me@{address}/data/t.csv?gateway_path={path}").set(password=PASSWORD)
        assert profiled(url.render_as_string(hide_password=False)).rows == 3


def test_the_usual_ports():
    assert service_addresses(sa.make_url("swebhdfs://knox/data?gateway_path=gateway/a")) == [
        "https://knox:8443/gateway/a/webhdfs/v1"
    ]
    assert service_addresses(sa.make_url("webhdfs://a:50070/data?standby=b,c:1")) == [
        f"http://{place}/webhdfs/v1" for place in ("a:50070", "b:50070", "c:1")
    ]
    with pytest.raises(WorkbenchError, match="takes a host"):
        service_addresses(sa.make_url("swebhdfs://a/data?standby=http://b"))


def test_the_active_name_node_is_found():
    with serving(lambda _: STANDBY) as standby, serving(webhdfs) as active:
        down = f"127.0.0.1:{free_port()}"
        for first, second in ((standby, active), (down, active), (active, down)):
            assert profiled(f"webhdfs://me@{first}/data/t.csv?standby={second}").rows == 3
        for options, words in (("", "is on standby"), (f"?standby={down}", "No NameNode is active")):
            with pytest.raises(WorkbenchError, match=words):
                profiled(f"webhdfs://me@{standby}/data/t.csv{options}")


def test_a_failover_between_finding_and_reading_a_file():
    with serving(lambda own: STANDBY if "OPEN" in own.path else webhdfs(own)) as first, serving(webhdfs) as second:
        assert profiled(f"webhdfs://me@{first}/data/t.csv?standby={second}").rows == 3


class GuardedServer:
    """Like Hive under Ranger, it refuses a login with a setting that is not on Hive's safe list."""

    SAFE = (
        "use:database",
        "set:hiveconf:hive.variable.substitute",
        "set:hiveconf:hive.resultset.use.unique.column.names",
    )
    DONE = ttypes.TStatus(ttypes.TStatusCode.SUCCESS_STATUS)
    HANDLE = ttypes.THandleIdentifier(b"1" * 16, b"2" * 16)

    def __init__(self, name):
        self.name = name
        self.statements = []

    def answer(self, request):
        asked, answered = TMemoryBuffer(request.rfile.read(int(request.headers["Content-Length"]))), TMemoryBuffer()
        TCLIService.Processor(self).process(TBinaryProtocol(asked), TBinaryProtocol(answered))
        return 200, answered.getvalue()

    def OpenSession(self, request):
        refusal = ttypes.TStatus(ttypes.TStatusCode.ERROR_STATUS, errorMessage="Cannot modify it at runtime.")
        status = self.DONE if set(request.configuration) <= set(self.SAFE) else refusal
        return ttypes.TOpenSessionResp(status, request.client_protocol, ttypes.TSessionHandle(self.HANDLE))

    def GetInfo(self, request):
        return ttypes.TGetInfoResp(self.DONE, ttypes.TGetInfoValue(stringValue=self.name))

    def ExecuteStatement(self, request):
        self.statements.append(request.statement)
        return ttypes.TExecuteStatementResp(self.DONE, ttypes.TOperationHandle(self.HANDLE, 0, False))

    def CloseOperation(self, request):
        return ttypes.TCloseOperationResp(self.DONE)

    def CloseSession(self, request):
        return ttypes.TCloseSessionResp(self.DONE)


@pytest.mark.parametrize(("name", "settings"), [("Apache Hive", 0), ("Spark SQL", 3)])
def test_only_spark_gets_its_settings(name, settings):
    server = GuardedServer(name)
    with serving(server.answer) as address:
        url = sa.make_url(f"hive://me@{address}/default?transport=http")
        Client(url, options_of(url)).close()
    assert [text.startswith("SET spark.sql.") for text in server.statements] == [True] * settings


@pytest.mark.parametrize("seal", [b"", b"sealed:"], ids=["auth", "auth-conf"])
def test_kerberos_frames_have_one_length_whether_wrapped_or_not(seal):
    sasl = KerberosClient("127.0.0.1", "hive")
    sasl.wrap, sasl.unwrap = (lambda text: seal + text), (lambda text: text[len(seal) :])
    frame = len(seal + b"call").to_bytes(4) + seal + b"call"
    sent = TMemoryBuffer()
    transport = TSaslClientTransport(None, "GSSAPI", sent)
    transport.sasl = sasl
    transport.write(b"call")
    transport.flush()
    assert sent.getvalue() == frame
    transport._trans = TMemoryBuffer(frame)
    assert transport.read(4) == b"call"
