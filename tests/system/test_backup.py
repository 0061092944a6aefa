"""Moving a store between sled and PostgreSQL."""

import json
import signal
import subprocess

import pytest
from blackbox.client import Request
from blackbox.load import Load
from blackbox.server import BINARY
from blackbox.waiting import wait_for
from commands import ADMIN_TOKEN, mekuri
from playing import Game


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
        assert json.loads(mekuri("import", file, "--json", *target)) == {"written": 4, "unchanged": 0}
        assert json.loads(mekuri("import", file, "--json", *target)) == {"written": 0, "unchanged": 4}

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
        mekuri("import", *target, input=export)
    load.check_all(serve(*target))


def test_a_cut_off_export_puts_nothing_in_the_database(serve, folder, key_file, shared, database):
    server = serve("--data", folder, "--key-file", key_file)
    Game.create(server)
    lines = server.get("/v1/export", ADMIN_TOKEN).body.decode().splitlines(keepends=True)
    assert "cut off" in mekuri("import", *shared, input="".join(lines[:-1]), status=2)
    assert database.rows() == 0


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
