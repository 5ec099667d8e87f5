"""From a formula's text to our own tree. Whatever sqlglot finds that is not listed here is refused."""

from dataclasses import replace

from sqlglot import Parser, exp
from sqlglot.errors import ParseError

from workbench.conditions.formulas.reading import SCALES, value_of
from workbench.conditions.formulas.scanning import Scanner
from workbench.conditions.formulas.tree import CONDITIONS, LITERALS, NULL, TOO_INTRICATE, FormulaError, Node
from workbench.conditions.formulas.vocabulary import FUNCTIONS, unit_of

_LONGEST = 20_000
_MOST_NODES = 5_000
_DEEPEST = 80
_ARITHMETIC = {exp.Add: "+", exp.Sub: "-", exp.Mul: "*", exp.Div: "/", exp.Mod: "MOD", exp.DPipe: "||"}
_COMPARISONS = {exp.EQ: "=", exp.NEQ: "<>", exp.LT: "<", exp.LTE: "<=", exp.GT: ">", exp.GTE: ">="}
_PARTS_OF_A_DATE = ("YEAR", "QUARTER", "MONTH", "DAY", "HOUR", "MINUTE")
_NOT_A_FORMULA = "This cannot be read as a formula. Check the order of its parts."


def parse(text: str) -> Node:
    if len(text) > _LONGEST:
        raise FormulaError(TOO_INTRICATE)
    scanner = Scanner(text)
    try:
        (expression,) = Parser().parse(scanner.tokens, text)
        root = _Builder(scanner.nodes).node(expression)
    except ParseError as error:
        is_too_deep = isinstance(error.__cause__ or error.__context__, RecursionError)
        raise FormulaError(TOO_INTRICATE if is_too_deep else _NOT_A_FORMULA) from None
    except RecursionError:
        raise FormulaError(TOO_INTRICATE) from None
    if not root.columns:
        raise FormulaError("The formula names no column. A name goes in double quotes, and a text in single ones.")
    if root.kind not in (*CONDITIONS, "case", "column", "COALESCE"):  # these three may be true or false
        raise FormulaError("The formula must be true or false for a row. Compare it with something, as in … > 0.")
    return root


def _node(kind: str, *parts: Node, text: str = "") -> Node:
    node = Node(kind, parts, text)
    if node.size > _MOST_NODES or node.depth > _DEEPEST:
        raise FormulaError(TOO_INTRICATE)
    return node


def _compared(kind: str, *sides: Node) -> Node:
    for side in sides:
        if side.kind == "null":
            raise FormulaError("Nothing can be compared with NULL. Write IS NULL or IS NOT NULL.", side.span)
    return _node(kind, *sides)


def _refuse_reversed(low: Node, high: Node) -> None:
    """Nothing is between 5 and 1, so NOT BETWEEN would pass on any data."""
    if low.kind not in LITERALS or high.kind not in LITERALS:
        return
    pairs = [(value_of(low.text, sort), value_of(high.text, sort)) for sort in SCALES]
    by_value = [first > last for first, last in pairs if first is not None and last is not None]
    are_words = not any(character.isdigit() for character in low.text + high.text)
    is_reversed = by_value[0] if by_value else are_words and low.text > high.text
    if is_reversed:
        raise FormulaError("The bounds of BETWEEN are reversed. Write the lower one first.", low.span)


