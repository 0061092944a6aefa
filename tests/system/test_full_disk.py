"""The sled store on a disk that is nearly full, full, write-protected or on NFS."""

import os
import random
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from blackbox.client import Request
from blackbox.load import Load
from blackbox.server import BINARY, StartError
from blackbox.waiting import wait_for
from commands import ADMIN_TOKEN, mekuri, run
from playing import Game
from stores import RELEASED, SCALE, files_in, logs_in, logs_of, play
from syscalls import traced

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can mount a small disk or be another user")


@pytest.fixture
def disk(tmp_path, cleanup):
    (disk := tmp_path / "disk").mkdir()
    run("mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", disk)
    cleanup.callback(run, "umount", "--lazy", disk)
    return disk


def fill_to(disk, share):
    used = shutil.disk_usage(disk).used
    run("mount", "-o", f"remount,size={int(used / share)}", disk)


def with_no_other_disk(disk):
    return ["env", f"TMPDIR={disk}", BINARY]


def killed_in_a_checkpoint(serve, disk, load, trace):
    """Syncs of sled's file are slow, so that the kill finds the file changed and the journal not yet told of it."""
    db = disk / "data/db"
    slow = traced(trace, "fdatasync", "-P", db, "-e", "inject=fdatasync:delay_enter=200000")
    server = serve("--data", disk / "data", "--log", "warn", program=[*slow, *with_no_other_disk(disk)])
    with load.running([server]):
        changed_at = db.stat().st_mtime_ns
        wait_for("a checkpoint", lambda: db.stat().st_mtime_ns != changed_at)
        server.kill()
    time.sleep(0.3)


@needs_root
def test_a_store_that_fills_most_of_its_disk_starts_after_a_kill_and_damage_is_still_refused(serve, disk, tmp_path):
    folder, load = disk / "data", Load(4)
    server = serve("--data", folder, "--log", "warn")
    # Enough games that the disk's free share holds the megabyte or two that opening any store needs.
    scripted = set(play(server, 2000, scripted=100))
    server.stop()
    for _ in range(2 * SCALE):
        run("mount", "-o", "remount,size=256m", disk)
        killed_in_a_checkpoint(serve, disk, load, tmp_path / "trace")
        fill_to(disk, 0.85)
        server = serve("--data", folder, program=with_no_other_disk(disk))
        run("mount", "-o", "remount,size=256m", disk)
        load.settle(server)
        assert server.listed_games() >= scripted
        server.stop()

    killed_in_a_checkpoint(serve, disk, load, tmp_path / "trace")
    fill_to(disk, 0.85)
    with (folder / "db").open("r+b") as db:
        for start in range(0, (folder / "db").stat().st_size - 4096, 512 << 10):
            db.seek(start + 1000)
            db.write(random.Random(start).randbytes(64))
    before = files_in(folder)
    with pytest.raises(StartError, match="set TMPDIR"):
        serve("--data", folder, program=with_no_other_disk(disk))
    with pytest.raises(StartError, match="is damaged"):
        serve("--data", folder)
    assert files_in(folder) == before


@needs_root
def test_a_full_disk_is_foretold_and_its_message_names_a_way_out_that_works(serve, disk, tmp_path):
    folder, load = disk / "data", Load(4)
    serve("--data", folder).stop()
    (disk / "others").write_bytes(bytes(20 << 20))
    fill_to(disk, 0.95)
    server = serve("--data", folder, "--log", "warn")
    wait_for("a warning", lambda: "nearly full" in server.log.read_text())
    assert b"mekuri_disk_free_bytes" in server.get("/metrics").body
    # After a checkpoint, the next start has to write a snapshot. Otherwise it might need no room.
    changed_at = (folder / "db").stat().st_mtime_ns
    fill_to(disk, 0.5)
    server.send(Request("POST", "/v1/games", {"players": 3, "listed": False})).ok()
    wait_for("a checkpoint", lambda: (folder / "db").stat().st_mtime_ns != changed_at)
    with load.running([server]):
        fill_to(disk, 1)
        wait_for("a write to fail", lambda: not server.get("/ready").is_ok)
    delete = Request("DELETE", f"/v1/games/{load.tables[0].game['id']}", token=ADMIN_TOKEN)
    messages = [server.send(delete).body.decode(), server.get("/v1/export", ADMIN_TOKEN).body.decode()]
    server.stop()
    fill_to(disk, 1)
    with pytest.raises(StartError) as refusal:
        serve("--data", folder)
    for message in [*messages, str(refusal.value), mekuri("compact", "--data", folder, status=2)]:
        assert "the disk is full" in message
        assert "mekuri export" in message
        assert "Os {" not in message

    elsewhere = ["--data", tmp_path / "elsewhere", "--key-file", folder / "keys.json"]
    mekuri("export", tmp_path / "export", "--data", folder)
    mekuri("import", "--resume", tmp_path / "export", *elsewhere)
    load.check_all(serve(*elsewhere))


