"""The repeated elements of an XML file as rows, read as a stream. Nothing outside the file is ever read."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.sources.files.choosing import Candidate, choose
from workbench.sources.files.keyed_part import Fields, RecordByRecord
from workbench.sources.files.recognising import Format, not_supported

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

Tags = tuple[str, ...]  # from the root down to an element
_SCHEMA = "{http://www.w3.org/2001/XMLSchema}"
_INSTANCE = "{http://www.w3.org/2001/XMLSchema-instance}"


class XmlPart(RecordByRecord):
    format = Format.XML.value
    usual_decimal = "."

    def _elements(self) -> Iterator[tuple[Tags, "Element"]]:
        """Each element, once it is complete."""
        from lxml import etree

        tags: list[str] = []
        try:
            with self.path.open("rb") as file:
                events = etree.iterparse(
                    file,
                    ("start", "end"),
                    encoding=self._reading.encoding or None,
                    resolve_entities=False,
                    load_dtd=False,
                    no_network=True,
                    remove_comments=True,
                    remove_pis=True,
                )
                for event, element in events:
                    if event == "end":
                        self._cancellation.check()
                        yield tuple(tags), element
                        tags.pop()
                        continue
                    if not tags and element.getroottree().docinfo.doctype:
                        raise not_supported(self.path.name, "XML with a DTD", "Remove its DOCTYPE declaration.")
                    if not tags and _local(element.tag) == "DataProfile":
                        text = f"{self.path.name} is a saved profile, not data. Open it to see its results."
                        raise WorkbenchError(text, code=Code.UNSUPPORTED_FORMAT)
                    tags.append(element.tag)
                self._encoding = (events.root.getroottree().docinfo.encoding or "utf-8").lower()
        except (etree.XMLSyntaxError, LookupError) as error:
            text = f"{self.path.name} is not well-formed XML."
            raise WorkbenchError(text, str(error), code=Code.DAMAGED_FILE) from None

    def _tables(self) -> list[Candidate[Tags]]:
        """The outermost elements that repeat and have fields."""
        by_tags: dict[Tags, Candidate[Tags]] = {}
        with_fields: set[Tags] = set()
        for tags, element in self._elements():
            if tags not in by_tags:
                by_tags[tags] = Candidate(tags, "/".join(map(_local, tags)), element.sourceline)
            attributes = len(element.attrib)
            by_tags[tags].records += 1
            by_tags[tags].cells += attributes or 1
            if attributes or len(element):
                with_fields.add(tags)
            _discard(element)
        # An inline schema is not data.
        with_fields = {tags for tags in with_fields if not any(tag.startswith(_SCHEMA) for tag in tags)}
        repeated = {tags for tags in with_fields if by_tags[tags].records > 1}
        # Without those, the rows are a list of plain values, or there is a single record.
        repeated = repeated or {tags for tags, table in by_tags.items() if table.records > 1 and len(tags) == 2}
        repeated = repeated or {tags for tags in with_fields if len(tags) == 2} or with_fields
        repeated |= _lone_records(with_fields, repeated, set(by_tags))
        outermost = {tags for tags in repeated if not any(tags[:depth] in repeated for depth in range(len(tags)))}
        for tags, inner in by_tags.items():
            for depth in range(1, len(tags)):
                if tags[:depth] in outermost:
                    by_tags[tags[:depth]].cells += inner.cells
        if not outermost:
            raise not_supported(self.path.name, "XML without records")
        return [table for tags, table in by_tags.items() if tags in outermost]

    def _records(self) -> Iterator[tuple[int, Fields]]:
        chosen, self._tally = choose(self._tables(), self._reading, self.path.name)
        for tags, element in self._elements():
            if tags == chosen:
                yield element.sourceline, self._row(element)
            if tags == chosen or tags[: len(chosen)] != chosen:
                _discard(element)

    def _row(self, record: "Element") -> Fields:
        values = defaultdict[str, list[str | None]](list)
        for name, value in _fields(record, ""):
            values[name or _local(record.tag)].append(value)
        row: Fields = {}
        for name, repeats in values.items():
            if len(repeats) > 1:
                self.nested.add(name)
            row[name] = repeats[0] if len(repeats) == 1 else json.dumps(repeats, ensure_ascii=False)
        return row


def _lone_records(with_fields: set[Tags], repeated: set[Tags], paths: set[Tags]) -> set[Tags]:
    """Elements that occur once, but have the name or a field of those that repeat, as one refund among sales."""
    children = defaultdict[Tags, set[str]](set)
    for tags in paths:
        children[tags[:-1]].add(tags[-1])
    names = {tags[-1] for tags in repeated}
    fields = {name for tags in repeated for name in children[tags]}
    wrappers = {tags[:depth] for tags in repeated for depth in range(len(tags))}
    return {
        tags
        for tags in with_fields - wrappers
        if tags[-1] in names or 2 * len(children[tags] & fields) > len(children[tags])
    }


def _fields(element: "Element", path: str) -> Iterator[tuple[str, str | None]]:
    """Deeper values are named by their path, as address/town."""
    prefix = f"{path}/" if path else ""
    attributes = {key: value for key, value in element.attrib.items() if not key.startswith(_INSTANCE)}
    for key, value in attributes.items():
        yield prefix + _local(key), value or None
    text = "".join([element.text or "", *(child.tail or "" for child in element)])
    if path and text.strip() and len(element):  # a sentence with markup in it
        yield path, "".join(element.itertext())
        return
    if text.strip() or (path and not len(element) and not attributes):
        yield path, text or None
    for child in element:
        yield from _fields(child, prefix + _local(child.tag))


def _local(tag: str) -> str:
    return tag.rpartition("}")[2]


def _discard(element: "Element") -> None:
    """The parser builds a tree, which would otherwise grow to hold the whole file."""
    element.clear()
    while element.getprevious() is not None:
        del element.getparent()[0]
