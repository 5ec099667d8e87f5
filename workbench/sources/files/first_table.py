"""Which of a file's first records belong to its first table, or stand above it."""

from workbench.sources.files import header_words
from workbench.sources.files.body import typed_columns
from workbench.sources.files.records import Record, between_gaps, is_datum, is_period, is_word
from workbench.sources.files.table_like import are_details, has_several_cells, is_remark

_MOST_DETAILS_THAT_MAY_BE_HEADER = 4


def first_table(head: list[Record]) -> list[Record]:
    """The first table's filled records.

    Later tables are left out, so that they do not decide what its rows are like.
    """
    runs = _runs(head)
    for position, run in enumerate(runs):
        if _is_table(run):
            earlier = [record for before in runs[:position] for record in before]
            if all(_is_preamble(record) and record.gist != run[0].gist for record in earlier):
                earlier = []
            return [*earlier, *run, *_continuation(run, runs[position + 1 :])]
    return [record for run in runs for record in run]


def _is_preamble(record: Record) -> bool:
    """Whether the record is a title, a remark, or a detail such as "Author, Ann"."""
    return record.filled in ([0], [0, 1]) or is_remark(record)


def _runs(head: list[Record]) -> list[list[Record]]:
    """Divides the filled records into runs, at each gap and at each heading of another width."""
    runs: list[list[Record]] = []
    for run in between_gaps(head):
        runs.append([])
        for at, record in enumerate(run):
            if at and changes_width(run[at - 1], record, run[at + 1 : at + 4]):
                runs.append([])
            runs[-1].append(record)
    return runs


def changes_width(above: Record, record: Record, below: list[Record]) -> bool:
    """Whether a row of names starts rows with another number of fields than the one above it."""
    fields = len(record.cells)
    if fields == len(above.cells) or len(below) < 3 or len(record.filled) < 2:
        return False
    is_kept = all(len(row.cells) == fields and any(map(is_datum, row.cells)) for row in below)
    return is_kept and all(is_word(record.cell(at)) for at in record.filled) and has_several_cells(record)


def _is_table(run: list[Record]) -> bool:
    rows = [record for record in run if len(record.filled) > 1 and not record.first.endswith(":")]
    if not rows or (all(len(record.filled) == 2 for record in rows) and are_details(rows)):
        return False
    return _heads_numbers(rows) or _heads_text(rows[0], [record for record in run if record.line > rows[0].line])


def _heads_numbers(rows: list[Record]) -> bool:
    typed = typed_columns(rows)
    enough = len(rows) > (3 if max(len(record.filled) for record in rows) == 2 else 2)
    periods = [at for at in typed if is_period(rows[0].cell(at)) and not is_period(rows[-1].cell(at))]
    has_heading = any(is_word(rows[0].cell(at)) for at in typed) or len(periods) > 1
    return enough and has_heading and all(any(is_datum(record.cell(at)) for at in typed) for record in rows[-2:])


def _heads_text(heading: Record, below: list[Record]) -> bool:
    """Whether three or more names, most of them well known, stand over rows that stay beneath them."""
    names = [heading.cell(at) for at in heading.filled]
    if len(names) < 3 or is_remark(heading) or not all(map(is_word, names)) or not has_several_cells(heading):
        return False
    beneath = [row for row in below if len(row.cells) == len(heading.cells) and row.filled[-1] <= heading.filled[-1]]
    is_well_named = 2 * sum(map(header_words.has_common_word, names)) > len(names)
    return is_well_named and len(beneath) == len(below) and sum(len(row.filled) > 1 for row in beneath) > 1


def _continuation(table: list[Record], later: list[list[Record]]) -> list[Record]:
    """The records of the later runs that go on with the table's rows after a gap."""
    rows = []
    for run in later:
        first = next((record for record in run if len(record.filled) > 1), None)
        if first is None or len(first.cells) != len(table[-1].cells):
            break
        if not any(is_datum(cell) and not is_period(cell.strip()) for cell in first.cells):
            break
        rows += run
    return rows


def after_details(rows: list[Record]) -> list[Record]:
    """Instruments and statistics offices put "key, value" lines above a series that is just as wide."""
    lead = next((at for at, record in enumerate(rows) if not is_word(record.cell(0))), len(rows))
    details = rows[:lead]
    series = rows[lead : lead + 20]
    if lead < 3 or len(series) < 2 or any(len(record.filled) > 2 for record in details):
        return rows
    valued = any(is_datum(record.cell(1)) for record in details[1:]) or lead > _MOST_DETAILS_THAT_MAY_BE_HEADER
    is_headed = header_words.is_surely_a_name(details[-1].first)
    if not (valued or is_headed) or not all(record.cell(0)[:1].isdigit() for record in series):
        return rows
    has_header = len(details[-1].filled) == 2 and is_word(details[-1].cell(1))
    return rows[lead - 1 if has_header else lead :]
