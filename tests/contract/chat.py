"""Plays with scripts/clients/chat/bot.py in a mock of Telegram: chat.py SERVER_URL"""

import email
import email.policy
import itertools
import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Empty, Queue
from typing import Any
from urllib.parse import parse_qsl

BOT = Path(__file__).parents[2] / "scripts/clients/chat/bot.py"
SERVER = sys.argv[1]
PEOPLE = {"Aki": 11, "光子": 22, "<b>Chie": 33}
ITSELF = {"id": 1, "is_bot": True, "first_name": "Mekuri", "username": "mekuri_bot"}
# The bot keeps a group to 20 posts a minute, so the whole game is played in a chat that is none.
UNLIMITED, FORUM = {"id": 1, "type": "private"}, {"id": -100, "type": "supergroup", "is_forum": True}
TOO_MANY = {"ok": False, "error_code": 429, "description": "Too Many Requests", "parameters": {"retry_after": 1}}
NO_PICTURES = {"ok": False, "error_code": 400, "description": "Bad Request: not enough rights to send photos"}
PATIENCE_SECONDS = 60

said: Queue[Any] = Queue()
posted: Queue[Any] = Queue()
# By method, what the next calls get in place of success. None cuts the reply off.
mishaps: dict[str, list[Any]] = {"getUpdates": [], "sendPhoto": []}
numbers = itertools.count(1)


class Telegram(BaseHTTPRequestHandler):
    """The few methods of the Bot API that the bot uses."""

    def do_POST(self) -> None:
        method, request = self.path.removeprefix("/bot1:secret/"), self.parameters()
        waiting = mishaps.get(method)
        answer: Any = waiting.pop(0) if waiting else {"ok": True, "result": result_of(method, request)}
        body = json.dumps(answer).encode()
        with suppress(ConnectionError):
            self.send_response(answer.get("error_code", 200) if answer else 200)
            self.send_header("Content-Length", str(len(body) if answer else 1000))
            self.end_headers()
            self.wfile.write(body)

    def parameters(self) -> dict[str, Any]:
        body, kind = self.rfile.read(int(self.headers["Content-Length"] or 0)), self.headers["Content-Type"] or ""
        if not kind.startswith("multipart/"):
            return dict(parse_qsl(body.decode()))
        form: Any = email.message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body, policy=email.policy.HTTP)
        parts = {it.get_param("name", header="content-disposition"): it.get_payload(decode=True) for it in form.walk()}
        return {name: value if name == "photo" else value.decode() for name, value in parts.items() if name}

    def log_message(self, *_: object) -> None:
        pass


def result_of(method: str, request: Any) -> object:
    if method == "getMe":
        return ITSELF
    if method == "getUpdates":
        with suppress(Empty):
            return [{"update_id": next(numbers), "message": said.get(timeout=0.2)}]
        return []
    if method.startswith("send"):
        posted.put({"text": request.get("caption"), **request})
        return {"message_id": next(numbers), "date": 1, "chat": UNLIMITED}
    return True


def hear() -> Any:
    return posted.get(timeout=PATIENCE_SECONDS)


def tell(name: str, text: str, topic: int | None = None) -> None:
    place = {"chat": FORUM, "message_thread_id": topic, "is_topic_message": True} if topic else {"chat": UNLIMITED}
    command = {"type": "bot_command", "offset": 0, "length": len(text.split()[0])}
    sender = {"id": PEOPLE[name], "is_bot": False, "first_name": name}
    said.put({"message_id": next(numbers), "date": 1, "from": sender, "text": text, "entities": [command], **place})


def say(name: str, text: str, topic: int | None = None) -> Any:
    tell(name, text, topic)
    return hear()


def turn_after(post: Any) -> str:
    return str(post["text"].splitlines()[-1].removesuffix(": /draw"))


def play_a_whole_game() -> None:
    mishaps["getUpdates"].append(None)
    tell("光子", "/join@other_bot")
    assert say("Aki", "/join")["text"].startswith("Players: Aki.")
    assert "3 to 50" in say("Aki", "/deal")["text"]
    listed = [say(name, "/join@mekuri_bot")["text"] for name in PEOPLE][-1]
    assert listed.startswith("Players: Aki, 光子, <b>Chie."), listed

    turn = turn_after(say("Aki", "/deal"))
    other = next(name for name in PEOPLE if name != turn)
    assert say(other, "/draw")["text"] == f"今は{turn}の番です。{other}の番ではありません。"
    assert say(turn, "/draw 6")["text"] == "The decks are 1 to 5."
    mishaps["sendPhoto"] += [TOO_MANY, NO_PICTURES]
    posts = [say(turn, "/draw\N{IDEOGRAPHIC SPACE}\N{FULLWIDTH DIGIT TWO}")]
    while (turn := turn_after(posts[-1])) in PEOPLE:
        posts.append(say(turn, "/draw 2" if len(posts) <= 20 else "/draw"))
        if len(posts) == 21:
            # The first draw was from this deck too, so it has run out.
            assert "もう札がありません" in posts[-1]["text"], posts[-1]["text"]
            posts[-1] = say(turn, "/draw")
    assert turn.startswith("Won by "), turn
    assert (len(posts), "photo" in posts[0]) == (101, False)
    assert len({post["photo"] for post in posts[1:] if post["photo"].startswith(b"\x89PNG")}) > 90
    print(turn)


def leave_a_game_in_a_topic() -> None:
    for name in PEOPLE:
        say(name, "/join", topic=7)
    assert say("Aki", "/join", topic=8)["text"].startswith("Players: Aki.")
    posts = [say("Aki", "/deal", topic=7), *(hear() for _ in range(7))]
    assert {post["message_thread_id"] for post in posts} == {"7"}
    assert ["photo" in post for post in posts] == [False, *[True] * 6, False]
    assert posts[-1]["text"].startswith("Nobody is playing")


@contextmanager
def bot(**settings: str) -> Iterator[None]:
    address = f"http://127.0.0.1:{telegram.server_port}/bot1:secret"
    environment = os.environ | {"CHAT_URL": address} | settings
    with subprocess.Popen([sys.executable, BOT, SERVER, "ja"], env=environment) as process:
        try:
            yield
        finally:
            process.terminate()


telegram = ThreadingHTTPServer(("127.0.0.1", 0), Telegram)
threading.Thread(target=telegram.serve_forever, daemon=True).start()
with bot():
    play_a_whole_game()
with bot(TURN_SECONDS="1"):
    leave_a_game_in_a_topic()
