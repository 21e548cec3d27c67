"""Word vectors from the corpus itself: the SVD of a matrix of positive mutual information.

Word2vec, which the paper uses, factorises much the same matrix (Levy and Goldberg, 2014), but
gives other vectors on every run with more than one thread.
"""

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse.linalg import svds

from recipedata.howto.extraction.sentences import sentences_in
from recipedata.howto.settings import Vectors
from recipedata.howto.tables import SENTENCE_KEY, VECTORS

# Raising the contexts' counts to this power keeps rare ones from looking informative.
SMOOTHING = 0.75
# With multiples of this, a cosine is exact in 32 bits, in whatever order its terms are summed.
GRAIN = 2.0**-10


def train_vectors(
    headings: pl.LazyFrame, sentences: pl.LazyFrame, settings: Vectors
) -> pl.DataFrame:
    """A term's contexts are the other terms of its sentence, and those of its article's title."""
    from threadpoolctl import threadpool_limits

    uses = sentences_in(headings).join(sentences, on=list(SENTENCE_KEY), maintain_order="left")
    titles = uses.filter(heading=0).select("article_id", title="terms")
    rows = uses.join(titles, on="article_id", how="left", maintain_order="left")
    found = rows.select("terms", "title").collect()
    counts = found["terms"].explode().drop_nulls().value_counts()
    terms = counts.filter(pl.col("count") >= settings.min_count)["terms"].sort()
    # A small corpus cannot fill many dimensions: all its words would come out unrelated.
    rank = min(settings.dimensions, int(len(terms) ** 0.8))
    if rank < 2:
        return VECTORS.empty()

    own, title = _incidence(found["terms"], terms), _incidence(found["title"], terms)
    together = sparse.csr_array(own.T @ own)
    together.setdiag(0)
    weights = _positive_pmi(sparse.coo_array(sparse.hstack([together, own.T @ title])))
    if not weights.nnz:
        return VECTORS.empty()
    # The order of a sum, and so its last bits, would follow the number of threads.
    with threadpool_limits(1):
        left, strengths, _ = svds(weights, rank, tol=1e-3, rng=np.random.default_rng(0))
    vectors = left * np.sqrt(strengths)
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    unit = (np.round(vectors / np.maximum(lengths, 1e-9) / GRAIN) * GRAIN).astype(np.float32)
    table = pl.DataFrame({"term": terms, "vector": unit}).filter(lengths[:, 0] > 1e-6)
    return VECTORS.conform(table)


def _incidence(lists: pl.Series, terms: pl.Series) -> sparse.csr_array:
    """Which of the terms each row has."""
    cells = (
        pl.DataFrame({"term": lists})
        .with_row_index("row")
        .explode("term")
        .join(pl.DataFrame({"term": terms}).with_row_index("column"), on="term")
        .sort("row", "column")
    )
    places = (cells["row"].to_numpy(), cells["column"].to_numpy())
    return sparse.csr_array((np.ones(len(cells)), places), shape=(len(lists), len(terms)))


def _positive_pmi(counts: sparse.coo_array) -> sparse.csr_array:
    counts.eliminate_zeros()
    contexts = counts.sum(axis=0) ** SMOOTHING
    expected = counts.sum(axis=1)[counts.row] * contexts[counts.col] / contexts.sum()
    information = np.maximum(np.log(counts.data / expected), 0)
    weights = sparse.csr_array((information, (counts.row, counts.col)), shape=counts.shape)
    weights.eliminate_zeros()
    return weights
