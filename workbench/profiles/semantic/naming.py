"""What a column's name or comment says about whether it holds personal data."""

import re
from functools import lru_cache

from workbench.profiles.semantic.vocabulary import COUNTING, NAME, PEOPLE, PHRASES, QUALIFIERS, THINGS, Subject
from workbench.profiles.semantic.words import Words, words_of

_SUBJECTS = {phrase: subject for subject, phrases in PHRASES.items() for phrase in phrases}
_LONGEST_PHRASE = 3
_LINKS = frozenset({"of", "the", "a", "s", "de", "du", "del", "des", "van"})
_NOT_POSTAL = frozenset({"ip", "ipv", "mac", "web", "url", "server", "host", "network", "memory", "wallet", "contract"})
_OWN_QUALIFIERS = {Subject.GENDER: "code", Subject.ADDRESS: "name", Subject.FULL_NAME: "name"}
_DECLARED = re.compile(r"\bpii\b|\bpersonal(ly identifi\w+)? (data|information)|personenbezogen|données personnelles")
_DENIED = re.compile(r"\b(no|not|non|without|keine?|nicht)\b[^.;,]{0,20}$")
_DENIED_AFTER = re.compile(r"\w*\s*[:=]\s*(no|false|none|0)\b")
_KEY = re.compile(r"\b(primary|foreign) key\b")
_END_OF_SUBJECT = re.compile(r" (?:of|for|such as|used|that|which|where|in|as|to|from|on|at|with|des|der|du) ")


@lru_cache(4096)
def subject_of(name: str, table: str = "") -> Subject | None:
    """The personal data that a column with this name holds, if any. The table's name tells whose a bare "name" is."""
    words = words_of(name)
    if len(words) == 1 and words[0] in NAME:
        return Subject.FULL_NAME if _is_about_people(table) else None
    if "ip" in words and _is_about_people(table):
        at = words.index("ip")
        if _stands_for_itself(Subject.TEXT, words[:at], words[at + 1 :]):
            return Subject.TEXT
    return _subject_in(words)


def subject_of_list(name: str) -> Subject | None:
    """Like `subject_of`, for a plural such as `alt_emails`. In a column of numbers, that would be a count."""
    subject = subject_of(re.sub(r"(?i)(?<=ss)es$|s$", "", name))
    return subject if subject in (Subject.TEXT, Subject.NUMBER, Subject.ADDRESS) else None


def _is_about_people(table: str) -> bool:
    words = [word for word in words_of(re.sub(r"\.\w{2,7}$", "", table)) if word not in ("list", "data", "export")]
    return bool(words) and (words[-1] in PEOPLE or words[-1].removesuffix("s") in PEOPLE)


def _subject_in(words: Words) -> Subject | None:
    """The first phrase decides, since `email_address` is no street address."""
    for start in range(len(words)):
        for end in range(min(start + _LONGEST_PHRASE, len(words)), start, -1):
            subject = _SUBJECTS.get(" ".join(words[start:end]))
            if subject and _stands_for_itself(subject, words[:start], words[end:]):
                return subject
    return Subject.FULL_NAME if _names_a_person(words) else None


def _stands_for_itself(subject: Subject, before: Words, after: Words) -> bool:
    if COUNTING.intersection(before) or before[:2] == ("number", "of"):
        return False
    if subject is Subject.ADDRESS and _NOT_POSTAL.intersection(before):
        return False
    if subject is Subject.FULL_NAME and THINGS.intersection(before):
        return False
    return all(word in QUALIFIERS or word == _OWN_QUALIFIERS.get(subject) for word in after)


def _names_a_person(words: Words) -> bool:
    """True for `customer_name`, `name_of_the_driver` and `nom_client`, but not for `customer_company_name`."""
    words = tuple(word for word in words if word not in _LINKS)
    if len(words) < 2 or COUNTING.intersection(words):
        return False
    if words[0] in NAME:
        return words[-1] in PEOPLE
    return words[-1] in NAME and words[-2] in PEOPLE and words[-3:-1] != ("user", "agent")


def declares_personal(comment: str) -> bool:
    """Whether the comment says outright that this is personal data."""
    text = comment.casefold()
    return any(
        not _DENIED.search(text[: found.start()]) and not _DENIED_AFTER.match(text, found.end())
        for found in _DECLARED.finditer(text)
    )


def subject_of_comment(comment: str) -> Subject | None:
    """Goes by what the first clause is about: "Postal code for the street address" is about a postal code."""
    if _KEY.search(comment.casefold()):
        return None
    clause = re.split(r"[.,;:](?:\s|$)|[(\n]", comment, maxsplit=1)[0]
    opening = _END_OF_SUBJECT.split(clause.casefold(), maxsplit=1)[0]
    words = words_of(clause)
    if subject := _subject_in(words_of(opening)):
        return subject
    # These phrases go on past an "of", as in "date of birth" and "name of the reviewer".
    for start in range(len(words)):
        subject = _SUBJECTS.get(" ".join(words[start : start + _LONGEST_PHRASE]))
        if subject and words[start + 1 : start + 2] == ("of",) and not COUNTING.intersection(words[:start]):
            return subject
    return Subject.FULL_NAME if words[:1] and words[0] in NAME and _names_a_person(words[:4]) else None
