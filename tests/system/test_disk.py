"""The sled store and its disk: a write that really fails, and the sync before a reply."""

import os
import re
import resource
import subprocess
from dataclasses import dataclass

import pytest
from blackbox.load import Load
from blackbox.server import BINARY
from blackbox.waiting import wait_for
from commands import ADMIN_TOKEN
from playing import Game, Stream, assert_store_unavailable

VIEWS = ["", "/events", "/record", "/replay", "/transcript", "/audit"]


def limit_file_size(server, size):
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


# With no room the write fails whole. With some, it is torn.
@pytest.mark.parametrize("room", [0, 100, 5000])
def test_a_failed_write_is_refused_never_shown_and_loses_nothing(serve, folder, room):
    server, load = serve("--data", folder, "--log", "warn"), Load(1)
    [table] = load.tables
    for _ in range(10):
        table.write(server).ok()
    game = table.game["id"]
    stream = Stream(server, game)
    paths = [f"/v1/games/{game}{view}" for view in VIEWS] + ["/v1/games", "/v1/export"]

    limit = (folder / "journal").stat().st_size + room
    limit_file_size(server, limit)
    for _ in range(80):
        before = {path: server.get(path, ADMIN_TOKEN) for path in paths}
        if not (reply := table.write(server)).is_ok:
            break
    assert_store_unavailable(reply)

    # Room on the disk does not bring the refused event out either.
    for size in (limit, resource.RLIM_INFINITY):
        limit_file_size(server, size)
        for path in paths:
            if (reply := server.get(path, ADMIN_TOKEN)) != before[path]:
                assert_store_unavailable(reply)
        assert_store_unavailable(table.write(server))
        assert_store_unavailable(server.get("/ready"))
        assert server.get("/health").is_ok
    assert server.stop() == 0
    stream.wait_for_end()
    assert len(stream.events) <= table.game["version"]
    assert "restart the server" in server.log.read_text()

    server = serve("--data", folder)
    assert server.get("/ready").is_ok
    load.check_all(server)


def test_a_failed_write_under_load_loses_nothing(serve, folder):
    server, load = serve("--data", folder, "--log", "warn"), Load(8)
    with load.running([server]):
        limit_file_size(server, (folder / "journal").stat().st_size + 50_000)
        wait_for("a write to fail", lambda: not server.get("/ready").is_ok)
    assert server.stop() == 0
    load.check_all(serve("--data", folder))


@pytest.mark.parametrize("fault", ["error=ENOSPC", "signal=KILL"])
@pytest.mark.parametrize("step", ["journal fdatasync", "db pwrite64", "db fdatasync", "journal lseek"])
def test_a_write_that_stops_at_any_step_on_its_way_into_sled_loses_nothing(serve, cleanup, folder, step, fault):
    file, call = step.split()
    server, load = serve("--data", folder, "--log", "warn"), Load(4)
    with load.running([server]):
        strace = ["strace", "-f", "-qq", "-o", os.devnull, "-p", str(server.process.pid), "-P", folder / file]
        cleanup.enter_context(subprocess.Popen([*strace, "-e", f"inject={call}:{fault}"]))
        cleanup.callback(server.process.kill)
        wait_for("the fault", lambda: server.process.poll() is not None or "restart" in server.log.read_text())
    server.kill()
    load.check_all(serve("--data", folder))


@dataclass
class Call:
    """A system call, with the lines of the trace on which it began and ended."""

    name: str
    file: bytes
    data: bytes
    began: int
    ended: int = -1
    result: str = ""


def read_trace(path):
    def unescaped(text):
        return bytes.fromhex("".join(re.findall(r"\\x(..)", text)))

    calls, open_calls = [], {}
    for number, line in enumerate(path.read_text().splitlines()):
        thread, rest = line.split(maxsplit=1)
        if call := re.match(r"(\w+)\(\d+<([^>]*)>(.*)", rest):
            open_calls[thread] = Call(call[1], unescaped(call[2]), unescaped(call[3]), number)
            calls.append(open_calls[thread])
        if thread in open_calls and not rest.endswith("<unfinished ...>"):
            done = open_calls.pop(thread)
            done.ended, done.result = number, rest.rpartition("= ")[2]
    return calls


def test_a_draw_is_synced_before_its_reply_and_in_sled_before_the_journal_lets_go(serve, folder, tmp_path):
    trace = tmp_path / "trace"
    # -D keeps the server our own child. Slow syncs give a reply that did not wait the time to show itself.
    strace = ["strace", "-D", "-f", "-y", "-xx", "-s", "1000000", "-o", trace]
    strace += ["-e", "trace=write,writev,pwrite64,pwritev,sendto,sendmsg,fdatasync"]
    strace += ["-e", "inject=fdatasync:delay_enter=100000"]
    server = serve("--data", folder, program=[*strace, BINARY])
    head = server.send(Game.create(server).draw()).ok()["game"]["head"]
    assert server.stop() == 0
    wait_for("the end of the trace", lambda: re.search(rf"^{server.process.pid} +\+\+\+", trace.read_text(), re.M))

    calls = read_trace(trace)
    journal, db = (
        [call for call in calls if call.file == bytes(folder.resolve() / name)] for name in ("journal", "db")
    )

    def sync_of_the_draw(on_file):
        write = next(call for call in on_file if bytes.fromhex(head) in call.data)
        sync = next(call for call in on_file if call.name == "fdatasync" and call.began > write.ended)
        assert sync.result.split()[0] == "0"
        return sync

    in_journal, in_sled = sync_of_the_draw(journal), sync_of_the_draw(db)
    reply = next(call for call in calls if call.data.startswith(b"HTTP/1.1 200"))
    new_lap = next(call for call in journal if call.began > in_journal.ended)
    assert in_journal.ended < reply.began
    assert in_sled.ended < new_lap.began
    # What a killed server left in the journal is on disk before sled takes it in.
    assert journal[0].name == "fdatasync"
