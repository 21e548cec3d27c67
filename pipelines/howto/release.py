"""Release the frames before and after clustering and the map between them, with a report."""

from recipedata.engine.releasing.assemble import write_release
from recipedata.engine.stage import Stage
from recipedata.howto.settings import HowToSettings
from recipedata.howto.tables import FRAMES, MEMBERSHIPS


def run(stage: Stage[HowToSettings]) -> None:
    stage.account("frames", stage.count(FRAMES), stage.count(MEMBERSHIPS))
    write_release(stage)
