"""Every way from a release to today, with 1,500 games that the first release played. Small stores hide faults."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest
from blackbox.client import Request
from blackbox.load import Load
from blackbox.server import Server
from commands import ADMIN_TOKEN, mekuri, run
from playing import CARDS, Game
from releases import release
from stores import logs_in, logs_of

GAMES = 1500


@dataclass
class Played:
    folder: Path
    export: Path
    logs: dict
    # A draw of each game, and the signature that it was answered with.
    draws: list

    @property
    def keys(self):
        return ["--key-file", self.folder / "keys.json"]

    def imported_by(self, binary, *store):
        run(binary, "import", self.export, *store, *self.keys)

    def assert_served_by(self, server, erased=frozenset()):
        found = logs_of(server)
        assert {game: found.get(game) for game in self.logs} == self.logs | dict.fromkeys(erased)
        for request, signature in self.draws[::25]:
            if request.path.split("/")[3] not in erased:
                assert server.send(request).ok()["game"]["signature"] == signature


def play_one(server, number):
    """To the end, with an idempotency key on every draw, on one connection."""
    game, kept = Game.create(server), str(number % CARDS)
    with closing(server.connect()) as connection:
        for key in map(str, range(CARDS)):
            headers = {"Authorization": f"Bearer {game.token}", "Idempotency-Key": key}
            connection.request("POST", f"{game.path}/draws", b"{}", headers)
            body = connection.getresponse().read()
            if key == kept:
                signature = json.loads(body)["game"]["signature"]
    assert json.loads(body)["game"]["status"] == "finished"
    return game.draw(key=kept), signature


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    home = tmp_path_factory.mktemp("played")
    options = ["--data", home / "data", "--admin-token", ADMIN_TOKEN, "--log", "warn"]
    with Server(options, home / "log", [release(1)]).ready() as server, ThreadPoolExecutor(16) as pool:
        draws = list(pool.map(lambda number: play_one(server, number), range(GAMES)))
        (home / "export").write_bytes(server.get("/v1/export", ADMIN_TOKEN).body)
        assert server.stop() == 0
    return Played(home / "data", home / "export", logs_in((home / "export").read_bytes()), draws)


@pytest.fixture(scope="module")
def format_2(played, tmp_path_factory):
    folder = tmp_path_factory.mktemp("format-2") / "data"
    played.imported_by(release(2), "--data", folder)
    return folder


def blobs_in(folder):
    return list((folder / "blobs").iterdir())


def kill_under_load(server):
    load = Load(4, name=str(server.process.pid))
    with load.running([server]):
        load.play_on(500)
        server.kill()
    return load


def assert_outlasts_a_kill(serve, played, folder, erased=frozenset()):
    options = ["--data", folder, *played.keys]
    load = kill_under_load(serve(*options))
    server = serve(*options)
    load.settle(server)
    played.assert_served_by(server, erased)
    assert not blobs_in(folder)
    assert not (folder / "replaced").exists()


def test_a_store_of_format_1(serve, played, folder):
    shutil.copytree(played.folder, folder)
    assert_outlasts_a_kill(serve, played, folder)


def test_a_store_of_format_2(serve, played, format_2, folder):
    shutil.copytree(format_2, folder)
    assert_outlasts_a_kill(serve, played, folder)


def test_an_export_of_format_1(serve, played, folder):
    mekuri("import", played.export, "--data", folder, *played.keys)
    assert_outlasts_a_kill(serve, played, folder)


def test_a_store_of_format_3_that_an_import_left_with_blob_files_and_that_was_then_killed(serve, played, folder):
    played.imported_by(release(3), "--data", folder)
    load = kill_under_load(serve("--data", folder, *played.keys, program=[release(3)]))
    assert blobs_in(folder)
    assert mekuri("check", "--data", folder, *played.keys).startswith("the store is sound")
    with serve("--data", folder, *played.keys) as server:
        load.settle(server)
    assert_outlasts_a_kill(serve, played, folder)


def test_a_store_of_format_3_in_which_upgraded_games_were_erased_and_its_export(
    serve, played, format_2, folder, tmp_path
):
    shutil.copytree(format_2, folder)
    erased = frozenset(list(played.logs)[:1000])
    server = serve("--data", folder, *played.keys, program=[release(3)])
    for game in erased:
        assert server.send(Request("DELETE", f"/v1/games/{game}", token=ADMIN_TOKEN)).is_ok
    (tmp_path / "export").write_bytes(server.get("/v1/export", ADMIN_TOKEN).body)
    kill_under_load(server)
    assert_outlasts_a_kill(serve, played, folder, erased)

    mekuri("import", tmp_path / "export", "--data", tmp_path / "restored", *played.keys)
    assert_outlasts_a_kill(serve, played, tmp_path / "restored", erased)


@pytest.mark.parametrize("store_format", [1, 2, 3])
def test_a_database(serve, played, database, store_format):
    played.imported_by(release(store_format), "--database-url", database.url)
    played.assert_served_by(serve("--database-url", database.url, *played.keys))
