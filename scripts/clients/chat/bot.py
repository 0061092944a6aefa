"""A bot that plays in group chats: python3 bot.py SERVER_URL [en|ja]

It speaks Telegram's Bot API, at the address in CHAT_URL. For another service, replace `post` and `listen`.
"""

import json
import os
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SERVER, LANG, CHAT = sys.argv[1].rstrip("/"), (sys.argv[2:] or ["en"])[0], os.environ["CHAT_URL"]


@dataclass
class Table:
    names: dict[int, str] = field(default_factory=dict)  # by the chat's id for each person, in seat order
    path: str = ""  # the game's, once it is dealt
    token: str = ""


def call(url: str, body: object, token: str = "") -> Any:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=60) as reply:
        return json.load(reply)


def post(chat: int, text: str, picture: str = "") -> None:
    # With no parse_mode, a name is shown as text and never read as markup.
    if picture:
        call(f"{CHAT}/sendPhoto", {"chat_id": chat, "caption": text, "photo": picture})
    else:
        call(f"{CHAT}/sendMessage", {"chat_id": chat, "text": text})


def listen() -> Iterator[dict[str, Any]]:
    offset = 0
    while True:
        try:
            for update in call(f"{CHAT}/getUpdates", {"offset": offset, "timeout": 30})["result"]:
                offset = update["update_id"] + 1
                if "text" in update.get("message", {}):
                    yield update["message"]
        except OSError as error:
            print("the chat did not answer:", error, file=sys.stderr)
            time.sleep(5)


def obey(table: Table, person: int, name: str, text: str) -> Iterator[tuple[str, str]]:
    """Gives each reply, with the address of its picture if it has one."""
    command, _, deck = text.partition(" ")
    command = command.partition("@")[0]
    try:
        if command == "/join" and not table.path:
            table.names[person] = name
            yield f"Players: {', '.join(table.names.values())}. Say /deal when everyone is in.", ""
            return
        if command == "/deal" and not table.path:
            made = call(f"{SERVER}/v1/games", {"players": list(table.names.values())}, os.getenv("CREATE_TOKEN", ""))
            game = made["game"]
            table.path, table.token = f"/v1/games/{game['id']}", made["token"]
        elif command == "/draw" and table.path and person in table.names:
            # People count the decks from 1. The server checks that it is this seat's turn.
            choice = {"seat": list(table.names).index(person), "deck": int(deck) - 1 if deck.isdecimal() else None}
            drawn = call(f"{SERVER}{table.path}/draws?lang={LANG}", choice, table.token)
            game = drawn["game"]
            for step, card in zip(drawn["steps"], drawn["cards"], strict=True):
                poem = f"\n{card['upper']}\n{card['lower']}" if card["upper"] else ""
                yield step["text"] + poem, SERVER + card["images"]["portrait"]
        else:
            return
    except HTTPError as refusal:
        yield json.load(refusal)["detail"], ""
        return
    names = [seat["name"] for seat in game["seats"]]
    if result := game["result"]:
        table.names, table.path = {}, ""
        scores = ", ".join(f"{name} {score}" for name, score in zip(names, result["scores"], strict=True))
        yield f"Won by {' and '.join(names[seat] for seat in result['winners'])}. {scores}", ""
    else:
        yield f"{names[game['table']['turn']]}: /draw", ""


tables: dict[int, Table] = {}
for message in listen():
    chat, sender = message["chat"]["id"], message["from"]
    try:
        for reply in list(obey(tables.setdefault(chat, Table()), sender["id"], sender["first_name"], message["text"])):
            post(chat, *reply)
    except (OSError, ValueError) as error:
        print("a message went unanswered:", error, file=sys.stderr)
