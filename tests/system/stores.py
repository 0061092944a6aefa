"""Filling a store, and reading back all that it holds."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from blackbox.client import Request
from commands import ADMIN_TOKEN

RELEASED = Path(__file__).parents[1] / "fixtures/format-1"
# Multiplies the cuts and the damage, and the games that they fall on.
SCALE = int(os.environ.get("MEKURI_FAULT_SCALE", "1"))


def play(server, games, scripted=90, ends=lambda number: True):
    """Eight clients make games that are scripted most of the way, and draw the rest."""

    def one(number):
        script = {"players": 3, "seed": number, "draws": ("01234" * 20)[:scripted]}
        made = server.send(Request("POST", "/v1/games", script)).ok()
        game = made["game"]
        for draw in range(101 - scripted if ends(number) else 3):
            server.send(Request("POST", f"/v1/games/{game['id']}/draws", None, made["token"], str(draw))).ok()
        return game["id"]

    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(one, range(games)))


def logs_in(export):
    """The hashes of each game's events."""
    lines = [json.loads(line) for line in export.splitlines()[1:-1]]
    return {line["game"]: [event["hash"] for event in line["record"]["events"]] for line in lines if "game" in line}


def logs_of(server):
    reply = server.get("/v1/export", ADMIN_TOKEN)
    assert reply.is_ok, reply
    return logs_in(reply.body)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def copy_released(folder, *names):
    folder.mkdir()
    for name in names:
        shutil.copyfile(RELEASED / name, folder / name)
