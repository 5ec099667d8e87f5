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
        (found,) = Parser().parse(scanner.tokens, text)
        root = _Builder(scanner.nodes).node(found)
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
    are_words = not any(own.isdigit() for own in low.text + high.text)
    if by_value[0] if by_value else are_words and low.text > high.text:
        raise FormulaError("The bounds of BETWEEN are reversed. Write the lower one first.", low.span)


class _Builder:
    def __init__(self, stand_ins: list[Node]) -> None:
        self._stand_ins = {f"v{at}": node for at, node in enumerate(stand_ins)}

    def node(self, found: object) -> Node:
        match found:
            case exp.Column() if found.name in self._stand_ins and not found.table:
                return self._stand_ins[found.name]
            case exp.Anonymous() if found.name in self._stand_ins:
                return _called(self._stand_ins[found.name], list(map(self.node, found.expressions)))
            case exp.Paren():
                return self.node(found.this)
            case exp.Neg():
                return _negative(self.node(found.this))
            case exp.Not():
                return _node("not", self.node(found.this))
            case exp.And() | exp.Or():
                return _node(found.key, *map(self.node, found.flatten(unnest=False)))
            case exp.Binary() if type(found) in _ARITHMETIC:
                return _node(_ARITHMETIC[type(found)], self.node(found.this), self.node(found.expression))
            case exp.Case():
                return self._case(found)
            case exp.Cast():
                return _node("CAST", self.node(found.this), text=found.to.this.name)
            case exp.Expression():
                test = self._test(found)
                return _node("not", test) if found.args.get("negate") else test
        raise FormulaError(_NOT_A_FORMULA)

    def _test(self, found: exp.Expression) -> Node:
        match found:
            case exp.Binary() if type(found) in _COMPARISONS:
                if type(found.this) in _COMPARISONS or type(found.expression) in _COMPARISONS:
                    raise FormulaError("Comparisons cannot be chained. Write a < b AND b < c.")
                return _compared(_COMPARISONS[type(found)], self.node(found.this), self.node(found.expression))
            case exp.Between():
                value, low, high = (self.node(found.args[name]) for name in ("this", "low", "high"))
                _refuse_reversed(low, high)
                return _node("and", _compared(">=", value, low), _compared("<=", value, high))
            case exp.In() if found.expressions:
                return _compared("in", self.node(found.this), *map(self.node, found.expressions))
            case exp.Like() | exp.ILike():
                return _compared(found.key, self.node(found.this), self.node(found.expression))
            case exp.Escape() if isinstance(found.this, exp.Like | exp.ILike) and len(found.expression.name) == 1:
                like = replace(self._test(found.this), text=found.expression.name)
                return _node("not", like) if found.this.args.get("negate") else like
            case exp.Is(expression=exp.Null()):
                return _node("is null", self.node(found.this))
            case exp.Is(expression=exp.Boolean()):
                value = self.node(found.this)
                return _node("is true", value if found.expression.this else _node("not", value))
            case exp.NullSafeEQ() | exp.NullSafeNEQ():
                sides = self.node(found.this), self.node(found.expression)
                both_null = _node("and", *(_node("is null", side) for side in sides))
                same = _node("or", both_null, _node("is true", _compared("=", *sides)))
                return same if isinstance(found, exp.NullSafeEQ) else _node("not", same)
        raise FormulaError(_NOT_A_FORMULA)

    def _case(self, found: exp.Case) -> Node:
        """Its parts are each condition and its result, and last what holds otherwise."""
        subject = self.node(found.this) if found.this else None
        parts = []
        for branch in found.args["ifs"]:
            when = self.node(branch.this)
            parts += [_compared("=", subject, when) if subject else when, self.node(branch.args.get("true"))]
        default = found.args.get("default")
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
