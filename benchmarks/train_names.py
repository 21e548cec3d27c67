"""Train the model that finds a food's name in a line.

    python benchmarks/train_names.py names.csv.gz [--compare]

The file has the columns source, line and name. Every tenth row, from the first, is kept for
scoring and never read. --compare trains on parts of the rest and prints the word F1 on the others,
each source held out in turn, and writes nothing.
"""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import polars as pl
import typer
from scipy.special import expit

from recipedata.food.lexicon.stems import key
from recipedata.recipe.lines import names

EPOCHS, BATCH, RATE, DECAY = 6, 512, 0.15, 0.02
# The sources differ on this. For us, how warm a liquid is belongs to its preparation.
TEMPERATURE = re.compile(r"(?i)^(hot|warm|cold|boiling) (?=.*(stock|broth|water|milk)$)")


def targets(rows: pl.DataFrame, tokens: names.Tokens) -> np.ndarray:
    """1 for each token of the labelled name. A repeated word counts where the name runs longest."""
    lines = pl.DataFrame({"line": tokens.line, "text": [tokens.distinct[at] for at in tokens.ids]})
    flags = []
    for line, texts in lines.group_by("line", maintain_order=True).agg("text").iter_rows():
        words, name = [key(text) for text in texts], key(TEMPERATURE.sub("", rows["name"][line]))
        wanted, marks = Counter(name), [0] * len(words)
        places = [at for at, word in enumerate(words) if word]
        flat = [words[at][0] for at in places]
        start = next((i for i in range(len(flat)) if tuple(flat[i : i + len(name)]) == name), 0)
        for at in places[start:]:
            if wanted[words[at][0]] > 0:
                wanted[words[at][0]] -= 1
                marks[at] = 1
        flags += marks
    return np.array(flags, dtype=np.float32)


def train(rows: pl.DataFrame) -> np.ndarray:
    """Logistic regression by AdaGrad, on words only."""
    tokens = names.tokenize(rows["line"].to_list())
    words = tokens.flags(r"\p{L}")
    x, y = np.stack(list(names.features(tokens)), axis=1)[words], targets(rows, tokens)[words]
    weights, squares = np.zeros(1 << names.BITS), np.full(1 << names.BITS, 1.0)
    random = np.random.default_rng(0)
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(len(y)), len(y) // BATCH):
            error = expit(weights[x[batch]].sum(axis=1)) - y[batch]
            used, where = np.unique(x[batch].ravel(), return_inverse=True)
            slope = np.bincount(where, error.repeat(x.shape[1])) + DECAY * weights[used]
            squares[used] += slope**2
            weights[used] -= RATE * slope / np.sqrt(squares[used])
    return weights.astype(np.float16)


def word_f1(rows: pl.DataFrame, weights: np.ndarray) -> float:
    """Mean F1 over all words of the name."""
    scores = []
    found = names.find_names(rows["line"].to_list(), weights.astype(np.float32))
    for pair in zip(found, rows["name"], strict=True):
        ours, theirs = (Counter(key(re.sub(r"\d", "", name))) for name in pair)
        scores.append(2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1))
    return float(np.mean(scores))


def main(labels: Path, compare: bool = False) -> None:
    rows = pl.read_csv(labels, infer_schema=False).fill_null("").with_row_index()
    rows = rows.filter(pl.col("index") % 10 != 0)
    if not compare:
        np.save(names.WEIGHTS, train(rows))
        return
    parts = {"a ninth of every source": pl.col("index") % 10 == 5}
    parts |= {source: pl.col("source") == source for source in sorted(set(rows["source"]))}
    for part, held_out in parts.items():
        print(f"{part}: {word_f1(rows.filter(held_out), train(rows.filter(~held_out))):.3f}")


if __name__ == "__main__":
    typer.run(main)
