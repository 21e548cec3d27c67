import json
import shutil

import pytest
from building import build, bytes_under, configure
from release.hub import REPOSITORY, TOKEN

from recipedata.engine import fingerprints
from recipedata.errors import RecipeDataError

CORPUS = "demo_recipe1m"


def files_of(folder):
    return {name.as_posix(): content for name, content in bytes_under(folder).items()}


def hang_up():
    raise ConnectionError


@pytest.fixture
def publish(command, hub, demo_copy):
    def run(tag="v1.0.0", *flags, fails=False):
        arguments = ("publish", REPOSITORY, tag, "--corpus", CORPUS, *flags)
        printed = command(*arguments, cwd=demo_copy, fails=fails)
        assert TOKEN not in printed
        return printed

    return run


def test_a_release_is_one_commit_and_a_tag_in_a_private_repository(publish, hub, original):
    assert f"Published {CORPUS} as {REPOSITORY} v1.0.0 (private)" in publish()
    assert hub.private is True
    assert hub.calls.count("commit") == 1
    assert hub.tags == {"v1.0.0": hub.head}
    assert hub.files() == files_of(original)


def test_the_next_version_sends_what_changed_and_deletes_what_is_gone(publish, hub, original):
    earlier = files_of(original) | {"README.md": b"Older", "pairs/train-00001.parquet": b"Gone"}
    hub.start_with(private=True, files=earlier)
    hub.tags["v1.0.0"] = hub.head
    changes = publish("v2.0.0").splitlines()[1:-1]
    assert changes == ["  upload README.md", "  delete pairs/train-00001.parquet"]
    assert (hub.files("v1.0.0"), hub.files("v2.0.0")) == (earlier, files_of(original))
    assert ".gitattributes" in hub.commits[hub.head]


@pytest.mark.parametrize("is_in_last_manifest", [True, False])
def test_a_removed_table_of_ones_own_is_not_in_the_next_tag(
    publish, hub, original, is_in_last_manifest
):
    """An earlier recipedata left its files in the versions after the last that listed them."""
    files, own = files_of(original), {"costs/test-00000.parquet": b"Rows"}
    manifest = json.loads(files["manifest.json"])
    manifest["configs"]["costs"] = {"key": ["id"]}
    hub.start_with(private=True)
    hub.tags["v0"] = hub.head
    hub.add_commit(files | own | {"manifest.json": json.dumps(manifest).encode()})
    hub.tags["v1.0.0"] = hub.head
    if not is_in_last_manifest:
        hub.add_commit(files | own)
    assert "  delete costs/test-00000.parquet" in publish("v2.0.0")
    assert hub.files("v2.0.0") == files


@pytest.mark.parametrize("exists", [False, True])
def test_a_dry_run_lists_the_files_and_only_reads(publish, hub, original, exists):
    if exists:
        hub.start_with(private=True)
    heading, *lines = publish("v1.0.0", "--dry-run").splitlines()
    assert heading.startswith("Would publish")
    assert sorted(lines) == sorted(f"  upload {name}" for name in files_of(original))
    assert set(hub.calls) <= {"info", "refs", "tree"}


def test_without_a_token_the_hub_is_not_asked(publish, hub, monkeypatch):
    monkeypatch.delenv("HF_TOKEN")
    assert "tags were not checked" in publish("v1.0.0", "--dry-run")
    assert "hf auth login" in publish(fails=True)
    assert hub.calls == []


@pytest.mark.parametrize("flags", [(), ("--dry-run",)])
def test_a_tag_on_other_files_is_refused(publish, hub, original, flags):
    hub.start_with(private=True, files=files_of(original) | {"banned/train-00000.parquet": b"Old"})
    hub.tags["v1.0.0"] = hub.head
    assert "already has the tag v1.0.0" in publish("v1.0.0", *flags, fails=True)
    assert len(hub.commits) == 1


@pytest.mark.parametrize("route", ["create", "commit", "tag"])
@pytest.mark.parametrize("lost", ["request", "answer"])
def test_it_is_safe_to_repeat_after_a_dropped_connection(publish, hub, original, route, lost):
    if lost == "request":
        hub.before[route] = hang_up
    else:
        hub.unanswered.add(route)
    assert "safe to run the same command again" in publish(fails=True)
    assert all(hub.files(commit) in ({}, files_of(original)) for commit in hub.commits)

    publish()
    assert len(hub.commits) == 2
    assert hub.files("v1.0.0") == files_of(original)
    assert hub.calls.count("upload") == len(list(original.glob("*/*.parquet")))
    assert "Already published" in publish()


def test_a_commit_that_lands_meanwhile_is_not_mixed_in(publish, hub):
    hub.before["commit"] = lambda: hub.add_commit({"README.md": b"Theirs"})
    assert "A commit has happened since" in publish(fails=True)
    assert (hub.files(), hub.tags) == ({"README.md": b"Theirs"}, {})


