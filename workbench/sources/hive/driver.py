"""PyHive's connection, with a SQLAlchemy dialect of our own: PyHive's misquotes values and cannot be cancelled."""

import logging
import re
import ssl
import threading
import time
from base64 import b64encode
from contextlib import suppress
from functools import partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.engine import default
from sqlalchemy.sql import compiler

from workbench.sources.databases.dialect import CONNECT_SECONDS
from workbench.sources.hive.literals import literal
from workbench.sources.hive.options import Options

# Under Ranger or SQL-standard authorization, Hive refuses a login with any setting that is not on its safe list.
_HIVE_SETTINGS = {
    "hive.variable.substitute": "false",  # ${…} would be expanded even inside a text
    "hive.resultset.use.unique.column.names": "false",
}
_SPARK_SETTINGS = {
    "spark.sql.variable.substitute": "false",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.csv.parser.columnPruning.enabled": "false",  # or a short row is noticed only in some queries
}
_HINTS = {
    "Connection refused": "The server could not reach its storage, such as HDFS.",
    "CAST_INVALID_INPUT": "To compare a text column in a filter, write try_cast(column AS DOUBLE).",
    "None of the mechanisms listed": "Kerberos needs a further package: pip install kerberos (on Windows, winkerberos)",
}
_ANSWER_SECONDS = 120
_FETCH_ROWS = 5_000
logging.getLogger("thrift").setLevel(logging.CRITICAL)  # it would print what we report anyway


def gist(error: BaseException) -> str:
    """The root cause of a server's error, without its Java stack."""
    answer = error.args[0] if error.args else ""
    text = getattr(getattr(answer, "status", None), "errorMessage", None) or str(error)
    lines = [line for line in text.splitlines() if line.strip()] or [""]
    causes = [line for line in lines if line.startswith("Caused by:")]
    line = causes[-1].removeprefix("Caused by:") if causes else lines[0]
    line = re.sub(
        r"(?:\w+\.){2,}\w*(?:Exception|Error)\w*(?:\([\w.]+\))?:|Error running query:|SQLSTATE: \w+.*", "", line
    )
    return " ".join([*line[:300].split(), *(hint for sign, hint in _HINTS.items() if sign in line)])


def _login(url: sa.URL, options: Options) -> tuple[str, str]:
    """The protocol wants a user and a password even where the server checks neither."""
    password = url.password if options.sends_password else None
    return url.username or "anonymous", password or "x"


def _http(url: sa.URL, options: Options) -> tuple[Any, Any]:
    """The HTTP transport, which is also its own socket. PyHive's would not check the server's certificate."""
    from thrift.transport.THttpClient import THttpClient

    secure = ssl.create_default_context(cafile=options.ssl_ca) if options.transport == "https" else None
    address = f"{options.transport}://{url.host}:{url.port or 10001}/{options.http_path}"
    transport = THttpClient(address, ssl_context=secure)
    credentials = b64encode(":".join(_login(url, options)).encode()).decode()
    transport.setCustomHeaders({"Authorization": f"Basic {credentials}"})
    return transport, transport


def _binary(url: sa.URL, options: Options) -> tuple[Any, Any]:
    """The binary transport, and the socket under it."""
    from pyhive.hive import get_installed_sasl
    from thrift.transport import TSocket, TTransport
    from thrift_sasl import TSaslClientTransport

    from workbench.sources.hive.kerberos import KerberosClient

    socket = TSocket.TSocket(url.host, url.port or 10000)
    if options.auth == "NOSASL":
        return TTransport.TBufferedTransport(socket), socket
    if options.auth == "KERBEROS":
        sasl = partial(KerberosClient, url.host, options.kerberos_service_name)
        return TSaslClientTransport(sasl, "GSSAPI", socket), socket
    sasl = partial(get_installed_sasl, url.host, "PLAIN", None, *_login(url, options))
    return TSaslClientTransport(sasl, "PLAIN", socket), socket


