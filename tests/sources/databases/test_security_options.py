"""A security option is honoured, or refused before the password leaves."""

import shutil
import socket
import ssl
import subprocess
import threading
from base64 import b64decode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import sqlalchemy as sa
from helpers import profiled
from servers import PASSWORD

from workbench import WorkbenchError
from workbench.sources.databases.mysql_tls import split_off_tls
from workbench.sources.databases.postgresql_tls import with_tls_enforced
from workbench.sources.files.hdfs_options import client_arguments

pytestmark = pytest.mark.usefixtures("password")


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """A folder with ours.pem and other.pem, each signed by itself for loopback, and their keys."""
    folder = tmp_path_factory.mktemp("certificates")
    program = shutil.which("openssl") or pytest.skip("openssl is not installed")
    for name in ("ours", "other"):
        request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={name} -addext subjectAltName=IP:127.0.0.1"
        files = f"-out {name}.pem -keyout {name}.key"
        subprocess.run([program, *request.split(), *files.split()], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(autouse=True)
def beside_the_certificates(certificates, monkeypatch):
    monkeypatch.chdir(certificates)


@contextmanager
def web_server(https=False, redirect=""):
    """Gives its port, and a list that gains the headers of each request. It refuses or redirects them all."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            requests.append(self.headers)
            self.send_response(307 if redirect else 401)
            self.send_header("Location", redirect)
            self.send_header("Content-Length", "0")
            self.end_headers()

        def do_POST(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        if https:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain("ours.pem", "ours.key")
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server.server_port, requests
        finally:
            server.shutdown()


def refusal(url):
    with pytest.raises(WorkbenchError) as caught:
        profiled(url)
    return str(caught.value)


@pytest.mark.parametrize(
    ("scheme", "options", "words"),
    [
        ("hive", "ssl_ca=ours.pem", "needs transport=https"),
        ("hive", "transport=http&SSL_CA=ours.pem", "needs transport=https"),
        ("hive", "transport=https&ssl_ca=missing.pem", "no file at missing.pem"),
        ("hive", "transport=https&ssl_ca=", "has no value"),
        ("hive", "transport=http&auth=KERBEROS", "not available"),
        ("hive", "transport=https&auth=kerberos", "not available"),
        ("hive", "auth=GSSAPI", "auth must be"),
        ("hive", "transport=tls", "transport must be"),
        ("hive", "auth=KERBEROS&auth=NONE", "more than once"),
        ("hive", "auth=KERBEROS&AUTH=NONE", "more than once"),
        ("hive", "kerberos_service_name=hive", "needs auth=KERBEROS"),
        ("hive", "http_path=gateway", "needs transport=http"),
        ("hive", "ssl=true", "no Hive option"),
        ("webhdfs", "session_verify=ours.pem", "needs HTTPS"),
        ("webhdfs", "session_verify=TRUE", "needs HTTPS"),
        ("webhdfs", "session_cert=ours.pem", "needs HTTPS"),
        ("webhdfs", "kerberos=maybe", "kerberos must be"),
        ("webhdfs", "kerberos", "has no value"),
        ("webhdfs", "kerberos=yes&token=a", "not both"),
        ("webhdfs", "token=a&delegation=b", "goes without"),
        ("swebhdfs", "session_verify=missing.pem", "no file at missing.pem"),
        ("mysql", "ssl_mode=REQUIRED", "no TLS option"),
        ("mysql", "ssl_ca=missing.pem", "no file at missing.pem"),
        ("mysql", "ssl_ca=ours.key", "cannot be used"),
        ("mysql", "ssl_ca=ours.pem&ssl_disabled=true", "turns TLS off"),
        ("mysql", "ssl_ca=ours.pem&ssl_verify_cert=false", "turns off the check"),
        ("mysql", "ssl_key=ours.key", "need ssl_cert"),
        ("mysql+mysqldb", "ssl_ca=ours.pem", "only with PyMySQL"),
        ("postgresql", "sslrootcert=ours.pem&sslmode=prefer", "needs sslmode"),
        ("postgresql", "sslcert=ours.pem&sslmode=disable", "needs sslmode"),
        ("postgresql", "sslrootcert=missing.pem&sslmode=require", "no file at missing.pem"),
        ("postgresql", "sslrootcert=ours.pem&service=sales", "need sslmode"),
        ("postgresql", "sslmode=", "has no value"),
        ("postgresql", "sslmode=REQUIRE", "invalid sslmode"),
        ("postgresql", "SSLMODE=require", "invalid connection option"),
    ],
)
def test_what_cannot_be_honoured_is_refused_without_connecting(scheme, options, words):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert words in refusal(f"{scheme}://user@127.0.0.1:{listener.getsockname()[1]}/data?{options}")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize(
    ("options", "passwords"),
    [
        ("transport=HTTPS&ssl_ca=ours.pem&auth=ldap", {PASSWORD}),
        ("transport=https&ssl_ca=ours.pem&auth=noSasl", {"x"}),
        ("transport=https&ssl_ca=other.pem", set()),
        ("transport=https", set()),
    ],
)
def test_hive_sends_its_password_only_to_a_trusted_server(options, passwords):
    with web_server(https=True) as (port, requests):
        assert "Could not connect" in refusal(f"hive://user@127.0.0.1:{port}/default?{options}")
    logins = [b64decode(headers["Authorization"].removeprefix("Basic ")).decode() for headers in requests]
    assert {login.removeprefix("user:") for login in logins} == passwords


@pytest.mark.parametrize(("named", "usual", "reached"), [("ours", "other", True), ("other", "ours", False)])
def test_hdfs_trusts_the_named_authority_whatever_the_environment_says(monkeypatch, named, usual, reached):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", f"{usual}.pem")
    with web_server(https=True) as (port, requests):
        refusal(f"swebhdfs://user@127.0.0.1:{port}/data?session_verify={named}.pem")
    assert bool(requests) is reached


def test_hdfs_follows_no_redirect_out_of_https():
    with (
        web_server() as (plain_port, in_clear),
        web_server(https=True, redirect=f"http://127.0.0.1:{plain_port}/?delegation=a") as (port, _),
    ):
        assert "without HTTPS" in refusal(f"swebhdfs://127.0.0.1:{port}/data?session_verify=ours.pem&token=a")
    assert in_clear == []


@pytest.mark.parametrize(("word", "is_on"), [("yes", True), ("True", True), ("no", False), ("0", False)])
def test_with_kerberos_no_secret_goes_to_hdfs(word, is_on):
    arguments = client_arguments(sa.make_url(f"webhdfs://:secret@127.0.0.1/data?kerberos={word}"))
    assert (arguments.get("kerberos", False), "secret" in arguments.values()) == (is_on, not is_on)


@pytest.mark.parametrize("options", ["sslrootcert=ours.pem", "sslcert=ours.pem", "ssl_min_protocol_version=TLSv1.3"])
def test_postgresql_without_tls_is_refused(postgresql, options):
    assert "server does not support SSL" in refusal(f"{postgresql.url}?{options}")


def test_a_stricter_mode_in_the_environment_is_kept(monkeypatch):
    url = sa.make_url("postgresql://127.0.0.1/data?sslrootcert=ours.pem")
    assert with_tls_enforced(url).query["sslmode"] == "verify-ca"
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    assert with_tls_enforced(url).query["sslmode"] == "verify-full"


@pytest.mark.parametrize("options", ["ssl=true", "ssl_ca=ours.pem", "ssl_ca=ours.pem&ssl_disabled=false"])
def test_mariadb_without_tls_is_refused(mariadb, options):
    assert "SSL is required" in refusal(f"{mariadb.url}?{options}")


def test_mariadb_is_reached_where_tls_is_not_asked_for(mariadb):
    assert profiled(f"{mariadb.url}?ssl_disabled=true&ssl_verify_cert=false", query="SELECT 1 AS c").rows == 1


@pytest.mark.parametrize(
    ("options", "verifies", "checks_host"),
    [
        ("ssl=true", False, False),
        ("ssl_verify_cert=true", True, False),
        ("ssl_verify_identity=true", True, True),
        ("ssl_check_hostname=true", True, True),
        ("ssl_ca=ours.pem&ssl_verify_cert=true", True, True),
        ("ssl_ca=ours.pem&ssl_check_hostname=false", True, False),
    ],
)
def test_mysql_checks_what_it_is_asked_to(options, verifies, checks_host):
    url, arguments = split_off_tls(sa.make_url(f"mysql+pymysql://127.0.0.1/data?charset=utf8mb4&{options}"))
    context = arguments["ssl"]
    assert (context.verify_mode == ssl.CERT_REQUIRED, context.check_hostname) == (verifies, checks_host)
    subjects = [authority["subject"] for authority in context.get_ca_certs()]
    assert (subjects == [((("commonName", "ours"),),)]) is ("ssl_ca" in options)
    assert dict(url.query) == {"charset": "utf8mb4"}
