"""Moving a store between sled and PostgreSQL."""

import json
import os
import signal
import subprocess

import pytest
from blackbox.client import Request
from blackbox.load import Load
from blackbox.server import BINARY, StartError
from blackbox.waiting import wait_for
from commands import ADMIN_TOKEN, SCRIPTS, mekuri, run
from playing import Game
from stores import RELEASED, files_in, logs_in, logs_of


def test_a_store_goes_to_postgresql_and_back_whole(serve, folder, shared, key_file, tmp_path):
    first, last = (["--data", data, "--key-file", key_file] for data in (folder, tmp_path / "last"))
    server = serve(*first)
    create = Request("POST", "/v1/games", {"players": ["あき", "Ben", {"role": "open"}]}, key="a-secret-creation-key")
    made = server.send(create)
    joined = Game(made.ok()["game"]["id"], made.ok()["token"])
    join = Request("POST", f"{joined.path}/join", {"name": "千恵 🎴"}, key="a-secret-joining-key")
    sealed, ended, waiting = Game.create(server), Game.create(server), Game.create(server, auto_start=False)
    ended.finish(server)
    replies = [(create, made)] + [(request, server.send(request)) for request in (join, sealed.draw(key="first"))]
    guest = Request("POST", f"{joined.path}/leave", token=replies[1][1].ok()["token"])

    for number, (source, target) in enumerate([(first, shared), (shared, last)]):
        paths = ["/v1/games", *(f"{game.path}/record" for game in (joined, sealed, ended, waiting))]
        before = [server.get(path) for path in paths]
        assert server.stop() == 0
        file = tmp_path / f"export-{number}"
        mekuri("export", file, *source)
        counts = [json.loads(mekuri("import", file, "--json", *more, *target)) for more in ([], ["--resume"], [])]
        assert [(it["written"], it["unchanged"], it["interrupted"]) for it in counts] == [
            (4, 0, 3),
            (3, 1, 0),
            (0, 4, 0),
        ]

        server = serve(*target)
        assert server.get("/v1/export", ADMIN_TOKEN).body == file.read_bytes()
        assert [server.get(path) for path in paths] == before
        assert [(request, server.send(request)) for request, _ in replies] == replies
        draw = sealed.draw(key=f"after-move-{number}")
        replies.append((draw, server.send(draw)))
        assert replies[-1][1].ok()["game"]["table"]["drawn"] == number + 2

    assert server.send(guest).is_ok
    sealed.finish(server)
    assert server.verdict(sealed.id) == server.verdict(ended.id) == "verified"


def test_an_export_through_nginx_under_load_imports_and_a_later_one_continues_it(front, serve, folder, key_file):
    target, load = ["--data", folder, "--key-file", key_file], Load(4)
    with load.running([front]):
        early = front.get("/v1/export", ADMIN_TOKEN).body.decode()
        load.play_on(20)
    for export in (early, front.get("/v1/export", ADMIN_TOKEN).body.decode()):
        mekuri("import", "--resume", *target, input=export)
    load.check_all(serve(*target))


def test_a_cut_off_export_puts_nothing_in_the_database(serve, folder, key_file, shared, database):
    server = serve("--data", folder, "--key-file", key_file)
    Game.create(server)
    lines = server.get("/v1/export", ADMIN_TOKEN).body.decode().splitlines(keepends=True)
    assert "cut off" in mekuri("import", *shared, input="".join(lines[:-1]), status=2)
    assert database.sql("SELECT count(*) FROM pg_tables WHERE schemaname = user") == "0"


def test_a_failed_import_leaves_no_folder_and_a_killed_one_no_store_to_serve(serve, folder, tmp_path):
    export, target = RELEASED / "export.jsonl", ["--data", folder, "--key-file", RELEASED / "keys.json"]
    assert "cut off" in mekuri("import", *target, input=export.read_text()[:-200].rpartition("\n")[0], status=2)
    assert not folder.exists()

    def cut_short(fault, status):
        # Each thread counts its own calls. By its third, the store's thread has noted that the import has begun.
        strace = ["strace", "-f", "-qq", "-o", os.devnull, "-P", folder / "journal", "-e"]
        return run(*strace, f"inject=fdatasync:{fault}:when=3", BINARY, "import", export, *target, status=status)

    assert "nothing was imported" in cut_short("error=ENOSPC", 2)
    assert not folder.exists()
    cut_short("signal=KILL", -signal.SIGKILL)
    with pytest.raises(StartError, match="an import into this store did not finish"):
        serve(*target)
    mekuri("import", export, *target)
    assert len(logs_of(serve(*target))) == 3


def test_the_backup_script_keeps_several_and_replaces_none_with_a_bad_one(serve, shared, database, key_file, tmp_path):
    server, backups = serve(*shared), tmp_path / "backups"
    game = Game.create(server)
    settings = {
        "URL": f"http://127.0.0.1:{server.port}",
        "ADMIN_TOKEN": ADMIN_TOKEN,
        "KEY_FILE": key_file,
        "BIN": BINARY,
    }
    script = ["env", *(f"MEKURI_{name}={value}" for name, value in settings.items()), SCRIPTS / "deploy/backup.sh"]
    backups.mkdir()
    for year in (2001, 2002):
        (backups / f"games-{year}0101T000000Z.export").write_text("older")
    assert "the export is sound" in run(*script, backups, "2")
    older, newest = sorted(good := files_in(backups))
    assert (older.name[:10], set(logs_in(good[newest]))) == ("games-2002", {game.id})
    assert newest.stat().st_mode & 0o777 == 0o600

    # The first makes an export that is whole but fails its audit, and the second one that breaks off.
    for damage, status in [("events SET body = replace(body, 'Player', 'Forger')", 1), ("games SET version = 9", None)]:
        database.sql(f"UPDATE mekuri_{damage}")
        done = subprocess.run([*script, backups, "1"], capture_output=True, check=False)
        assert done.returncode != 0
        assert status in (None, done.returncode)
        assert files_in(backups) == good


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_an_export_that_is_stopped_leaves_no_copy(serve, shared, database, tmp_path, how):
    Game.create(serve(*shared))
    (target := tmp_path / "backups").mkdir()
    with database.holding("LOCK mekuri_events"), subprocess.Popen([BINARY, "export", target / "a", *shared]) as export:
        wait_for("a draft", lambda: list(target.iterdir()))
        export.send_signal(how)
    assert (export.returncode, list(target.iterdir())) == (2, [])


def test_a_database_that_holds_no_store_gives_no_export(shared, database, tmp_path):
    assert "no store" in mekuri("export", tmp_path / "export", *shared, status=2)
    assert not (tmp_path / "export").exists()
    assert database.sql("SELECT count(*) FROM pg_tables WHERE schemaname = user") == "0"


def test_a_damaged_game_stops_an_import_unless_it_is_skipped(serve, shared, database, folder, key_file):
    server, target = serve(*shared), ["--data", folder, "--key-file", key_file]
    sound, damaged = Game.create(server), Game.create(server)
    database.sql(f"UPDATE mekuri_events SET body = replace(body, 'Player', 'Forger') WHERE game = '{damaged.id}'")
    export = mekuri("export", *shared)
    assert damaged.id in mekuri("import", *target, input=export, status=2)
    mekuri("import", "--skip-damaged", *target, input=export)
    assert serve(*target).listed_games() == {sound.id}