class Client:
    """A session. Statements run asynchronously, so that the thread which waits for one can also stop it."""

    def __init__(self, url: sa.URL, options: Options) -> None:
        from TCLIService import TCLIService, ttypes
        from thrift.protocol.TBinaryProtocol import TBinaryProtocol
        from thrift.transport.TTransport import TTransportException

        self._types = ttypes
        self.stop = threading.Event()
        self._transport, socket = (_binary if options.transport == "binary" else _http)(url, options)
        socket.setTimeout(CONNECT_SECONDS * 1000)
        try:
            self._transport.open()
        except TTransportException as error:
            if error.type != error.NOT_OPEN or "SASL" in str(error) or "Bad status" in str(error):
                raise
            raise ConnectionError(
                f"Nothing answers at {url.host}:{url.port or 10000}. Is the server running?"
            ) from None
        socket.setTimeout(_ANSWER_SECONDS * 1000)
        self.client = TCLIService.Client(TBinaryProtocol(self._transport))
        settings = {f"set:hiveconf:{name}": value for name, value in _HIVE_SETTINGS.items()}
        version = ttypes.TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6
        configuration = settings | {"use:database": url.database or "default"}
        try:
            opened = self.client.OpenSession(ttypes.TOpenSessionReq(version, url.username, None, configuration))
            self.sessionHandle = self._checked(opened).sessionHandle
            name = self.client.GetInfo(ttypes.TGetInfoReq(self.sessionHandle, ttypes.TGetInfoType.CLI_DBMS_NAME))
            self.is_spark = "spark" in self._checked(name).infoValue.stringValue.lower()
            if self.is_spark:
                for setting, value in _SPARK_SETTINGS.items():
                    with self.cursor() as cursor:
                        cursor.execute(f"SET {setting}={value}")
        except BaseException:
            self.close()
            raise

    def _checked(self, answer: Any) -> Any:
        from pyhive.exc import OperationalError

        if answer.status.statusCode > self._types.TStatusCode.SUCCESS_WITH_INFO_STATUS:
            raise OperationalError(answer)
        return answer

    def cursor(self) -> Any:
        from pyhive.hive import Cursor

        return Cursor(self, _FETCH_ROWS)

    def run(self, cursor: Any, statement: str) -> None:
        from pyhive.exc import OperationalError

        states = self._types.TOperationState
        began = time.monotonic()
        cursor.execute(statement, async_=True)
        while (status := cursor.poll(False)).operationState != states.FINISHED_STATE:
            if status.operationState not in (states.INITIALIZED_STATE, states.PENDING_STATE, states.RUNNING_STATE):
                raise OperationalError(status.errorMessage or "The server ended the job.")
            if self.stop.wait(min(0.5, 0.01 + (time.monotonic() - began) / 20)):
                self.stop.clear()
                cursor.cancel()
                raise OperationalError("The job was stopped.")

    def tables(self) -> list[tuple[str, str, str]]:
        """Each table's database, name and type. Asking for them starts no job on the cluster."""
        cursor = self.cursor()
        request = self._types.TGetTablesReq(self.sessionHandle, schemaName="%", tableName="%")
        cursor._operationHandle = self._checked(self.client.GetTables(request)).operationHandle
        cursor._state = cursor._STATE_RUNNING
        with cursor:
            return [row[1:4] for row in cursor.fetchall()]

    def close(self) -> None:
        with suppress(Exception):  # the server may be gone
            self.client.CloseSession(self._types.TCloseSessionReq(self.sessionHandle))
        self._transport.close()

    def commit(self) -> None:
        """There are no transactions."""

    rollback = commit


class _Names(compiler.IdentifierPreparer):
    def __init__(self, dialect: sa.Dialect) -> None:
        super().__init__(dialect, initial_quote="`", escape_quote="`")

    def _requires_quotes(self, value: str) -> bool:
        return True


class _Statements(compiler.SQLCompiler):
    def limit_clause(self, select: Any, **options: Any) -> str:
        limit = select._limit if select._limit is not None else 2**31 - 1 - (select._offset or 0)
        offset = select._offset
        if not offset:
            return f" LIMIT {min(limit, 2**31 - 1)}"
        return f" LIMIT {limit} OFFSET {offset}"


class HiveSql(default.DefaultDialect):
    name = "hive"
    preparer = _Names  # type: ignore[assignment]
    statement_compiler = _Statements
    default_paramstyle = "pyformat"
    supports_statement_cache = False
    supports_native_decimal = supports_native_boolean = True

    @classmethod
    def import_dbapi(cls) -> Any:
        from pyhive import hive

        return hive

    def do_execute(self, cursor: Any, statement: str, parameters: Any, context: Any = None) -> None:
        cursor._connection.run(cursor, statement % {name: literal(value) for name, value in (parameters or {}).items()})


sa.dialects.registry.register("workbench_hive", __name__, "HiveSql")
