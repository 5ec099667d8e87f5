"""The statements for a table of a database, which keep what that declares."""

from collections.abc import Iterable, Iterator, Sequence

from workbench.structure.ddl.defaults import translated, without_update
from workbench.structure.ddl.drafts import Draft, Field, base_type
from workbench.structure.ddl.foreign_keys import Tie
from workbench.structure.ddl.layout import comment, create_table
from workbench.structure.ddl.shapes import Family
from workbench.structure.ddl.sizing import best_key
from workbench.structure.ddl.targets import Target


def defined_types(drafts: Iterable[Draft], target: Target) -> dict[str, Field]:
    """The statement for each domain or enum that stays, with a column that has it."""
    found = {}
    for own in (own for draft in drafts for own in draft.fields.values() if own.native):
        if name := own.declared.defined_as:
            what = "TYPE" if own.declared.members else "DOMAIN"
            found[f"CREATE {what} {target.qualified(name)} AS {base_type(own.declared, target)};"] = own
    return found


def counters(draft: Draft, target: Target) -> list[Field]:
    """The columns that go on numbering new rows in the target."""
    found = [own for own in draft.fields.values() if own.declared.counts and own.shape.family is Family.INTEGER]
    found = [own for own in found if _is_required(own, draft) and not own.declared.defined_as]
    found.sort(key=lambda own: own.column.name not in draft.primary_key)
    if target.counts_only_row_ids:
        found = [own for own in found if draft.primary_key == (own.column.name,)]
    if target.renumbers_zero:
        found = [own for own in found if not _may_hold_zero(own)]
    return found[: target.most_counters]


def _may_hold_zero(own: Field) -> bool:
    return own.values.low is not None and own.values.high is not None and own.values.low <= 0 <= own.values.high


def _is_required(own: Field, draft: Draft) -> bool:
    return not own.column.nullable or own.declared.required or own.column.name in draft.primary_key


def _filling(own: Field, draft: Draft, counts: bool, target: Target) -> tuple[str, list[str]]:
    """The clause that gives a column its value where a new row has none, and remarks on what is lost."""
    if counts:
        return target.counter.format(max(0, int(own.values.high or 0)) + 1), []
    if own.declared.counts:
        is_for_zero = target.renumbers_zero and _may_hold_zero(own)
        return "", ["its counter is left out" + (", since that would renumber a row with 0" if is_for_zero else "")]
    declared = draft.table.declared
    given = next((default.value for default in declared.defaults if default.name == own.column.name), "NULL")
    given, follows_updates = without_update(given)
    default = translated(given, declared.system, own.shape, bool(own.native), target)
    clause = f" DEFAULT {default}" if default else ""
    remarks = [f"its default is left out: {given[:200]}"] if default is None else []
    if follows_updates and target.on_update and own.shape.family is Family.TIMESTAMP:
        clause += target.on_update.format(own.shape.size)
    elif follows_updates:
        remarks.append("the source sets it to the time of each update")
    return clause, remarks


def _columns(draft: Draft, target: Target) -> Iterator[tuple[str, str]]:
    fields = list(draft.fields.values())
    counting = counters(draft, target)
    types = [own.type_in(target) for own in fields]
    kept = [at for at, own in enumerate(fields) if own.column.name in draft.indexed or own.native]
    for own, wanted, type_name in zip(fields, types, target.within_row_limits(types, kept), strict=True):
        filling, remarks = _filling(own, draft, own in counting, target)
        remarks += [f"not {wanted}, for which the row has no room"] if type_name != wanted else []
        described = target.column_comment(own.column.comment) if own.column.comment else ""
        remarks += [own.column.comment] if own.column.comment and not target.keeps_comments else []
        required = " NOT NULL" if _is_required(own, draft) else ""
        yield f"{target.quoted(own.name)} {type_name}{required}{filling}{described}", "; ".join(own.remarks + remarks)


def _constraints(draft: Draft, ties: Sequence[Tie], target: Target) -> Iterator[str]:
    if draft.primary_key:
        yield f"PRIMARY KEY {draft.listed(draft.primary_key, target)}"
    for key in draft.unique_keys:
        yield f"UNIQUE {draft.listed(key, target)}"
    leading = [key[0] for key in (draft.primary_key, *draft.unique_keys) if key and key not in draft.unindexed]
    for own in counters(draft, target):
        if target.counter_needs_index and own.column.name not in leading:
            yield f"KEY {target.listed([own.name])}"
    if not target.adds_foreign_keys:
        yield from (tie.clause(target) for tie in ties if tie.child is draft)


def declared_table(draft: Draft, ties: Sequence[Tie], heading: str, target: Target) -> str:
    table = draft.table
    notes = [heading, *draft.notes]
    if table.declared.comment and not target.keeps_comments:
        notes.insert(1, table.declared.comment)
    if not table.declared.primary_key:
        unique = best_key(table)
        notes.append("No primary key is declared." + (f" No value of ({', '.join(unique)}) repeats." if unique else ""))
    name = target.qualified(draft.name)
    parts = [*_columns(draft, target), *((own, "") for own in _constraints(draft, ties, target))]
    ending = target.ending + (target.table_comment(table.declared.comment) if table.declared.comment else "")
    comments = {own.name: own.column.comment for own in draft.fields.values() if own.column.comment}
    described = target.comment_statements(name, table.declared.comment, comments)
    return "\n".join([create_table(name, notes, parts, ending), *described])


def after_loading(drafts: Iterable[Draft], ties: Sequence[Tie], target: Target) -> str:
    """The foreign keys come last, so that neither the order of the tables nor a cycle among them matters."""
    added = ties if target.adds_foreign_keys else ()
    lines = [f"ALTER TABLE {target.qualified(tie.child.name)} ADD {tie.clause(target)};" for tie in added]
    for draft in drafts:
        for own in counters(draft, target):
            lines += target.counter_statements(target.qualified(draft.name), own.name)
    return "\n".join([comment("Load the rows here, in any order, and then run the rest."), *lines]) if lines else ""
