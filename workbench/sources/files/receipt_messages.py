"""What the user is told about a receipt. No message quotes the file, since its values may be hidden."""

from collections.abc import Iterator

from workbench.model.names import counted
from workbench.model.receipt import Receipt, Role
from workbench.model.report import Level, Message
from workbench.model.selection import Reading

_OR_CONFIRM = "If the file is read as you mean it, confirm the reading (--confirm-reading)."


def receipt_messages(receipt: Receipt, reading: Reading) -> list[Message]:
    messages = [Message(Level.WARNING, text) for text in _warnings(receipt)]
    if receipt.tables > 1:
        messages.append(_other_tables(receipt, reading))
    if receipt.having(Role.BELOW):
        messages.append(Message(Level.NOTE, _notes(receipt)))
    return messages


def _where(receipt: Receipt, role: Role) -> str:
    line = receipt.having(role)[0]
    return f"line {line.number:,} of {line.file}" if line.file else f"line {line.number:,}"


def _warnings(receipt: Receipt) -> Iterator[str]:
    if receipt.rejected:
        count = counted(receipt.rejected, "record was", "records were")
        reason = receipt.having(Role.REJECTED)[0].reason
        yield f"{count} rejected and not profiled, the first on {_where(receipt, Role.REJECTED)} ({reason})."
    if receipt.swallowed:
        count = counted(receipt.swallowed, "line that looks like a row", "lines that look like rows")
        yield (
            f"Check {_where(receipt, Role.SWALLOWED)}. Quotes have made {count} part of another record. "
            f"If the quotes are stray, remove them from the file. {_OR_CONFIRM}"
        )
    if receipt.doubtful:
        yield _doubts(receipt)
    if receipt.uncalculated:
        count = counted(receipt.uncalculated, "formula has", "formulas have")
        yield (
            f"{count} no saved result, from {_where(receipt, Role.FORMULA)}. "
            "Open the workbook in a spreadsheet program, recalculate it and save it."
        )
    if quotes := receipt.having(Role.QUOTE):
        more = f" There are {len(quotes) - 1:,} more such lines." if len(quotes) > 1 else ""
        yield f"Check {_where(receipt, Role.QUOTE)}. {quotes[0].reason}.{more}"
    if receipt.totals and not receipt.totals_left_out:
        rows = counted(receipt.totals, "row looks like a total", "rows look like totals")
        where = f"from {_where(receipt, Role.TOTAL)}" if receipt.totals > 1 else _where(receipt, Role.TOTAL)
        yield f"{rows} ({where}). Totals count as data unless you leave them out (--leave-out-totals)."


def _doubts(receipt: Receipt) -> str:
    sentences = [f"{counted(receipt.doubtful, 'record was', 'records were')} set aside and may be data."]
    if receipt.having(Role.DOUBTFUL_ABOVE):
        where = _where(receipt, Role.DOUBTFUL_ABOVE)
        sentences.append(f"If {where} is part of the table, give the line of the header (--header-row).")
    if receipt.having(Role.DOUBTFUL_BELOW):
        where = _where(receipt, Role.DOUBTFUL_BELOW)
        sentences.append(f"If {where} is a row, count the notes as data (--keep-notes).")
    return " ".join([*sentences, _OR_CONFIRM])


def _other_tables(receipt: Receipt, reading: Reading) -> Message:
    text = (
        f"There are {receipt.tables:,} tables, and this is table {reading.table_number or 1}; "
        f"another starts on {_where(receipt, Role.TABLE)}."
    )
    if reading.table_number is not None:
        return Message(Level.NOTE, text)
    return Message(Level.WARNING, f"{text} Choose the one that you mean (--table-number).")


def _notes(receipt: Receipt) -> str:
    where = _where(receipt, Role.BELOW)
    if receipt.tables == 1:
        return f"Read as notes under the table: {counted(receipt.below, 'record')}, from {where} (--keep-notes)."
    # Here `below` also counts the rows of the later tables, which are not listed.
    count = counted(len(receipt.having(Role.BELOW)), "record")
    return f"Read as notes under the table, or as the title of the next: {count}, from {where}."
