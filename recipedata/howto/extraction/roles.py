"""Gives the phrases around a verb their roles: location, time, agents and objects."""

from dataclasses import replace
from itertools import pairwise

from recipedata.howto.extraction.phrases import Group, Phrase, phrase_kinds
from recipedata.howto.extraction.task import Task
from recipedata.howto.language import words
from recipedata.howto.language.parser import Word
from recipedata.howto.language.wordnet import WordNet


def with_roles(task: Task, groups: list[Group], clause: list[Word], wordnet: WordNet) -> Task:
    """The parser cannot tell "at night" from "at school", so WordNet's kinds decide."""
    times, places, agents, objects = [], [], [], []
    for preposition, phrases in groups:
        for phrase in phrases:
            if phrase.head in words.PRONOUNS or preposition in ("like", "as", "than", "without"):
                continue
            kinds, wider = phrase_kinds(phrase, wordnet), phrase_kinds(phrase, wordnet, 2)
            is_meal = "food" in kinds and preposition in ("for", "in", "on", "over", "")
            if "time" in kinds and not is_meal and preposition in {"", *words.TIME_PREPOSITIONS}:
                times.append(phrase.amount)
            elif preposition == "using":
                objects.append(phrase.text)
            elif not preposition:
                continue
            elif "agent" in kinds and "food" not in wider and preposition not in ("in", "into"):
                agents.append(phrase.text)
            elif (
                "place" in wider and "food" not in wider and preposition in words.PLACE_PREPOSITIONS
            ):
                places.append(phrase.text)
            elif "thing" in (wider if preposition == "with" else kinds) and preposition != "for":
                objects.append(phrase.text)
    adverbs = [word.text for word in clause if word.relation in ("advmod", "npadvmod")]
    times += [word for word in adverbs if word in words.TIME_ADVERBS]
    places += [word for word in adverbs if word in words.PLACE_ADVERBS]
    return replace(
        task,
        location=next(iter(places), None),
        time=next(iter(times), None),
        agents=list(dict.fromkeys(agents)),
        objects=list(dict.fromkeys([*objects, *places[1:]])),
    )


def named_by_complement(
    task: Task, clause: list[Word], groups: list[Group], wordnet: WordNet
) -> Task:
    """Names a task that has no object by its complement: "go with friends", "stay calm"."""
    for word in clause:
        if word.text in words.STOP_WORDS:
            break
        if word.tag.startswith(("JJ", "VBN")) and task.verb in words.COPULAS:
            return replace(task, head=word.text, complement=word.text)
    for preposition, phrases in groups[:1]:
        if phrases and phrases[0].head not in words.PRONOUNS and phrases[0].amount != task.time:
            named = f"{preposition} {phrases[0].text}".strip()
            return replace(task, head=phrases[0].head, complement=named)
    conditions = {"until"} if task.verb in words.INQUIRIES else {"until", "if"}
    if clause and clause[0].text in {"sure", "that", "to", *words.SUBORDINATORS} - conditions:
        said = [w for w in clause if w.text.isalpha() and w.text not in words.DETERMINERS][:8]
        content = [w for w in said if w.text not in words.STOP_WORDS and w.text != "sure"]
        nouns = [wordnet.lemma(w.text, "noun") for w in content if w.tag.startswith("NN")]
        head = next(iter(nouns or [w.text for w in content]), None)
        return replace(task, head=head, complement=" ".join(w.text for w in said) or None)
    return task


def result_of(verb: str, clause: list[Word], head: str, wordnet: WordNet) -> str | None:
    """The resulting state of the object: "shut" in "keep the door shut"."""
    for word, following in pairwise(clause if verb in words.RESULTATIVES else ()):
        if wordnet.lemma(word.text, "noun") == head and following.text not in words.STOP_WORDS:
            return following.text if following.tag.startswith(("JJ", "VBN", "VBD")) else None
    return None


def is_duration(phrase: Phrase, wordnet: WordNet) -> bool:
    first = phrase.amount.partition(" ")[0]
    counted = first[:1].isnumeric() or first in ("every", "each", "several", "another", "one")
    return (
        counted
        and "time" in phrase_kinds(phrase, wordnet)
        and "food" not in phrase_kinds(phrase, wordnet)
    )


def is_extent(phrase: Phrase, wordnet: WordNet) -> bool:
    """As in "pulse 5 times" and "roll 2 millimetres thick"."""
    is_unit = "unit" in phrase_kinds(phrase, wordnet) and "place" not in phrase_kinds(
        phrase, wordnet, 2
    )
    return phrase.amount.endswith(" times") or (phrase.amount[:1].isnumeric() and is_unit)
