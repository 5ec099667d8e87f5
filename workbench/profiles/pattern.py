"""Regular expressions and masks of text. NULL is left out.

No value matches two of a column's expressions, so each count is exactly the rows that the expression matches in full.
"""

import re
import string
from dataclasses import replace

from workbench.conditions import HasMask, Matches
from workbench.model.conditions import Link
from workbench.model.control import WorkbenchError
from workbench.model.plan import Request
from workbench.model.report import Column, TableReport
from workbench.model.results import Pattern, Patterns
from workbench.model.values import LONGEST_VALUE
from workbench.model.views import HIDDEN, NOT_APPLICABLE, Cell, Chart, Datum, Detail, DetailKind, Grid, Share, visible
from workbench.profiles.base import ColumnProfile, View, known, part_note, rows_of
from workbench.profiles.options import Option, exact
from workbench.tables.engine import Engine, Shape, ShapeRule

_SSIS_SYMBOLS = ",.;:-\"'`~=&/\\\\@!?()<>[]{}|#*^%"
_WHITE_SPACE = " \t\r\n"
_LONGEST_REPEAT = 1000  # RE2 refuses more
MASKS_TO_LIST = 50

MAX_PATTERNS = Option("max-patterns", "Patterns to list", 10, "List at most this many regular expressions.", 1, 100)
COVERAGE = Option("coverage", "Coverage wanted (%)", 95.0, "Stop once the patterns cover this percentage.", 0, 100)
CASE_SENSITIVE = Option("case-sensitive", "Tell capitals apart", False, "Patterns tell capitals from other letters.")
DELIMITERS = Option("delimiters", "More delimiters", "", "Punctuation that separates words, as white space does.")
SYMBOLS = Option(
    "symbols", "Symbols", _SSIS_SYMBOLS, "Punctuation kept as it is; one taken off this list becomes part of words."
)


class PatternProfile(ColumnProfile):
    name = "pattern"
    title = "Pattern"
    question = "Which formats do the texts follow?"
    request_id = "PatternReq"
    options = (MAX_PATTERNS, COVERAGE, CASE_SENSITIVE, DELIMITERS, SYMBOLS)

    def applies(self, column: Column) -> bool:
        return column.has_text

    def validate(self, request: Request) -> None:
        super().validate(request)
        for option in (DELIMITERS, SYMBOLS):
            if set(option.of(request)) - set(string.punctuation + _WHITE_SPACE):
                raise WorkbenchError(f"The {option.name} of a pattern can only be ASCII punctuation.")

    def run(self, engine: Engine, request: Request, column: Column) -> Patterns:
        delimiters = "".join(dict.fromkeys(_WHITE_SPACE + DELIMITERS.of(request)))
        joiners = "".join(sorted(set(_SSIS_SYMBOLS) - set(SYMBOLS.of(request) + delimiters)))
        rule = ShapeRule(delimiters, joiners, CASE_SENSITIVE.of(request))
        values = engine.rows - engine.nulls(column.name)
        expressions = []
        covered = 0
        for shape in engine.shapes(column.name, rule, MAX_PATTERNS.of(request)):
            if len(shape.text) <= LONGEST_VALUE:
                expressions.append(Pattern(expression(shape, rule), shape.count))
                covered += shape.count
            if covered * 100 >= exact(COVERAGE.of(request)) * values:
                break
        distinct_masks, masks = engine.masks(column.name, MASKS_TO_LIST)
        return Patterns(
            request=request.id,
            columns=(column.name,),
            rows=engine.rows,
            values=values,
            expressions=tuple(expressions),
            masks=tuple(Pattern(mask.value, mask.count) for mask in masks),
            distinct_masks=distinct_masks,
        )


def _literal(character: str, special: str = r"\.^$|?*+()[]{}") -> str:
    if character in special:
        return "\\" + character
    if ord(character) < 32 or ord(character) == 127:
        return {"\t": r"\t", "\r": r"\r", "\n": r"\n"}.get(character, f"\\x{ord(character):02X}")
    return character


