"""Finds the tasks in an instruction, each with its roles and its two normal forms."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from recipedata.howto.extraction.imperatives import with_subjects
from recipedata.howto.extraction.phrases import Group, Phrase, groups_of, with_nouns_restored
from recipedata.howto.extraction.roles import (
    is_duration,
    is_extent,
    named_by_complement,
    result_of,
    with_roles,
)
from recipedata.howto.extraction.task import NEGATION, Task
from recipedata.howto.extraction.verbs import main_verb, task_verbs, with_particle
from recipedata.howto.language import words
from recipedata.howto.language.parser import Word, parse
from recipedata.howto.language.resources import Language
from recipedata.howto.language.wordnet import WordNet, load_wordnet


@dataclass(frozen=True)
class Reading:
    tasks: list[Task]
    terms: list[str]
    """The content words with their parts of speech, as `paint/v`, to train word vectors on."""


def read(texts: Sequence[str], language: Language) -> Iterator[Reading]:
    """One reading for each text."""
    wordnet = load_wordnet(language.wordnet)
    prepared = [with_subjects(text, wordnet) for text in texts]
    parses = parse((tokens for tokens, _ in prepared), language.parser)
    for (_, commands), parsed in zip(prepared, parses, strict=True):
        sentence = with_nouns_restored(parsed, wordnet)
        verbs = task_verbs(sentence, commands, wordnet)
        tasks = list(_tasks(sentence, verbs, wordnet))
        phrasal = [f"{task.verb}/v" for task in tasks if " " in task.verb]
        yield Reading(tasks, list(dict.fromkeys([*_terms(sentence, verbs, wordnet), *phrasal])))


def read_dish(title: str, wordnet: WordNet) -> Reading:
    """A recipe's title names one thing to make, even when it is "Macaroni and Cheese II"."""
    plain = re.sub(r"\(.*?\)|'s\b|\b(?:recipe|[ivx]+)\W*$", " ", title.lower())
    named = [word for word in re.findall(r"\w+(?:-\w+)*", plain) if word not in words.DETERMINERS]
    dish = list(takewhile(lambda word: word not in words.PREPOSITIONS, named)) or named
    if not dish:
        return Reading([], [])
    head = wordnet.lemma(dish[-1], "noun")
    nouns = [wordnet.lemma(word, "noun") for word in named if word not in words.STOP_WORDS]
    task = Task(0, "make", " ".join([*dish[:-1], head, *named[len(dish) :]]), head)
    return Reading([task], ["make/v", *(f"{noun}/n" for noun in dict.fromkeys(nouns))])


def _tasks(sentence: list[Word], verbs: list[int], wordnet: WordNet) -> Iterator[Task]:
    seen: set[tuple[int, str]] = set()
    clauses = [
        _clause(sentence[start + 1 : end])
        for start, end in zip(verbs, [*verbs[1:], len(sentence)], strict=False)
    ]
    for action, place in enumerate(verbs):
        clause = clauses[action]
        if all(w.text in words.FIRM_PARTICLES for w in clause) and action + 1 < len(verbs):
            # "Wash and dry the leeks" washes them too, but "cover and cook 5 minutes" has none.
            joined = any(w.text in ("and", "or") for w in sentence[place : verbs[action + 1]])
            shared = _direct_words(clauses[action + 1]) if joined else []
            clause = [*clause, *shared]
        lead = groups_of(sentence[:place], wordnet)[1:] if action == 0 else []
        negated = sentence[place - 1].text == "not"
        for task in _tasks_of(action, sentence[place].text, clause, lead, wordnet):
            if (action, task.weak) not in seen:
                seen.add((action, task.weak))
                yield replace(task, verb=NEGATION * negated + task.verb)


def _clause(following: list[Word]) -> list[Word]:
    """The words after a verb, less the trailing ones that introduce the next verb."""
    leading = {"you", "should", "not", ",", ".", "then", *words.CONJUNCTIONS}
    while following and following[-1].text in leading:
        following = following[:-1]
    return following


def _direct_words(clause: list[Word]) -> list[Word]:
    if not clause or clause[0].text not in words.DETERMINERS:
        return []
    stops = (n for n, word in enumerate(clause) if word.text in words.PREPOSITIONS)
    return clause[: next(stops, len(clause))]


def _tasks_of(
    action: int, verb: str, clause: list[Word], lead: list[Group], wordnet: WordNet
) -> list[Task]:
    verb, clause = main_verb(verb, clause, wordnet)
    verb, clause = with_particle(verb, clause, wordnet)
    groups = groups_of(clause, wordnet)
    direct, *others = groups
    recipients: list[Phrase] = []
    if others and not others[0].preposition and any(p.is_recipient for p in direct.phrases):
        recipients, (direct, *others) = direct.phrases, others
    times = [p for p in direct.phrases if is_duration(p, wordnet)]
    objects = [p for p in direct.phrases if p not in times and not is_extent(p, wordnet)]
    objects = [] if _is_statement(verb, clause) else objects

    around = [Group("", times), Group("to", recipients), *others, *lead]
    task = with_roles(Task(action, verb), around, clause, wordnet)
    if not objects:
        return [named_by_complement(task, clause, others, wordnet)]
    return [
        replace(
            task,
            object=p.text,
            head=None if p.head in ("it", "them") else p.head,
            complement=result_of(verb, clause, p.head, wordnet),
        )
        for p in objects
    ]


def _is_statement(verb: str, clause: list[Word]) -> bool:
    """In "make sure the door is shut", the door is not made."""
    for place, word in enumerate(clause):
        if word.text in words.STOP_WORDS - words.DETERMINERS or (place and word.text == "that"):
            return word.text in words.AUXILIARIES - {"can"}
        if word.text == "sure":
            return verb in ("make", "be")
    return False


def _terms(sentence: list[Word], verbs: list[int], wordnet: WordNet) -> list[str]:
    terms = []
    for place, word in enumerate(sentence):
        if word.text in words.STOP_WORDS or not word.text[0].isalpha():
            continue
        if place in verbs or word.tag.startswith("VB"):
            terms.append(f"{wordnet.lemma(word.text, 'verb')}/v")
        elif word.tag.startswith(("NN", "JJ")):
            terms.append(f"{wordnet.lemma(word.text, 'noun')}/n")
    return terms
