"""`mekuri host`, as a teacher starts it."""

import fcntl
import os
import re
import socket
import subprocess
from http.client import HTTPConnection

import pytest
from blackbox.client import Client
from blackbox.server import BINARY, ENVIRONMENT
from blackbox.waiting import wait_for
from playing import Game


class Home:
    """A user's home folder, with a browser that only notes what it was asked to open."""

    def __init__(self, path, cleanup):
        self.path, self.cleanup = path, cleanup
        self.data = path / ".local/share/mekuri"
        (path / "opened").touch()
        (path / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >>"{path}/opened"\n')
        (path / "xdg-open").chmod(0o755)

    def start(self, *options, stdout=subprocess.PIPE, cwd=None):
        plain = {name: value for name, value in ENVIRONMENT.items() if not name.startswith("XDG_")}
        own = {"HOME": str(self.path), "PATH": f"{self.path}:{os.environ['PATH']}", "MEKURI_DATA": "elsewhere"}
        process = subprocess.Popen(
            [BINARY, "host", *options], stdout=stdout, stderr=subprocess.STDOUT, env=plain | own, cwd=cwd, text=True
        )
        self.cleanup.enter_context(process)
        self.cleanup.callback(process.kill)
        return process

    def opened(self, count):
        """The ports of the pages that were opened, once there are so many."""
        wait_for("the browser", lambda: len((self.path / "opened").read_text().split()) >= count)
        pages = (self.path / "opened").read_text().split()
        return [int(re.fullmatch(r"http://localhost:(\d+)/", page)[1]) for page in pages]


@pytest.fixture
def home(tmp_path, cleanup):
    return Home(tmp_path, cleanup)


def window_of(process):
    lines = []
    while not lines or "To stop" not in lines[-1]:
        lines.append(process.stdout.readline())
        assert lines[-1], "".join(lines)
    return "".join(lines)


def test_it_opens_the_browser_says_where_things_are_and_keeps_its_games_wherever_it_is_started(home, tmp_path):
    first = home.start("--port", "0")
    window, [port] = window_of(first), home.opened(1)
    client = Client(port)
    game = Game.create(client)
    client.send(game.draw()).ok()
    assert str(home.data) in window
    assert "この窓を閉じます" in window
    for address in client.get("/v1/network").ok()["addresses"]:
        assert f"{address['url']}/ ({address['adapter']})" in window
        assert "█" in window
    first.kill()
    assert "{" not in window + first.stdout.read()

    (tmp_path / "other").mkdir()
    window_of(home.start(cwd=tmp_path / "other"))
    assert home.opened(2) == [port, port]
    assert client.get(game.path).ok()["version"] == 3
    assert not list((tmp_path / "other").iterdir())


def test_a_second_start_opens_the_page_that_is_already_there(home):
    both = [home.start("--port", "0"), home.start("--port", "0")]
    one, other = home.opened(2)
    assert one == other
    second = wait_for("one to end", lambda: next((it for it in both if it.poll() is not None), None))
    assert (second.returncode, "already running" in second.stdout.read()) == (0, True)
    assert Client(one).get("/ready").is_ok


@pytest.mark.parametrize("address", ["127.0.0.1", "0.0.0.0"])
def test_a_port_that_another_program_has_is_passed_over(home, address):
    with socket.create_server((address, 0)) as other:
        taken = other.getsockname()[1]
        window = window_of(home.start("--port", str(taken)))
    assert home.opened(1)[0] > taken
    assert f"Another program has port {taken}" in window


def test_a_window_that_takes_no_text_stops_no_game(home):
    unread, full = os.pipe()
    os.write(full, bytes(fcntl.fcntl(full, fcntl.F_SETPIPE_SZ, 4096)))
    home.start("--port", "0", stdout=full)
    client = Client(home.opened(1)[0])
    game = Game.create(client, turn_seconds=1)
    assert client.get(f"{game.path}/events?after=2&wait=30").ok()["events"][0]["by"] == "timeout"
    game.finish(client)
    for end in (unread, full):
        os.close(end)


def test_the_network_addresses_are_told_only_to_this_machine(home):
    home.start("--port", "0")
    [port] = home.opened(1)

    def ask(headers, source="127.0.0.1"):
        connection = HTTPConnection("127.0.0.1", port, source_address=(source, 0))
        connection.request("GET", "/v1/network", headers=headers)
        return connection.getresponse().status

    network = Client(port).get("/v1/network").ok()
    assert (network["listens_on_network"], network["has_had_visitors"]) == (True, False)
    for stranger in [{"Origin": "https://example.org"}, {"Host": "example.org"}, {"X-Forwarded-For": "192.0.2.1"}]:
        assert ask(stranger) == 403
    ask({}, source="127.0.0.2")
    assert Client(port).get("/v1/network").ok()["has_had_visitors"]


def test_serve_prints_an_address_that_can_be_opened(folder, cleanup):
    command = [BINARY, "--listen", "0.0.0.0:0", "--data", folder]
    process = cleanup.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, env=ENVIRONMENT, text=True))
    cleanup.callback(process.kill)
    port = re.fullmatch(r"listening on http://127\.0\.0\.1:(\d+)\n", process.stdout.readline())[1]
    assert Client(int(port)).get("/ready").is_ok
