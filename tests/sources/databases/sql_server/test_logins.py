"""What Microsoft's driver sends to the stand-in. Nothing else is contacted: no Entra service, and no Kerberos one."""

import socket
import struct
import sys
import threading
import time
from types import SimpleNamespace

import pytest
from sql_server_stand_in import PASSWORD

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.sources import connect, form_values, is_connection_string, login_from_form, login_from_text
from workbench.sources.base import Job
from workbench.sources.databases.sqlserver_login import for_driver
from workbench.sources.databases.urls import url_with_secrets

FORM = {
    "host": "127.0.0.1", "instance": "", "port": "", "login": "sql", "user": "reader", "password": PASSWORD,
    "trust": "yes", "options": "", "database": "shop",
}  # fmt: skip
only_on_linux = pytest.mark.skipif(
    sys.platform != "linux", reason="elsewhere the driver would ask the system's services"
)


def log_in(server, **typed):
    with connect(login_from_form("sqlserver", FORM | {"port": str(server.port)} | typed), Job()) as connection:
        assert connection.databases() == ["shop", "stock"]
    return server.logins[-1]


def test_a_sql_login_sends_its_user_and_exact_password(sql_server):
    seen = log_in(sql_server, database="a;b}", options="ApplicationIntent=ReadOnly")
    assert (seen.user, seen.password, seen.database) == ("reader", PASSWORD, "a;b}")
    assert seen.is_for_reading and not seen.is_integrated and not seen.token


def test_a_wrong_password_is_asked_for_again_and_tried_once(sql_server):
    with pytest.raises(WorkbenchError, match="Login failed for user 'reader'") as refusal:
        log_in(sql_server, password="wrong")
    assert (refusal.value.code, len(sql_server.logins)) == (Code.PASSWORD_NEEDED, 1)


def test_an_unknown_certificate_gets_no_password_and_the_error_names_the_tick(sql_server):
    with pytest.raises(WorkbenchError, match=r"Trust the server's certificate.*self.signed certificate"):
        log_in(sql_server, trust="")
    assert not sql_server.logins


@only_on_linux
def test_a_windows_login_asks_for_a_kerberos_ticket_and_sends_no_password(sql_server, tmp_path, monkeypatch):
    switches = ("dns_lookup_kdc", "dns_lookup_realm", "dns_uri_lookup", "dns_canonicalize_hostname", "rdns")
    (tmp_path / "krb5.conf").write_text("[libdefaults]\n" + "".join(f"{name} = false\n" for name in switches))
    monkeypatch.setenv("KRB5_CONFIG", str(tmp_path / "krb5.conf"))
    for name in ("KRB5CCNAME", "KRB5_CLIENT_KTNAME"):
        monkeypatch.setenv(name, f"FILE:{tmp_path}/none")
    without_user = login_from_text(sql_server.url.replace("reader@", ""), PASSWORD)
    for attempt in (lambda: log_in(sql_server, login="windows"), lambda: connect(without_user, Job())):
        with pytest.raises(WorkbenchError, match="No Kerberos credentials") as refusal:
            attempt()
        assert refusal.value.code is not Code.PASSWORD_NEEDED
    assert not sql_server.logins


@only_on_linux
@pytest.mark.parametrize(
    ("login", "credential"), [("entra", "InteractiveBrowserCredential"), ("entra-default", "DefaultAzureCredential")]
)
def test_an_entra_login_sends_its_token_and_no_password(sql_server, monkeypatch, login, credential):
    def fake(name):
        token = SimpleNamespace(token=f"from {name}", expires_on=int(time.time()) + 3600)
        return type(name, (), {"__init__": lambda *_, **__: None, "get_token": lambda *_, **__: token})

    names = ("InteractiveBrowser", "DefaultAzure", "DeviceCode", "ManagedIdentity")
    fakes = {f"{name}Credential": fake(f"{name}Credential") for name in names}
    # The real library is not even loaded.
    monkeypatch.setitem(sys.modules, "azure.identity", SimpleNamespace(AuthenticationRequiredError=KeyError, **fakes))
    seen = log_in(sql_server, login=login)
    assert (seen.token, seen.user, seen.password) == (f"from {credential}", "", "")


