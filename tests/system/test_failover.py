"""A primary that turns read-only, loses its standby, or gives way to its replica."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from blackbox.client import Request
from blackbox.load import Load
from blackbox.waiting import wait_for
from cluster import Cluster
from commands import ADMIN_TOKEN
from playing import Game, Stream, assert_store_unavailable, at_once

WAITING = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


@pytest.fixture
def primary(cleanup):
    return cleanup.enter_context(Cluster.temporary())


@pytest.fixture
def replica(primary, cleanup):
    return cleanup.enter_context(Cluster.temporary(primary))


@pytest.fixture
def instance(serve, primary, replica):
    """A server that has the replica as its first host."""
    return serve("--database-url", primary.new_database().url.replace("@", f"@{replica.address},"))


def wait_for_log(server, message):
    wait_for(f"the log to say that {message}", lambda: message in server.log.read_text())


def promote(replica, server):
    replica.admin.sql("SELECT pg_promote()")
    wait_for_log(server, "the database is back")
    assert server.get("/ready").is_ok


def losses(server):
    lines = [json.loads(line) for line in server.log.read_text().splitlines() if "has lost acknowledged" in line]
    return {line["game"]: line["writes"] for line in lines}


def test_a_database_that_was_read_only_is_written_to_again_at_once(serve, shared, cluster, database):
    server, user = serve(*shared), database.sql("SELECT user")
    game = Game.create(server)
    database.wait_to_hear(partial(Game.create, server))
    cluster.admin.sql(f"ALTER USER {user} SET default_transaction_read_only = on")
    cluster.admin.sql(f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE usename = '{user}'")
    wait_for_log(server, "looking for the database again")
    assert_store_unavailable(server.send(game.draw()))
    assert_store_unavailable(server.get("/ready"))
    # These fill the pool with sessions that stay read-only.
    assert all(reply.is_ok for reply in at_once(*[partial(server.get, f"{game.path}/record")] * 16))

    cluster.admin.sql(f"ALTER USER {user} RESET default_transaction_read_only")
    assert [server.send(game.draw()).status for _ in range(30)] == [200] * 30
    assert server.get("/ready").is_ok
    database.wait_to_hear(partial(Game.create, server))


def test_an_instance_that_only_reads_leaves_a_primary_that_turns_read_only(primary, replica, instance):
    game = Game.create(instance)
    replica.wait_to_match(primary)
    primary.configure(default_transaction_read_only="on")
    replica.admin.sql("SELECT pg_promote()")
    replica.admin.sql("DELETE FROM test_1.mekuri_games")
    wait_for("a read from the new primary", lambda: instance.get(game.path).status == 404)
    primary.admin.wait_until("NOT EXISTS (SELECT FROM pg_stat_activity WHERE application_name = 'mekuri')")


def test_promoting_a_synchronous_replica_under_load_loses_nothing(primary, replica, instance):
    primary.configure(synchronous_standby_names="*")
    primary.admin.wait_until("sync_state = 'sync' FROM pg_stat_replication")
    game, deleted, load = Game.create(instance, listed=False), Game.create(instance), Load(6)
    assert instance.send(Request("DELETE", deleted.path, token=ADMIN_TOKEN)).is_ok
    stream = Stream(instance, game.id)
    with load.running([instance]):
        load.play_on(100)
        primary.control("crash")
    assert_store_unavailable(instance.get(game.path))
    promote(replica, instance)

    load.check_all(instance)
    [event] = instance.send(game.draw()).ok()["events"]
    assert stream.wait_for_event(3) == event
    assert losses(instance) == {}


def test_promoting_a_replica_that_lags_logs_every_lost_write(primary, replica, instance):
    def acknowledged():
        return Counter({game: len(hashes) for table in load.tables for game, hashes in table.promised.items()})

    cached, deleted, load = Game.create(instance), Game.create(instance), Load(4)
    with load.running([instance]):
        load.play_on(20)
    replica.wait_to_match(primary)
    replica.configure(primary_conninfo="")
    primary.admin.wait_until("NOT EXISTS (TABLE pg_stat_replication)")
    replicated = acknowledged()

    first_draw, _ = (instance.send(cached.draw()).ok()["events"][0] for _ in range(2))
    new = Game.create(instance)
    assert instance.send(Request("DELETE", deleted.path, token=ADMIN_TOKEN)).is_ok
    with load.running([instance]):
        load.play_on(20)
        primary.control("crash")
    promote(replica, instance)
    assert losses(instance) == {cached.id: 2, new.id: 1, deleted.id: 1, **(acknowledged() - replicated)}

    # The instance has these two in memory, ahead of the database, and must not build on that.
    assert instance.send(new.draw()).status == 404
    assert instance.send(cached.draw(expected_version=4)).json()["code"] == "version_conflict"
    [again] = instance.send(cached.draw()).ok()["events"]
    assert (again["seq"], again["card"]) == (3, first_draw["card"])
    assert instance.verdict(cached.id) == "unfinished"


@pytest.fixture
def without_standby(serve, cluster, database):
    """A server and its game, on a primary whose synchronous standby is away."""
    database.sql("ALTER USER current_user SET client_min_messages = error")
    server = serve("--database-url", database.url)
    game = Game.create(server)
    cluster.configure(synchronous_standby_names="away")
    yield server, game
    cluster.configure(synchronous_standby_names="")


def test_a_write_that_the_standby_lacks_is_not_acknowledged_even_when_retried(cluster, without_standby):
    server, game = without_standby
    with ThreadPoolExecutor() as background:
        for _ in ("the write", "its retry, which finds the memo"):
            reply = background.submit(server.send, game.draw(key="once"))
            while not reply.done():
                cluster.admin.sql(f"SELECT pg_cancel_backend(pid) {WAITING}")
            assert_store_unavailable(reply.result())
    cluster.configure(synchronous_standby_names="")
    assert server.send(game.draw(key="once")).ok()["game"]["version"] == 3


def test_writes_do_not_pile_up_while_the_standby_is_away(cluster, without_standby):
    server, game = without_standby
    assert_store_unavailable(server.get("/ready"))
    for _ in range(3):
        assert_store_unavailable(server.send(Request("POST", "/v1/games", {"players": 3})))
    assert cluster.admin.sql(f"SELECT count(*) {WAITING}") == "1"
    assert server.get(game.path).is_ok
    cluster.configure(synchronous_standby_names="")
    wait_for("the instance to be ready", lambda: server.get("/ready").is_ok)
    assert server.send(game.draw()).is_ok
