"""Shared fixtures. Servers run the binary named by $MEKURI_BIN, by default target/debug/mekuri."""

import json
import os
import select
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("MEKURI_BIN", ROOT / "target/debug/mekuri"))
BANNER = "listening on http://"
PATIENCE = 30  # Seconds.

sys.path.insert(0, str(ROOT / "scripts/verifier"))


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


@contextmanager
def serving(directory: Path, *options: str) -> Iterator[Server]:
    """Run a server on a free port, with its data and its stderr.log in `directory`."""
    if not BINARY.is_file():
        pytest.fail(f"{BINARY} is missing: run `cargo build` or set MEKURI_BIN", pytrace=False)
    log = directory / "stderr.log"
    command = [str(BINARY), "serve", "--listen", "127.0.0.1:0", "--data", str(directory / "data"), *options]
    with log.open("ab") as stderr, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr) as process:
        try:
            assert process.stdout is not None
            ready, _, _ = select.select([process.stdout], [], [], PATIENCE)
            line = process.stdout.readline().decode() if ready else ""
            assert line.startswith(BANNER), f"the server did not start: {line}{log.read_text()}"
            yield Server(line.removeprefix(BANNER).strip())
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE)
            except subprocess.TimeoutExpired:
                process.kill()


@pytest.fixture(scope="session")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """One server with default options, shared by the whole run."""
    with serving(tmp_path_factory.mktemp("server")) as running:
        yield running
