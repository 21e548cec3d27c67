import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from typer.testing import CliRunner

from recipedata.cli import app


@pytest.fixture
def release(demo):
    return demo / "release" / "demo_foodcom"


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs `recipedata` with a cache of its own, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append(body["messages"][-1]["content"])
        status, said = self.server.reply(self.server.asked[-1], self.headers)
        answer = {"choices": [{"message": {"content": said}}]}
        reply = answer if status == 200 else {"error": {"message": said}}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def stand_in():
    """A chat server on loopback. Its `reply` gives a status and a text, by default the recipe."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.asked, server.address = [], f"http://127.0.0.1:{server.server_port}/v1"
        server.reply = lambda prompt, _: (200, prompt.partition("\n\n")[2])
        Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.shutdown()
