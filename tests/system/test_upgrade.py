"""A database of an older format is migrated by the first newer instance, and plays on."""

import json
import shutil

import pytest
from blackbox.client import Request
from commands import ADMIN_TOKEN, SCRIPTS, mekuri, run
from playing import Game
from stores import logs_in

REPOSITORY = SCRIPTS.parent
SAMPLES = "SELECT count(*) FROM pg_stats WHERE schemaname = user AND attname IN ('body', 'aside', 'series', 'pack')"


def restore(database, folder, key_file):
    fixtures = REPOSITORY / "tests/fixtures" / folder
    run("psql", "--no-psqlrc", "--quiet", "--set", "ON_ERROR_STOP=1", "--file", fixtures / "postgres.sql", database.url)
    shutil.copy(fixtures / "keys.json", key_file)
    return json.loads((fixtures / "known.json").read_text()), (fixtures / "export.jsonl").read_bytes()


def as_written_today(export, key_file, folder):
    mekuri("import", "--resume", "--data", folder, "--key-file", key_file, input=export.decode())
    today = (mekuri("export", "--data", folder) + "\n").encode()
    assert logs_in(today) == logs_in(export)
    return today


def assert_retries_repeat(server, known):
    for asked in known["retries"]:
        reply = server.send(Request("POST", asked["path"], asked["body"], asked["token"], asked["key"])).ok()
        assert reply["game"]["signature"] == asked["signature"]


def test_format_1_keeps_its_games_and_its_keys_and_shuts_older_instances_out(serve, shared, database, key_file, folder):
    known, export = restore(database, "format-1", key_file)
    assert "format is older" in mekuri("import", *shared, input=export.decode(), status=2)
    one, other = serve(*shared), serve(*shared)
    assert one.get("/v1/export", ADMIN_TOKEN).body == as_written_today(export, key_file, folder)
    for statement in ("SELECT private FROM mekuri_games", "SELECT FROM mekuri_receipts"):
        with pytest.raises(AssertionError, match="does not exist"):
            database.sql(statement)

    host, guest = (Game(known["playing"]["id"], known["playing"][who]) for who in ("host", "guest"))
    first_draw = host.draw(key="first-draw", deck=2)
    # At every version, so that the retry meets turns on which it could be played again.
    while (game := one.get(host.path).ok())["status"] == "playing":
        assert other.send(first_draw).ok()["events"] == known["first_draw"]["events"]
        assert any(one.send(player.draw()).is_ok for player in (host, guest))
    assert game["result"]["scores"] == known["playing"]["result"]["scores"]
    assert other.send(first_draw).ok()["game"]["signature"] == known["first_draw"]["game"]["signature"]
    assert one.verdict(host.id) == one.verdict(known["finished"]["id"]) == "verified"


def test_format_2_opens_whole(serve, shared, database, key_file, folder):
    known, export = restore(database, "format-2", key_file)
    database.sql("ANALYZE mekuri_games, mekuri_events")
    assert database.sql(SAMPLES) != "0"
    server = serve(*shared)
    assert server.get("/v1/export", ADMIN_TOKEN).body == as_written_today(export, key_file, folder)
    for statement in ("SELECT aside FROM mekuri_games", "SELECT sealed FROM mekuri_games", "TABLE mekuri_memos"):
        with pytest.raises(AssertionError, match="does not exist"):
            database.sql(statement)
    assert database.sql(SAMPLES) == "0"
    assert_retries_repeat(server, known)


@pytest.mark.parametrize("release", ["format-3", "format-4"])
def test_a_later_format_opens_whole(serve, shared, database, key_file, folder, release):
    known, export = restore(database, release, key_file)
    server = serve(*shared)
    with pytest.raises(AssertionError, match="does not exist"):
        database.sql("SELECT metadata FROM mekuri_games")
    assert_retries_repeat(server, known)
    assert server.get("/v1/export", ADMIN_TOKEN).body == as_written_today(export, key_file, folder)
