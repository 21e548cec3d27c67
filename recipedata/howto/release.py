"""What is particular to a release of HowToKB: its configs and its card."""

from pathlib import Path
from typing import Any

from recipedata.engine.releasing.assemble import Config, ReleasePlan
from recipedata.engine.stage import Stage
from recipedata.food.lexicon.entries import BUILT_IN
from recipedata.howto.tables import ARTICLES, FRAMES, HEADINGS, MEMBERSHIPS, TASKS
from recipedata.release.manifest import Provenance
from recipedata.sample import is_demo


def _card_facts(stage: Stage[Any], built_from: Provenance) -> dict[str, object]:
    demo, read = is_demo(built_from.inputs["articles"]), stage.summaries["ingest"].figures
    is_wikihow = not demo and read.get("wikihow_articles") == read["articles"]
    return {"is_demo": demo, "sources_license": "cc-by-nc-sa-3.0" if is_wikihow else None}


RELEASE = ReleasePlan(
    kind="tasks",
    configs=[Config(table) for table in (TASKS, FRAMES, MEMBERSHIPS, ARTICLES, HEADINGS)],
    card=Path(__file__).with_name("card.md.jinja"),
    card_facts=_card_facts,
    lexicon=sorted(BUILT_IN.glob("*.csv")),
)
