"""Rewrites a sentence's tests of whether a replaced food is done: "until it is no longer pink".

Meat has more such tests than a list could hold, so a test of the food itself stays only if the
substitute is known to pass it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recipedata.recipe.steps.actions import VERBS

_ORDERS = "|".join(sorted(VERBS - {"brown", "crisp", "dry", "flake", "pull", "shred", "smooth"}))
#: A cue runs up to its time, to the next order, or to the sentence's end.
_CUE = re.compile(
    r"(?i)\b(?:(?:just )?(?:until|till)"
    r"|to(?= (?:the |your )?(?:desired|an? (?:\w+ )?internal|medium.rare))) (?P<tests>.+?)"
    r"(?=[;:]|[.!]?\)?$|\.,|,? (?:and )?then\b|, (?:about|approx|\w+ing\b)"
    r"|,? (?:\(|-+ )?(?:(?:about|additional|an?|another|approx\w*|around|at least|for) )*"
    r"\d[\d/ –-]*(?:(?:to|or) \d[\d/ ]*)?(?:more |additional )?(?:sec|min|hour)"
    rf"|(?:,|,? and) (?:allow|let|{_ORDERS})\b(?! (?:is|are|no)\b))"
)
#: No test ends with a food, as in "until the beef and onion are brown".
_LINK = re.compile(
    r"(?i)(?<![^\x00-\uffff])((?:,? (?:and|or|but|yet)|,) (?:until )?)(?![^(]*\)|\d)"
)
_VERB = r"(?:is|are|has|have|can|begins?|starts?|turns?|becomes?|comes?|runs?|feels?|looks?)\b"
#: Opens a test that has a subject. A masked food is a character beyond U+FFFF.
_SUBJECT = re.compile(
    rf"(?i)the |(?!(?:shred|pull|fall|flake|break)s )\w+(?<!s)s\b(?<!has)(?<!is)"
    rf"|(?:[\w-]+ ){{1,4}}{_VERB}|\w* ?[^\x00-\uffff]"
)
_AUXILIARY = re.compile(r"(?i) (?:is|are) ")


class Tests(NamedTuple):
    #: Matches a test's opening words if they mean the food.
    subject: re.Pattern[str]
    #: Matches all that is said of the food in a test that its substitute can pass.
    allowed: re.Pattern[str]
    #: Found in a test that only the old food could pass, whatever it is said of.
    barred: re.Pattern[str]


def recued(sentence: str, tests: Tests, own_test: str) -> str:
    """The sentence without the old food's tests. A cue that has no other gets `own_test`."""

    def rewritten(cue: re.Match[str]) -> str:
        kept = "".join(_kept(cue["tests"], tests))
        return cue[0] if kept == cue["tests"] else f"until {kept or own_test}"

    return _CUE.sub(rewritten, sentence)


def _kept(cue: str, tests: Tests) -> Iterator[str]:
    """The tests that stay, each with the words that join it to the one before."""
    parts = ["", *_LINK.split(cue)]
    # `owed` is the subject of a test that went, which the next one may share.
    is_own, is_first, is_short, owed = False, True, False, ""
    for link, test in zip(parts[::2], parts[1::2], strict=True):
        subject = tests.subject.match(test)
        said = test[subject.end() :] if subject else f" {test}"
        if subject or _SUBJECT.match(test):
            is_own, owed = bool(subject), ""
        if tests.barred.search(test) or (is_own and not tests.allowed.fullmatch(said)):
            is_own = is_short = True
            if subject and (verb := _AUXILIARY.match(said)):
                owed = subject[0] + verb[0]
            continue
        if verb := _AUXILIARY.match(said) if not subject else None:
            test = said[verb.end() :] if owed or is_first else test
        if is_short and (is_first or link == ", "):
            link = "" if is_first else " and "
        yield link + owed + test
        is_first, owed = False, ""
