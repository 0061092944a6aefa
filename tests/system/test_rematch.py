"""A rematch through two instances on one PostgreSQL."""

from functools import partial

from blackbox.client import Request
from playing import Game, at_once, wait_for_watchers


def test_both_instances_make_one_rematch_and_hold_its_seats(pair):
    one, other = pair
    game = Game.create(one, players=["Aki", {"role": "open"}, {"role": "open"}])
    ben, chie = (one.send(Request("POST", f"{game.path}/join", {"name": name})).ok() for name in ("Ben", "Chie"))
    one.send(Request("POST", f"{game.path}/abandon", token=game.token)).ok()

    def ask_once_awaited():
        wait_for_watchers(other, 1)
        ask = Request("POST", f"{game.path}/rematch", token=game.token)
        return at_once(*(partial(server.send, ask) for server in (one, other, one)))

    heard, asked = at_once(partial(other.get, f"{game.path}/rematch?wait=60", ben["token"]), ask_once_awaited)
    made = asked[0].ok()
    assert [reply.ok() for reply in asked] == [made] * 3
    assert heard.ok() == {"rematch": made["game"]["id"]}

    path = f"/v1/games/{made['game']['id']}"
    stranger = Request("POST", f"{path}/join", {"name": "Eve"})
    assert other.send(stranger).json()["code"] == "table_full"
    one.send(Request("POST", f"{path}/leave", {"seat": 1}, token=made["token"])).ok()
    # This instance still has the reservation in its cache.
    assert other.send(Request("POST", f"{path}/join", token=ben["token"])).json()["code"] == "unauthorized"
    assert other.send(stranger).ok()["seat"] == 1
    assert one.send(Request("POST", f"{path}/join", token=chie["token"])).ok()["game"]["status"] == "playing"