def expression(shape: Shape, rule: ShapeRule) -> str:
    """The shape as a regular expression, in the syntax that RE2 and .NET share."""

    def members(characters: str) -> str:
        return "".join(_literal(character, r"\^-[]") for character in characters)

    letters = r"\p{Ll}\p{Lo}\p{Lm}\p{Lt}" if rule.case_sensitive else r"\p{L}"
    word = f"[{letters}{members(rule.joiners)}]" if rule.joiners or rule.case_sensitive else letters
    classes = {"a": word, "A": r"\p{Lu}", "9": r"\d", " ": f"[{members(rule.delimiters)}]"}
    widths = iter(shape.widths)
    pieces = []
    for character in shape.text:
        if character not in classes:
            pieces.append(_literal(character))
        elif (width := next(widths)) == 1:
            pieces.append(" " if character == " " else classes[character])
        else:
            pieces.append(classes[character] + (f"{{{width}}}" if width and width <= _LONGEST_REPEAT else "+"))
    return "".join(pieces) or "^$"


class PatternView(View[Patterns]):
    result_type = Patterns
    name = "patterns"
    profile = PatternProfile.name
    title = "Patterns"
    headings = ("Column", "Commonest pattern", "Share of values", "Masks", "Rows")

    def _share(self, pattern: Pattern, result: Patterns) -> Share:
        if pattern.count is None:
            return Share(pattern.percent or 0, 100, rounded=True)
        return Share(pattern.count, result.values or 0)

    def summary(self, result: Patterns, table: TableReport) -> tuple[Cell, ...]:
        best = max(result.expressions or result.masks, key=lambda p: p.count or p.percent or 0, default=None)
        absent = HIDDEN if result.values else NOT_APPLICABLE
        commonest = (Datum(best.text), self._share(best, result)) if best else (absent, absent)
        return result.columns[0], *commonest, known(result.distinct_masks), rows_of(result, table)

    def details(self, result: Patterns, table: TableReport) -> list[Detail]:
        legend = "A capital, a small letter, x other letter, 9 digit"
        masks_note = ". ".join(filter(None, [part_note(len(result.masks), result.distinct_masks, "masks"), legend]))
        if result.values is None:
            note = "SSIS gives rounded percentages, not counts"
        else:
            uncovered = result.values - sum(pattern.count or 0 for pattern in result.expressions)
            note = f"{uncovered:,} of {result.values:,} values follow other patterns" if uncovered else ""
        lists = ((DetailKind.PATTERNS, result.expressions, note), (DetailKind.MASKS, result.masks, masks_note))
        return [self._detail(kind, patterns, result, note) for kind, patterns, note in lists if patterns]

    def _detail(self, kind: DetailKind, patterns: tuple[Pattern, ...], result: Patterns, note: str) -> Detail:
        ordered = sorted(patterns, key=lambda pattern: -(pattern.count or pattern.percent or 0))
        rows = tuple((Datum(p.text), known(p.count), self._share(p, result)) for p in ordered)
        test = HasMask if kind is DetailKind.MASKS else Matches
        noun = "Mask" if kind is DetailKind.MASKS else "Pattern"
        links = tuple(Link(test(result.columns[0], pattern.text), pattern.count) for pattern in ordered)
        is_alone = len(ordered) == 1 and self._share(ordered[0], result).ratio == 1
        chart = Chart(
            f"{noun}s of {result.columns[0]}",
            noun,
            tuple(visible(pattern.text) for pattern in ordered),
            tuple(pattern.count or pattern.percent or 0 for pattern in ordered),
            "Percent of values" if result.values is None else "Rows",
            note=note,
            sentence=f"Every value has the {noun.lower()} {visible(ordered[0].text)[:200]}" if is_alone else "",
        )
        return Detail(kind, f"{noun}s", Grid((noun, "Rows", "Share of values"), rows), chart, note, links)

    def hide(self, result: Patterns) -> Patterns:
        """A mask that is all punctuation, or that holds a symbol such as € or an emoji, gives its value away."""
        masks = [m for m in result.masks if re.fullmatch("[ -~]*", m.text) and re.search("[Aax9]", m.text)]
        return replace(super().hide(result), masks=tuple(masks))
