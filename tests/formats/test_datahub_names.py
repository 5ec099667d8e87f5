from dataclasses import replace

import pyarrow as pa
import pytest
from datahub.emitter.mce_builder import ALL_ENV_TYPES, make_dataset_urn_with_platform_instance
from datahub.utilities.urns.urn_iter import lowercase_dataset_urn
from helpers import write

import workbench
from workbench.formats.datahub import ENVIRONMENTS
from workbench.model.selection import TableName
from workbench.sources import login_from_text
from workbench.workspace.datahub import Naming, proposals


def named(url, schema, name, **naming):
    """The URN of a table, and the path of its column ID."""
    report = workbench.profile(pa.table({"ID": [1]}), profiles="null-ratio").report
    table = replace(report.tables[0], table=TableName(name, schema))
    report = replace(report, plan=replace(report.plan, source=login_from_text(url).source), tables=(table,))
    (item,) = proposals(report, Naming(**naming))
    return item["entityUrn"], item["aspect"]["json"]["fieldProfiles"][0]["fieldPath"]


@pytest.mark.parametrize(
    ("url", "schema", "table", "platform", "name", "field"),
    [
        ("postgresql+psycopg://h/shop", "public", "Orders", "postgres", "shop.public.Orders", "ID"),
        ("mssql://h/Shop", "dbo", "Orders", "mssql", "Shop.dbo.Orders", "ID"),
        ("mysql://h/shop", "other", "orders", "mysql", "other.orders", "ID"),
        ("trino://h/tpch/tiny", "sf1", "orders", "trino", "tpch.sf1.orders", "ID"),
        ("bigquery://project/ds", "ds", "orders", "bigquery", "project.ds.orders", "ID"),
        ("bigquery://project", "ds", "ds.orders", "bigquery", "project.ds.orders", "ID"),
        ("snowflake://account/Shop/PUBLIC", "PUBLIC", "ORDERS", "snowflake", "shop.public.orders", "id"),
        ("oracle+oracledb://h/XE", "HR", "ORDERS", "oracle", "hr.orders", "id"),
        ("oracle://h/XE", "HR", "Mixed", "oracle", "hr.Mixed", "id"),
        ("clickhouse://h/ds", "ds", "orders", "clickhouse", "ds.orders", "ID"),
        ("awsathena+rest://h/ds", "ds", "orders", "athena", "ds.orders", "ID"),
        ("redshift+redshift_connector://h/dev", "public", "orders", "redshift", "dev.public.orders", "ID"),
        ("databricks://h?catalog=main&schema=ds", "ds", "orders", "databricks", "main.ds.orders", "ID"),
    ],
)
def test_names_are_those_of_datahubs_connectors(url, schema, table, platform, name, field):
    assert named(url, schema, table) == (make_dataset_urn_with_platform_instance(platform, name, None), field)


def test_an_instance_and_the_letter_case():
    orders = "mssql://h/Shop", "dbo", "Orders"
    urn = make_dataset_urn_with_platform_instance("mssql", "Shop.dbo.Orders", "East", "SIT")
    assert named(*orders, instance="East", environment="SIT") == (urn, "ID")
    assert named(*orders, instance="East", environment="SIT", lower_case=True) == (lowercase_dataset_urn(urn), "ID")
    orders = "snowflake://account/shop", "PUBLIC", "ORDERS"
    assert ",East.shop.public.orders," in named(*orders, instance="East")[0]
    urn = make_dataset_urn_with_platform_instance("snowflake", "SHOP.PUBLIC.ORDERS", None)
    assert named(*orders, lower_case=False) == (urn, "ID")


def test_every_environment_is_offered():
    assert set(ENVIRONMENTS) == ALL_ENV_TYPES


def test_the_flags_reach_the_name(command, tmp_path):
    command("profile", write(tmp_path / "t.csv", "a\n1\n"), "-o", tmp_path / "p.xml")
    flags = "--dataset", "Orders", "--platform-instance", "East", "--lower-case", "--env", "tst"
    assert command("export", tmp_path / "p.xml", "--format", "datahub", "-o", tmp_path / "m.json", *flags)[0] == 0
    assert "dataPlatform:file,east.orders,TST)" in (tmp_path / "m.json").read_text()