class _Builder:
    def __init__(self, stand_ins: list[Node]) -> None:
        self._stand_ins = {f"v{at}": node for at, node in enumerate(stand_ins)}

    def node(self, parsed: object) -> Node:
        match parsed:
            case exp.Column() if parsed.name in self._stand_ins and not parsed.table:
                return self._stand_ins[parsed.name]
            case exp.Anonymous() if parsed.name in self._stand_ins:
                return _called(self._stand_ins[parsed.name], list(map(self.node, parsed.expressions)))
            case exp.Paren():
                return self.node(parsed.this)
            case exp.Neg():
                return _negative(self.node(parsed.this))
            case exp.Not():
                return _node("not", self.node(parsed.this))
            case exp.And() | exp.Or():
                return _node(parsed.key, *map(self.node, parsed.flatten(unnest=False)))
            case exp.Binary() if type(parsed) in _ARITHMETIC:
                return _node(_ARITHMETIC[type(parsed)], self.node(parsed.this), self.node(parsed.expression))
            case exp.Case():
                return self._case(parsed)
            case exp.Cast():
                return _node("CAST", self.node(parsed.this), text=parsed.to.this.name)
            case exp.Expression():
                test = self._test(parsed)
                return _node("not", test) if parsed.args.get("negate") else test
        raise FormulaError(_NOT_A_FORMULA)

    def _test(self, parsed: exp.Expression) -> Node:
        match parsed:
            case exp.Binary() if type(parsed) in _COMPARISONS:
                if type(parsed.this) in _COMPARISONS or type(parsed.expression) in _COMPARISONS:
                    raise FormulaError("Comparisons cannot be chained. Write a < b AND b < c.")
                return _compared(_COMPARISONS[type(parsed)], self.node(parsed.this), self.node(parsed.expression))
            case exp.Between():
                value, low, high = (self.node(parsed.args[name]) for name in ("this", "low", "high"))
                _refuse_reversed(low, high)
                return _node("and", _compared(">=", value, low), _compared("<=", value, high))
            case exp.In() if parsed.expressions:
                return _compared("in", self.node(parsed.this), *map(self.node, parsed.expressions))
            case exp.Like() | exp.ILike():
                return _compared(parsed.key, self.node(parsed.this), self.node(parsed.expression))
            case exp.Escape() if isinstance(parsed.this, exp.Like | exp.ILike) and len(parsed.expression.name) == 1:
                like = replace(self._test(parsed.this), text=parsed.expression.name)
                return _node("not", like) if parsed.this.args.get("negate") else like
            case exp.Is(expression=exp.Null()):
                return _node("is null", self.node(parsed.this))
            case exp.Is(expression=exp.Boolean()):
                value = self.node(parsed.this)
                return _node("is true", value if parsed.expression.this else _node("not", value))
            case exp.NullSafeEQ() | exp.NullSafeNEQ():
                sides = self.node(parsed.this), self.node(parsed.expression)
                both_null = _node("and", *(_node("is null", side) for side in sides))
                same = _node("or", both_null, _node("is true", _compared("=", *sides)))
                return same if isinstance(parsed, exp.NullSafeEQ) else _node("not", same)
        raise FormulaError(_NOT_A_FORMULA)

    def _case(self, parsed: exp.Case) -> Node:
        """Builds a node whose parts are each condition and its result in turn, and last the result of ELSE."""
        subject = self.node(parsed.this) if parsed.this else None
        parts = []
        for branch in parsed.args["ifs"]:
            when = self.node(branch.this)
            parts += [_compared("=", subject, when) if subject else when, self.node(branch.args.get("true"))]
        default = parsed.args.get("default")
        return _node("case", *parts, self.node(default) if default else NULL)


def _negative(value: Node) -> Node:
    if value.kind == "number":
        return replace(value, text=value.text[1:] if value.text.startswith("-") else f"-{value.text}")
    return _node("*", Node("number", text="-1"), value)


def _unit(given: Node) -> str:
    return unit_of(given.text) if given.kind in ("column", "text") else ""


def _called(function: Node, given: list[Node]) -> Node:
    name = function.kind
    wanted = FUNCTIONS[name]
    misuse = FormulaError(f"{function.text} is written {wanted.usage}.", function.span)
    if not wanted.least <= len(given) <= wanted.most:
        raise misuse
    match name, given:
        case "IF", [when, then, *otherwise]:
            return _node("case", when, then, *(otherwise or [NULL]))
        case "NULLIF", [value, other]:
            return _node("case", _compared("=", value, other), NULL, value)
        case "EXTRACT", [unit, value] if _unit(unit) in _PARTS_OF_A_DATE:
            return _node(_unit(unit), value)
        case "DATEDIFF" | "TIMESTAMPDIFF", [unit, start, end] if _unit(unit):
            return _node(name, start, end, text=_unit(unit))
        case "DATEDIFF", [end, start]:  # as in every database that has this form
            return _node(name, start, end, text="DAY")
        case "DATEDIFF", [end, start, unit] if _unit(unit):
            if function.text != "DATE_DIFF":  # that is BigQuery's, and DAX has the dates the other way round
                problem = "With the unit last, tools disagree on which date comes first."
                raise FormulaError(f"{problem} Write DATEDIFF(day, start, end), or end - start.", function.span)
            return _node(name, start, end, text=_unit(unit))
        case "DATEADD", [unit, amount, value] if _unit(unit):
            return _node("+", value, _node("interval", amount, text=_unit(unit)))
        case "DATEADD" | "DATE_SUB", [value, amount]:
            return _node("+" if name == "DATEADD" else "-", value, amount)
        case "EXTRACT" | "DATEDIFF" | "TIMESTAMPDIFF" | "DATEADD", _:
            raise misuse
    return _node(name, *given)