@needs_root
def test_a_nearly_full_disk_refuses_new_games_and_lets_running_ones_finish(serve, disk):
    server = serve("--data", disk / "data")
    create = Request("POST", "/v1/games", {"players": 3}, key="a-secret-creation-key")
    made = server.send(create).ok()
    game = Game(made["game"]["id"], made["token"])
    (disk / "others").write_bytes(bytes(100 << 20))
    fill_to(disk, 0.95)
    game.finish(server)
    for new in (Request("POST", "/v1/games", {"players": 3}), Request("POST", f"{game.path}/rematch", {}, game.token)):
        refusal = server.send(new).json()
        assert (refusal["code"], "disk is nearly full" in refusal["detail"]) == ("overloaded", True)
    assert server.send(create).ok() == made


@needs_root
@pytest.mark.parametrize("release", [RELEASED, *(RELEASED.with_name(f"format-{n}") / "stopped" for n in (2, 3))])
def test_an_upgrade_with_too_little_room_changes_nothing_and_says_how_much_it_needs(serve, disk, release):
    folder = shutil.copytree(release, disk / "data")
    keys = ["--key-file", release / "keys.json" if release == RELEASED else release.with_name("keys.json")]
    before = files_in(folder)
    fill_to(disk, 0.999)
    with pytest.raises(StartError, match="Nothing was changed") as refusal:
        serve("--data", folder, *keys)
    assert files_in(folder) == before
    megabytes = int(re.search(r"at least (\d+) MB", str(refusal.value))[1])
    run("mount", "-o", f"remount,size={shutil.disk_usage(disk).total + megabytes * 1_000_000}", disk)
    assert logs_of(serve("--data", folder, *keys))
    assert not (folder / "replaced").exists()


@needs_root
def test_a_write_protected_store_is_checked_and_exported_and_a_bad_tmpdir_is_named(serve, cleanup):
    home = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
    server = serve("--data", home / "data")
    game = Game.create(server)
    server.stop()
    nobody = ["setpriv", "--reuid", "nobody", shutil.copy(BINARY, home)]
    run("chown", "-R", "nobody", home)
    run("chmod", "-R", "a-w", home)
    before = files_in(home / "data")
    for program in (nobody, [BINARY]):
        assert "is sound" in run(*program, "check", "--data", home / "data")
        assert set(logs_in(run(*program, "export", "--data", home / "data"))) == {game.id}
    assert files_in(home / "data") == before
    refusal = run("env", f"TMPDIR={home}", *nobody, "check", "--data", home / "data", status=2)
    assert "set TMPDIR" in refusal
    assert "data folder" not in refusal


@needs_root
def test_a_check_ends_and_names_tmpdir_however_little_room_that_has(disk):
    release, outcomes = RELEASED.with_name("format-3"), set()
    check = [*with_no_other_disk(disk), "check", "--data", release / "stopped", "--key-file", release / "keys.json"]
    for kilobytes in (100, *range(512, 600, 4), 4000):
        run("mount", "-o", f"remount,size={kilobytes}k", disk)
        done = subprocess.run(check, capture_output=True, text=True, timeout=100, check=False)
        outcomes.add((done.returncode, "set TMPDIR" in done.stderr))
    assert outcomes == {(2, True), (0, False)}


def test_a_store_is_made_upgraded_and_compacted_with_the_locks_of_nfs(serve, folder, tmp_path):
    run("cc", "-shared", "-fPIC", "-o", tmp_path / "nfs.so", Path(__file__).with_name("nfs_locks.c"))
    on_nfs = ["env", f"LD_PRELOAD={tmp_path / 'nfs.so'}", BINARY]
    for data in (folder, shutil.copytree(RELEASED, tmp_path / "released")):
        server = serve("--data", data, program=on_nfs)
        assert "another mekuri process" in run(*on_nfs, "compact", "--data", data, status=2)
        assert server.stop() == 0
        run(*on_nfs, "compact", "--data", data)
