"""Release the frames before and after clustering and the map between them, with a report."""

import polars as pl

from recipedata.release.howto import release_howto
from recipedata.report import write_report
from recipedata.schemas.howto import FRAMES, MEMBERSHIPS
from recipedata.workspace.stage import Stage


def run(stage: Stage) -> None:
    no_reasons = pl.LazyFrame(schema={"reason": pl.String})
    stage.account("frames", stage.count(FRAMES), stage.count(MEMBERSHIPS), no_reasons)
    stage.validate()
    # If the report fails, the last good release must still be in place.
    report = write_report(stage).relative_to(stage.workspace.root)
    print(f"{release_howto(stage)}\nReport: {report.as_posix()}")
