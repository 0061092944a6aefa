"""Two instances on one PostgreSQL, behind nginx."""

import time
from datetime import datetime, timedelta
from functools import partial
from itertools import pairwise

from blackbox.client import Request
from blackbox.load import Load
from blackbox.waiting import wait_for
from playing import CARDS, Game, Stream, assert_store_unavailable, at_once, wait_for_watchers


def race(clients, request):
    return at_once(*(partial(client.send, request) for client in clients))


def test_racing_draws_never_double_a_card(pair, front):
    game = Game.create(front)
    replies = [reply for _ in range(18) for reply in race([*pair, front] * 2, game.draw())]
    assert {reply.json()["code"] for reply in replies if not reply.is_ok} == {"game_over"}
    drawn = [reply.json()["events"][0] for reply in replies if reply.is_ok]
    assert sorted(event["card"] for event in drawn) == list(range(1, CARDS + 1))
    for server in pair:
        assert server.events(game.id)[2:-1] == sorted(drawn, key=lambda event: event["seq"])
        assert server.verdict(game.id) == "verified"


def test_of_racing_draws_that_expect_one_version_one_lands(pair, front):
    game = Game.create(front)
    for version in range(2, 12):
        replies = race(pair * 2, game.draw(expected_version=version))
        assert [reply.json()["code"] for reply in replies if not reply.is_ok] == ["version_conflict"] * 3


def test_one_key_through_both_instances_draws_once(pair, front):
    game = Game.create(front)
    for number in range(10):
        first, *others = race([*pair, front] * 2, game.draw(key=f"draw-{number}"))
        assert first.ok()["game"]["table"]["drawn"] == number + 1
        assert others == [first] * 5
    assert front.get(game.path).ok()["table"]["drawn"] == 10


def test_one_key_through_both_instances_creates_once(pair, front):
    made = set()
    for number in range(10):
        create = Request("POST", "/v1/games", {"players": 3}, key=f"a-secret-key-for-game-{number}")
        first, *others = race([*pair, front] * 2, create)
        assert others == [first] * 5
        made.add(first.ok()["game"]["id"])
    assert front.listed_games() == made


def test_a_read_on_one_instance_shows_what_the_other_has_acknowledged(pair):
    game = Game.create(pair[0])
    for writer, reader in [pair, pair[::-1]] * 10:
        assert writer.send(game.draw()).ok()["game"] == reader.get(game.path).ok()


def test_watchers_on_one_instance_see_draws_on_the_other(pair):
    one, other = pair
    game = Game.create(one)

    def draw_once_watched():
        wait_for_watchers(other, 1)
        return one.send(game.draw())

    polled, drawn = at_once(partial(other.get, f"{game.path}/events?after=2&wait=60"), draw_once_watched)
    assert polled.ok()["events"] == drawn.ok()["events"]
    stream = Stream(other, game.id)
    game.finish(one)
    stream.wait_for_end()
    assert stream.events == one.events(game.id)


def test_a_stream_through_nginx_is_unbuffered_and_uncompressed(front):
    game = Game.create(front)
    stream = Stream(front, game.id)
    assert stream.response.headers["Content-Type"] == "text/event-stream; charset=utf-8"
    assert "Content-Encoding" not in stream.response.headers
    # Each event must arrive before the next is made, which a buffer would not allow.
    for _ in range(5):
        [event] = front.send(game.draw()).ok()["events"]
        assert stream.wait_for_event(event["seq"]) == event
    game.finish(front)
    stream.wait_for_end()
    assert stream.events == front.events(game.id)


def test_a_deadline_fires_once(pair, front):
    games = [Game.create(front, turn_seconds=1) for _ in range(6)]
    for game, streams in [(game, [Stream(server, game.id) for server in pair]) for game in games]:
        assert streams[0].wait_for_event(5) == streams[1].wait_for_event(5)
        events = front.events(game.id)[1:]
        assert {event["by"] for event in events[1:]} == {"timeout"}
        times = [datetime.fromisoformat(event["at"]) for event in events]
        assert all(later - earlier >= timedelta(seconds=1) for earlier, later in pairwise(times))
        assert front.verdict(game.id) == "unfinished"


def test_killing_one_instance_in_mid_game_loses_nothing(pair, front):
    doomed, survivor = pair
    load = Load(6)
    with load.running([doomed, survivor, front]):
        stream = Stream(survivor, watched := load.tables[0].game["id"])
        load.play_on(60)
        doomed.kill()
        load.play_on(30)
    load.settle(front)
    with load.running([front]):
        stream.wait_for_end()
    load.check_all(front)
    assert stream.events == front.events(watched)


def test_restarting_postgresql_gives_503s_and_then_recovery(cluster, pair, front):
    game, load = Game.create(front, listed=False), Load(4)
    streams = [Stream(client, game.id) for client in (*pair, front)]
    with load.running(pair), cluster.stopped():
        for client in (*pair, front):
            assert_store_unavailable(client.send(game.draw(key="during-the-outage")))
            assert_store_unavailable(client.get(game.path))
            assert_store_unavailable(client.get("/ready"))
            assert client.get("/health").is_ok
        # An idle stream reads the store every two seconds, and must meet the outage too.
        time.sleep(2.5)

    for server in pair:
        wait_for("an instance to be ready", lambda server=server: server.get("/ready").is_ok)
    [event] = front.send(game.draw(key="during-the-outage")).ok()["events"]
    assert [stream.wait_for_event(3) for stream in streams] == [event] * 3
    load.check_all(front)


def test_instances_announce_their_writes_again_after_losing_their_connections(database, pair):
    """Watchers would get by on their slow poll, so this looks at the database's side."""
    ours = "FROM pg_stat_activity WHERE usename = user AND application_name = 'mekuri'"
    database.sql(f"SELECT pg_terminate_backend(pid, 10000) {ours}")
    for server in pair:
        wait_for("an instance to be ready", lambda server=server: server.get("/ready").is_ok)
        database.wait_to_hear(partial(Game.create, server))
