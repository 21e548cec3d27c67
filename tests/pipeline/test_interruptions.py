"""A build that is cut short loses nothing, and the next one ends as an undisturbed one does."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest
from building import build, bytes_under

from recipedata.engine import executor
from recipedata.engine.report import page
from recipedata.errors import RecipeDataError
from recipedata.files import atomic, parquet
from recipedata.files.atomic import replacing_folder

CORPUS = "demo_foodcom"
# Runs a stage, and signals itself just after its second table is written.
SIGNALLED = """
import os, sys
from recipedata import cli
from recipedata.files import parquet
write, number, written = parquet.write, int(sys.argv.pop()), []
def write_then_signal(frame, path, **options):
    written.append(write(frame, path, **options))
    if len(written) == 2:
        os.kill(os.getpid(), number)
parquet.write = write_then_signal
cli.main()
"""


def visible(root):
    files = bytes_under(root / "build" / CORPUS) | bytes_under(root / "release")
    return {path: data for path, data in files.items() if not path.parts[0].startswith(".")}


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.parametrize("stage", ["ingest", "release"])
def test_a_signal_leaves_the_last_good_build(demo, demo_copy, stage, number):
    command = [sys.executable, "-c", SIGNALLED, "stage", stage, CORPUS, str(number.value)]
    done = subprocess.run(command, cwd=demo_copy, capture_output=True, text=True)
    assert done.returncode
    assert "Traceback" not in done.stderr
    assert visible(demo_copy) == visible(demo)

    build(demo_copy, CORPUS, first=stage)
    for folder in (f"build/{CORPUS}", "release"):
        assert bytes_under(demo_copy / folder) == bytes_under(demo / folder)


def test_a_worker_that_is_killed_is_a_short_error(tmp_path, monkeypatch):
    monkeypatch.setattr(executor.pl, "thread_pool_size", lambda: 2)
    workers = executor.local_executor(2)
    with pytest.raises(RecipeDataError, match="lack of memory"), workers as pool:
        pool.submit(signal.raise_signal, signal.SIGKILL).result()


def test_workers_share_the_threads_and_the_stage_keeps_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(executor.pl, "thread_pool_size", lambda: 6)
    monkeypatch.setenv("POLARS_MAX_THREADS", "6")
    with executor.local_executor(2) as pool:
        assert pool.submit(os.getenv, "POLARS_MAX_THREADS").result() == "3"
    assert os.environ["POLARS_MAX_THREADS"] == "6"


def test_a_full_disk_leaves_the_last_good_release(demo, demo_copy, monkeypatch):
    write = parquet.write

    def write_until_full(frame, path, **options):
        write(frame, path, **options)
        if path.parent.name == "pairs":
            os.truncate(path, 100)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(parquet, "write", write_until_full)
    monkeypatch.setattr(page, "render", lambda _: "Another report.")
    with pytest.raises(OSError, match="No space"):
        build(demo_copy, CORPUS, first="release")
    for folder in ("release", "reports"):
        assert bytes_under(demo_copy / folder) == bytes_under(demo / folder)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux swaps two folders in one step.")
def test_a_folder_is_never_absent_during_its_swap(tmp_path, monkeypatch):
    (folder := tmp_path / "release").mkdir()
    monkeypatch.setattr(Path, "rename", lambda *_: pytest.fail("A rename leaves a gap."))
    with replacing_folder(folder) as draft:
        (draft / "new").touch()
    assert [path.name for path in tmp_path.rglob("*")] == ["release", "new"]


def test_a_folder_caught_between_its_two_renames_is_put_back(tmp_path, monkeypatch):
    folder = tmp_path / "release"
    folder.mkdir()
    (folder / "old").touch()
    rename = Path.rename

    def stop_before_the_second(path, target):
        if path.name.endswith(".partial"):
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(atomic, "_exchange", lambda *_: False)
    monkeypatch.setattr(Path, "rename", stop_before_the_second)
    with pytest.raises(KeyboardInterrupt), replacing_folder(folder) as draft:
        (draft / "new").touch()
    assert [path.name for path in folder.iterdir()] == ["old"]


@pytest.mark.skipif(
    not Path("/dev/full").exists(), reason="There is no device that is always full."
)
def test_a_full_disk_is_an_os_error_which_the_command_prints_in_one_line():
    with pytest.raises(OSError, match="No space left"):
        parquet.write(pl.DataFrame({"a": range(100_000)}), Path("/dev/full"))
