"""What to bear in mind when two profiles are compared."""

from workbench.model.report import Report
from workbench.profiles.wording import extent


def cautions(old: Report, new: Report) -> list[str]:
    found = []
    extents = [" / ".join(dict.fromkeys(extent(report, table) for table in report.tables)) for report in (old, new)]
    if extents != ["Whole table"] * 2:
        found.append("They may not describe the same rows. Before: {}. After: {}.".format(*extents))
    for report, which in ((old, "earlier"), (new, "later")):
        found += [f"The {which} profile is partial."] * report.partial
        found += [f"The {which} profile hides values, so they are not compared."] * bool(report.hiding)
        if report.plan is None or any(choice.columns for choice in report.plan.tables):
            found.append(f"The {which} profile may not cover every column.")
    return found
