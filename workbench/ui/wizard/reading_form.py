"""The reading options of a file, each showing what was worked out until the user says otherwise."""

from itertools import pairwise

from PySide6.QtCore import QRegularExpression, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from workbench.model.receipt import FIXED_WIDTH, Receipt
from workbench.model.selection import Reading, boundaries_from
from workbench.sources.files.delimited import SEPARATORS
from workbench.sources.files.quoting import ESCAPES, QUOTES
from workbench.ui.wizard.parts import add_field, form_layout

_ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp1252",
    "latin-1",
    "cp1250",
    "cp1251",
    "cp437",
    "cp850",
    "mac-roman",
    "cp932",
    "gb18030",
)
DECIMALS = {"": "Automatic", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
DATE_ORDERS = {"": "Automatic", "dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}


class ReadingForm(QWidget):
    edited = Signal(object)  # the changed fields of the reading

    def __init__(self) -> None:
        super().__init__()
        self.encoding = self._typed_choice("encoding", _ENCODINGS)
        self.separator = self._typed_choice("separator", (*SEPARATORS,))
        self.quote = self._typed_choice("quote", (*QUOTES,))
        self.escape = self._typed_choice("escape", (*ESCAPES,))
        self.boundaries = QLineEdit()
        self.boundaries.setToolTip("For columns of fixed width, the positions at which they start, such as 7, 21, 33")
        self.boundaries.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9, ]*"), self))
        self.boundaries.editingFinished.connect(self._boundaries_typed)
        self.header_row = self._number("header_row", 0, 10**6)
        self.header_rows = self._number("header_rows", -1, 20)
        self.table_number = self._number("table_number", 0, 1)
        self.table_number.setSpecialValueText("Not chosen")
        self.table_number.setToolTip("Until you choose a table, the first is read and the others count as unchecked")
        self.decimal = self._choice("decimal", DECIMALS)
        self.date_order = self._choice("date_order", DATE_ORDERS)
        self.null_markers = QLineEdit(placeholderText="such as NA; n/a; -")
        self.null_markers.setToolTip("Texts that stand for NULL, with semicolons between them")
        self.null_markers.editingFinished.connect(self._markers_typed)
        self.leave_out_totals = self._switch("leave_out_totals", "Leave out total rows")
        self.pad_short_rows = self._switch("pad_short_rows", "Fill short rows with NULL")
        self.confirmed = self._switch("confirmed", "Confirm the reading")
        self.confirmed.setToolTip(
            "The header, the quotes and the records that were set aside are read as you mean them"
        )
        form = form_layout()
        self.setLayout(form)
        fields: dict[str, QWidget] = {
            "Enco&ding": self.encoding,
            "&Separator": self.separator,
            "&Quotes": self.quote,
            "Esca&pe": self.escape,
            "Boundar&ies": self.boundaries,
            "Header on &line": self.header_row,
            "Header ro&ws": self.header_rows,
            "&Table number": self.table_number,
            "Null &markers": self.null_markers,
            "De&cimal mark": self.decimal,
            "Date &order": self.date_order,
        }
        for text, field in fields.items():
            field.setMinimumWidth(90)
            add_field(form, text, field)
        for switch in (self.leave_out_totals, self.pad_short_rows, self.confirmed):
            form.addRow(switch)
        for earlier, later in pairwise([*fields.values(), self.leave_out_totals]):
            self.setTabOrder(earlier, later)
        self._shown_boundaries: tuple[int, ...] = ()
        self._showing = False

    def _emit(self, name: str, value: object) -> None:
        if not self._showing:
            self.edited.emit({name: value})

    def _typed_choice(self, name: str, texts: tuple[str, ...]) -> QComboBox:
        def entered() -> None:
            self._emit(name, "" if box.currentText() == box.itemText(0) else box.currentText())

        box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        box.addItems(["Automatic", *texts])
        box.activated.connect(entered)
        _edit_of(box).editingFinished.connect(entered)
        return box

    def _choice(self, name: str, choices: dict[str, str]) -> QComboBox:
        box = QComboBox()
        box.addItems(list(choices.values()))
        box.currentIndexChanged.connect(lambda position: self._emit(name, list(choices)[position]))
        return box

    def _number(self, name: str, automatic: int, most: int) -> QSpinBox:
        box = QSpinBox(minimum=automatic, maximum=most)
        box.setSpecialValueText("Automatic")
        box.setKeyboardTracking(False)
        box.valueChanged.connect(lambda number: self._emit(name, None if number == automatic else number))
        return box

    def _switch(self, name: str, text: str) -> QCheckBox:
        box = QCheckBox(text)
        box.toggled.connect(lambda on: self._emit(name, on))
        return box

    def _markers_typed(self) -> None:
        self._emit("null_markers", tuple(filter(None, map(str.strip, self.null_markers.text().split(";")))))

    def _boundaries_typed(self) -> None:
        """Boundaries that were worked out stay automatic until the user changes them."""
        typed = boundaries_from(self.boundaries.text())
        if typed != self._shown_boundaries:
            self._shown_boundaries = typed
            self._emit("boundaries", typed)

    def show_reading(self, reading: Reading, receipt: Receipt | None) -> None:
        self._showing = True
        for box, chosen, detected in (
            (self.encoding, reading.encoding, receipt and receipt.encoding),
            (self.separator, reading.separator, receipt and receipt.separator),
            (self.quote, reading.quote, receipt and receipt.quote),
            (self.escape, reading.escape, receipt and receipt.escape),
        ):
            box.setEditText(chosen)
            box.setEnabled(receipt is None or bool(detected))
            unknown = "Not used" if receipt else "Automatic"
            _edit_of(box).setPlaceholderText(f"{detected} (found)" if detected else unknown)
        is_fixed = receipt is not None and receipt.format == FIXED_WIDTH
        if is_fixed:  # a separator can overrule boundaries that were only found
            self.separator.setEnabled(not reading.boundaries)
        self._shown_boundaries = reading.boundaries or (receipt.boundaries if receipt else ())
        self.boundaries.setText(", ".join(map(str, self._shown_boundaries)))
        self.boundaries.setEnabled(receipt is None or is_fixed or bool(receipt.separator))
        for number, given, seen in (
            (self.header_row, reading.header_row, receipt.header_row if receipt else None),
            (self.header_rows, reading.header_rows, receipt.header_rows if receipt else None),
        ):
            automatic = number.minimum() if seen is None else seen
            number.setValue(automatic if given is None else given)
            number.setSuffix(" (found)" if given is None else "")
            number.setEnabled(receipt is None or receipt.header_row > 0)
        self.table_number.setMaximum(max(reading.table_number or 1, receipt.tables if receipt else 1))
        self.table_number.setValue(reading.table_number or 0)
        self.table_number.setEnabled(self.table_number.maximum() > 1 or reading.table_number is not None)
        self.null_markers.setText("; ".join(reading.null_markers))
        self.decimal.setCurrentIndex(list(DECIMALS).index(reading.decimal))
        self.date_order.setCurrentIndex(list(DATE_ORDERS).index(reading.date_order))
        self.leave_out_totals.setChecked(reading.leave_out_totals)
        self.pad_short_rows.setChecked(reading.pad_short_rows)
        self.confirmed.setChecked(reading.confirmed)
        self._showing = False


def _edit_of(box: QComboBox) -> QLineEdit:
    edit = box.lineEdit()
    assert edit is not None
    return edit
