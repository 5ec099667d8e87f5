import pandas as pd
import pytest

import workbench
from workbench.profiles.overview import badges_of


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([None] * 89 + [1, 2] * 5 + [1], []),
        ([None] * 90 + [1, 2] * 5, ["mostly-null"]),
        ([None] * 95 + [1] * 5, ["mostly-null"]),
        ([1] * 100, ["constant"]),
        ([1] * 9, []),
        ([*range(97), 0, 1, 2], []),
        ([*range(98), 0, 1], ["near-key"]),
    ],
)
def test_the_overview_and_the_findings_agree(cells, expected):
    frame = pd.DataFrame({"row": range(len(cells)), "c": pd.array(cells, "Int64")})
    (table,) = workbench.profile(frame).report.tables
    assert [finding.kind for finding in table.findings if finding.columns == ("c",)] == [
        kind
        for kind in expected
        if kind != "constant"  # which only describes
    ]
    assert badges_of(table.column("c"), table) == [kind.replace("-", " ") for kind in expected]
