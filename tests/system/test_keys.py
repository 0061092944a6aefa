"""The key file of instances that share a database."""

import shutil

import pytest
from blackbox.load import Load
from blackbox.server import StartError
from commands import mekuri
from playing import Game


@pytest.mark.parametrize("attempt", range(3))
def test_instances_that_start_together_agree_on_new_tables_and_keys(launch, shared, key_file, attempt):
    one, other = [server.ready() for server in [launch(*shared), launch(*shared)]]
    assert one.get("/v1/keys").ok() == other.get("/v1/keys").ok()
    assert other.send(Game.create(one).draw()).is_ok
    assert key_file.stat().st_mode & 0o777 == 0o600


def test_another_servers_key_file_is_refused(serve, shared, database, folder):
    serve(*shared)
    serve("--data", folder).stop()
    with pytest.raises(StartError, match=r"exit 1: .*another server's keys"):
        serve("--database-url", database.url, "--key-file", folder / "keys.json")


def test_a_missing_key_file_is_refused_and_not_made_again(serve, shared, key_file):
    serve(*shared).stop()
    key_file.unlink()
    with pytest.raises(StartError, match=r"exit 1: .*is missing"):
        serve(*shared)
    assert not key_file.exists()


def test_a_key_file_from_before_a_rotation_is_refused(serve, shared, database, key_file, tmp_path):
    serve(*shared).stop()
    old = shutil.copy(key_file, tmp_path / "old.json")
    mekuri("rotate-key", "--key-file", key_file)
    serve(*shared)
    with pytest.raises(StartError, match=r"exit 1: .*before a key rotation"):
        serve("--database-url", database.url, "--key-file", old)


def test_a_rolling_rotation_keeps_games_tokens_and_audits(serve, shared, key_file, pair):
    def signer(reply):
        return reply.ok()["game"]["signature"]["key"]

    (first, second), load = pair, Load(2)
    game, ended = Game.create(first, listed=False), Game.create(first, listed=False)
    ended.finish(first)
    old = signer(first.send(game.draw()))
    mekuri("rotate-key", "--key-file", key_file)

    with load.running([second]):
        assert first.stop() == 0
        first = serve(*shared)
    new = signer(first.send(game.draw()))
    assert new != old
    assert second.verdict(game.id) == "unfinished"
    assert signer(second.send(game.draw())) == old
    load.settle(first)

    with load.running([first]):
        assert second.stop() == 0
        second = serve(*shared)
    assert signer(second.send(game.draw())) == new
    game.finish(second)
    for server in (first, second):
        assert server.get("/v1/keys").ok()["keys"] == [
            {"key": new, "status": "active"},
            {"key": old, "status": "retired"},
        ]
        assert server.verdict(game.id) == server.verdict(ended.id) == "verified"
        load.check_all(server)
