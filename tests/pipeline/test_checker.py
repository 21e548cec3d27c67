"""The process that checks expectations for all the stages of a build."""

import json
import stat
import subprocess
import sys
from multiprocessing import AuthenticationError
from pathlib import Path

import psutil
import pytest
from building import CHECKOUT

from recipedata.engine.gate import checker
from recipedata.errors import RecipeDataError

SUITE = CHECKOUT / "expectations" / "ledger.json"


@pytest.fixture
def owner():
    """Stands for DVC."""
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield psutil.Process(process.pid)
        process.kill()


@pytest.fixture
def connect(owner, tmp_path):
    def to_checker():
        record = tmp_path / "checker.json"
        found = checker.shared_checker(record, owner.pid, owner.create_time())
        return found, json.loads(record.read_text())

    return to_checker


def test_stages_share_one_that_only_its_user_reaches_and_that_ends_with_the_build(
    connect, owner, tmp_path
):
    (first, record), (second, again) = connect(), connect()
    assert record == again
    assert first.expectations_in(SUITE) == second.expectations_in(SUITE) != []
    with pytest.raises(RecipeDataError, match="is missing"):
        first.expectations_in(tmp_path / "absent.json")

    socket = Path(record["address"])
    modes = [
        stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "checker.json", socket.parent)
    ]
    assert modes == [0o600, 0o700]
    with pytest.raises(AuthenticationError):
        checker._connect(record["address"], "another key")

    process = psutil.Process(record["pid"])
    owner.kill()
    process.wait(60)
    assert not socket.parent.exists()


def test_one_that_is_killed_is_a_short_error_and_is_replaced(connect):
    first, record = connect()
    (process := psutil.Process(record["pid"])).kill()
    process.wait()
    with pytest.raises(RecipeDataError, match="lack of memory"), checker.ended_if_cut_off():
        first.expectations_in(SUITE)
    assert connect()[1]["pid"] != record["pid"]
