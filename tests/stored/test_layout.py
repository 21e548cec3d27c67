import json
from pathlib import Path

from stored.layout import RECORD, layout

from recipedata.release.manifest import FORMAT


def test_the_layout_is_that_of_its_format_number():
    assert json.loads(RECORD.read_bytes()) == layout(), (
        "A release's layout has changed. Raise FORMAT in recipedata/release/manifest.py, and run "
        "tests/stored/layout.py. Only if this format was never released, delete its record instead."
    )


def test_every_earlier_format_is_stored():
    for number in range(1, FORMAT):
        stored = Path(__file__).with_name(f"format_{number}.zip")
        assert stored.is_file(), "Run make.py with the last released commit."
