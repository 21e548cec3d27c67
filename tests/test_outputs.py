"""No command overwrites a file that it did not write, or one of its own inputs."""

from pathlib import Path

import pytest
from building import bytes_under

from recipedata.files.outputs import check_output, writing

COMMANDS = {
    "predict": ("--editor copy --task pairs --out out/train.jsonl", "--editor rule"),
    "export": ("--task pairs --to out", "--close-only"),
}
FILE = Path("out", "train.jsonl")


@pytest.fixture(params=COMMANDS)
def write(request, command, demo, tmp_path, monkeypatch):
    """Runs a command that writes `FILE`. With `otherwise`, it writes other rows."""
    monkeypatch.chdir(tmp_path)
    usual, more = COMMANDS[request.param]

    def run(otherwise=False, fails=False):
        options = f"{usual} {more * otherwise}".split()
        return command(request.param, demo / "release" / "demo_foodcom", *options, fails=fails)

    return run


def test_another_file_of_that_name_is_kept_and_nothing_is_written(write, tmp_path):
    FILE.parent.mkdir()
    FILE.write_text('{"messages": []}\n')
    before = bytes_under(tmp_path)
    assert "exists already" in write(fails=True)
    assert bytes_under(tmp_path) == before


def test_its_own_output_is_replaced_until_the_user_edits_it(write):
    write()
    first = FILE.read_bytes()
    write(otherwise=True)
    assert FILE.read_bytes() != first
    write()
    assert FILE.read_bytes() == first

    FILE.write_bytes(edited := first.partition(b"\n")[2])
    assert "has changed since" in write(fails=True)
    assert FILE.read_bytes() == edited


def test_an_empty_file_is_written_and_a_link_stays_a_link(write):
    FILE.parent.mkdir()
    (real := Path("real").resolve()).touch()
    FILE.symlink_to(real)
    write()
    write(otherwise=True)
    assert FILE.is_symlink()
    assert real.read_bytes()


@pytest.mark.parametrize("out", ["t", "./folder/../t", "link"])
def test_a_prompt_is_not_overwritten(command, demo, tmp_path, out):
    (tmp_path / "t").write_text("{{ recipe }}")
    (tmp_path / "link").symlink_to("t")
    options = ("--editor", "lab/model", "--task", "pairs", "--prompt", "t", "--out", out)
    said = command("predict", demo / "release" / "demo_foodcom", *options, cwd=tmp_path, fails=True)
    assert "is an input of this command" in said
    assert (tmp_path / "t").read_text() == "{{ recipe }}"


def test_a_run_that_is_stopped_before_its_rename_can_be_repeated(tmp_path, monkeypatch):
    def write(text):
        with writing(tmp_path / "out") as draft:
            draft.write_text(text)

    def stopped(draft, path, replace=Path.replace):
        if path.name == "out":
            raise KeyboardInterrupt
        return replace(draft, path)

    write("first")
    monkeypatch.setattr(Path, "replace", stopped)
    with pytest.raises(KeyboardInterrupt):
        write("second")
    assert (tmp_path / "out").read_text() == "first"
    check_output(tmp_path / "out")


def test_half_of_a_character_that_cannot_be_written_is_named(command, tmp_path):
    (tmp_path / "tea.txt").write_text("Tea\n\nIngredients\n1 cup water\n\nSteps\nBoil the water.\n")
    said = command("edit", tmp_path / "tea.txt", "--add", "mint \udc80", fails=True)
    assert "half of a character (a lone surrogate)" in said
