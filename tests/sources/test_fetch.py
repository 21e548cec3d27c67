"""`recipedata fetch` with the hosts' real clients, against a stand-in on loopback."""

import gzip
import hashlib
import json
import os
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants
from kagglesdk import kaggle_env
from tarring import tarred
from typer.testing import CliRunner

from recipedata.cli import app
from recipedata.cli.new_workspace import create
from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.sources import web
from recipedata.dataset.sources.dumps import DUMPS
from recipedata.dataset.sources.reading import read_corpus
from recipedata.errors import RecipeDataError

CSV = b"name,id,ingredients,steps\ntea,1,['tea'],['pour']\n"
SHA256 = hashlib.sha256(CSV).hexdigest()
WEB = {
    name: {"title": name, "ingredients": lines, "directions": ["Stir."], "tags": []}
    | {"url": f"http://example.org/{name}"}
    for name, lines in {"tea": ["1 tea bag"], "broth": ["2 leeks"], "index": []}.items()
}


def repository(recipes):
    """The files of the web corpus's archive."""
    rest = {"language": "en-US", "source": "example.org"}
    files = {f"index/{n[0]}/{n}.json": json.dumps(r | rest, indent=4) for n, r in recipes.items()}
    files |= {"README.md": "# About", "leek.md": "# Leek", "LICENSE": "MIT"}
    return {f"recipes-0123abc/{path}": text for path, text in files.items()}


