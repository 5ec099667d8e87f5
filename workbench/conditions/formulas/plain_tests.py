"""Comparisons that the rule form can also make are left to its tests, so that the two never disagree."""

import re

from workbench.conditions.base import RowTest, Table
from workbench.conditions.comparing import Compare
from workbench.conditions.formulas.reading import column_term, literal_term, value_of
from workbench.conditions.formulas.terms import Sort, Term
from workbench.conditions.formulas.tree import LITERALS, Node
from workbench.conditions.measuring import could_be_measure
from workbench.conditions.membership import OneOf
from workbench.conditions.ranges import Between
from workbench.model.values import Kind

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def plain_test(node: Node, table: Table) -> RowTest | None:
    """The rule form's test for a comparison of two columns, or of a column with literals. Others have none."""
    sign = node.kind
    subject, *others = node.parts
    if sign != "in" and subject.kind in LITERALS:
        sign, subject, others = _MIRRORED.get(sign, sign), others[0], [subject]
    if subject.kind != "column" or (column := column_term(table, subject.text)).sort is Sort.TRUTH:
        return None
    if sign != "in" and others[0].kind == "column":
        return Compare(column.name, sign, others[0].text)
    if not all(other.kind in LITERALS for other in others):
        return None
    text = others[0].text
    if sign == "in" or (sign in ("=", "<>") and others[0].kind == "text" and not _is_moment(text, column)):
        for other in others:
            _refuse_misspelt(other.text, column, table)
        return OneOf(column.name, tuple(other.text for other in others), negated=sign == "<>")
    if not text or others[0].kind in ("date", "time"):
        return None
    if sign in ("=", "<>"):
        return Between(column.name, low=text, high=text, negated=sign == "<>")
    if sign in (">", ">="):
        return Between(column.name, low=text, above_low=sign == ">")
    return Between(column.name, high=text, below_high=sign == "<")


def _is_moment(text: str, column: Term) -> bool:
    sorts = [sort for sort in (Sort.DATE, Sort.TIME) if value_of(text, sort) is not None]
    return bool(sorts) and (column.likely() or column.sort) in sorts


def _refuse_misspelt(text: str, column: Term, table: Table) -> None:
    """No date is ever equal to '31/01/2024', so `day <> '31/01/2024'` would pass on any data."""
    if not re.search(r"\d", text):
        return
    if table.column(column.name).kind is not Kind.TEXT or could_be_measure(text):
        literal_term(text, column.likely() or column.sort, is_quoted=False)
