"""Reads lemmas, senses, synonyms and antonyms from WordNet's database files.

NLTK's reader would want a `lexnames` file that Debian's copy lacks, and takes seconds to start.
"""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

Part = Literal["noun", "verb", "adj", "adv"]
PARTS: tuple[Part, ...] = ("noun", "verb", "adj", "adv")

# WordNet's own rules of detachment.
_ENDINGS = {
    "noun": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
}
_PART_OF_SENSE: dict[str, Part] = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}


class Synset(NamedTuple):
    words: tuple[str, ...]
    hypernyms: tuple[int, ...]
    antonyms: tuple[int, ...]


class WordNet:
    def __init__(self, folder: Path) -> None:
        def rows(name: str) -> list[list[str]]:
            lines = (folder / name).read_text("utf-8").splitlines()
            return [line.split(" ", 1) for line in lines if not line.startswith(" ")]

        self._index = {part: dict(rows(f"index.{part}")) for part in PARTS}
        self._data = {part: (folder / f"data.{part}").read_bytes() for part in _ENDINGS}
        self._irregular = {part: dict(rows(f"{part}.exc")) for part in _ENDINGS}
        self._uses: Counter[tuple[str, Part]] = Counter()
        for sense, counts in rows("cntlist.rev"):
            word, _, kind = sense.partition("%")
            self._uses[word, _PART_OF_SENSE[kind[0]]] += int(counts.split()[1])

    def has(self, word: str, part: Part) -> bool:
        return word.replace(" ", "_") in self._index[part]

    def knows(self, word: str) -> bool:
        return any(self.has(self.lemma(word, part), part) for part in PARTS)

    def uses(self, word: str, part: Part) -> int:
        """How often WordNet's tagged texts use the word as this part of speech."""
        return self._uses[word, part]

    def lemma(self, word: str, part: Part) -> str:
        """The dictionary form. Of several, as "glasses" and "glass", the commonest."""
        if part not in _ENDINGS:
            return word
        forms = [word, *self._irregular[part].get(word, "").split()]
        for rule in _ENDINGS[part].split():
            ending, replacement = rule.split(":")
            if word.endswith(ending) and not word.endswith("ss") and len(word) > len(ending) + 1:
                forms.append(word.removesuffix(ending) + replacement)
        known = [form for form in forms if self.has(form, part)]
        return max(known, key=lambda form: self.uses(form, part), default=word)

    def senses(self, word: str, part: Part) -> list[int]:
        """The word's synsets, commonest first."""
        fields = self._index[part].get(word.replace(" ", "_"), "").split()
        return list(map(int, fields[-int(fields[1]) :])) if fields else []

    def synset(self, offset: int, part: Part) -> Synset:
        data = self._data[part]
        fields = data[offset : data.index(b"|", offset)].decode().split()
        end = 4 + 2 * int(fields[3], 16)
        links = [fields[end + 1 + 4 * n :][:2] for n in range(int(fields[end]))]
        return Synset(
            words=tuple(word.lower().replace("_", " ") for word in fields[4:end:2]),
            hypernyms=tuple(int(target) for mark, target in links if mark in ("@", "@i")),
            antonyms=tuple(int(target) for mark, target in links if mark == "!"),
        )

    def ancestry(self, offset: int) -> set[int]:
        """A noun's synset and all that it is a kind of."""
        return {offset}.union(*map(self.ancestry, self.synset(offset, "noun").hypernyms))

    def synonyms(self, word: str, part: Part, senses: int) -> list[str]:
        synsets = [self.synset(offset, part) for offset in self.senses(word, part)[:senses]]
        return [w for w in dict.fromkeys(w for s in synsets for w in s.words) if w != word]

    def antonyms(self, word: str, part: Part) -> set[str]:
        synsets = [self.synset(offset, part) for offset in self.senses(word, part)]
        return {w for s in synsets for o in s.antonyms for w in self.synset(o, part).words}


load_wordnet = cache(WordNet)
