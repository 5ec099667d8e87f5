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
    statements = {}
    for field in (field for draft in drafts for field in draft.fields.values() if field.native):
        if name := field.declared.defined_as:
            what = "TYPE" if field.declared.members else "DOMAIN"
            statements[f"CREATE {what} {target.qualified(name)} AS {base_type(field.declared, target)};"] = field
    return statements


def counters(draft: Draft, target: Target) -> list[Field]:
    """The columns that go on numbering new rows in the target."""
    counting = [
        field for field in draft.fields.values() if field.declared.counts and field.shape.family is Family.INTEGER
    ]
    counting = [field for field in counting if _is_required(field, draft) and not field.declared.defined_as]
    counting.sort(key=lambda field: field.column.name not in draft.primary_key)
    if target.counts_only_row_ids:
        counting = [field for field in counting if draft.primary_key == (field.column.name,)]
    if target.renumbers_zero:
        counting = [field for field in counting if not _may_hold_zero(field)]
    return counting[: target.most_counters]


def _may_hold_zero(field: Field) -> bool:
    return field.values.low is not None and field.values.high is not None and field.values.low <= 0 <= field.values.high


def _is_required(field: Field, draft: Draft) -> bool:
    return not field.column.nullable or field.declared.required or field.column.name in draft.primary_key


def _filling(field: Field, draft: Draft, counts: bool, target: Target) -> tuple[str, list[str]]:
    """The clause that gives a column its value where a new row has none, and remarks on what is lost."""
    if counts:
        return target.counter.format(max(0, int(field.values.high or 0)) + 1), []
    if field.declared.counts:
        is_for_zero = target.renumbers_zero and _may_hold_zero(field)
        return "", ["its counter is left out" + (", since that would renumber a row with 0" if is_for_zero else "")]
    declared = draft.table.declared
    given = next((default.value for default in declared.defaults if default.name == field.column.name), "NULL")
    given, follows_updates = without_update(given)
    default = translated(given, declared.system, field.shape, bool(field.native), target)
    clause = f" DEFAULT {default}" if default else ""
    remarks = [f"its default is left out: {given[:200]}"] if default is None else []
    if follows_updates and target.on_update and field.shape.family is Family.TIMESTAMP:
        clause += target.on_update.format(field.shape.size)
    elif follows_updates:
        remarks.append("the source sets it to the time of each update")
    return clause, remarks


def _columns(draft: Draft, target: Target) -> Iterator[tuple[str, str]]:
    fields = list(draft.fields.values())
    counting = counters(draft, target)
    types = [field.type_in(target) for field in fields]
    kept = [at for at, field in enumerate(fields) if field.column.name in draft.indexed or field.native]
    for field, wanted, type_name in zip(fields, types, target.within_row_limits(types, kept), strict=True):
        filling, remarks = _filling(field, draft, field in counting, target)
        if type_name != wanted:
            remarks.append(f"not {wanted}, for which the row has no room")
        described = target.column_comment(field.column.comment) if field.column.comment else ""
        if field.column.comment and not target.keeps_comments:
            remarks.append(field.column.comment)
        required = " NOT NULL" if _is_required(field, draft) else ""
        yield (
            f"{target.quoted(field.name)} {type_name}{required}{filling}{described}",
            "; ".join(field.remarks + remarks),
        )


def _constraints(draft: Draft, ties: Sequence[Tie], target: Target) -> Iterator[str]:
    if draft.primary_key:
        yield f"PRIMARY KEY {draft.listed(draft.primary_key, target)}"
    for key in draft.unique_keys:
        yield f"UNIQUE {draft.listed(key, target)}"
    leading = [key[0] for key in (draft.primary_key, *draft.unique_keys) if key and key not in draft.unindexed]
    for field in counters(draft, target):
        if target.counter_needs_index and field.column.name not in leading:
            yield f"KEY {target.listed([field.name])}"
    if not target.adds_foreign_keys:
        yield from (tie.clause(target) for tie in ties if tie.child is draft)


def declared_table(draft: Draft, ties: Sequence[Tie], heading: str, target: Target) -> str:
    table = draft.table
    notes = [heading, *draft.notes]
    if table.declared.comment and not target.keeps_comments:
        notes.insert(1, table.declared.comment)
    if table.declared.is_view:
        notes.insert(1, "In the source this is a view. Here it is a table, so its rows will not follow other tables.")
    notes += [f"The constraint CHECK ({check}) is left out." for check in table.declared.checks]
    if not table.declared.primary_key:
        unique = best_key(table)
        notes.append("No primary key is declared." + (f" No value of ({', '.join(unique)}) repeats." if unique else ""))
    name = target.qualified(draft.name)
    parts = [*_columns(draft, target), *((constraint, "") for constraint in _constraints(draft, ties, target))]
    ending = target.ending + (target.table_comment(table.declared.comment) if table.declared.comment else "")
    comments = {field.name: field.column.comment for field in draft.fields.values() if field.column.comment}
    described = target.comment_statements(name, table.declared.comment, comments)
    return "\n".join([create_table(name, notes, parts, ending), *described])


def after_loading(drafts: Iterable[Draft], ties: Sequence[Tie], target: Target) -> str:
    """The foreign keys come last, so that neither the order of the tables nor a cycle among them matters."""
    added = ties if target.adds_foreign_keys else ()
    lines = [f"ALTER TABLE {target.qualified(tie.child.name)} ADD {tie.clause(target)};" for tie in added]
    for draft in drafts:
        for field in counters(draft, target):
            lines += target.counter_statements(target.qualified(draft.name), field.name)
    return "\n".join([comment("Load the rows here, in any order, and then run the rest."), *lines]) if lines else ""
