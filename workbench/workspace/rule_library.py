"""Keeping named rules, and applying them to the columns of other tables.

A data set gets a copy of a rule. So a change in the library never alters the verdict of a scheduled run.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from workbench.catalog.named_rules import change_named_rules, named_rules
from workbench.conditions.rules import rule_sentence
from workbench.formats import rules_file
from workbench.model.control import WorkbenchError
from workbench.model.names import bare, words_of
from workbench.model.rules import Rule
from workbench.workspace.files import write_atomically
from workbench.workspace.outputs import check_output

_CLOSE_SPELLING = 0.8


def _for_the_library(rule: Rule) -> Rule:
    if not rule.name.strip():
        raise WorkbenchError("Give the rule a name.")
    return replace(rule, name=rule.name.strip(), table="", id="", one_off=False)


def _without(name: str, rules: Sequence[Rule]) -> list[Rule]:
    return [rule for rule in rules if rule.name.casefold() != name.casefold()]


def _with_new(new: Rule, rules: Sequence[Rule]) -> list[Rule]:
    """A different rule of the same name is refused, so that none is lost."""
    if new in rules:
        return list(rules)
    if len(_without(new.name, rules)) < len(rules):
        raise WorkbenchError(f'The library already has another rule called "{new.name}".')
    return [*rules, new]


def would_replace(rule: Rule) -> Rule | None:
    """Returns the library's rule of the same name, if that is a different rule."""
    new = _for_the_library(rule)
    return next((old for old in named_rules() if old.name.casefold() == new.name.casefold() and old != new), None)


def keep_rule(rule: Rule) -> None:
    new = _for_the_library(rule)
    change_named_rules(lambda rules: [*_without(new.name, rules), new])


def rename_rule(rule: Rule, name: str) -> None:
    change_named_rules(lambda rules: _with_new(_for_the_library(replace(rule, name=name)), _without(rule.name, rules)))


def delete_rule(rule: Rule) -> None:
    change_named_rules(lambda rules: _without(rule.name, rules))


def import_rules(path: Path) -> None:
    """A rule without a name is called by its sentence."""
    given = [replace(rule, name=rule.name.strip() or rule_sentence(rule).rstrip(".")) for rule in rules_file.read(path)]
    if not given:
        raise WorkbenchError(f"{path.name} holds no rules.")

    def with_them(rules: list[Rule]) -> list[Rule]:
        for rule in given:
            rules = _with_new(_for_the_library(rule), rules)
        return rules

    change_named_rules(with_them)


def export_rules(path: Path) -> None:
    check_output(path, None, overwrite=True)
    write_atomically(path, rules_file.to_bytes(named_rules()), overwrite=True)


def columns_of(rule: Rule) -> list[str]:
    return list(dict.fromkeys(name for part in rule.conditions() for name in part.own_columns()))


def proposed_columns(wanted: Sequence[str], names: Sequence[str]) -> dict[str, str]:
    """Matches each of a rule's columns to the table's column that it surely is. No column is matched twice."""
    proposed: dict[str, str] = {}
    for candidates in (_same, _same_but_for_punctuation, _with_its_words, _closely_spelled):
        for name in wanted:
            matches = candidates(name, [column for column in names if column not in proposed.values()])
            if name not in proposed and len(matches) == 1:
                proposed[name] = matches[0]
    return proposed


def _same(name: str, names: Sequence[str]) -> list[str]:
    return [column for column in names if column == name]


def _same_but_for_punctuation(name: str, names: Sequence[str]) -> list[str]:
    return [column for column in names if bare(column) == bare(name)]


def _with_its_words(name: str, names: Sequence[str]) -> list[str]:
    words = set(words_of(name))
    return [column for column in names if words and words <= set(words_of(column))]


def _closely_spelled(name: str, names: Sequence[str]) -> list[str]:
    close = get_close_matches(bare(name), list(map(bare, names)), cutoff=_CLOSE_SPELLING)
    return [column for column in names if bare(column) in close]


def applied(rule: Rule, columns: Mapping[str, str]) -> Rule:
    """Copies a rule for another table. `columns` gives that table's column for each of the rule's."""
    if len(set(columns.values())) < len(columns):
        raise WorkbenchError("Choose a different column for each of the rule's columns.")
    return rule.with_parts(lambda part: part.with_names(columns.__getitem__))
