"""A loopback server that speaks enough of TDS for Microsoft's driver. It is no SQL Server: `answer` does the SQL."""

import io
import socketserver
import ssl
import struct
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from tds_types import COLLATION, read_parameter, short_text, unpack, wide, wire_type

_BATCH, _CALL, _REPLY, _ATTENTION, _TRANSACTION, _PRELOGIN = 1, 3, 4, 6, 14, 18
_DONE, _DONE_WITH_CALL, _DONE_IN_CALL = 0xFD, 0xFE, 0xFF
_BEGIN, _COMMIT = 5, 7
_EXECUTE_SQL, _PREPARE_AND_EXECUTE = 10, 13
_FEDERATED = 2
_PACKET = 4096


class Refusal(Exception):
    """Its arguments are SQL Server's error number and text."""


@dataclass
class SeenLogin:
    user: str
    password: str
    server: str
    database: str
    is_integrated: bool
    is_for_reading: bool
    token: str


def _token(code, body):
    return struct.pack("<BH", code, len(body)) + body


def _done(code=_DONE, status=0, rows=0):
    return struct.pack("<BHHQ", code, status, 0xC1, rows)


def _error(number, text):
    return _token(0xAA, struct.pack("<IBBH", number, 1, 16, len(wide(text)) // 2) + wide(text) + bytes(6))


def _result(columns, rows):
    types = [wire_type(declared) for _, declared in columns]
    described = (
        struct.pack("<IH", 0, 9) + own[0] + short_text(name) for (name, _), own in zip(columns, types, strict=True)
    )
    encoded = (b"\xd1" + b"".join(own[1](value) for own, value in zip(types, row, strict=True)) for row in rows)
    return struct.pack("<BH", 0x81, len(columns)) + b"".join(described) + b"".join(encoded)


def _login_in(data):
    def field(at):
        start, length = struct.unpack_from("<HH", data, at)
        return data[start : start + 2 * length]

    password = bytes((byte ^ 0xA5) >> 4 | (byte ^ 0xA5) << 4 & 0xFF for byte in field(44))
    token = b""
    if data[27] & 0x10:  # it has extensions
        features = io.BytesIO(data[struct.unpack_from("<I", field(56))[0] :])
        while (feature := unpack(features, "B")) != 0xFF:
            body = features.read(unpack(features, "<I"))
            token = body[5 : 5 + struct.unpack_from("<I", body, 1)[0]] if feature == _FEDERATED else token
    user, password, server, database, token = (
        own.decode("utf-16-le") for own in (field(40), password, field(52), field(68), token)
    )
    return SeenLogin(user, password, server, database, bool(data[25] & 0x80), bool(data[26] & 0x20), token)


def self_signed(path):
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives import serialization as saving
    from cryptography.hazmat.primitives.asymmetric import rsa

    key, now = rsa.generate_private_key(65537, 2048), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=stand-in")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    secret = key.private_bytes(saving.Encoding.PEM, saving.PrivateFormat.PKCS8, saving.NoEncryption())
    path.write_bytes(secret + builder.sign(key, hashes.SHA256()).public_bytes(saving.Encoding.PEM))
    return path


class _Conversation(socketserver.BaseRequestHandler):
    tls = None
    is_in_snapshot = False

    def handle(self):
        with suppress(EOFError, OSError):
            self._greet()
            self._log_in(_login_in(self._receive()[1]))
            while True:
                self._send(self._reply(*self._receive()))

    def _read(self, size):
        data = b""
        while len(data) < size:
            try:
                piece = self.tls.read(size - len(data)) if self.tls else self.request.recv(size - len(data))
            except ssl.SSLWantReadError:
                self.incoming.write(piece := self.request.recv(65536))
                if piece:
                    continue
            if not piece:
                raise EOFError
            data += piece
        return data

    def _receive(self):
        data, is_last = b"", False
        while not is_last:
            kind, status, size = struct.unpack(">BBH4x", self._read(8))
            data, is_last = data + self._read(size - 8), status & 1
        return kind, data

    def _send(self, data, kind=_REPLY):
        room = _PACKET - 8
        for start in range(0, len(data), room):
            piece = data[start : start + room]
            packet = struct.pack(">BBHHBB", kind, start + room >= len(data), len(piece) + 8, 51, 1, 0) + piece
            if self.tls:
                self.tls.write(packet)
            self.request.sendall(self.outgoing.read() if self.tls else packet)

    def _greet(self):
        """It demands encryption, whose handshake travels inside packets."""
        self._receive()
        options = {0: bytes.fromhex("0f0007d00000"), 1: b"\3", 2: b"\0", 4: b"\0"}
        index, values = b"", b""
        for option, value in options.items():
            index += struct.pack(">BHH", option, 5 * len(options) + 1 + len(values), len(value))
            values += value
        self._send(index + b"\xff" + values)
        self.incoming, self.outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        tls = self.server.encryption.wrap_bio(self.incoming, self.outgoing, server_side=True)
        while not tls.version():
            self.incoming.write(self._receive()[1])
            with suppress(ssl.SSLWantReadError):
                tls.do_handshake()
            self._send(self.outgoing.read(), _PRELOGIN)
        self.tls = tls

    def _log_in(self, login):
        self.server.logins.append(login)
        if not login.token and login.password != self.server.password:
            self._send(_error(18456, f"Login failed for user '{login.user}'.") + _done(status=2))
            raise EOFError
        self._send(
            _token(0xE3, b"\x07\x05" + COLLATION + b"\0")
            + _token(0xE3, b"\x01" + short_text(login.database) + b"\0")
            + _token(0xAD, bytes.fromhex("0174000004") + short_text("stand-in") + bytes.fromhex("0f0007d0"))
            + _token(0xE3, b"\x04" + 2 * short_text(str(_PACKET)))
            + (struct.pack("<BBIB", 0xAE, _FEDERATED, 0, 0xFF) if login.token else b"")
            + _done()
        )

    def _reply(self, kind, data):
        if kind == _ATTENTION:
            return _done(status=0x20)
        stream = io.BytesIO(data[struct.unpack_from("<I", data)[0] :])
        if kind == _TRANSACTION:
            return self._transaction(stream)
        if kind == _BATCH:
            return self._run(stream.read().decode("utf-16-le"), [], _DONE)
        procedure = struct.unpack("<2xH2x", stream.read(6))[0]
        values = []
        while stream.tell() < len(stream.getbuffer()):
            values.append(read_parameter(stream))
        reply = b""
        if procedure == _PREPARE_AND_EXECUTE:
            reply = self._run(values[2], values[3:], _DONE_IN_CALL)
        elif procedure == _EXECUTE_SQL:
            reply = self._run(values[0], values[2:], _DONE_IN_CALL)
        return reply + b"\x79" + bytes(4) + _done(_DONE_WITH_CALL)

    def _transaction(self, stream):
        request, descriptor = unpack(stream, "<H"), b"\x08" + b"\1" * 8
        begun = _token(0xE3, b"\x08" + descriptor + b"\0")
        if request == _BEGIN:
            return begun + _done()
        stream.read(unpack(stream, "B"))
        ended = _token(0xE3, bytes([9 if request == _COMMIT else 10, 0]) + descriptor)
        return ended + (begun if unpack(stream, "B") & 1 else b"") + _done()

    def _run(self, statement, values, done):
        self.server.statements.append(statement)
        more = done == _DONE_IN_CALL
        if statement.startswith("SET "):
            self.is_in_snapshot = statement.endswith("SNAPSHOT")
            return _done(done, more)
        try:
            columns, rows = self.server.answer(statement, values, self.is_in_snapshot)
        except Refusal as refusal:
            return _error(*refusal.args) + _done(done, 2 | more)
        return _result(columns, rows) + _done(done, 0x10 | more, len(rows))


class TdsServer(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, answer, password, certificate):
        super().__init__(("127.0.0.1", 0), _Conversation)
        self.answer, self.password, self.port = answer, password, self.server_address[1]
        self.logins, self.statements = [], []
        self.encryption = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.encryption.maximum_version = ssl.TLSVersion.TLSv1_2
        self.encryption.load_cert_chain(certificate)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()
