import hashlib
import json
from importlib.metadata import version

import polars as pl
import pytest

from recipedata.release.manifest import FORMAT

PAIRS = "pairs/test-00000.parquet"


def rewrite_manifest(release, change):
    manifest = json.loads((release / "manifest.json").read_bytes())
    change(manifest)
    (release / "manifest.json").write_text(json.dumps(manifest))


def test_the_manifest_says_what_the_release_holds_and_what_built_it(demo, original):
    manifest = json.loads((original / "manifest.json").read_bytes())
    content = (original / PAIRS).read_bytes()
    assert manifest["files"][PAIRS] == {
        "bytes": len(content),
        "sha256": hashlib.sha256(content).hexdigest(),
        "rows": len(pl.read_parquet(content)),
    }
    built_from = manifest["built_from"]
    sources = {file["file"]: file["sha256"] for file in built_from["inputs"]["recipes"]}
    assert sources == {
        file.name: hashlib.sha256(file.read_bytes()).hexdigest()
        for file in (demo / "demo" / "recipe1m").iterdir()
    }
    assert (manifest["format"], built_from["recipedata"]) == (FORMAT, version("recipedata"))
    assert built_from["settings"]["vocabulary"] == {"min_recipes": 10}
    assert len(built_from["lexicon"]) == len(built_from["code"]["pairs"]) == 64


def test_a_download_matches_with_its_links_and_hidden_files(command, original, release):
    (release / PAIRS).unlink()
    (release / PAIRS).symlink_to(original / PAIRS)
    (release / ".cache").mkdir()
    for name in (".gitattributes", ".cache/README.md.lock", "pairs/.DS_Store"):
        (release / name).touch()
    assert "matches its manifest" in command("verify", release)


def test_every_fault_is_named(command, release):
    (release / "README.md").unlink()
    (release / "pairs" / "test-00001.parquet").touch()
    content = bytearray((release / PAIRS).read_bytes())
    content[100] ^= 1
    (release / PAIRS).write_bytes(content)
    (release / "banned" / "train-00000.parquet").write_bytes(b"PAR1")

    assert command("verify", release, fails=True).splitlines()[1:-1] == [
        "  missing: 'README.md'",
        "  extra: 'pairs/test-00001.parquet'",
        "  changed: 'banned/train-00000.parquet'",
        f"  changed: '{PAIRS}'",
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: manifest["files"][PAIRS].update(rows=1), f"changed: '{PAIRS}'"),
        (lambda manifest: manifest.update(format=FORMAT + 1), "Install a newer recipedata"),
        (lambda manifest: manifest.pop("built_from"), "at 'built_from', Field required"),
        (
            lambda manifest: manifest["files"].update({"../x": manifest["files"][PAIRS]}),
            "is not a release's manifest: at 'files.../x",
        ),
    ],
    ids=["rows", "newer", "incomplete", "outside"],
)
def test_a_wrong_manifest_is_refused(command, release, change, message):
    rewrite_manifest(release, change)
    assert message in command("verify", release, fails=True)


@pytest.mark.parametrize("content", [b"", b'{"format": 1', b"\xff\xfe\xfd", b"[]"])
def test_a_damaged_manifest_is_named(command, release, content):
    (release / "manifest.json").write_bytes(content)
    assert "manifest.json is not" in command("verify", release, fails=True)


def test_a_folder_that_is_no_release_is_refused(command, demo):
    assert "such as release/CORPUS" in command("verify", demo / "release", fails=True)
