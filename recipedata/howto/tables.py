"""HowToKB's tables: those that its stages pass to each other, and those that it releases."""

import polars as pl

from recipedata.dataset.schemas.released import REJECTS
from recipedata.tables.declaration import COUNT, FLAG, TEXT, TEXTS, Column, Table

ARTICLES = Table(
    "articles",
    stage="ingest",
    description="The articles and recipes that the tasks come from.",
    key=("article_id",),
    columns={
        "article_id": Column(TEXT, "A recipe's id, or a hash of an article's title."),
        "file": Column(TEXT, "The name of the file that it came from."),
        "position": Column(COUNT, "Its first record in that file, from 1."),
        "title": Column(TEXT, "The title."),
        "category": Column(TEXTS, "Its path in the source's categories, from the top."),
        "url": Column(TEXT, "Its web address, where the source gives one."),
    },
)
ARTICLE_ID = Column(TEXT, "The article or recipe.", refers_to=ARTICLES)

HEADINGS = Table(
    "headings",
    stage="ingest",
    description="Each article's title, methods and steps, in the order of reading.",
    key=("article_id", "heading"),
    columns={
        "article_id": ARTICLE_ID,
        "heading": Column(COUNT, "Its place in the article. The title is 0."),
        "under": Column(COUNT, "The heading that it stands under, or null."),
        "level": Column(TEXT, "`article`, `recipe`, `method`, `part` or `step`."),
        "text": Column(TEXT, "Its text."),
        "things": Column(TEXTS, "The things or ingredients that the source says it needs."),
        "images": Column(TEXTS, "The web addresses of its images."),
    },
)

SENTENCE_KEY = {
    "sentence": Column(TEXT, "The sentence."),
    "is_dish": Column(FLAG, "Whether it is a recipe's title, which is not parsed."),
}
SENTENCES = Table(
    "sentences",
    stage="extract",
    description="Each distinct sentence of the headings.",
    key=tuple(SENTENCE_KEY),
    columns={
        **SENTENCE_KEY,
        "terms": Column(TEXTS, "Its content words with their parts of speech, as `paint/v`."),
        "tasks": Column(COUNT, "How many tasks it holds."),
    },
)

TASK_COLUMNS = {
    "verb": Column(TEXT, "The verb, with its particle, and after `not` if it is negated."),
    "object": Column(TEXT, "Its object, or null."),
    "head": Column(TEXT, "The head word of the object, or else of the verb's complement."),
    "weak": Column(TEXT, "The weak normal form: `paint bedroom wall`."),
    "strong": Column(TEXT, "The strong normal form: `paint wall`."),
    "location": Column(TEXT, "Where it is done, or null."),
    "time": Column(TEXT, "When or for how long, or null."),
    "agents": Column(TEXTS, "The people and animals that take part."),
    "objects": Column(TEXTS, "The tools and other things that take part."),
}
EXTRACTIONS = Table(
    "extractions",
    stage="extract",
    description="The tasks of each distinct sentence.",
    key=(*SENTENCE_KEY, "number"),
    columns={
        **SENTENCE_KEY,
        "number": Column(COUNT, "Which task of the sentence it is, from 0."),
        "action": Column(COUNT, "Which verb of the sentence it has, from 0."),
        **TASK_COLUMNS,
    },
)

FRAMES = Table(
    "frames",
    stage="frames",
    description="The frames before clustering: one for each task of each heading.",
    key=("frame_id",),
    columns={
        "frame_id": Column(TEXT, "A hash of the article's id and the task's place in it."),
        "article_id": ARTICLE_ID,
        "level": HEADINGS.columns["level"],
        "sentence": Column(TEXT, "The sentence that states it."),
        **TASK_COLUMNS,
        "category": ARTICLES.columns["category"],
        "parents": Column(TEXTS, "The frames of the nearest heading above it that has any."),
        "sub_tasks": Column(TEXTS, "The frames whose parent it is, in order."),
        "previous": Column(TEXTS, "The frames of the action before it."),
        "next": Column(TEXTS, "The frames of the action after it."),
        "url": ARTICLES.columns["url"],
        "images": HEADINGS.columns["images"],
    },
)
RELATIONS = ("parents", "sub_tasks", "previous", "next")
ATTRIBUTES = ("location", "time", "agents", "objects")
TRAITS = (*ATTRIBUTES, *RELATIONS)

VECTORS = Table(
    "vectors",
    stage="vectors",
    description="Word vectors trained on the corpus.",
    key=("term",),
    columns={
        "term": Column(TEXT, "A word and its part of speech: `paint/v` or `wall/n`."),
        "vector": Column(pl.List(pl.Float32), "Its vector, of length 1."),
    },
)

TASKS = Table(
    "tasks",
    stage="cluster",
    description="The frames after clustering: one for each sense of a task. A list has the "
    "20 commonest values at most, except that `names` and `sub_tasks` are whole.",
    key=("task_id",),
    columns={
        "task_id": Column(TEXT, "The least id of its frames, with `t` for its `f`."),
        "name": Column(TEXT, "Its frames' commonest weak normal form."),
        "names": Column(TEXTS, "Its frames' strong normal forms."),
        "frames": Column(COUNT, "How many frames it joins."),
        "category": Column(TEXTS, "Its frames' commonest category."),
        "locations": Column(TEXTS, "Where it is done."),
        "times": Column(TEXTS, "When or for how long."),
        "agents": TASK_COLUMNS["agents"],
        "objects": TASK_COLUMNS["objects"],
        "parents": Column(TEXTS, "The tasks that it is a part of."),
        "sub_tasks": Column(TEXTS, "The sub-tasks of the frame that has most of them, in order."),
        "previous": Column(TEXTS, "The tasks that come before it."),
        "next": Column(TEXTS, "The tasks that come after it."),
        "urls": Column(TEXTS, "The web addresses of its sources."),
        "images": Column(TEXTS, "The web addresses of its images."),
    },
)

MEMBERSHIPS = Table(
    "memberships",
    stage="cluster",
    description="The map from frames to tasks.",
    key=("frame_id",),
    columns={
        "frame_id": Column(TEXT, "The frame.", refers_to=FRAMES),
        "task_id": Column(TEXT, "The task that it belongs to.", refers_to=TASKS),
        "group": Column(TEXT, "The name that heads its bottom-up cluster, before any split."),
    },
)

TABLES = (REJECTS, ARTICLES, HEADINGS, SENTENCES, EXTRACTIONS, FRAMES, VECTORS, TASKS, MEMBERSHIPS)
