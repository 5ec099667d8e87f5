"""What to bear in mind when two profiles are compared."""

from workbench.model.report import Report
from workbench.profiles.wording import extent, is_whole


def cautions_about_rows(old: Report, new: Report) -> list[str]:
    if all(is_whole(report, table) for report in (old, new) for table in report.tables):
        return []
    extents = [" / ".join(dict.fromkeys(extent(report, table) for table in report.tables)) for report in (old, new)]
    return ["They may not describe the same rows. Before: {}. After: {}.".format(*extents)]


def cautions(old: Report, new: Report) -> list[str]:
    sentences = cautions_about_rows(old, new)
    for report, which in ((old, "earlier"), (new, "later")):
        if report.partial:
            sentences.append(f"The {which} profile is partial.")
        if report.hiding:
            sentences.append(f"The {which} profile hides values, so they are not compared.")
        if report.plan is None or any(choice.columns for choice in report.plan.tables):
            sentences.append(f"The {which} profile may not cover every column.")
    return sentences
