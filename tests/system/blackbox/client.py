"""An HTTP client for one port on loopback. It never retries, and each request has its own connection."""

import json
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException, HTTPMessage
from typing import Any

from .waiting import PATIENCE_SECONDS

# What a request raises when the server goes away.
NO_REPLY = (OSError, HTTPException)


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    body: object = None
    token: str | None = None
    key: str | None = None


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    headers: HTTPMessage = field(compare=False, repr=False)

    @property
    def is_ok(self) -> bool:
        return 200 <= self.status < 300

    def json(self) -> Any:
        return json.loads(self.body)

    def ok(self) -> Any:
        """The body of a reply that must be a success."""
        assert self.is_ok, self
        return self.json()


class Client:
    def __init__(self, port: int) -> None:
        self.port = port

    def connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)

    def send(self, request: Request) -> Reply:
        headers = {"Authorization": f"Bearer {request.token}"} if request.token else {}
        if request.key:
            headers["Idempotency-Key"] = request.key
        body = None if request.body is None else json.dumps(request.body).encode()
        with closing(self.connect()) as connection:
            connection.request(request.method, request.path, body, headers)
            response = connection.getresponse()
            return Reply(response.status, response.read(), response.headers)

    def get(self, path: str, token: str | None = None) -> Reply:
        return self.send(Request("GET", path, token=token))

    def events(self, game: str) -> Any:
        return self.get(f"/v1/games/{game}/events").ok()["events"]

    def verdict(self, game: str) -> Any:
        return self.get(f"/v1/games/{game}/audit").ok()["verdict"]

    def listed_games(self) -> set[str]:
        games: set[str] = set()
        cursor = ""
        while True:
            page = self.get(f"/v1/games?limit=100{cursor}").ok()
            games.update(game["id"] for game in page["games"])
            if page["next"] is None:
                return games
            cursor = f"&cursor={page['next']}"
