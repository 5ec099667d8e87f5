"""Figures and their moves, as an analyst would say them."""

from decimal import Decimal

from workbench.model.values import Kind, native
from workbench.model.views import visible

_FACTORS = {2: "doubled", 3: "tripled", 4: "quadrupled", 0.5: "halved"}
_NEARLY = 0.04
_LARGEST_FACTOR = 1e12
_LONGEST_VALUE = 60


def rounded(number: float) -> str:
    """Two decimals, none for a large number, and three digits of a small one."""
    size = abs(number)
    if size >= 1e15 or 0 < size < 1:
        return f"{number:.3g}"
    return f"{number:,.0f}" if size >= 10_000 or float(number).is_integer() else f"{number:,.2f}"


def exact(text: str, kind: Kind) -> str:
    """Every digit of a number, with its thousands set apart."""
    number = native(text, Kind.DECIMAL) if kind.is_number else text
    return f"{number:,f}" if isinstance(number, Decimal) and "e" not in text.lower() else text


def brief(item: str) -> str:
    return visible(item[:_LONGEST_VALUE]) + ("…" if len(item) > _LONGEST_VALUE else "")


def move(before: float, after: float) -> str:
    """Such as "tripled, from 13.09 to 39.27"."""
    span = f"from {rounded(before)} to {rounded(after)}"
    if before <= 0 or after <= 0 or rounded(before) == rounded(after):
        return f"went {span}"
    factor = after / before
    if not 1 / _LARGEST_FACTOR < factor < _LARGEST_FACTOR:
        return f"went {span}"
    for usual, verb in _FACTORS.items():
        if abs(factor / usual - 1) <= _NEARLY:
            return f"{verb}, {span}"
    if factor > 2:
        decimals = 1 if factor < 10 else 0
        return f"grew {factor:,.{decimals}f} times, {span}"
    if factor < 0.1:
        return f"became {1 / factor:,.0f} times smaller, {span}"
    if abs(factor - 1) < 0.01:
        return f"went {span}"
    return f"{'rose' if factor > 1 else 'fell'} by {abs(factor - 1):.0%}, {span}"
