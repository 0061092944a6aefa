"""Records still verify after the generated classes have read them and written them out again.

It takes a server's URL, and needs scripts/clients/python on its path.
"""

import sys

from mekuri_client import Client
from mekuri_client.api.audits import audit_record, get_record
from mekuri_client.api.games import create_game
from mekuri_client.api.rules import list_rules
from mekuri_client.models import NewGame, NewSeat
from play import accepted


def main(url: str) -> int:
    """Have dolls play a game by each ready house rule, and return 0 if every record comes back `verified`."""
    anyone = Client(url)
    verdicts = set()
    for house in accepted(list_rules.sync(client=anyone)).house_rules:
        setup = NewGame.from_dict({"players": [NewSeat(role="doll").to_dict()] * 3, "rules": house.id})
        record = accepted(get_record.sync(accepted(create_game.sync(client=anyone, body=setup)).game.id, client=anyone))
        verdicts.add(accepted(audit_record.sync(client=anyone, body=record)).verdict)
    print(*verdicts)
    return 0 if verdicts == {"verified"} else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
