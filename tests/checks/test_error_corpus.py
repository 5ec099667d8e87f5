"""The findings on published tables with known errors, and on well-kept ones."""

import importlib.util
import sys
from pathlib import Path

import pytest
from helpers import profiled

from workbench.checks.score import DEFAULT_WEIGHTS, dimensions, score


@pytest.fixture(scope="module")
def scoring():
    spec = importlib.util.spec_from_file_location("scoring", Path(__file__).parents[2] / "benchmarks/score_findings.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


@pytest.mark.parametrize(
    ("name", "least"), [("hospital", 0.9), ("flights", 0.8), ("beers", 0.95), ("government", 0.35)]
)
def test_known_errors_are_found(scoring, corpus, name, least):
    figures = scoring.score(str(Path(sys.executable).with_name("workbench")), corpus / "errors" / name)
    assert (figures["F1"] >= least, figures["precision"] >= 0.85, figures["suggested"] >= 0.9) == (True,) * 3, figures


def test_every_dirty_table_scores_below_its_clean_twin(corpus):
    drops = {}
    for dirty in (corpus / "errors").rglob("dirty.csv"):
        clean, own = (
            score(dimensions(profiled(path)), DEFAULT_WEIGHTS) for path in (dirty.with_name("clean.csv"), dirty)
        )
        drops[dirty.parent.name] = clean - own
    assert (len(drops), min(drops.values()) > 0, drops["flights"] >= 0.05) == (13, True, True), drops


def test_well_kept_tables_have_only_their_real_faults(corpus):
    """The labels are model-labelled."""
    found = {
        (path.stem, finding.kind, *finding.columns[-1:], finding.rows)
        for path in (corpus / "errors/ordinary").glob("*.csv")
        for finding in profiled(path).findings
        if finding.is_fault
    }
    assert found == {
        ("chinook_track", "variant", "Name", 1),
        ("diamonds", "duplicate-rows", 146),
        ("diamonds", "zero", "x", 8),
        ("diamonds", "zero", "y", 7),
        ("diamonds", "zero", "z", 20),
        ("nw_orders", "near-dependency", "ship_name", 1),
        ("nycflights", "placeholder", "air_time", 606),
        ("titanic", "stray-spaces", "name", 2),
    }


def test_the_daily_faults_are_all_found(corpus):
    found = {(finding.kind, *finding.columns) for finding in profiled(corpus / "faults/missed.csv").findings}
    assert found == {
        ("misspelling", "gender"),
        ("name-and-code", "gender"),
        ("name-and-code", "state"),
        ("negative", "fare_amount"),
        ("day-numbers", "first_sold_date"),
        ("lost-zeros", "zip"),
        ("date-formats", "hired"),
    }
