import csv
import io
import json
from typing import NamedTuple

import polars as pl
import pytest

from recipedata.dataset.sources.files import locate
from recipedata.dataset.sources.reading import read_corpus
from recipedata.engine.settings import Corpus


class Read(NamedTuple):
    records: pl.DataFrame
    rejects: pl.DataFrame
    detections: pl.DataFrame

    @property
    def recipes(self):
        """The records in the shape of the `recipes` fixture."""
        return self.records.select("id", "title", "steps", "tags", ingredients="lines").to_dicts()

    @property
    def reasons(self):
        return self.rejects.select("position", "reason").rows()


@pytest.fixture
def recipes():
    return [
        {
            "id": "1",
            "title": "Crème Brûlée",
            "ingredients": ["2 cups cream", "½ cup sugar, divided"],
            "steps": ["Heat the cream.", "Bake at 150°C; chill."],
            "tags": ["vegetarian", "gluten-free"],
        },
        {
            "id": "2",
            "title": 'The Baker\'s "Best" Bread',
            "ingredients": ["3 cups flour", "1 tsp baker's yeast"],
            "steps": ["Knead, then rest.", 'Bake in a 9" tin.'],
            "tags": [],
        },
    ]


@pytest.fixture
def as_csv():
    def as_csv(rows, cell=repr, **dialect):
        text = io.StringIO()
        writer = csv.writer(text, **{"lineterminator": "\n", **dialect})
        writer.writerow(rows[0])
        writer.writerows([cell(v) if isinstance(v, list) else v for v in r.values()] for r in rows)
        return text.getvalue()

    return as_csv


@pytest.fixture
def write(tmp_path):
    """Writes bytes or text as they are, and anything else as JSON or JSON Lines."""

    def write(name, content):
        if not isinstance(content, str | bytes):
            values = content if name.endswith(".jsonl") else [content]
            content = "".join(json.dumps(value) + "\n" for value in values)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read():
    def read(*paths, **settings):
        batches = list(read_corpus(locate(paths), Corpus(path="unused", **settings)))
        for batch in batches:
            assert batch.received == batch.records.height + batch.rejects.height
        return Read(*(pl.concat(batch[table] for batch in batches) for table in range(3)))

    return read
