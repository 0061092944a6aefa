"""Shared fixtures. Servers run the binary named by $MEKURI_BIN, by default target/debug/mekuri."""

import json
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import pytest
from blackbox.server import Server as Process

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 30  # Seconds.


@dataclass(frozen=True)
class Server:
    """A running server, and a plain client for it."""

    address: str

    @property
    def url(self) -> str:
        return f"http://{self.address}"

    def request(self, method: str, path: str, body: object = None, token: str | None = None) -> tuple[int, Any]:
        """Return the status and the JSON of the reply. A body of bytes goes as it is, any other as JSON."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        data = None
        if body is not None:
            headers["Content-Type"] = "application/json"
            data = body if isinstance(body, bytes) else json.dumps(body).encode()
        with closing(HTTPConnection(self.address, timeout=PATIENCE)) as connection:
            connection.request(method, path, data, headers)
            reply = connection.getresponse()
            return reply.status, json.loads(reply.read() or "null")

    def get(self, path: str) -> Any:
        """GET, expecting success."""
        status, reply = self.request("GET", path)
        assert status == 200, reply
        return reply

    def post(self, path: str, body: object, token: str | None = None) -> Any:
        """POST, expecting success."""
        status, reply = self.request("POST", path, body, token)
        assert 200 <= status < 300, reply
        return reply


@pytest.fixture(scope="session")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """One server with default options, shared by the whole run."""
    folder = tmp_path_factory.mktemp("server")
    with Process(["--data", folder / "data"], folder / "log") as process:
        yield Server(f"127.0.0.1:{process.ready().port}")
