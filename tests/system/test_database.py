"""PostgreSQL's tables: their version, locks and changes behind the server's back, and what deletion leaves."""

import json
import subprocess

import pytest
from blackbox.client import Request
from blackbox.server import BINARY, StartError
from blackbox.waiting import wait_for
from commands import ADMIN_TOKEN, mekuri
from playing import Game, Stream, assert_store_unavailable

FORGED = """replace(body, '"by":"host"', '"by":"doll"')"""
ALTERATIONS = {
    "an event": f"UPDATE mekuri_events SET body = {FORGED} WHERE seq = 4",
    "a hash": "UPDATE mekuri_events SET hash = sha256(hash) WHERE seq = 4",
    "a gap": "DELETE FROM mekuri_events WHERE seq = 4",
    "the end cut off": "DELETE FROM mekuri_events WHERE seq > 4; UPDATE mekuri_games SET version = 4",
    "not JSON": "UPDATE mekuri_events SET body = 'nonsense' WHERE seq = 4",
    "the signature": "UPDATE mekuri_games SET signature = set_bit(signature, 400, 1 - get_bit(signature, 400))",
}


def test_a_newer_format_is_refused_and_left_alone(serve, shared, database):
    serve(*shared).stop()
    database.sql("UPDATE mekuri_meta SET value = '5' WHERE name = 'format'")
    with pytest.raises(StartError, match=r"exit 1: .*format version 5.*newer mekuri"):
        serve(*shared)
    assert database.sql("SELECT value FROM mekuri_meta WHERE name = 'format'") == "5"


def test_an_instance_that_waits_to_start_can_be_stopped(serve, launch, shared, database):
    serve(*shared).stop()
    with database.holding("LOCK mekuri_meta"):
        server = launch(*shared)
        wait_for("the start to be held up", database.blocked)
        assert server.stop() == 0


def test_a_draw_that_the_database_holds_up_gets_a_503_and_lands_once_when_retried(serve, shared, database):
    server = serve(*shared)
    game = Game.create(server)
    with database.holding("SELECT FROM mekuri_games FOR UPDATE"):
        assert_store_unavailable(server.send(game.draw(key="held-up")))
        # Statements that were given up on must not pile up until the database has no connections left.
        wait_for("the statement to be ended", lambda: not database.blocked())
    assert server.send(game.draw(key="held-up")).ok()["game"]["version"] == 3
    assert len(server.events(game.id)) == 3


def assert_audit_fails(server, game):
    audit = server.get(f"{game.path}/audit")
    assert (audit.json()["verdict"] if audit.is_ok else audit.json()["code"]) in ("invalid", "unreadable_record")


@pytest.mark.parametrize("alteration", ALTERATIONS)
def test_an_altered_log_fails_its_audit_and_cannot_be_played_on(serve, shared, database, alteration):
    server = serve(*shared)
    game = Game.create(server)
    for _ in range(5):
        server.send(game.draw()).ok()
    database.sql(ALTERATIONS[alteration])
    rows = database.rows()
    assert_audit_fails(server, game)

    # The first instance has the true game in memory. This one has only the database to go by.
    server = serve(*shared)
    assert_audit_fails(server, game)
    assert server.send(game.draw()).json()["code"] == "internal"
    assert database.rows() == rows
    sound = Game.create(server)
    assert server.listed_games() == {sound.id}


def test_an_ended_game_that_is_altered_is_no_longer_verified(serve, shared, database):
    server = serve(*shared)
    game = Game.create(server)
    game.finish(server)
    assert server.verdict(game.id) == "verified"
    database.sql("UPDATE mekuri_events SET pack = set_bit(pack, 4000, 1 - get_bit(pack, 4000))")
    reply = server.get(f"{game.path}/audit").json()
    assert reply.get("verdict", reply.get("code")) in ("invalid", "unreadable_record", "internal")


def test_check_names_a_damaged_game_and_retention_deletes_it(serve, shared, database):
    server = serve(*shared)
    sound, damaged = Game.create(server), Game.create(server)
    damaged.finish(server)
    assert mekuri("check", *shared).startswith("the store is sound")
    database.sql(f"UPDATE mekuri_events SET pack = substr(pack, 1, 99) WHERE game = '{damaged.id}'")
    report = json.loads(subprocess.run([BINARY, "check", "--json", *shared], capture_output=True, check=False).stdout)
    assert ([game["game"] for game in report["damaged"]], report["sound"]["games"]) == ([damaged.id], 1)
    mekuri("check", *shared, status=1)

    serve(*shared, "--retention", "1s")
    database.wait_until(f"ARRAY(SELECT DISTINCT game FROM mekuri_events) = '{{{sound.id}}}'")


def test_deleting_a_game_leaves_no_rows_and_no_trace_on_the_other_instance(database, pair):
    one, other = pair
    game = Game.create(one, seed="gone")
    other.send(game.draw(key="a-key")).ok()
    stream = Stream(other, game.id)
    assert one.send(Request("DELETE", game.path, token=ADMIN_TOKEN)).status == 204
    assert database.rows() == 0
    stream.wait_for_end()
    for server in pair:
        assert server.get(game.path).status == server.send(game.draw(key="a-key")).status == 404


def test_retention_deletes_ended_games_only_and_leaves_no_rows(serve, shared, database):
    one, other = (serve(*shared, "--retention", "1s") for _ in range(2))
    playing = Game.create(one)
    rows = database.rows()
    finished, abandoned = Game.create(one), Game.create(other)
    other.send(finished.draw(key="a-key")).ok()
    finished.finish(other)
    one.send(Request("POST", f"{abandoned.path}/abandon", token=abandoned.token, key="a-key")).ok()
    wait_for("the ended games to go", lambda: one.listed_games() == {playing.id})
    assert database.rows() == rows
