import csv
from dataclasses import replace

import workbench
from workbench.model.control import WorkbenchError


def cells(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))[1:]


def figures(table):
    columns = [replace(own, comment="") for own in table.columns]
    return table.rows, columns, table.results, [own.sentence for own in table.findings]


def test_without_fixes_every_csv_profiles_as_its_source(corpus, tmp_path):
    differing, tried = [], 0
    for source in sorted(own for own in corpus.rglob("*.[ct]sv") if own.stat().st_size < 200_000):
        try:
            profile = workbench.profile(source)
        except WorkbenchError:
            continue
        if profile.report.tables[0].columns:
            tried += 1
            profile.clean(tmp_path / "copy.csv", rejects=tmp_path / "rejects.csv", overwrite=True)
            copy = workbench.profile(tmp_path / "copy.csv").report.tables[0]
            differing += [source.name] if figures(copy) != figures(profile.report.tables[0]) else []
    assert (differing, tried > 50) == ([], True)


def test_the_suggestions_mend_the_hospital_table_and_spoil_next_to_nothing(corpus, tmp_path):
    folder = corpus / "errors/hospital"
    receipt = workbench.profile(folder / "dirty.csv").clean(tmp_path / "copy.csv", accept_suggestions=True)
    rows = zip(*map(cells, (folder / "dirty.csv", folder / "clean.csv", tmp_path / "copy.csv")), strict=True)
    triples = [triple for row in rows for triple in zip(*row, strict=True)]
    wrong = sum(dirty != right for dirty, right, _ in triples)
    mended = sum(dirty != right == copy for dirty, right, copy in triples)
    spoilt = sum(dirty == right != copy for dirty, right, copy in triples)
    assert 5 * (wrong - mended) <= wrong
    assert 20 * spoilt < mended
    assert receipt.cells_changed == sum(dirty != copy for dirty, _, copy in triples)
