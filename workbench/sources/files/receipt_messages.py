"""What the user is told about a receipt. No message quotes the file, since its values may be hidden."""

from collections.abc import Iterator

from workbench.model.codes import Code, Remedy
from workbench.model.names import counted
from workbench.model.receipt import Receipt, Role
from workbench.model.report import Level, Message
from workbench.model.selection import Reading
from workbench.sources.files.layout import Doubt, Layout

_OR_CONFIRM = "If the file is read as you mean it, confirm the reading."


def receipt_messages(receipt: Receipt, reading: Reading) -> list[Message]:
    messages = list(_warnings(receipt))
    if receipt.tables > 1:
        messages.append(_other_tables(receipt, reading))
    if receipt.having(Role.BELOW):
        messages.append(_notes(receipt))
    return messages


def _where(receipt: Receipt, role: Role) -> str:
    line = receipt.having(role)[0]
    return f"line {line.number:,} of {line.file}" if line.file else f"line {line.number:,}"


def _warning(code: Code, text: str, *options: Remedy) -> Message:
    return Message(Level.WARNING, text, code=code, options=options)


def _warnings(receipt: Receipt) -> Iterator[Message]:
    if receipt.rejected:
        count = counted(receipt.rejected, "record was", "records were")
        reason = receipt.having(Role.REJECTED)[0].reason
        text = f"{count} rejected and not profiled, the first on {_where(receipt, Role.REJECTED)} ({reason})."
        yield _warning(Code.REJECTED_RECORDS, text)
    if receipt.swallowed:
        count = counted(receipt.swallowed, "line that looks like a row", "lines that look like rows")
        yield _warning(
            Code.SWALLOWED_LINES,
            f"Check {_where(receipt, Role.SWALLOWED)}. Quotes have made {count} part of another record. "
            f"If the quotes are stray, remove them from the file. {_OR_CONFIRM}",
            Remedy.CONFIRM_READING,
        )
    if receipt.doubtful:
        yield _doubts(receipt)
    if receipt.uncalculated:
        count = counted(receipt.uncalculated, "formula has", "formulas have")
        yield _warning(
            Code.UNCALCULATED_FORMULAS,
            f"{count} no saved result, from {_where(receipt, Role.FORMULA)}. "
            "Open the workbook in a spreadsheet program, recalculate it and save it.",
        )
    if quotes := receipt.having(Role.QUOTE):
        more = f" There are {len(quotes) - 1:,} more such lines." if len(quotes) > 1 else ""
        yield _warning(Code.DOUBTFUL_QUOTES, f"Check {_where(receipt, Role.QUOTE)}. {quotes[0].reason}.{more}")
    if receipt.totals and not receipt.totals_left_out:
        rows = counted(receipt.totals, "row looks like a total", "rows look like totals")
        where = f"from {_where(receipt, Role.TOTAL)}" if receipt.totals > 1 else _where(receipt, Role.TOTAL)
        text = f"{rows} ({where}). Totals count as data unless you leave them out."
        yield _warning(Code.TOTAL_ROWS, text, Remedy.LEAVE_OUT_TOTALS)


def _doubts(receipt: Receipt) -> Message:
    sentences = [f"{counted(receipt.doubtful, 'record was', 'records were')} set aside and may be data."]
    options = []
    if receipt.having(Role.DOUBTFUL_ABOVE):
        where = _where(receipt, Role.DOUBTFUL_ABOVE)
        sentences.append(f"If {where} is part of the table, give the line of the header.")
        options.append(Remedy.HEADER_ROW)
    if receipt.having(Role.DOUBTFUL_BELOW):
        where = _where(receipt, Role.DOUBTFUL_BELOW)
        sentences.append(f"If {where} is a row, count the notes as data.")
        options.append(Remedy.KEEP_NOTES)
    return _warning(Code.DOUBTFUL_RECORDS, " ".join([*sentences, _OR_CONFIRM]), *options, Remedy.CONFIRM_READING)


def _other_tables(receipt: Receipt, reading: Reading) -> Message:
    text = (
        f"There are {receipt.tables:,} tables, and this is table {reading.table_number or 1}; "
        f"another starts on {_where(receipt, Role.TABLE)}."
    )
    if reading.table_number is not None:
        return Message(Level.NOTE, text, code=Code.OTHER_TABLES)
    return _warning(Code.OTHER_TABLES, f"{text} Choose the one that you mean.", Remedy.TABLE_NUMBER)


def _notes(receipt: Receipt) -> Message:
    where = _where(receipt, Role.BELOW)
    if receipt.tables == 1:
        text = f"Read as notes under the table: {counted(receipt.below, 'record')}, from {where}."
        return Message(Level.NOTE, text, code=Code.NOTES_BELOW, options=(Remedy.KEEP_NOTES,))
    # Here `below` also counts the rows of the later tables, which are not listed.
    count = counted(len(receipt.having(Role.BELOW)), "record")
    text = f"Read as notes under the table, or as the title of the next: {count}, from {where}."
    return Message(Level.NOTE, text, code=Code.NOTES_BELOW)


def layout_messages(layout: Layout, header_guessed: bool, confirmed: bool) -> list[Message]:
    names = len(layout.header[-1].cells) if layout.header else 0
    width = layout.width
    texts = {
        Doubt.NO_HEADER: "No header was found, so the columns are numbered.",
        Doubt.TOO_FEW_NAMES: f"The header has {names:,} names for {width:,} columns; they are given from the left.",
        Doubt.ROW_NAMES: "The header lacks one name, so the first column is taken for row names, as R writes them.",
        Doubt.SHORT_ROWS: f"The rows have {layout.fewest_fields:,} fields for {names:,} names, so the last are NULL.",
    }
    messages = [
        _warning(Code.DOUBTFUL_HEADER, f"{texts[doubt]} If that is wrong, set the header.", Remedy.HEADER_ROW)
        for doubt in layout.doubts
        if doubt in texts
    ]
    if Doubt.SIDE_BY_SIDE in layout.doubts and not confirmed:
        text = (
            "Two tables seem to stand side by side, and are read as one. Choose the columns of the one that you mean."
        )
        messages.append(_warning(Code.OTHER_TABLES, text))
    if not confirmed and (header_guessed or Doubt.CLOSE_CALL in layout.doubts):
        first, last = layout.header[0].line, layout.header[-1].line
        lines = f"Line {first:,} is" if first == last else f"Lines {first:,} to {last:,} are"
        text = f"{lines} taken for the header, which is a guess. If that is wrong, set the header. {_OR_CONFIRM}"
        messages.append(
            _warning(Code.DOUBTFUL_HEADER, text, Remedy.HEADER_ROW, Remedy.NO_HEADER, Remedy.CONFIRM_READING)
        )
    return messages
