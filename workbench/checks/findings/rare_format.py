"""A value that does not have the format of its column. Names and prose come in every shape, and are left alone."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.checks.findings.base import Detection, such_as
from workbench.checks.findings.cells import Cells, looking_up
from workbench.conditions import Matches
from workbench.conditions.expressions import regex_flags
from workbench.conditions.values import Flags, among
from workbench.model.results import ValueCount
from workbench.model.views import visible
from workbench.sources.arrow import to_numpy
from workbench.sources.text_bytes import mask_of
from workbench.tables.memory.column import top

KIND = "rare-pattern"
_RUN = re.compile(r"9+|A+|a+|.", re.DOTALL)
_CLASSES = {"9": r"\d", "A": r"\p{Lu}", "a": r"\p{Ll}"}
_WORDS = re.compile(r"[Aa]a{2,} | [Aa]a{2,}|x")
_LEAST_ROWS = 30
_USUAL = 0.1  # of the rows, for one format
_OTHER_WIDTH = 0.08  # of the rows with the usual width; more, and both are usual
_COVERED = 0.7
_MOST_FORMATS = 3
_LONGEST = 40
_FEW_VALUES = 12
_WORDINGS_TO_SCREEN = 50
_PROBLEM = "does not have the usual format of its column"


@dataclass(frozen=True)
class _Format:
    """Masks that differ only in the lengths of their runs."""

    masks: list[ValueCount]  # the commonest first

    @property
    def rows(self) -> int:
        return sum(mask.count for mask in self.masks)

    @property
    def model(self) -> str:
        """The commonest of the masks."""
        return self.masks[0].value

    @property
    def runs(self) -> list[str]:
        return _RUN.findall(self.model)

    def has_one_width(self, run: int) -> bool:
        widths = Counter[int]()
        for mask in self.masks:
            widths[len(_RUN.findall(mask.value)[run])] += mask.count
        usual, *others = sorted(widths.values(), reverse=True)
        return max(others, default=0) <= _OTHER_WIDTH * usual


def _shape(mask: str) -> str:
    return re.sub(r"([9Aa])\1+", r"\1", mask)


def _content(mask: str) -> str:
    """The mask without its punctuation."""
    return re.sub("[^9Aa]", "", mask)


def _escaped(text: str) -> str:
    return re.sub(r"[\\^$.|?*+()\[\]{}]", r"\\\g<0>", text)


def find(cells: Cells) -> Iterator[Detection]:
    rows = cells.filled - cells.claimed_rows
    if not cells.is_text or rows < _LEAST_ROWS or len(cells.masks) < 2 or cells.gauge:
        return
    if cells.share_masked(".*(@|://).*") > 0.5:  # addresses have semantic types, which know what may vary
        return
    usual = _usual_formats(cells.masks, rows)
    if not 0 < len(usual) <= _MOST_FORMATS or sum(form.rows for form in usual) < _COVERED * rows:
        return
    if any(_WORDS.search(form.model) for form in usual):
        yield from _unlike_the_wording(cells)
        return
    if any("aaaa" in run and not form.has_one_width(at) for form in usual for at, run in enumerate(form.runs)):
        return  # such as user names
    if sum(form.masks[0].count for form in usual) == cells.filled:
        return
    expression = "|".join(_expression(cells, form) for form in usual)
    flags = ~regex_flags(cells.values.texts, expression, whole=True) & cells.unclaimed & ~cells.values.blank()
    if not flags.any() or cells.values.counts[flags].sum() > (1 - _COVERED) * rows:
        return
    usual_values = np.count_nonzero(cells.unclaimed & ~flags)
    if usual_values < 3 or (usual_values < _FEW_VALUES and cells.values.counts[flags].min() > 2):
        return  # a short list of codes needs no format
    model = usual[0].model
    is_fault = _are_slips(cells, flags, usual)
    mend = (lambda texts: _punctuated_like(model, texts)) if len(usual) == 1 else None
    if found := cells.objecting_to_values(KIND, flags, _PROBLEM, mend, is_fault):
        models = " or ".join(visible(form.model) for form in usual)
        detail = f"{such_as(found.corrections, with_suggestions=False)}; the others are like {models}"
        yield replace(found, detail=detail, demand=Matches(cells.name, expression))


def _usual_formats(masks: list[ValueCount], rows: int) -> list[_Format]:
    """The formats with digits that many rows have. Other punctuations of a dominant format are not usual."""
    shapes: dict[str, list[ValueCount]] = {}
    for mask in masks:
        shapes.setdefault(_shape(mask.value), []).append(mask)
    common = [form for form in map(_Format, shapes.values()) if form.rows >= _USUAL * rows]
    usual = [form for form in common if "9" in form.model and len(form.model) <= _LONGEST]
    if usual and (main := max(usual, key=lambda form: form.rows)).rows >= _COVERED * rows:
        return [form for form in usual if form is main or _content(form.model) != _content(main.model)]
    return usual


def _unlike_the_wording(cells: Cells) -> Iterator[Detection]:
    """Words make a format only if they are the same throughout, as in "12 patients" but not in "12 Main Street"."""
    from rapidfuzz.distance import Levenshtein

    commonest = cells.values.texts.take(top(cells.values.texts, cells.weights, _WORDINGS_TO_SCREEN)).to_pylist()
    wording, values = Counter(re.sub(r"\d+", "\0", text) for text in commonest).most_common(1)[0]
    if values < max(10, 0.7 * len(commonest)):
        return
    expression = r"[\d.,]+".join(re.sub(r"s\b", "s?", _escaped(part)) for part in wording.split("\0"))
    flags = ~regex_flags(cells.values.texts, expression, whole=True) & cells.unclaimed
    if cells.values.counts[flags].sum() > (1 - _COVERED) * cells.filled:
        return
    suggested: dict[str, str | None] = {}
    for text in cells.values.texts.filter(flags).to_pylist():
        numbers = re.findall(r"\b\d+\b", text)
        if Levenshtein.distance(re.sub(r"\d+", "\0", text), wording) <= len(wording) // 3:
            is_whole = len(numbers) == wording.count("\0") == len(re.findall(r"\d+", text))
            suggested[text] = (
                "".join(chain(*zip(wording.split("\0"), [*numbers, ""], strict=True))) if is_whole else None
            )
    flags &= among(cells.values.texts, list(suggested))
    if found := cells.objecting_to_values(KIND, flags, _PROBLEM, looking_up(suggested)):
        yield replace(found, demand=Matches(cells.name, expression))


def _expression(cells: Cells, form: _Format) -> str:
    runs = form.runs
    free = [f"{_CLASSES[run[0]]}+" if run[0] in _CLASSES else _escaped(run) for run in runs]
    pieces = list(free)
    for at, run in enumerate(runs):
        if run[0] in _CLASSES and form.has_one_width(at):
            fixed = f"{_CLASSES[run[0]]}{{{len(run)}}}" if len(run) > 1 else _CLASSES[run[0]]
            capturing = "".join([*free[:at], f"(?P<run>{fixed})", *free[at + 1 :]])
            is_never_varied = all(len(_RUN.findall(mask.value)[at]) == len(run) for mask in form.masks)
            if run[0] != "9" or is_never_varied or _is_padded_or_far_from_its_ends(cells, capturing, len(run)):
                pieces[at] = fixed
    return "".join(pieces)


def _is_padded_or_far_from_its_ends(cells: Cells, expression: str, width: int) -> bool:
    """A plain number that counts up from 998 to 1002 changes its width without any fault."""
    found = pc.extract_regex(cells.values.texts, f"^{expression}$").drop_null()
    if not len(found):
        return False
    low, high = (int(end) for end in pc.min_max(found.field("run")).as_py().values())
    is_padded = width > 1 and low < 10 ** (width - 1)
    return is_padded or width > 5 or (width > 2 and (low > 1.1 * 10 ** (width - 1) or len(found) < 0.2 * (high - low)))


def _are_slips(cells: Cells, flags: Flags, usual: list[_Format]) -> bool:
    """Whether the flagged values look like errors.

    They do not where the formats shade into one another, as postcodes do, or where they make a family of their own.
    """
    from rapidfuzz.distance import Levenshtein

    models = [form.model for form in usual]
    shapes = [_shape(model) for model in models]
    skeletons = set(map(_content, shapes))
    if any("A" in one + other for one in skeletons for other in skeletons if one < other):
        return False
    masks = mask_of(cells.values.texts.filter(flags)).to_pylist()
    commonest, values = Counter(sorted(masks)).most_common(1)[0]
    if _content(commonest) in map(_content, models):  # only its punctuation differs
        return True
    extends = any(commonest.startswith(model) or commonest.endswith(model) for model in models)
    repeats = np.median(cells.values.counts[flags]) >= max(3, min(20, np.median(cells.values.counts) / 3))
    if repeats or (values >= 3 and 2 * values > len(masks) and extends):
        return False
    near = sum(min(Levenshtein.distance(mask, model) for model in models) <= 3 for mask in masks[:1000])
    return 2 * near >= len(masks[:1000]) or len(masks) <= 0.01 * len(cells.values)


def _punctuated_like(model: str, texts: pa.Array) -> list[str | None]:
    """Mends the values that have the model's letters and digits, and only other marks between them."""
    bare = pc.replace_substring_regex(texts, r"[^\pL\d]", "")
    fits = to_numpy(pc.equal(mask_of(bare), _content(model)))
    fits = fits & np.array([_shape(mask) != _shape(model) for mask in mask_of(texts).to_pylist()], bool)
    template = re.sub("[9Aa]", "{}", model.replace("{", "{{").replace("}", "}}"))
    return [template.format(*text) if is_fit else None for text, is_fit in zip(bare.to_pylist(), fits, strict=True)]
