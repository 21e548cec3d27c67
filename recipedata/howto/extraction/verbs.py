"""Finds the imperative verbs, each with its particle: "turn off", not "turn"."""

from recipedata.howto.extraction.phrases import groups_of, phrase_kinds
from recipedata.howto.language import words
from recipedata.howto.language.parser import Word
from recipedata.howto.language.wordnet import WordNet

_MODALS = ("can", "could", "may", "might", "must", "should", "will")


def task_verbs(sentence: list[Word], commands: list[int], wordnet: WordNet) -> list[int]:
    """The commands, the verbs joined to them, and those of "you can ..."."""
    verbs = set(commands)
    for place, word in enumerate(sentence):
        if word.tag not in ("VB", "VBP") or not wordnet.has(word.text, "verb") or not place:
            continue
        before = sentence[place - 1].text
        if word.relation == "conj" and word.head in verbs:
            is_food = words.is_food(word.text, wordnet)
            following = sentence[place + 1 : place + 2]
            has_object = any(w.tag.startswith(("NN", "CD", "JJ", "RP")) for w in following)
            is_joined = before not in words.DETERMINERS and before not in words.PRONOUNS
            if is_joined and (has_object or not is_food):
                verbs.add(place)
        elif word.relation == "ROOT":
            governed = {w.text for w in sentence[:place] if w.head == place}
            if "you" in governed and not governed.isdisjoint(_MODALS):
                verbs.add(place)
    return sorted(verbs)


def main_verb(verb: str, clause: list[Word], wordnet: WordNet) -> tuple[str, list[Word]]:
    """The inner verb of "try to relax", "let the dough rise" or "bring the milk to a boil"."""
    texts = [word.text for word in clause]
    if verb in words.CATENATIVES and clause:
        if texts[0] == "to" and texts[1:] and wordnet.has(texts[1], "verb"):
            return texts[1], clause[2:]
        inner = wordnet.lemma(texts[0], "verb")
        if clause[0].tag == "VBG" and wordnet.has(inner, "verb") and verb != "be":
            return inner, clause[1:]
    if verb in words.CAUSATIVES and _with_next_two(verb, clause) not in words.IDIOMS:
        for place, word in enumerate(clause):
            infinitive = texts[place - 1 : place] == ["to"]
            is_verb = infinitive or (place > 0 and word.tag in ("VB", "VBP"))
            is_verb |= verb == "let" and _is_verb_after_let(clause, place, wordnet)
            if is_verb and _may_be_verb(word.text, wordnet):
                if any(_is_someone(text, wordnet) for text in texts[:place]):
                    break
                return word.text, [*clause[: place - infinitive], *clause[place + 1 :]]
    if verb in ("bring", "return") and "to" in texts:
        start = texts.index("to")
        for place in range(start + 1, min(start + 5, len(texts))):
            if texts[place] in ("boil", "simmer"):
                return texts[place], [*clause[:start], *clause[place + 1 :]]
    return verb, clause


def _is_verb_after_let(clause: list[Word], place: int, wordnet: WordNet) -> bool:
    """The parser takes the last word of "let the wall dry" for an adjective, or a noun."""
    following = [word.text for word in clause[place + 1 : place + 2]]
    if place == 0:
        return not any(_may_be_verb(text, wordnet) for text in following)
    before = clause[place - 1]
    follows_noun = before.tag.startswith("NN") or (
        place == 1 and _may_be_verb(before.text, wordnet)
    )
    is_last = set(following) <= words.STOP_WORDS
    return follows_noun and (is_last or wordnet.has(clause[place].text, "adj"))


def _may_be_verb(word: str, wordnet: WordNet) -> bool:
    return wordnet.has(word, "verb") and word not in words.STOP_WORDS


def _with_next_two(verb: str, clause: list[Word]) -> str:
    return " ".join([verb, *(word.text for word in clause[:2])])


def _is_someone(word: str, wordnet: WordNet) -> bool:
    noun = wordnet.lemma(word, "noun")
    is_agent = "agent" in words.kinds_of(noun, wordnet) and not words.is_food(noun, wordnet)
    return is_agent or word in ("him", "her", "yourself")


def with_particle(verb: str, clause: list[Word], wordnet: WordNet) -> tuple[str, list[Word]]:
    if (idiom := _with_next_two(verb, clause)) in words.IDIOMS:
        return idiom, clause[2:]
    for place, word in enumerate(clause):
        rest = clause[place + 1 :]
        if word.text in words.SUBORDINATORS or word.text in (",", ";"):
            break
        if word.text not in words.PREPOSITIONS and word.text not in words.PARTICLES:
            if place == 0 and f"{verb} {word.text}" in words.PREPOSITIONAL_VERBS:
                return f"{verb} {word.text}", rest
            continue
        stranded = not rest or rest[0].text in words.STOP_WORDS - words.DETERMINERS - words.PRONOUNS
        if place:
            belongs = word.text in words.PARTICLES and stranded and word.tag in ("RP", "RB")
        else:
            belongs = (
                word.text in words.FIRM_PARTICLES
                or f"{verb} {word.text}" in words.PREPOSITIONAL_VERBS
                or (word.text in words.PARTICLES and stranded)
                or (
                    verb in words.TAKES.get(word.text, ())
                    and not _is_place_or_manner(word, rest, wordnet)
                )
            )
        if belongs and not (rest and rest[0].text == "of"):
            return f"{verb} {word.text}", [*clause[:place], *rest]
        break
    return verb, clause


def _is_place_or_manner(particle: Word, rest: list[Word], wordnet: WordNet) -> bool:
    """Tells "mix in a bowl" and "cut in half" from "mix in the eggs"."""
    phrases = groups_of(rest, wordnet)[0].phrases
    if particle.text != "in" or not phrases:
        return not phrases
    kinds = phrase_kinds(phrases[0], wordnet, 2)
    return phrases[0].head in ("half", "batch", "piece") or (
        "place" in kinds and "food" not in kinds
    )
