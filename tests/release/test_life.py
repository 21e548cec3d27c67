"""A dataset's life under git and DVC. The tests share one history, as each stage takes seconds."""

import csv
import json
import shutil

import boto3
import polars as pl
import pytest
from building import build, bytes_under, configure, run
from moto.server import ThreadedMotoServer
from release.hub import REPOSITORY

from recipedata.cli.new_workspace import set_up_version_control
from recipedata.cli.pipelines import RECIPES
from recipedata.engine.workspace.params import editing
from recipedata.errors import RecipeDataError

CORPUS = "demo_recipe1m"
RELEASE = f"release/{CORPUS}"
THRESHOLD = 0.7


def pairs_in(root):
    return pl.read_parquet(root / RELEASE / "pairs" / "*.parquet")


def commit(root, tag):
    run("git", "add", "--all", cwd=root)
    run("git", "commit", "--message", f"Release {tag}", cwd=root)
    run("git", "tag", tag, cwd=root)


def clone(root, folder, tag):
    run("git", "clone", "--branch", tag, root, folder, cwd=root)
    return folder


@pytest.fixture(scope="module")
def history(demo, tmp_path_factory):
    """A workspace with two versions: the demo as v1, pushed, and a higher threshold as v2."""
    root = shutil.copytree(demo, tmp_path_factory.mktemp("life") / "work space")
    with editing(root / "params.yaml", RECIPES.settings) as params:
        del params["corpora"]["demo_foodcom"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DVC_SITE_CACHE_DIR", str(root.with_name("site cache")))
        set_up_version_control(root)
        run("dvc", "remote", "add", "--default", "shelf", root.with_name("shelf"), cwd=root)
        # The demo is built already. test_dvc.py shows that a cold `dvc repro` gives its bytes.
        run("dvc", "commit", "--force", "dvc.yaml", cwd=root)
        commit(root, "v1")
        run("dvc", "push", cwd=root)

        configure(root, pairs={"min_overlap": THRESHOLD})
        run("dvc", "repro", cwd=root)
        commit(root, "v2")
        yield root


def test_the_whole_life(history, demo, command, hub, tmp_path):
    first, second = (bytes_under(root / RELEASE) for root in (demo, history))
    found = json.loads(command("diff", "v1", "v2", "--json", cwd=history))
    old, new = (set(pairs_in(root)["pair_id"]) for root in (demo, history))
    assert found["configs"]["pairs"]["removed"] == len(old - new) > 0
    assert found["settings"].keys() == {"pairs.min_overlap"}
    assert found["bump"] == "major"

    command("publish", REPOSITORY, "v2.0.0")
    assert hub.files("v2.0.0") == {name.as_posix(): content for name, content in second.items()}

    afresh = clone(history, tmp_path / "afresh", "v1")
    run("dvc", "pull", cwd=afresh)
    assert bytes_under(afresh / RELEASE) == first
    assert "already has the tag" in command("publish", REPOSITORY, "v2.0.0", cwd=afresh, fails=True)


@pytest.mark.parametrize(
    ("flags", "mark"),
    [((), "Version bump: major"), (["--markdown"], "### Settings"), (["--json"], '"configs"')],
)
def test_revisions_compare_as_their_folders_do(history, demo, command, flags, mark):
    printed = command("diff", "HEAD~1", "v2", *flags, cwd=history / "metrics")
    assert printed == command("diff", demo / RELEASE, history / RELEASE, *flags)
    assert mark in printed
    assert str(THRESHOLD) in printed


def test_a_clone_fetches_a_revision_or_says_that_it_was_not_pushed(history, command, tmp_path):
    afresh = clone(history, tmp_path / "afresh", "v2")
    # With two corpora, the folder says which is meant.
    configure(afresh, corpora={"other": {"path": "demo/foodcom"}})
    assert "Version bump: major" in command("diff", "v1", history / RELEASE, cwd=afresh)
    for arguments, message in {
        ("v1", "v2"): f"Name one of the corpora: {CORPUS}, other",
        ("v1", "v2", "--corpus", CORPUS): "Run `dvc push` where it was built",
        ("v1", "v3", "--corpus", CORPUS): "v3 is not a release's folder",
        ("v1", "v2", "--corpus", "other"): "v1 has no release/other",
    }.items():
        assert message in command("diff", *arguments, fails=True)


def test_dvc_compares_the_metrics_and_plots(history, demo, tmp_path):
    changes = json.loads(run("dvc", "metrics", "diff", "v1", "v2", "--json", cwd=history).stdout)
    kept = changes[f"metrics/{CORPUS}/pairs.json"]["pairs.kept"]
    assert (kept["old"], kept["new"]) == (len(pairs_in(demo)), len(pairs_in(history)))

    run("dvc", "plots", "diff", "v1", "v2", "--out", tmp_path, cwd=history)
    page = (tmp_path / "index.html").read_text()
    assert "Pairs against the overlap threshold" in page
    assert all(f'"rev": "{tag}"' in page for tag in ("v1", "v2"))


def test_an_experiment_tries_a_threshold_and_leaves_the_workspace_alone(history):
    before = bytes_under(history / "metrics")
    setting, stage = "pairs.min_overlap=0.8", f"pairs@{CORPUS}"
    run("dvc", "exp", "run", "--temp", "--name", "strict", "-S", setting, stage, cwd=history)
    shown = run("dvc", "exp", "show", "--csv", cwd=history).stdout.splitlines()
    (row,) = (row for row in csv.DictReader(shown) if row["Experiment"] == "strict")
    assert row["pairs.min_overlap"] == "0.8"
    assert 0 < int(row["pairs.kept"]) < len(pairs_in(history))
    assert bytes_under(history / "metrics") == before


@pytest.fixture
def s3(monkeypatch, tmp_path):
    """The address of a loopback S3 server, which has a bucket `datasets`."""
    for name in ("AWS_PROFILE", "AWS_SESSION_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "dummy",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": str(tmp_path / "none"),
        "AWS_SHARED_CREDENTIALS_FILE": str(tmp_path / "none"),
        "no_proxy": "127.0.0.1",
    }.items():
        monkeypatch.setenv(name, value)
    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    url = "http://{}:{}".format(*server.get_host_and_port())
    boto3.client("s3", endpoint_url=url).create_bucket(Bucket="datasets")
    yield url
    server.stop()


def test_a_release_goes_through_s3(history, s3, tmp_path):
    afresh = clone(history, tmp_path / "afresh", "v2")
    for root, verb in ((history, "push"), (afresh, "pull")):
        remote = f"['remote \"bucket\"']\nurl = s3://datasets/recipes\nendpointurl = {s3}\n"
        (root / ".dvc" / "config.local").write_text(remote)
        run("dvc", verb, "--remote", "bucket", RELEASE, cwd=root)
    assert bytes_under(afresh / RELEASE) == bytes_under(history / RELEASE)


def test_the_splits_can_be_pinned_to_a_revision(history, demo, tmp_path):
    def evaluation(root):
        return set(pairs_in(root).filter(pl.col("split") != "train")["pair_id", "split"].rows())

    afresh = clone(history, tmp_path / "afresh", "v1")
    configure(afresh, seed=1, splits={"pinned": {CORPUS: "v3"}})
    with pytest.raises(RecipeDataError, match="v3, which is neither a folder nor a git revision"):
        build(afresh, CORPUS)
    configure(afresh, splits={"pinned": {CORPUS: "v1"}})
    build(afresh, CORPUS)
    assert evaluation(afresh) == evaluation(demo)
