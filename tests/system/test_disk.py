"""The sled store and its disk: a write that really fails, and the sync before a reply."""

import os
import resource
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from blackbox.load import Load
from blackbox.server import BINARY
from blackbox.waiting import wait_for
from commands import ADMIN_TOKEN, mekuri, run
from playing import Game, Stream, assert_store_unavailable
from stores import RELEASED, copy_released
from syscalls import read_trace, traced

VIEWS = ["", "/events", "/record", "/replay", "/transcript", "/audit"]


def limit_file_size(server, size):
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def used(journal):
    return len(journal.read_bytes().rstrip(b"\0"))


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

    limit = used(folder / "journal") + room
    limit_file_size(server, limit)
    for _ in range(400):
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
        limit_file_size(server, used(folder / "journal") + 50_000)
        wait_for("a write to fail", lambda: not server.get("/ready").is_ok)
    assert server.stop() == 0
    load.check_all(serve("--data", folder))


@pytest.mark.parametrize("fault", ["error=ENOSPC", "signal=KILL"])
@pytest.mark.parametrize("step", ["journal fdatasync", "db pwrite64", "db fdatasync", "journal write"])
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


def test_a_draw_is_synced_before_its_reply_and_in_sled_before_the_journal_lets_go(serve, folder, tmp_path):
    trace = tmp_path / "trace"
    # Slow syncs give a reply that did not wait the time to show itself.
    strace = traced(
        trace, "write,writev,pwrite64,sendto,sendmsg,fdatasync", "-e", "inject=fdatasync:delay_enter=100000"
    )
    server = serve("--data", folder, program=[*strace, BINARY])
    head = server.send(Game.create(server).draw()).ok()["game"]["head"]
    assert server.stop() == 0

    calls = read_trace(trace, server.process.pid)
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
    _seal, release, *_ = (call for call in journal if call.began > in_journal.ended)
    assert in_journal.ended < reply.began
    assert in_sled.ended < release.began


def test_an_idle_server_leaves_the_disk_alone(serve, folder, tmp_path):
    trace = tmp_path / "trace"
    server = serve("--data", folder, program=[*traced(trace, "%file,%desc"), BINARY])
    game = Game.create(server)
    server.send(game.draw()).ok()
    header = (folder / "journal").read_bytes()[:4096]
    wait_for("a checkpoint", lambda: (folder / "journal").read_bytes()[:4096] != header)
    assert server.get("/health").is_ok
    time.sleep(2.5)
    assert server.get("/ready").is_ok
    server.kill()

    calls = read_trace(trace, server.process.pid)
    idle = calls[next(number for number, call in enumerate(calls) if b"/health" in call.data) :]
    # The checkpoint's last sync may still have been on its way.
    assert [call.name for call in idle if bytes(folder.resolve()) in call.file + call.data] in ([], ["fdatasync"])


def test_an_import_whose_last_checkpoint_fails_says_so(serve, folder):
    copy_released(folder, "keys.json")
    serve("--data", folder).stop()
    command = [BINARY, "import", RELEASED / "export.jsonl", "--data", folder]
    strace = ["strace", "-f", "-qq", "-o", os.devnull, "-P", folder / "db", "-e", "inject=fdatasync:error=EIO"]
    assert "the import stopped part of the way" in run(*strace, *command, status=2)
    assert "already there: 3" in run(*command)


def test_the_files_are_private_in_a_folder_that_is_not_under_a_parent_that_cannot_be_read(serve, cleanup):
    parent = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
    (parent / "data").mkdir(mode=0o755)
    program = [shutil.copy(BINARY, parent)]
    # Root can read any folder.
    if os.geteuid() == 0:
        shutil.chown(parent / "data", "nobody")
        program = ["setpriv", "--reuid", "nobody", *program]
    parent.chmod(0o311)
    assert serve("--data", parent / "data", program=program).stop() == 0
    mekuri("compact", "--data", parent / "data")
    assert {(parent / "data" / name).stat().st_mode & 0o777 for name in ("db", "journal")} == {0o600}
    assert serve("--data", parent / "data", program=program).get("/ready").is_ok
    parent.chmod(0o700)
