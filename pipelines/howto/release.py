"""Release the frames before and after clustering and the map between them, with a report."""

from recipedata.engine.stage import Stage
from recipedata.howto.settings import HowToSettings
from recipedata.howto.tables import FRAMES, MEMBERSHIPS
from recipedata.release.assemble import write_release


def run(stage: Stage[HowToSettings]) -> None:
    stage.account("frames", stage.count(FRAMES), stage.count(MEMBERSHIPS))
    write_release(stage)
