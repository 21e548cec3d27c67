"""What is particular to a release of HowToKB: its configs and its card."""

from recipedata.files.hashes import sha256
from recipedata.release.assemble import Config, checked_tables, summaries_of, write_release
from recipedata.release.card import Card
from recipedata.release.provenance import as_built
from recipedata.schemas.howto import ARTICLES, FRAMES, MEMBERSHIPS, TASKS
from recipedata.workspace.shipped import SAMPLE
from recipedata.workspace.stage import Stage

KIND = "tasks"
CONFIGS = [Config(table) for table in (TASKS, FRAMES, MEMBERSHIPS, ARTICLES)]


def release_howto(stage: Stage) -> str:
    built_from = as_built(stage.workspace, stage.corpus, checked_tables(summaries_of(stage)))
    demos = set(map(sha256, SAMPLE.glob("*/*")))
    is_demo = all(source["sha256"] in demos for source in built_from.inputs["articles"])
    card = Card("howto.md.jinja", {"built_from": built_from, "is_demo": is_demo})
    return write_release(stage, KIND, CONFIGS, card, built_from)