def test_a_named_instance_is_found_through_the_browser_service(sql_server):
    def answer():
        question, sender = browser.recvfrom(100)
        asked.append(question)
        reply = f"ServerName;X;InstanceName;SALES;IsClustered;No;Version;15.0.2000.5;tcp;{sql_server.port};;".encode()
        browser.sendto(struct.pack("<BH", 5, len(reply)) + reply, sender)

    asked = []
    with socket.socket(type=socket.SOCK_DGRAM) as browser:
        browser.bind(("127.0.0.1", 1434))  # its port is fixed; if something else has it, nothing is sent
        threading.Thread(target=answer, daemon=True).start()
        seen = log_in(sql_server, instance="SALES", port="")
    assert b"SALES" in asked[0].upper() and seen.server.upper().endswith("\\SALES")


@pytest.mark.parametrize(
    ("pasted", "sent"),
    [
        (
            r"Data Source=.\SQLEXPRESS;Initial Catalog=Shop;Provider=SQLNCLI11.1;"
            "Integrated Security=SSPI;Auto Translate=False;",
            r"Server=localhost\SQLEXPRESS;Database=Shop;Trusted_Connection=yes",
        ),
        (
            'Server=tcp:db.example,1444; User ID=ann; Password="a;""b"; Encrypt=True; Trust Server Certificate=True',
            'Server=db.example,1444;UID=ann;PWD={a;"b};Encrypt=yes;TrustServerCertificate=yes',
        ),
        (
            "Driver={ODBC Driver 18 for SQL Server};Server=db;UID=ann;PWD={a}};b};TrustServerCertificate=no",
            "Server=db;UID=ann;PWD={a}};b}",
        ),
        (
            "Server=db;Authentication=Active Directory Service Principal;User Id=app;Password=secret",
            "Server=db;UID=app;PWD=secret;Authentication=ActiveDirectoryServicePrincipal",
        ),
    ],
)
def test_connection_strings_of_each_style(pasted, sent):
    """None is connected to."""
    login = login_from_text(pasted)
    assert for_driver(url_with_secrets(login)) == sent
    assert all(secret.value not in login.source.location for secret in login.secrets)
    assert login_from_form("sqlserver", form_values(login.source)).source.location == login.source.location


@pytest.mark.parametrize(
    "typed",
    [
        {"host": "Server=db;UID=a;PWD=x;hush=1"},
        {"host": "Server=db;UID=a;PWD=x;hush"},
        {"host": "db;PWD=hush"},
        {"instance": "a;PWD=hush"},
        {"options": "Encrypt=yes;Password=hush"},
        {"options": "Encrypt="},
        {"user": " "},
    ],
    ids=str,
)
def test_a_faulty_form_is_refused_without_repeating_a_password(typed):
    with pytest.raises(WorkbenchError) as refusal:
        login_from_form("sqlserver", FORM | typed)
    assert "hush" not in str(refusal.value)


def test_paths_and_urls_are_not_connection_strings():
    assert not any(map(is_connection_string, ["server=a/part.csv", "mssql+pyodbc:///?odbc_connect=A=b;Server=c"]))


def test_the_password_of_a_connection_string_reaches_no_file(sql_server, command, tmp_path, monkeypatch):
    monkeypatch.delenv("WORKBENCH_PASSWORD")
    sql_server.password = "Hush-4711"
    pasted = f"Server=127.0.0.1,{sql_server.port};Database=shop;UID=reader;PWD=Hush-4711;TrustServerCertificate=yes"
    done = command("profile", f"{pasted};App={'x' * 300}", "--table", "orders", "-o", tmp_path / "p.xml")
    assert done.status == 0 and "Hush" not in done.out + done.errors
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and b"Hush" in file.read_bytes()]


@pytest.mark.parametrize(("is_built", "advice"), [(False, "pip install mssql-python"), (True, "packaging/start.py")])
def test_a_missing_driver_says_how_to_get_it(monkeypatch, is_built, advice):
    monkeypatch.setitem(sys.modules, "mssql_python", None)
    monkeypatch.setattr(sys, "frozen", is_built, raising=False)
    with pytest.raises(WorkbenchError, match=advice):
        connect(login_from_form("sqlserver", FORM), Job())