class Host(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.endswith("/GetDataset"):
            self.answer(b'{"currentVersionNumber": 2}', {"Content-Type": "application/json"})
        else:
            self.send_file("{ownerSlug}/{datasetSlug}/{fileName}".format(**request))

    def do_GET(self):
        if self.path.startswith("/datasets/"):
            self.send_file(self.path.removeprefix("/datasets/").replace("/resolve/main", ""))
        elif "/archive/" in self.path:  # GitHub redirects to the host that packs archives.
            self.send_response(302)
            self.send_header("Location", "/packed")
            self.end_headers()
        elif self.path == "/packed":
            self.send_file("archive", gzip.compress(tarred(repository(self.server.recipes))))
        else:
            self.send_error(404)

    do_HEAD = do_GET  # noqa: N815

    def send_file(self, name, body=CSV):
        if self.server.fault == "forbidden":
            self.send_error(403)
            return
        if self.command != "HEAD":
            self.server.sent.append(name)
        headers = {"Content-Type": "text/csv", "ETag": f'"{SHA256}"', "X-Repo-Commit": "a" * 40}
        self.answer(body, headers, cut=self.server.fault == "cut")

    def answer(self, body, headers, cut=False):
        self.send_response(200)
        for header in {**headers, "Content-Length": len(body)}.items():
            self.send_header(*header)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body[:9] if cut else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def host(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Host)
    server.sent, server.fault, server.recipes = [], None, WEB
    address = f"http://127.0.0.1:{server.server_port}"
    resolve = socket.getaddrinfo

    def only_the_stand_in(name, port, *args, **kwargs):
        assert (name, port) == server.server_address
        return resolve(name, port, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", only_the_stand_in)
    # The clients must find no proxy, and none of the developer's own credentials.
    for name in list(os.environ):
        if name.startswith(("KAGGLE", "COLAB", "HF_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("KAGGLE_API_TOKEN", "dummy")
    monkeypatch.setenv("HF_TOKEN", "dummy")
    monkeypatch.setitem(kaggle_env._env_to_endpoint, kaggle_env.KaggleEnv.PROD, address)
    for name, value in {
        "ENDPOINT": address,
        "HUGGINGFACE_CO_URL_TEMPLATE": address + "/{repo_id}/resolve/{revision}/{filename}",
        "HF_HUB_CACHE": str(tmp_path / "cache"),
        "HF_HUB_DISABLE_XET": True,
        "HF_HUB_DISABLE_TELEMETRY": True,
        "HF_HUB_OFFLINE": False,
    }.items():
        monkeypatch.setattr(constants, name, value)
    dump = DUMPS["web"]
    content = dump.content._replace(sha256=web.digest_of(reversed(WEB.values())))
    url = dump.url.replace(dump.host.address, address)
    monkeypatch.setitem(DUMPS, "web", dump._replace(url=url, content=content))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def root(tmp_path, monkeypatch):
    root = create(tmp_path / "workspace", {}).root
    monkeypatch.chdir(root)
    return root


def fetch(*arguments):
    return CliRunner().invoke(app, ["fetch", *arguments], catch_exceptions=False)


def test_a_kaggle_dump_joins_the_workspace_and_is_downloaded_once(host, root, read, monkeypatch):
    result = fetch("foodcom")
    assert "Terms: Data files © original authors." in result.stdout
    assert f"data/foodcom/RAW_recipes.csv: sha256 {SHA256}\n" in result.stdout
    assert f"we know has sha256 {DUMPS['foodcom'].sha256}" in result.stderr
    assert read(*RECIPES.at(root).source_paths("foodcom")).records["title"].to_list() == ["tea"]

    monkeypatch.setitem(DUMPS, "foodcom", DUMPS["foodcom"]._replace(sha256=SHA256))
    again = fetch("foodcom")
    assert ("as expected" in again.stdout, again.stderr) == (True, "")
    assert host.sent == ["shuyangli94/food-com-recipes-and-user-interactions/RAW_recipes.csv"]


def test_the_published_pairs_join_a_corpus_that_keeps_its_settings(host, root):
    entry = {"path": "data/recipepairs/recipes.parquet", "complete": False}
    RECIPES.at(root).add_corpus("recipepairs", entry)
    fetch("recipepairs", "--pairs")
    corpus = RECIPES.at(root).settings.corpora["recipepairs"]
    assert (corpus.complete, (root / corpus.pairs).read_bytes()) == (False, CSV)
    assert host.sent == [f"lishuyang/recipepairs/{name}.parquet" for name in ("recipes", "pairs")]


@pytest.mark.parametrize(
    ("source", "fault"), [("irkaal", "cut"), ("irkaal", "forbidden"), ("recipepairs", "forbidden")]
)
def test_a_failed_download_leaves_no_corpus_and_can_be_retried(host, root, source, fault):
    file, host.fault = root / "data" / source / "recipes.parquet", fault
    with pytest.raises(RecipeDataError, match=f"(?s)could not be downloaded.*{DUMPS[source].page}"):
        fetch(source)
    assert not file.exists()
    assert source not in RECIPES.at(root).settings.corpora
    host.fault = None
    fetch(source)
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], CSV)


def test_the_web_corpus_joins_the_workspace_with_ids_from_its_addresses(host, root):
    assert "as expected" in fetch("web").stdout
    workspace, unread = RECIPES.at(root), []
    (batch,) = read_corpus(workspace.source_paths("web"), workspace.settings.corpora["web"], unread)
    ids = {name: hashlib.sha1(r["url"].encode()).hexdigest()[:10] for name, r in WEB.items()}
    assert batch.records.select("id", "url", "source").rows() == [
        (ids[name], WEB[name]["url"], "web") for name in ("broth", "tea")
    ]
    assert batch.rejects.select("id", "reason").rows() == [(ids["index"], "no_ingredients")]
    assert unread == []


def test_only_an_empty_folder_is_made_a_workspace(host, tmp_path, monkeypatch):
    (folder := tmp_path / "new").mkdir()
    monkeypatch.chdir(folder)
    (folder / "notes.txt").touch()
    with pytest.raises(RecipeDataError, match="not in a workspace"):
        fetch("web")
    (folder / "notes.txt").unlink()
    assert "`dvc repro release@web`" in fetch("web").stdout
    assert [path.is_file() for path in RECIPES.at(folder).source_paths("web")] == [True]


def test_a_clone_of_the_web_corpus_keeps_the_ids_of_a_plain_table(read, write, tmp_path):
    for path, text in repository(WEB).items():
        write(f"clone/{path}", text)
    table = read(write("table.jsonl", [WEB["broth"], WEB["tea"]])).records["id"].to_list()
    assert read(tmp_path / "clone").records["id"].to_list() == table
    assert all(id_.startswith("r") for id_ in table)


def test_a_wrong_web_archive_does_not_join_the_workspace(host, root):
    file = root / "data" / "web" / DUMPS["web"].file
    for fault, recipes, message, is_kept in [
        ("cut", WEB, "could not be downloaded.*/archive/312b3ad7", False),
        ("forbidden", WEB, "could not be downloaded.*403", False),
        (None, {"tea": WEB["tea"]}, "does not hold the recipes that we know", True),
        (None, WEB | {"tea": WEB["tea"] | {"tags": ["vegan"]}}, "does not hold the recipes", True),
        (None, {}, "holds no recipe file.*To download it again", True),
    ]:
        host.fault, host.recipes = fault, recipes
        with pytest.raises(RecipeDataError, match=f"(?s){message}"):
            fetch("web")
        assert ("web" in RECIPES.at(root).settings.corpora, file.exists()) == (False, is_kept)
        file.unlink(missing_ok=True)


def test_refusals_download_nothing(host, root):
    RECIPES.at(root).add_corpus("foodcom", {"path": "mine.csv"})
    for arguments, message in {
        "recipe1m": "on request.*im2recipe",
        "food.com": "Did you mean 'foodcom'",
        "irkaal --pairs": "no published pairs",
        "foodcom": "with another path",
    }.items():
        with pytest.raises(RecipeDataError, match=message):
            fetch(*arguments.split())
    assert host.sent == []
