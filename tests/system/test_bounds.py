"""What one client can make the server hold."""

import re
import resource
import socket
from pathlib import Path

import pytest
from blackbox.client import Request
from blackbox.server import BINARY
from blackbox.waiting import wait_for
from playing import Game

MOVES = [{"do": "move", "from": "others", "to": "self"}, {"do": "move", "from": "self", "to": "left"}] * 4
COSTLY = {
    "players": [f"{seat:02}" + "桜" * 62 for seat in range(50)],
    "rules": {"effects": {"gentleman": MOVES, "lady": MOVES, "priest": MOVES}},
    "seed": "a",
    "finish": True,
}


@pytest.fixture
def connect(cleanup):
    """A connection from a loopback address of the caller's choice, with little room for what it does not read."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (limits[1], limits[1]))

    def connect(server, request, source="127.0.0.2"):
        connection = cleanup.enter_context(socket.socket())
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.settimeout(60)
        connection.bind((source, 0))
        connection.connect(("127.0.0.1", server.port))
        connection.sendall(request.encode())
        return connection

    return connect


def get(path):
    return f"GET {path} HTTP/1.1\r\nhost: a\r\n\r\n"


def status_of(connection):
    return int(connection.recv(12).split()[1])


def buffered_bytes(server):
    reply = server.get("/metrics")
    assert reply.is_ok, reply
    return int(re.search(rb"\nmekuri_buffered_bytes (\d+)", reply.body)[1])


def peak_megabytes(server):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) // 1024


def test_replies_that_nobody_reads_fill_only_their_clients_share(serve, folder, connect):
    server = serve("--data", folder, "--log", "warn", program=["prlimit", f"--data={2 << 30}", BINARY])
    large = Game.create(server, **COSTLY).path + "/events?steps=true"
    connections = [connect(server, get(large)) for _ in range(1500)]
    assert {status_of(connection) for connection in connections} == {200, 503}
    assert peak_megabytes(server) < 512
    assert len(server.get(large).body) > 200_000


def test_requests_that_never_end_fill_only_their_clients_share(serve, folder, connect):
    server = serve("--data", folder, "--log", "warn", program=["prlimit", f"--data={2 << 30}", BINARY])
    for _ in range(3000):
        try:
            connect(server, "GET /health HTTP/1.1\r\nx: " + "x" * 120_000)
        except ConnectionError:
            continue
    assert server.send(Request("POST", "/v1/replays", COSTLY)).is_ok
    assert peak_megabytes(server) < 300


def test_past_its_share_of_connections_a_client_is_told_so_and_others_get_in(serve, folder, connect):
    server = serve("--data", folder, "--max-watchers", "20", "--log", "warn")
    held = [connect(server, get("/health")) for _ in range(1020)]
    assert sum(status_of(connection) == 200 for connection in held) == 1010
    assert b'"code":"overloaded"' in connect(server, get("/health")).makefile("rb").read()
    assert status_of(connect(server, get("/health"), "127.0.0.3")) == 200
    for connection in held:
        connection.close()
    wait_for("its share to come back", lambda: status_of(connect(server, get("/health"))) == 200)


def test_a_flood_of_draws_with_no_token_costs_another_address_no_draw(serve, folder, connect):
    server = serve("--data", folder, "--log", "warn")
    flooded, game = Game.create(server), Game.create(server)
    draw = f"POST {flooded.path}/draws HTTP/1.1\r\nhost: a\r\nidempotency-key: k\r\ncontent-length: 0\r\n\r\n"
    # Each connection has several waiting, so the flood outlasts the draws.
    for connection in [connect(server, "") for _ in range(1100)]:
        connection.sendall(draw.encode() * 5)
    assert {server.send(game.draw()).status for _ in range(30)} == {200}


def test_uploads_that_declare_much_and_stall_cost_others_nothing(serve, folder, connect):
    server = serve("--data", folder, "--log", "warn")
    game = Game.create(server, **COSTLY)
    # At twelve bytes of room for each byte declared, these three would take all but 3 kB.
    for source, declared in [("127.0.0.2", 4 << 20), ("127.0.0.2", 2_796_000), ("127.0.0.3", 4 << 20)]:
        before = buffered_bytes(server)
        head = f"POST /v1/audits HTTP/1.1\r\nhost: a\r\ncontent-length: {declared}\r\n\r\n"
        connect(server, head + " " * 3000, source)
        wait_for("the upload to take room", lambda before=before: buffered_bytes(server) > before)
    record = server.get(f"{game.path}/record").ok()
    assert server.send(Request("POST", "/v1/audits", record)).ok()["verdict"] == "verified"
