"""How connections end: at a shutdown, and when they go nowhere."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from blackbox.load import Load
from blackbox.server import BINARY
from blackbox.waiting import PATIENCE_SECONDS
from playing import Game, Stream, wait_for_watchers


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
def test_a_signal_under_load_ends_watchers_and_keeps_every_acknowledged_write(serve, folder, how):
    server, load = serve("--data", folder), Load(6)
    quiet = Game.create(server, listed=False)
    stream = Stream(server, quiet.id)
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(server.get, f"{quiet.path}/events?after=2&wait=60")
        wait_for_watchers(server, 2)
        with load.running([server]):
            load.play_on(100)
            assert server.stop(how) == 0
        assert poll.result().ok()["events"] == []
    stream.wait_for_end()
    load.check_all(serve("--data", folder))


def test_a_log_that_nobody_reads_holds_up_neither_requests_nor_the_exit(serve, folder):
    server = serve("--data", folder, program=["sh", "-c", 'exec "$@" 2>&1', "sh", BINARY])
    with closing(server.connect()) as connection:
        # More lines than the pipe and the server's queue hold.
        for _ in range(10_000):
            connection.request("GET", "/health")
            assert b"ok" in connection.getresponse().read()
    server.process.terminate()
    assert server.process.wait(PATIENCE_SECONDS) == 0
    assert 0 < len(server.process.communicate()[0].splitlines()) < 10_000


def test_a_connection_that_sends_no_whole_request_head_is_closed(serve, folder, cleanup):
    server = serve("--data", folder)
    connections = []
    for sent in (b"", b"GET /health HTTP/1.1\r\nHost: loc"):
        connection = cleanup.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS))
        connection.sendall(sent)
        connections.append(connection)
    assert server.get("/health").is_ok
    for connection in connections:
        with connection.makefile("rb") as received:
            assert received.read()[:12] in (b"", b"HTTP/1.1 408")
