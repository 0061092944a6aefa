"""No power cut loses an acknowledged write, or keeps the server from starting.

Each test records real programs at work, plays their calls onto a model of a disk, and starts a server on what cuts at
many moments would leave. MEKURI_FAULT_SCALE=20 makes over 1,000 cuts.
"""

import json
import random
import re
import shutil
import signal
import subprocess
from collections import defaultdict
from contextlib import contextmanager

import pytest
from blackbox.client import Request
from blackbox.server import BINARY, ENVIRONMENT
from blackbox.waiting import wait_for
from commands import ADMIN_TOKEN, mekuri
from disk_model import CALLS, Disk
from stores import RELEASED, SCALE, copy_released, logs_in, logs_of, play
from syscalls import read_trace, traced


class Recording:
    """The calls of programs that run one after another under `root`."""

    def __init__(self, root, serve):
        self.root, self.serve, self.trace = root, serve, root.with_suffix(".trace")
        self.disk, self.calls = Disk(root), []
        self.program = [*traced(self.trace, f"{CALLS},sendto,writev", "--seccomp-bpf"), BINARY]

    def take(self, pid):
        start = self.calls[-1].ended + 1 if self.calls else 0
        for call in sorted(read_trace(self.trace, pid), key=lambda call: call.ended):
            if call.ended >= 0:
                call.began, call.ended = call.began + start, call.ended + start
                self.calls.append(call)

    @contextmanager
    def server(self, how=signal.SIGTERM):
        server = self.serve("--data", self.root / "data", "--log", "warn", program=self.program)
        yield server
        server.stop(how)
        self.take(server.process.pid)

    def run(self, *arguments):
        with subprocess.Popen([*self.program, *arguments], stdout=subprocess.PIPE, env=ENVIRONMENT) as process:
            said = process.stdout.read().decode()
        assert process.returncode == 0
        self.take(process.pid)
        return said

    def cuts(self, count):
        """Gives each cut's data folder, the heads acknowledged by then, and whether it came after the last call."""
        chance, kinds = random.Random(count), defaultdict(list)
        for call in self.calls:
            if (paths := self.disk.paths(call)) and call.name not in ("lseek", "openat"):
                kinds[call.name, re.sub(r"\.\w+", "", paths[0].name)].append(call.ended)
        # Half fall on any kind of call, so that rare ones are met, and half where games are being written.
        writes = [calls for kind, calls in kinds.items() if kind in (("pwrite64", "db"), ("write", "journal"))]
        choices = [list(kinds.values()), writes]
        moments = [chance.choice(chance.choice(choices[number % 2])) for number in range(count * SCALE)]
        moments += [self.calls[-1].ended] * 3
        heads, left = {}, self.root.with_suffix(".cut")
        for call in self.calls:
            self.disk.follow(call)
            if call.name in ("sendto", "writev") and re.match(rb"HTTP/1.1 20[01]", call.data):
                game = json.loads(call.data.partition(b"\r\n\r\n")[2])["game"]
                heads[game["id"]] = game["version"], game["head"]
            for _ in range(moments.count(call.ended)):
                print(f"a cut that keeps {self.disk.leave(left, chance)}, after {call.name} {self.disk.paths(call)}")
                yield left / "data", heads, call is self.calls[-1]
                shutil.rmtree(left)


@pytest.fixture
def root(tmp_path):
    (tmp_path / "disk").mkdir()
    return tmp_path.resolve() / "disk"


@pytest.fixture
def logs_after(serve):
    def logs_after(data, *options):
        with serve("--data", data, "--log", "warn", *options) as server:
            return logs_of(server)

    return logs_after


def lost(heads, logs):
    return [game for game, (version, head) in heads.items() if logs.get(game, [])[version - 1 : version] != [head]]


def wait_for_checkpoint(data, game):
    wait_for("a checkpoint", lambda: game.encode() in (data / "db").read_bytes())


def test_cuts_under_load_and_while_starting_and_stopping(root, serve, logs_after):
    recording = Recording(root, serve)
    for how in (signal.SIGKILL, signal.SIGTERM):
        with recording.server(how) as server:
            wait_for_checkpoint(root / "data", play(server, 16 * SCALE)[-1])
            play(server, 4)
    for data, heads, is_last in recording.cuts(28):
        assert not lost(heads, logs_after(data))
        assert not is_last or len(heads) == 32 * SCALE + 8


def test_cuts_while_recovering_from_a_cut(root, tmp_path, serve, logs_after):
    first = Recording(root, serve)
    with first.server(signal.SIGKILL) as server:
        wait_for_checkpoint(root / "data", play(server, 8)[-1])
        play(server, 4)
    for number, (data, heads, _) in enumerate(first.cuts(0)):
        shutil.copytree(data.parent, again := tmp_path.resolve() / f"again-{number}")
        recording = Recording(again, serve)
        with recording.server():
            pass
        for left, _, _ in recording.cuts(2):
            assert len(heads) == 12
            assert not lost(heads, logs_after(left))


@pytest.mark.parametrize("files", [["conf", "db"], ["journal"]])
def test_cuts_during_an_upgrade(root, serve, logs_after, files):
    copy_released(root / "data", "keys.json", *files)
    recording = Recording(root, serve)
    with recording.server():
        pass
    for data, _, _ in recording.cuts(4):
        assert logs_after(data) == logs_in((RELEASED / "export.jsonl").read_text())


def test_cuts_during_an_import(root, folder, tmp_path, serve, logs_after):
    source, export = serve("--data", folder), tmp_path / "export"
    play(source, 8)
    export.write_bytes(source.get("/v1/export", ADMIN_TOKEN).body)
    keys, recording = ["--key-file", folder / "keys.json"], Recording(root, serve)
    recording.run("import", export, "--data", root / "data", *keys)
    for data, _, is_over in recording.cuts(4):
        if not is_over:
            mekuri("import", export, "--data", data, *keys)
        assert logs_after(data, *keys) == logs_of(source)


def test_cuts_during_a_compaction(root, serve, logs_after):
    server = serve("--data", root / "data")
    assert server.send(Request("DELETE", f"/v1/games/{play(server, 8)[0]}", token=ADMIN_TOKEN)).is_ok
    logs = logs_of(server)
    server.stop()
    recording = Recording(root, serve)
    recording.run("compact", "--data", root / "data")
    for data, _, _ in recording.cuts(4):
        assert logs_after(data) == logs


def test_cuts_during_a_key_rotation(root, serve):
    server = serve("--data", root / "data")
    [game] = play(server, 1)
    server.stop()
    recording = Recording(root, serve)
    new_key = recording.run("rotate-key", "--data", root / "data").split()[1]
    with recording.server() as server:
        play(server, 1)
    for data, heads, _ in recording.cuts(4):
        with serve("--data", data) as server:
            assert all(server.get(f"/v1/games/{each}/audit").ok()["fault"] is None for each in [game, *heads])
            assert server.verdict(game) == "verified"
            assert not heads or server.get("/v1/keys").ok()["keys"][0]["key"] == new_key
