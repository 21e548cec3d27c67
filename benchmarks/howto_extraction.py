"""Score task extraction on the wikiHow articles that Feng, Zhuo and Kambhampati labelled (EASDRL).

    python benchmarks/howto_extraction.py easdrl_wikihow.jsonl.gz

An action is right when its verb is a labelled one of that sentence. A task with an object is right
when the object's head is also among that action's labelled objects.
"""

import gzip
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import typer

from recipedata.howto.extraction.sentences import tasks_in
from recipedata.howto.extraction.task import NEGATION
from recipedata.howto.inputs import current_language
from recipedata.howto.language.wordnet import WordNet, load_wordnet


def labelled(article: dict, wordnet: WordNet) -> Iterator[tuple[str, list[tuple[str, set[str]]]]]:
    """Each sentence, with the verb and the objects' words of each of its actions."""
    words, start = [word.lower() for word in article["words"]], 0
    for sentence in article["sents"]:
        acts = (a for a in article["acts"] if start <= a["act_idx"] < start + len(sentence))
        labels = [
            (
                wordnet.lemma(words[act["act_idx"]], "verb"),
                # An object that the text does not name is -1.
                {wordnet.lemma(words[n], "noun") for ns in act["obj_idxs"] for n in ns if n >= 0},
            )
            for act in acts
        ]
        yield " ".join(sentence), labels
        start += len(sentence)


def main(labels_file: Path) -> None:
    with gzip.open(labels_file, "rt", encoding="utf-8") as file:
        articles = list(map(json.loads, file))
    language = current_language().checked()
    wordnet = load_wordnet(language.wordnet)
    sentences = [sentence for article in articles for sentence in labelled(article, wordnet)]

    counts: Counter[str] = Counter()
    found, lemma = tasks_in([text for text, _ in sentences], language), wordnet.lemma
    for (_, labels), tasks in zip(sentences, found, strict=True):
        said = [(t, lemma(t.verb.removeprefix(NEGATION).split()[0], "verb")) for t in tasks]
        verbs = Counter({task.action: verb for task, verb in said}.values())
        pairs = [(verb, lemma(t.head or t.object, "noun")) for t, verb in said if t.object]
        matches = [[v == verb and head in nouns for verb, nouns in labels] for v, head in pairs]
        right = (verbs & Counter(verb for verb, _ in labels)).total()
        counts.update(
            {
                "actions found": verbs.total(),
                "actions right": right,
                "actions labelled": len(labels),
                "actions recalled": right,
                "tasks found": len(pairs),
                "tasks right": sum(map(any, matches)),
                "tasks labelled": sum(bool(nouns) for _, nouns in labels),
                "tasks recalled": sum(map(any, zip(*matches, strict=True))),
            }
        )
    print(f"{len(sentences):,} sentences of {len(articles)} articles")
    for unit in ("actions", "tasks"):
        precision = counts[f"{unit} right"] / counts[f"{unit} found"]
        recall = counts[f"{unit} recalled"] / counts[f"{unit} labelled"]
        print(f"{unit}: precision {precision:.3f}, recall {recall:.3f}")


if __name__ == "__main__":
    typer.run(main)
