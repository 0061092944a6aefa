"""Plays a whole game with scripts/clients/chat/bot.py in a mock channel: chat.py SERVER_URL"""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue
from urllib.request import urlopen

BOT = Path(__file__).parents[2] / "scripts/clients/chat/bot.py"
SERVER = sys.argv[1]
PEOPLE = {"Aki": 11, "光子": 22, "<b>Chie": 33}
PATIENCE_SECONDS = 60

said: Queue[dict[str, object]] = Queue()
posted: Queue[dict[str, str]] = Queue()


class Channel(BaseHTTPRequestHandler):
    """The three methods of Telegram's Bot API that the bot uses."""

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        updates = []
        if self.path == "/getUpdates":
            updates.append({"update_id": request["offset"], "message": said.get()})
        else:
            posted.put(request)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"ok": True, "result": updates}).encode())

    def log_message(self, *_: object) -> None:
        pass


def hear() -> dict[str, str]:
    return posted.get(timeout=PATIENCE_SECONDS)


def say(name: str, text: str) -> dict[str, str]:
    said.put({"chat": {"id": 1}, "from": {"id": PEOPLE[name], "first_name": name}, "text": text})
    return hear()


def play() -> None:
    say("Aki", "/join")
    assert "3 to 50" in say("Aki", "/deal")["text"]
    for name in PEOPLE:
        listed = say(name, "/join@mekuri_bot")["text"]
    assert listed.startswith("Players: Aki, 光子, <b>Chie."), listed

    turn = say("Aki", "/deal")["text"].removesuffix(": /draw")
    other = next(name for name in PEOPLE if name != turn)
    assert say(other, "/draw")["text"] == f"今は{turn}の番です。{other}の番ではありません。"

    pictures = set()
    while turn in PEOPLE:
        card = say(turn, "/draw")
        assert card["caption"].startswith(turn), card
        pictures.add(card["photo"])
        turn = hear()["text"].removesuffix(": /draw")
    assert turn.startswith("Won by "), turn
    assert pictures == {f"{SERVER}/v1/cards/{number}/portrait.png" for number in range(1, 102)}
    with urlopen(pictures.pop(), timeout=PATIENCE_SECONDS) as picture:
        assert picture.read(4) == b"\x89PNG"
    assert say("Aki", "/join")["text"].startswith("Players: Aki.")
    print(turn)


channel = ThreadingHTTPServer(("127.0.0.1", 0), Channel)
threading.Thread(target=channel.serve_forever, daemon=True).start()
address = {"CHAT_URL": f"http://127.0.0.1:{channel.server_port}"}
with subprocess.Popen([sys.executable, BOT, SERVER, "ja"], env=os.environ | address) as bot:
    try:
        play()
    finally:
        bot.kill()
