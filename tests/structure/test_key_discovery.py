import pytest
from key_schemas import DEVELOPMENT, build
from score_keys import declared_in, generated, scored

from workbench.structure import key_facts, relate
from workbench.workspace.sample import sample_source

pytestmark = pytest.mark.usefixtures("password")


@pytest.mark.parametrize("style", DEVELOPMENT)
def test_the_keys_of_each_style_are_found(tmp_path, style):
    score = generated(tmp_path, DEVELOPMENT[style], seed=2)
    assert score.found == score.truth


def test_the_sample_shop():
    truth = {("orders.customer_id", "customers.customer_id"), ("orders.product_id", "products.product_id")}
    assert scored(sample_source().location, truth).found == truth


def test_values_that_are_not_kept_are_compared_where_they_are(tmp_path, monkeypatch):
    monkeypatch.setattr(relate, "measure", lambda facts, engine, room: key_facts.measure(facts, engine, 0))
    score = generated(tmp_path, DEVELOPMENT["access"])
    assert score.found == score.truth


def test_tables_that_are_counted_by_sql_have_the_same_keys(tmp_path):
    truth = build(tmp_path / "k.db", "lands 9: iso:code\nkinds 5: id\nitems 60: id kind_id>kinds! origin>lands size:5")
    assert scored(tmp_path / "k.db", truth, "sql").found == truth


def test_numbers_meet_text_as_they_are_written(tmp_path):
    (tmp_path / "shops.csv").write_text("id\n" + "".join(f"{n}\n" for n in range(1, 6)))
    (tmp_path / "sales.csv").write_text("day,shop_id\n" + "".join(f"1,{n}\n" for n in (1, 2, 2, 5, "web", "web")))
    assert scored(tmp_path, set()).found == {("sales.csv.shop_id", "shops.csv.id")}


def test_comparisons_grow_with_the_tables(tmp_path, monkeypatch):
    """They are counted, since times on a busy machine are no test."""
    compared = []
    monkeypatch.setattr(
        relate, "overlap_in_memory", lambda *pair: compared.append(0) or key_facts.overlap_in_memory(*pair)
    )
    schema = "kinds 5: id\nitems 20: id kind_id>kinds quantity:5"
    counts = []
    for copies in (4, 40):
        compared.clear()
        score = generated(tmp_path, schema, copies)
        assert score.found == score.truth
        counts.append(len(compared))
    assert counts[1] <= 15 * counts[0]


def test_a_name_without_values_is_not_likely(tmp_path):
    build(tmp_path / "e.db", "kinds 5: id\nitems 0: id kind_id>kinds")
    assert not scored(tmp_path / "e.db", set()).found


def test_adventureworks_as_if_it_declared_no_keys(adventureworks, monkeypatch):
    from servers import PASSWORD

    from workbench.sources.databases.connection import DatabaseConnection

    monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)
    truth = declared_in(adventureworks.url)
    assert not {pair[::-1] for pair in truth} & scored(adventureworks.url, truth).found
    monkeypatch.setattr(DatabaseConnection, "foreign_keys", lambda self, table: ())
    score = scored(adventureworks.url, truth)
    assert len(truth) > 60 and score.precision >= 0.9 and score.recall >= 0.9
