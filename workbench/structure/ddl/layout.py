"""How a statement and its remarks are set out."""

from collections.abc import Sequence


def comment(text: str) -> str:
    """One line, whatever the text holds."""
    return "-- " + " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def create_table(name: str, notes: Sequence[str], parts: Sequence[tuple[str, str]], ending: str) -> str:
    """`name` is quoted. Each part is a column or a constraint, with a remark."""
    texts = [f"{text}," for text, _ in parts[:-1]] + [parts[-1][0]]
    width = min(60, max(map(len, texts)))
    lines = [
        f"    {text:<{width}}  {comment(remark) if remark else ''}".rstrip()
        for text, (_, remark) in zip(texts, parts, strict=True)
    ]
    return "\n".join([*map(comment, notes), f"CREATE TABLE {name} (", *lines, f"){ending};"])