def test_a_token_that_the_server_quotes_back_is_not_printed(publish, monkeypatch, caplog):
    monkeypatch.setenv("HF_TOKEN", "hf_anotherMadeUpOne")
    printed = publish(fails=True)
    assert "No access for Bearer [token]" in printed
    assert "hf_another" not in printed + caplog.text


def test_text_never_goes_to_a_public_repository(publish, hub):
    hub.start_with(private=False)
    assert "is public, and this release holds the source's text" in publish(fails=True)
    assert hub.storage == hub.files() == {}


def test_nor_to_one_that_someone_has_just_made_public(publish, hub):
    hub.before["create"] = lambda: hub.start_with(private=False)
    assert "is public" in publish(fails=True)
    assert hub.storage == hub.files() == {}


def test_a_public_release_is_the_one_without_text(publish, hub, command, original, tmp_path):
    assert "(public, without text)" in publish("v1.0.0", "--public")
    command("strip", original, "--to", tmp_path / "bare")
    assert hub.private is False
    assert hub.files("v1.0.0") == files_of(tmp_path / "bare")


def test_a_public_release_does_not_join_a_private_history(publish, hub):
    publish()
    assert "its history may hold the source's text" in publish("v2", "--public", fails=True)


def test_a_repository_of_something_else_is_left_alone(publish, hub):
    hub.start_with(private=True, files={"survey.csv": b"1,2"})
    assert "of a release, such as 'survey.csv'" in publish(fails=True)
    assert hub.files() == {"survey.csv": b"1,2"}


@pytest.mark.parametrize("has_release", [False, True])
def test_what_people_added_on_the_hub_is_kept(
    publish, hub, original, command, release, has_release
):
    added = {"LICENSE": b"Ours"}
    if has_release:
        added |= {"notes/survey.csv": b"1,2", "extra/train-00000.parquet": b"Theirs"}
    hub.start_with(private=True, files=(files_of(original) if has_release else {}) | added)
    assert "  keep LICENSE" in publish()
    assert hub.files("v1.0.0") == files_of(original) | added
    assert "Already published" in publish()
    (release / "LICENSE").write_text("Ours")
    assert "matches its manifest" in command("verify", release)

    assert "  delete LICENSE" in publish("v1.0.1", "--delete-others")
    assert hub.files("v1.0.1") == files_of(original)


def test_an_added_file_that_would_load_as_rows_is_refused(publish, hub, original):
    hub.start_with(private=True, files=files_of(original) | {"pairs/test-more.parquet": b"More"})
    assert "would load as rows" in publish(fails=True)
    assert len(hub.commits) == 1


def append_to(name, text):
    return lambda root: (root / name).write_text((root / name).read_text() + text)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda root: configure(root, pairs={"min_overlap": 0.5}), "settings.pairs.min_overlap"),
        (append_to("demo/recipe1m/layer1.json", "\n"), "changed: inputs.recipes."),
        (append_to("overrides.csv", "zorblat,herb\n"), "changed: overrides."),
        (append_to("expectations/pairs.json", "\n"), "changed: suites.pairs."),
        (append_to(f"release/{CORPUS}/README.md", "More."), "changed: 'README.md'"),
        (lambda root: shutil.rmtree(root / "release"), "has no release yet"),
    ],
    ids=["setting", "source", "overrides", "suite", "edited", "unbuilt"],
)
def test_a_stale_release_is_refused(publish, hub, demo_copy, change, message):
    change(demo_copy)
    assert message in publish(fails=True)
    assert hub.calls == []


def test_other_code_makes_a_release_stale(publish, monkeypatch):
    code_hash = fingerprints.code_hash
    monkeypatch.setattr(
        fingerprints, "code_hash", lambda *a: "edited" if "pairs" in a else code_hash(*a)
    )
    assert "changed: code.pairs." in publish(fails=True)


def test_a_failed_build_is_refused_until_its_cause_is_undone(publish, hub, demo_copy):
    suite = demo_copy / "expectations" / "recipes.json"
    before = suite.read_bytes()
    impossible = {"type": "expect_table_row_count_to_equal", "kwargs": {"value": 1}}
    suite.write_text(json.dumps(json.loads(before) | {"expectations": [impossible]}))
    with pytest.raises(RecipeDataError, match="failed expectation"):
        build(demo_copy, CORPUS, first="release")
    assert "failed at `release`" in publish(fails=True)
    assert hub.calls == []

    suite.write_bytes(before)
    assert "Published" in publish()


@pytest.mark.parametrize(
    ("repository", "tag", "message"),
    [("recipes", "v1", "Give OWNER/NAME"), (REPOSITORY, "main", "'main' is not a version")],
)
def test_names_are_checked_first(command, hub, tmp_path, repository, tag, message):
    assert message in command("publish", repository, tag, cwd=tmp_path, fails=True)
