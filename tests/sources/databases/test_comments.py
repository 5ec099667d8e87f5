import pytest
from helpers import profiled

from workbench.sources.hive.catalog import description_of

pytestmark = pytest.mark.usefixtures("password")


@pytest.mark.parametrize("database", ["duckdb", "postgresql", "mariadb", "mysql"], indirect=True)
def test_a_comment_is_read_and_can_mark_a_column_as_personal(database, engine):
    inline = " COMMENT 'Date of birth'" if database.like_mysql else ""
    name = database.create({"a": f"INTEGER{inline}", "b": "INTEGER"}, [(19800101, 2)])
    if not inline:
        database.execute(f"COMMENT ON COLUMN {name}.a IS 'Date of birth'")
    shown = profiled(database.source, table=name, engine=engine).columns
    hidden = profiled(database.source, table=name, engine=engine, hide_values=True).columns
    assert [(column.comment, column.personal) for column in shown] == [("Date of birth", True), ("", False)]
    assert [(column.comment, column.personal) for column in hidden] == [("", True), ("", False)]


def test_hive_gives_comments_in_a_description():
    columns = description_of([("a", "int", "Date of birth "), ("b", "int", None)]).columns
    assert [column.comment for column in columns] == ["Date of birth", ""]
