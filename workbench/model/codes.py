"""What a message or an error is about, and which options settle it. Programs go by these, and never by the text."""

from enum import StrEnum


class Code(StrEnum):
    """The values are saved in profiles, so they never change."""

    # The run
    ERROR = "error"  # an error that has no code of its own
    SKIPPED = "skipped"  # a request that was left undone on purpose, for a reason that has no code
    CANCELLED = "cancelled"
    CONNECTION_LOST = "connection-lost"
    PASSWORD_NEEDED = "password-needed"
    CHANGED_SOURCE = "changed-source"
    EMPTY_TABLE = "empty-table"
    RULES_FOR_OTHER_TABLES = "rules-for-other-tables"
    SHOWS_HIDDEN_VALUES = "shows-hidden-values"
    COLUMN_LIMIT = "column-limit"
    # A file
    GUESSED_ENCODING = "guessed-encoding"
    WRONG_ENCODING = "wrong-encoding"
    DOUBTFUL_HEADER = "doubtful-header"
    REJECTED_RECORDS = "rejected-records"
    SWALLOWED_LINES = "swallowed-lines"
    DOUBTFUL_RECORDS = "doubtful-records"
    DOUBTFUL_QUOTES = "doubtful-quotes"
    UNCALCULATED_FORMULAS = "uncalculated-formulas"
    TOTAL_ROWS = "total-rows"
    NOTES_BELOW = "notes-below"
    OTHER_TABLES = "other-tables"
    OTHER_SHEETS = "other-sheets"
    HIDDEN_FILES = "hidden-files"
    MIXED_SEPARATORS = "mixed-separators"
    UNSUPPORTED_FORMAT = "unsupported-format"
    DAMAGED_FILE = "damaged-file"
    OVER_LIMIT = "over-limit"
    WRONG_DIALECT = "wrong-dialect"
    ONE_COLUMN = "one-column"
    MERGED_CELLS = "merged-cells"
    HIDDEN_ROWS = "hidden-rows"
    DURATIONS_IN_HOURS = "durations-in-hours"
    # A column
    MISSING_COLUMN = "missing-column"
    UNREADABLE_COLUMN = "unreadable-column"
    NESTED_COLUMN = "nested-column"
    MIXED_TYPES = "mixed-types"
    UNSETTLED_SPELLING = "unsettled-spelling"
    ASSUMED_SPELLING = "assumed-spelling"
    STAYS_TEXT = "stays-text"
    # A request
    TOO_COSTLY = "too-costly"
    EQUIVALENT_COLUMNS = "equivalent-columns"
    TRIVIAL_DEPENDENCIES = "trivial-dependencies"
    UNLIKE_PACKAGE = "unlike-package"
    UNSUITABLE_COLUMN = "unsuitable-column"
    UNKNOWN_RESULT = "unknown-result"
    FINDINGS_NOT_SOUGHT = "findings-not-sought"
    NO_SCORE = "no-score"
    KEY_NOT_CHECKED = "key-not-checked"


class Remedy(StrEnum):
    """An option that settles a message. Its value is the name of the command's flag, which only the command shows."""

    ALL_DEPENDENCIES = "all-dependencies"
    ALLOW_HTTP = "allow-http"
    BOUNDARIES = "boundaries"
    CONFIRM_READING = "confirm-reading"
    DATE_ORDER = "date-order"
    DECIMAL = "decimal"
    ENCODING = "encoding"
    FD_WIDTH = "fd-width"
    HEADER_ROW = "header-row"
    KEEP_NOTES = "keep-notes"
    KEY_WIDTH = "key-width"
    LEAVE_OUT_TOTALS = "leave-out-totals"
    LOG = "log"
    NO_HEADER = "no-header"
    SEARCH_ON_SERVER = "search-on-server"
    SEPARATOR = "separator"
    SHEET = "sheet"
    SOURCE = "source"
    TABLE = "table"
    TABLE_NUMBER = "table-number"
    TASK = "task"
    WHERE = "where"


Remedies = tuple[Remedy, ...]
