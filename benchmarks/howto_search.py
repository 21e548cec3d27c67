"""The paper's search experiment, with wikiHow's step-to-article links in place of YouTube.

    python benchmarks/howto_search.py WORKSPACE CORPUS step_goal_links.json.gz

A query is a step, and the one right answer is the article that wikiHow's editors linked it to. No
link takes part in a build. BM25 ranks the corpus's articles by their headings. Each expansion gets
the weight that suits it best on a fifth of the links, and is scored on the others.
"""

import gzip
import json
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
import typer
from scipy import sparse

from recipedata.cli.pipelines import HOWTO
from recipedata.howto.clustering.space import Space
from recipedata.howto.extraction.task import Task
from recipedata.howto.inputs import language_of
from recipedata.howto.knowledge import CONTEXTUAL, INTER_TASK, open_knowledge, tasks_asked
from recipedata.howto.language.wordnet import Part, WordNet, load_wordnet
from recipedata.howto.language.words import STOP_WORDS
from recipedata.howto.reading.articles import title_key
from recipedata.release import Release

K1, B = 1.2, 0.75
TITLE_WEIGHT = 3
WEIGHTS = (0.02, 0.05, 0.1, 0.2, 0.4)
PHRASES = 10


class Index:
    def __init__(self, documents: Sequence[str], wordnet: WordNet) -> None:
        self.stem = cache(lambda word: wordnet.lemma(wordnet.lemma(word, "noun"), "verb"))
        words = [self.words(document) for document in documents]
        self.columns = {w: n for n, w in enumerate(sorted({w for some in words for w in some}))}
        counts = self.counted(words).tocoo()
        lengths, spread = counts.sum(axis=1), np.bincount(counts.col)
        rarity = np.log(1 + (len(words) - spread + 0.5) / (spread + 0.5))
        damping = K1 * (1 - B + B * lengths / lengths.mean())
        counts.data = (
            rarity[counts.col] * counts.data * (K1 + 1) / (counts.data + damping[counts.row])
        )
        self.weights = counts.T.tocsr()

    def words(self, text: str) -> list[str]:
        return [self.stem(w) for w in re.findall(r"\w+", text.lower()) if w not in STOP_WORDS]

    def counted(self, texts: Sequence[Iterable[str]]) -> sparse.csr_array:
        cells = [
            (n, self.columns[w]) for n, ws in enumerate(texts) for w in ws if w in self.columns
        ]
        shape = (len(texts), len(self.columns))
        return sparse.csr_array((np.ones(len(cells)), tuple(np.transpose(cells))), shape=shape)

    def ranks(self, queries: sparse.csr_array, answers: np.ndarray) -> np.ndarray:
        """A tie counts against the right answer."""
        ranks = []
        for start in range(0, len(answers), 500):
            scores = (queries[start : start + 500] @ self.weights).toarray()
            right = scores[np.arange(len(scores)), answers[start : start + 500]]
            ranks += list((scores >= right[:, None]).sum(axis=1))
        return np.array(ranks)


def word_by_word(near: Callable[[str, Part], list[str]]) -> Callable[[Sequence[Task]], list[str]]:
    """The paper's baselines add the two nearest words of the task's verb and of its noun."""
    return lambda tasks: [
        other
        for task in tasks
        for word, part in ((task.verb, "verb"), (task.head, "noun"))
        for other in (near(word, part)[:2] if word else ())
    ]


def in_wordnet(wordnet: WordNet, word: str, part: Part) -> list[str]:
    """The synonyms and hypernyms of the word's two commonest senses, the most used first."""
    senses = [wordnet.synset(offset, part) for offset in wordnet.senses(word, part)[:2]]
    senses += [wordnet.synset(offset, part) for sense in senses for offset in sense.hypernyms]
    others = dict.fromkeys(other for sense in senses for other in sense.words if other != word)
    return sorted(others, key=lambda other: -wordnet.uses(other, part))


def main(root: Path, corpus: str, links_file: Path) -> None:
    workspace = HOWTO.at(root)
    language = language_of(workspace).checked()
    wordnet, text = load_wordnet(language.wordnet), pl.col("text")

    articles = (
        workspace.scan(corpus, "headings")
        .group_by("article_id", maintain_order=True)
        .agg(title=text.first(), body=text.slice(1).str.join(" "))
        .collect()
    )
    bodies = articles.select("title", "body").iter_rows()
    index = Index([f"{title} " * TITLE_WEIGHT + body for title, body in bodies], wordnet)
    rows = {title_key(title): row for row, title in enumerate(articles["title"])}
    links = json.loads(gzip.decompress(links_file.read_bytes()))
    steps = sorted(step for step, goal in links.items() if title_key(goal) in rows)
    answers = np.array([rows[title_key(links[step])] for step in steps])
    asked = [tasks_asked(step, language) for step in steps]

    space = Space(workspace.scan(corpus, "vectors").collect(), language.wordnet)
    nearest = {
        (word, part): [other for other, _ in near]
        for part in ("verb", "noun")
        for word, near in space.neighbours(space.words(part), part)
    }
    knowledge = open_knowledge(Release(workspace.release(corpus)))
    expansions = {
        "WordNet": word_by_word(lambda word, part: in_wordnet(wordnet, word, part)),
        "word vectors": word_by_word(lambda word, part: nearest.get((word, part), [])),
        "frames: inter-task": lambda tasks: knowledge.expansion(tasks, PHRASES, INTER_TASK),
        "frames: contextual": lambda tasks: knowledge.expansion(tasks, PHRASES, CONTEXTUAL),
        "frames": lambda tasks: knowledge.expansion(tasks, PHRASES),
    }

    # By article, so that no answer is on both sides.
    tuning = answers % 5 == 0
    own = [set(index.words(step)) for step in steps]
    queries = index.counted(own)
    plain = index.ranks(queries[~tuning], answers[~tuning])
    print(f"{len(plain):,} queries ({tuning.sum():,} more set the weights), {len(rows):,} articles")
    print("| Expansion | Weight | Expanded | HITS@1 | HITS@3 | HITS@10 | MRR | Gain in MRR |")
    show("none", 0, 0, plain, plain)
    for name, expand in expansions.items():
        added = [set(index.words(" ".join(expand(t)))) - o for t, o in zip(asked, own, strict=True)]
        expanded = {weight: queries + weight * index.counted(added) for weight in WEIGHTS}
        best = max(WEIGHTS, key=lambda w: mrr(index.ranks(expanded[w][tuning], answers[tuning])))
        ranks = index.ranks(expanded[best][~tuning], answers[~tuning])
        show(name, best, np.mean(list(map(bool, added))), ranks, plain)


def mrr(ranks: np.ndarray) -> float:
    return float(np.mean(1 / ranks))


def show(name: str, weight: float, share: float, ranks: np.ndarray, plain: np.ndarray) -> None:
    hits = " | ".join(f"{np.mean(ranks <= k):.3f}" for k in (1, 3, 10))
    gains = 1 / ranks - 1 / plain
    gain = f"{gains.mean():+.4f} ± {1.96 * gains.std() / len(gains) ** 0.5:.4f}"
    print(f"| {name} | {weight} | {share:.0%} | {hits} | {mrr(ranks):.3f} | {gain} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
