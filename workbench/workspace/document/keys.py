"""What the user can decide about a guessed foreign key. It belongs to the data set of the child table."""

from dataclasses import replace

from workbench.checks.findings import orphans
from workbench.conditions import FoundIn
from workbench.conditions.rules import with_added
from workbench.model.decisions import KeyVerdict
from workbench.model.findings import identity_of
from workbench.model.rules import Rule
from workbench.model.selection import Superset, TableChoice
from workbench.structure.keys import Key, keys_of
from workbench.workspace.document.document import Document


def keys_in(document: Document) -> list[Key]:
    return keys_of(document.report, document.decisions.of)


def _position(document: Document, key: Key) -> int:
    return [table.table for table in document.report.tables].index(key.child)


def decide_key(document: Document, key: Key, is_accepted: bool) -> None:
    """Rejecting also dismisses the finding of the key's orphans, which is what keeps them out of the defects."""
    position = _position(document, key)
    decided = document.decisions.of(position)
    others = tuple(verdict for verdict in decided.keys if verdict.key != key.foreign_key)
    finding = identity_of(orphans.KIND, key.columns)
    dismissed = decided.dismissed
    # The finding names only the column, so it may be about another parent that still stands.
    siblings = (other for other in keys_in(document) if other.ends[:2] == key.ends[:2] and other.ends != key.ends)
    has_rival = any(other.is_drawn for other in siblings)
    was_rejected = any(verdict.key.columns == key.columns and not verdict.is_accepted for verdict in decided.keys)
    if not is_accepted and not has_rival:
        dismissed = tuple(dict.fromkeys((*dismissed, finding)))
    elif is_accepted and was_rejected:
        dismissed = tuple(identity for identity in dismissed if identity != finding)
    after = replace(decided, keys=(*others, KeyVerdict(key.foreign_key, is_accepted)), dismissed=dismissed)
    document.decisions.change("accepting the key" if is_accepted else "rejecting the key", position, after)


def rule_for(key: Key) -> Rule:
    return Rule(FoundIn(key.columns, Superset(TableChoice(key.parent, key.parent_columns))))


def has_rule(document: Document, key: Key) -> bool:
    check = rule_for(key).check
    return any(rule.check == check for rule in document.decisions.of(_position(document, key)).rules)


def make_rule(document: Document, key: Key) -> None:
    position = _position(document, key)
    decided = document.decisions.of(position)
    after = replace(decided, rules=with_added(decided.rules, [rule_for(key)]))
    document.decisions.change("adding the rule", position, after)
    document.check_rules(position)
