"""A formula's words, sorted into values and what joins them.

Each value and each function's name is handed to sqlglot's parser as a numbered stand-in. So a column may be called
`order` or `end`, no dialect's idea of a function applies, and a slip is reported at its place.
"""

import re
from dataclasses import replace
from difflib import get_close_matches

from sqlglot import Token, Tokenizer, TokenType
from sqlglot.errors import TokenError

from workbench.conditions.formulas.tree import TOO_INTRICATE, FormulaError, Node, Span
from workbench.conditions.formulas.vocabulary import FUNCTIONS, JOINING_WORDS, OTHER_NAMES, VALUE_WORDS, unit_of

_DEEPEST = 20
_NUMBER = r"(\d{1,60}\.?\d{0,60}|\.\d{1,60})([eE][-+]?\d{1,2})?"
_SIGNS = ("=", "==", "<>", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "||")
_TEXTS = (TokenType.STRING, TokenType.NATIONAL_STRING)
_TYPES = {
    **dict.fromkeys(("INT", "INTEGER", "BIGINT"), TokenType.INT),
    **dict.fromkeys(("DECIMAL", "NUMERIC", "NUMBER", "FLOAT", "DOUBLE", "REAL"), TokenType.DECIMAL),
    **dict.fromkeys(("TEXT", "VARCHAR", "STRING", "CHAR"), TokenType.TEXT),
    **dict.fromkeys(("TIMESTAMP", "DATETIME"), TokenType.TIMESTAMP),
    "DATE": TokenType.DATE,
}
_INSTEAD = {
    ";": "A formula is one condition, without a semicolon. Join conditions with AND.",
    "^": "Write POWER(number, exponent) instead of ^.",
    "&": "Write AND to join conditions, or || to join texts.",
    "|": "Write OR to join conditions, or || to join texts.",
}


class _Words(Tokenizer):
    IDENTIFIERS = ['"', ("[", "]"), "`"]  # noqa: RUF012 (sqlglot declares it)
    KEYWORDS = {sign: Tokenizer.KEYWORDS[sign] for sign in ("==", "<>", "!=", "<=", ">=", "||", "::")}  # noqa: RUF012


def _tokens_of(text: str) -> list[Token]:
    try:
        tokens = _Words().tokenize(text)
    except TokenError:
        raise FormulaError("A quote or a square bracket is not closed.") from None
    ends = [0, *(token.end + 1 for token in tokens)]
    for start, end in zip(ends, [*(token.start for token in tokens), len(text)], strict=True):
        if text[start:end].strip():  # `a > 0 -- AND b > 0` would check less than it seems to
            raise FormulaError("A formula cannot hold a comment. Give the rule a name instead.", (start, end))
    return tokens


