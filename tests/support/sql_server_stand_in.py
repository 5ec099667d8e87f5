"""A small shop behind the TDS stand-in. No SQL Server is run."""

import os
from decimal import Decimal

import pytest
from tds_server import TdsServer, self_signed

PASSWORD = " p;a}s{s='w\"ö@rd/%41 "
# Each column's type, its values, and how a report spells them if that differs.
AWKWARD = {
    "nine": ("datetime2(7)", [f"2021-03-04 05:06:07.000000{n}" for n in range(1, 10)], None),
    "whole": ("datetime2(7)", ["0001-01-01 00:00:00", "9999-12-31 23:59:59.999999"], None),
    "forever": ("datetime2(7)", ["9999-12-31 23:59:59.9999999", "0001-01-01 00:00:00.0000000"], None),
    "zoned": ("datetimeoffset(7)", ["2021-03-04 01:00:00.0000001"], ["2021-03-03 23:00:00.0000001+00:00"]),
    "zoned0": ("datetimeoffset(0)", ["2021-03-04 01:00:00"], ["2021-03-03 23:00:00+00:00"]),
    "old": ("datetime", ["1753-01-01 00:00:00.0033333"], ["1753-01-01 00:00:00.003"]),
    "minute": ("smalldatetime", ["2079-06-06 23:59:00"], None),
    "day": ("date", ["0001-01-01", "9999-12-31"], None),
    "clock": ("time(7)", ["23:59:59.9999999", "23:59:59.9999998"], None),
    "cash": ("money", [Decimal("-922337203685477.5808"), Decimal("0.0001")], None),
    "exact": ("decimal(38,10)", [Decimal("9" * 28 + "." + "9" * 10), Decimal("-1.0000000001")], None),
    "big": ("bigint", [-(2**63), 2**63 - 1], None),
    "tiny": ("tinyint", [0, 255], None),
    "flag": ("bit", [0, 1], ["False", "True"]),
    "double": ("float", [0.1, -1e300], None),
    "single": ("real", [0.1], ["0.10000000149011612"]),
    "guid": ("uniqueidentifier", ["6F9619FF-8B86-D011-B42D-00C04FC964FF"], None),
    "wide": ("nvarchar(20)", ["a", "A", "a ", "", "á😀"], None),
    "narrow": ("varchar(4)", ["é€œÿ", "50%"], None),
    "long": ("nvarchar(max)", ["ж" * 50], None),
    "markup": ("xml", ["<a>é</a>"], None),
    "bytes": ("varbinary(8)", [b"\0\xff"], ["0x00FF"]),
    "node": ("hierarchyid", [b"\x58"], ["0x58"]),
    "anything": ("sql_variant", [7], None),
}
LIMITS = {
    "fee": "money", "tip": "smallmoney", "at": "datetime", "near": "smalldatetime", "latin": "varchar(3)",
    "utf": "nvarchar(2)", "count": "tinyint", "stamp": "datetime2(2)",
}  # fmt: skip


def _tables():
    from tsql_database import Table

    padded = [[*values, *[None] * 10][:10] for _, values, _ in AWKWARD.values()]
    customers = Table(
        "CORP\\sales.team",
        "customers",
        {"id": "int", "Customer's name": "nvarchar(40)", "50% off?": "bit"},
        [(1, "Ann", 1), (2, "O'Neil", 0), (3, "Zoë ", None)],
        key="id",
    )
    columns = {"id": "int", "customer": "int", "total": "money", "weight": "float", "code": "varchar(9)", "day": "date"}
    rows = [
        (n, 1 + n % 4, Decimal(n * n) / 8, n / 3, ["AB-1", "ab-1 ", "x", None][n % 4], f"2024-02-{1 + n % 9:02}")
        for n in range(40)
    ]
    view = "CREATE VIEW dbo.names AS SELECT [Customer's name] AS who FROM [CORP\\sales.team].customers"
    return [
        customers,
        Table("dbo", "orders", columns, rows, key="id", parent=("customer", customers)),
        Table("dbo", "awkward", {name: own[0] for name, own in AWKWARD.items()}, list(zip(*padded, strict=True))),
        Table("dbo", "limits", LIMITS),
        Table("dbo", "names", {"who": "nvarchar(40)"}, [("Ann",)], view=view, refuses_snapshots=True),
    ]


@pytest.fixture(scope="session")
def _shop(tmp_path_factory):
    pytest.importorskip("mssql_python")
    from tsql_database import Database

    return Database(_tables()), self_signed(tmp_path_factory.mktemp("tds") / "certificate.pem")


@pytest.fixture
def sql_server(_shop, home, monkeypatch):
    database, certificate = _shop
    database.failures.clear()
    monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)
    with TdsServer(database.answer, PASSWORD, certificate) as server:
        server.url = f"mssql://reader@127.0.0.1:{server.port}/shop?TrustServerCertificate=yes"
        yield server
    assert not database.failures, "\n".join(database.failures)


@pytest.fixture
def parser_folder():
    if not os.environ.get("WORKBENCH_TSQL_PARSER"):
        pytest.skip("WORKBENCH_TSQL_PARSER does not name a folder that .ci/fetch-tsql-parser has filled")
    return os.environ["WORKBENCH_TSQL_PARSER"]
