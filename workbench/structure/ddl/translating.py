"""The nearest type of a target that loses nothing of a declared one."""

from dataclasses import replace

from workbench.model.values import Kind
from workbench.structure.ddl.shapes import TEXT, Family, Measured, Shape, digits_of
from workbench.structure.ddl.targets import Target

_KINDS = {Family.FLOAT: Kind.FLOAT, Family.BOOLEAN: Kind.BOOLEAN, Family.DATE: Kind.DATE, Family.BINARY: Kind.BINARY}


def nearest(shape: Shape, values: Measured, target: Target) -> tuple[Shape, str]:
    """A shape that the target has a type for, and a remark if the reader should know why."""
    if shape.family is Family.INTEGER and (shape.size or 0) > 64:
        shape = Shape(Family.DECIMAL, digits_of(shape.size or 0))
    if values.infinite and shape.family in (Family.FLOAT, Family.DECIMAL):
        if not target.holds_infinities:
            return TEXT, "as text, since it holds NaN or an infinity"
        return (shape if shape.family is Family.FLOAT else Shape(Family.DECIMAL)), ""
    if shape.family is Family.DECIMAL:
        return _nearest_decimal(shape, values, target)
    if shape.family in (Family.TIME, Family.TIMESTAMP) and (shape.size or 0) > target.most_second_decimals:
        return TEXT, "as text, to keep all the decimals of its seconds"
    if shape.family is Family.TEXT and shape.size:
        size = shape.size if shape.size <= target.longest_varchar else None
        return Shape(Family.TEXT, size, is_padded=shape.is_padded and shape.size <= target.longest_char), ""
    return shape, ""


def _nearest_decimal(shape: Shape, values: Measured, target: Target) -> tuple[Shape, str]:
    as_text = TEXT, f"as text, since {target.title} keeps only {target.most_digits} digits"
    if shape.size and shape.size <= target.most_digits and shape.scale <= target.most_scale:
        return shape, ""
    if target.has_unlimited_decimals:
        return Shape(Family.DECIMAL), ""
    if shape.size or not target.usual_scale:
        return as_text
    scale = max(min(target.usual_scale, target.most_digits - values.whole_digits), values.scale)
    if scale > target.most_scale or values.whole_digits + scale > target.most_digits:
        return as_text
    return replace(shape, size=target.most_digits, scale=scale), f"the widest decimal that {target.title} has"


def type_of(shape: Shape, target: Target) -> str:
    """The target's type for a shape that `nearest` gave."""
    match shape.family:
        case Family.INTEGER:
            return next(name for bits, name in target.integers.items() if (shape.size or 64) <= bits)
        case Family.DECIMAL:
            return f"NUMERIC({shape.size}, {shape.scale})" if shape.size else "NUMERIC"
        case Family.TEXT if shape.size:
            return target.text_of(shape.size, shape.is_padded)
        case Family.BINARY if shape.size and shape.size <= target.longest_varbinary:
            return f"VARBINARY({shape.size})"
        case Family.TIME:
            return target.clock.format(shape.size)
        case Family.TIMESTAMP:
            return target.timestamps[shape.is_zoned].format(shape.size)
        case Family.UUID:
            return target.uuid
        case Family.XML:
            return target.xml or target.text
        case Family.JSON:
            return target.json or target.text
    return target.types[_KINDS[shape.family]] if shape.family in _KINDS else target.text