class Scanner:
    """Reads a formula into `tokens` for the parser. Among them, `v7` stands for `nodes[7]`."""

    def __init__(self, text: str) -> None:
        self.tokens: list[Token] = []
        self.nodes: list[Node] = []
        self._text = text
        self._given = _tokens_of(text)
        self._at = 0
        self._open: list[str] = []  # the functions, brackets and CASEs that have not ended
        self._value()
        while self._joint():
            self._value()
        if self._open:
            raise FormulaError("A CASE lacks its END." if self._open[-1] == "CASE" else "A bracket is not closed.")

    def _word(self, ahead: int = 0) -> str:
        """A word in capitals, or a sign. Whatever is quoted gives its opening quote, and the end gives nothing."""
        if self._at + ahead >= len(self._given):
            return ""
        token = self._given[self._at + ahead]
        if token.token_type in _TEXTS:
            return "'"
        return '"' if token.token_type is TokenType.IDENTIFIER else token.text.upper()

    def _is(self, kind: TokenType, ahead: int = 0) -> bool:
        return bool(self._word(ahead)) and self._given[self._at + ahead].token_type is kind

    def _span(self, count: int = 1) -> Span:
        covered = self._given[self._at : self._at + count] or self._given[-1:]
        return (covered[0].start, covered[-1].end + 1) if covered else (0, 0)

    def _shown(self, count: int = 1) -> str:
        return self._text[slice(*self._span(count))]

    def _pass(self, kind: TokenType | None = None) -> None:
        """Hands the next token on."""
        given = self._given[self._at]
        kind = kind or Tokenizer.KEYWORDS.get(self._word(), given.token_type)
        self.tokens.append(Token(kind, given.text, start=given.start, end=given.end))
        self._at += 1

    def _take(self, *words: str) -> bool:
        if is_next := self._word() in words:
            self._pass()
        return is_next

    def _stand_in(self, node: Node, count: int = 1) -> None:
        start, end = self._span(count)
        self.tokens.append(Token(TokenType.VAR, f"v{len(self.nodes)}", start=start, end=end - 1))
        self.nodes.append(replace(node, span=(start, end)))
        self._at += count

    def _enter(self, what: str) -> None:
        self._open.append(what)
        if len(self._open) > _DEEPEST:
            raise FormulaError(TOO_INTRICATE, self._span())
        self._pass()

    def _is_within(self, *openers: str) -> bool:
        return bool(self._open) and self._open[-1] in openers

    def _value(self) -> None:
        """Reads up to and including the next name or literal."""
        while True:
            word, following = self._word(), self._word(1)
            if word == "(":
                self._enter("(")
            elif word == "CASE" and following not in (*_SIGNS, "IS", "IN", ")", ",", ""):
                self._enter("CASE")
                self._take("WHEN")
            elif word == "SELECT" and following not in ("=", "<>", "<", ">", "IS", "IN", ""):
                raise FormulaError("A formula is about one row's columns, and cannot hold a query.", self._span())
            elif self._is(TokenType.VAR) and following == "(" and word not in JOINING_WORDS:
                if self._call(word):
                    return
            elif not self._take("NOT", "-", "+"):
                self._leaf(word)
                return

    def _call(self, word: str) -> bool:
        """Opens a function call, and says whether it has no arguments and so is a whole value already."""
        name = OTHER_NAMES.get(word, word)
        if name not in FUNCTIONS:
            close = get_close_matches(word, [*FUNCTIONS, *OTHER_NAMES], 1, 0.75)
            hint = f"Did you mean {close[0]}?" if close else "If it starts a column's name, put that in double quotes."
            raise FormulaError(f"A formula has no function {word}. {hint}", self._span())
        if name == "CAST":
            self._pass(TokenType.VAR)
        else:
            self._stand_in(Node(name, text=word))
        self._enter(name)
        if is_whole := self._take(")"):
            self._open.pop()
        return is_whole

    def _leaf(self, word: str) -> None:
        if word in ("'", '"'):
            self._stand_in(Node("text" if word == "'" else "column", text=self._given[self._at].text))
        elif self._is(TokenType.NUMBER) or (word == "." and self._is(TokenType.NUMBER, 1)):
            self._number(2 if word == "." else 1)
        elif word in ("DATE", "TIMESTAMP", "TIME") and self._word(1) == "'":
            self._stand_in(Node("time" if word == "TIME" else "date", text=self._given[self._at + 1].text), 2)
        elif word in VALUE_WORDS:
            self._stand_in(Node(OTHER_NAMES.get(word) or ("null" if word == "NULL" else "truth"), text=word))
        elif self._is(TokenType.VAR) and word not in JOINING_WORDS:
            if not (word == "INTERVAL" and self._interval()):
                self._name()
        elif word:
            raise FormulaError(_INSTEAD.get(word, f"A column or a value is missing before {word}."), self._span())
        else:
            raise FormulaError("The formula ends too soon." if self._given else "The formula is empty.", self._span())

    def _number(self, count: int) -> None:
        start, _ = self._span()
        if day := re.match(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}", self._text[start:]):
            raise FormulaError("Write a date in single quotes, as in '2024-01-31'.", (start, start + day.end()))
        if not re.fullmatch(_NUMBER, self._shown(count)):
            problem = "A number is written as in 1234.5, with at most 60 digits and an exponent of at most 99."
            raise FormulaError(problem, self._span(count))
        self._stand_in(Node("number", text=self._shown(count)), count)

    def _name(self) -> None:
        """Several words in a row are one name, as in Unit Price or address.city."""
        stops = {*JOINING_WORDS}
        if self._is_within("CASE"):
            stops.add("END")
        if self._is_within("EXTRACT", "SUBSTRING"):
            stops |= {"FROM", "FOR"}
        count = 1
        while any(self._is(kind, count) for kind in (TokenType.VAR, TokenType.NUMBER, TokenType.DOT)):
            if self._word(count) in stops:
                break
            count += 1
        self._stand_in(Node("column", text=self._shown(count)), count)

    def _interval(self) -> bool:
        """Reads an interval such as INTERVAL 7 DAY. Returns False if INTERVAL is a column's name here."""
        for count in (4, 3, 2):
            words = " ".join(token.text for token in self._given[self._at + 1 : self._at + count])
            match = re.fullmatch(r"\s*(-?)\s*(\d{1,12}(?:\.\d{1,9})?)\s*([a-zA-Z]+)\s*", words)
            if match and (unit := unit_of(match[3])) and self._word(count - 1):
                amount = Node("number", text=match[1] + match[2], span=self._span(count))
                self._stand_in(Node("interval", (amount,), unit), count)
                return True
        if self._word(1) == "'" or self._is(TokenType.NUMBER, 1):
            raise FormulaError("An interval has a number and a unit, as in INTERVAL 7 DAY.", self._span(2))
        return False

    def _joint(self) -> bool:
        """Reads whatever follows a value, and says whether another value must come."""
        while word := self._word():
            if (word == "END" and self._is_within("CASE")) or (word == ")" and not self._is_within("CASE")):
                if not self._open:
                    raise FormulaError("This bracket was never opened.", self._span())
                self._open.pop()
                self._pass()
            elif word == "::" or (word == "AS" and self._is_within("CAST")):
                self._type()
            elif word == "ESCAPE" and self._word(1) == "'":
                self._pass()
                self._pass()
            elif self._take("IS"):
                self._take("NOT")
                if self._word() == "DISTINCT" and self._word(1) == "FROM":
                    return self._take("DISTINCT") and self._take("FROM")
                if not self._take("NULL", "TRUE", "FALSE"):
                    raise FormulaError("After IS comes NULL or NOT NULL. To compare values, use =.", self._span())
            else:
                self._operator(word)
                return True
        return False

    def _type(self) -> None:
        self._pass()
        if self._word() not in _TYPES:
            raise FormulaError("A value can be cast to INTEGER, DECIMAL, TEXT, DATE or TIMESTAMP.", self._span())
        self._pass(_TYPES[self._word()])
        if self._word() == "(":
            raise FormulaError("Leave out the type's size. ROUND rounds a number, and LEFT cuts a text.", self._span())

    def _operator(self, word: str) -> None:
        if word == "NOT" and self._word(1) in ("IN", "LIKE", "ILIKE", "BETWEEN"):
            self._pass()
            word = self._word()
        if word == "IN" and self._word(1) != "(":
            raise FormulaError("After IN comes a list in round brackets, as in IN ('a', 'b').", self._span())
        if word == "IN":
            self._pass()
            self._enter("IN")
        elif word in ("FROM", "FOR") and self._is_within("EXTRACT", "SUBSTRING"):
            self._pass(TokenType.COMMA)
        elif word == "," and (not self._open or self._is_within("(", "CASE")):
            raise FormulaError("A comma cannot stand here. A number is written as in 1234.5.", self._span())
        elif word in ("WHEN", "THEN", "ELSE") and self._is_within("CASE"):
            self._pass()
        elif not self._take(*_SIGNS, ",", "AND", "OR", "LIKE", "ILIKE", "BETWEEN"):
            problem = f"An operator, such as = or AND, is missing before {self._shown()[:40]}."
            if word == ")":
                problem = "A CASE lacks its END."
            raise FormulaError(_INSTEAD.get(word, problem), self._span())
