"""What tests do to games, and expect of replies."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from blackbox.client import NO_REPLY, Request
from blackbox.waiting import wait_for

CARDS = 101


@dataclass
class Game:
    id: str
    token: str

    @classmethod
    def create(cls, client, **script):
        made = client.send(Request("POST", "/v1/games", {"players": 3, **script})).ok()
        return cls(made["game"]["id"], made["token"])

    @property
    def path(self):
        return f"/v1/games/{self.id}"

    def draw(self, key=None, **body):
        return Request("POST", f"{self.path}/draws", body, self.token, key)

    def finish(self, client):
        assert any(client.send(self.draw()).ok()["game"]["status"] == "finished" for _ in range(CARDS))


class Stream:
    """An event stream, read in the background until it closes."""

    def __init__(self, client, game):
        self.events = []
        self.is_closed = False
        self.error = None
        self.connection = client.connect()
        self.connection.request("GET", f"/v1/games/{game}/stream", headers={"Accept-Encoding": "gzip, br"})
        self.response = self.connection.getresponse()
        assert self.response.status == 200
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        unread = b""
        try:
            while chunk := self.response.read1():
                *lines, unread = (unread + chunk).split(b"\n")
                self.events += [json.loads(line[5:]) for line in lines if line.startswith(b"data:")]
        except NO_REPLY as error:
            self.error = error
        self.connection.close()
        self.is_closed = True

    def wait_for_event(self, seq):
        wait_for(f"event {seq} on the stream", lambda: len(self.events) >= seq or self.is_closed)
        return self.events[seq - 1]

    def wait_for_end(self):
        """The stream must end as HTTP says, not break off."""
        wait_for("the stream to close", lambda: self.is_closed)
        assert self.error is None


def at_once(*jobs):
    """Runs each job on its own thread from the same moment, and gives their results."""
    start = threading.Barrier(len(jobs))

    def after_start(job):
        start.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(after_start, jobs))


def wait_for_watchers(server, count):
    wait_for(f"{count} watchers", lambda: f"\nmekuri_watchers {count}\n".encode() in server.get("/metrics").body)


def assert_store_unavailable(reply):
    assert (reply.status, reply.json()["code"]) == (503, "store_unavailable"), reply
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert int(reply.headers["Retry-After"]) >= 1
