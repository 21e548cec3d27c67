"""A stand-in for the Hugging Face Hub: one dataset, and the calls that publishing makes."""

import base64
import hashlib
import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

REPOSITORY = "lab/recipes"
TOKEN = "hf_madeUpForTheseTests"
_API = f"/api/datasets/{REPOSITORY}"
_ROUTES = {
    "info": _API,
    "refs": f"{_API}/refs",
    "tree": f"{_API}/tree/(.+)",
    "download": f"/datasets/{REPOSITORY}/resolve/([^/]+)/(.+)",
    "create": "/api/repos/create",
    "card": "/api/validate-yaml",
    "modes": f"{_API}/preupload/main",
    "batch": f"/datasets/{REPOSITORY}.git/info/lfs/objects/batch",
    "upload": "/storage/(.+)",
    "commit": f"{_API}/commit/main",
    "tag": f"{_API}/tag/(.+)",
}


class RefusedError(Exception):
    """Its arguments are a status, a message and the Hub's code for the error."""


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.private = None
        self.commits, self.tags, self.storage = {}, {}, {}
        self.calls = []
        # By route, and once each: what happens before it is served, and whose answer is lost.
        self.before, self.unanswered = {}, set()

    @property
    def head(self):
        return next(reversed(self.commits))

    def files(self, revision=None):
        files = self.commits[self.tags.get(revision, revision) or self.head]
        return {name: content for name, content in files.items() if name != ".gitattributes"}

    def start_with(self, private, files=()):
        self.private = private
        self.add_commit({".gitattributes": b"*.parquet filter=lfs\n", **dict(files)})

    def add_commit(self, files):
        self.commits[hashlib.sha1(b"%d" % len(self.commits)).hexdigest()] = files

    def info(self, _):
        if not self.commits:
            raise RefusedError(404, "Repository not found", "RepoNotFound")
        return {"id": REPOSITORY, "sha": self.head, "private": self.private}

    def refs(self, _):
        tags = [{"name": t, "ref": t, "targetCommit": c} for t, c in self.tags.items()]
        return {"branches": [], "converts": [], "tags": tags}

    def tree(self, _, revision):
        files = self.commits[self.tags.get(revision, revision)]
        return [_listed(name, content) for name, content in files.items()]

    def download(self, _, revision, name):
        if name not in (files := self.commits[revision]):
            raise RefusedError(404, "Entry not found", "EntryNotFound")
        return files[name]

    def create(self, body):
        if not self.commits:
            # The Hub's default is public.
            # Older clients send `private`.
            asked = json.loads(body)
            self.start_with(asked.get("visibility") == "private" or asked.get("private") is True)
        return {"url": f"{self.url}/datasets/{REPOSITORY}"}

    def card(self, _):
        return {}

    def modes(self, body):
        paths = [file["path"] for file in json.loads(body)["files"]]
        modes = {path: "lfs" if path.endswith(".parquet") else "regular" for path in paths}
        return {
            "files": [{"path": p, "uploadMode": m, "shouldIgnore": False} for p, m in modes.items()]
        }

    def batch(self, body):
        objects = json.loads(body)["objects"]
        for one in objects:
            if one["oid"] not in self.storage:
                one["actions"] = {"upload": {"href": f"{self.url}/storage/{one['oid']}"}}
        return {"objects": objects}

    def upload(self, body, oid):
        self.storage[oid] = body
        return {}

    def commit(self, body):
        header, *operations = map(json.loads, body.splitlines())
        if header["value"].get("parentCommit", self.head) != self.head:
            raise RefusedError(412, "A commit has happened since.", "")
        files = dict(self.commits[self.head])
        for operation in operations:
            match operation["key"], operation["value"]:
                case "file", file:
                    files[file["path"]] = base64.b64decode(file["content"])
                case "lfsFile", file:
                    files[file["path"]] = self.storage[file["oid"]]
                case "deletedFile", file:
                    del files[file["path"]]
        self.add_commit(files)
        url = f"{self.url}/datasets/{REPOSITORY}/commit/{self.head}"
        return {"commitUrl": url, "commitOid": self.head}

    def tag(self, body, revision):
        if (tag := json.loads(body)["tag"]) in self.tags:
            raise RefusedError(409, "Tag exists", "")
        self.tags[tag] = revision
        return {}


def _listed(name, content):
    blob = hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
    entry = {"type": "file", "path": name, "size": len(content), "oid": blob}
    if name.endswith(".parquet"):
        stored = {"oid": hashlib.sha256(content).hexdigest(), "size": len(content)}
        entry |= {"oid": "0" * 40, "lfs": stored | {"pointerSize": 130}}
    return entry


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        hub, path = self.server, unquote(urlsplit(self.path).path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        ((route, match),) = ((r, m) for r, p in _ROUTES.items() if (m := re.fullmatch(p, path)))
        hub.calls.append(route)
        status, code, sent = 200, "", self.headers["Authorization"]
        try:
            if route != "upload" and sent != f"Bearer {TOKEN}":
                # As a careless proxy might, this quotes the header back.
                raise RefusedError(403, f"No access for {sent}", "")
            hub.before.pop(route, lambda: None)()
            answer = getattr(hub, route)(body, *match.groups())
        except ConnectionError:
            return
        except RefusedError as refusal:
            status, message, code = refusal.args
            answer = {"error": message}
        if route in hub.unanswered:
            hub.unanswered.remove(route)
            return
        content = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        if route == "download":
            self.send_header("X-Repo-Commit", match[1])
            self.send_header("ETag", hashlib.sha1(content).hexdigest())
        self.send_header("Content-Type", "application/json")
        self.send_header("X-Error-Code", code)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else content)

    do_GET = do_HEAD = do_POST = do_PUT = serve  # noqa: N815

    def log_message(self, *_):
        pass
