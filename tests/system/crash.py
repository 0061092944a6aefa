#!/usr/bin/env python3
"""Kills a loaded server with SIGKILL, again and again, and checks that nothing is lost or doubled.

After each restart on the same folder every acknowledged event must be there with its hash, every log must audit,
and each request that was in flight, sent again with its idempotency key, must land once.
"""

import argparse
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

from blackbox.client import Client
from blackbox.load import Load, Table
from blackbox.server import BINARY, Server

TABLES = 8
# Past the first checkpoint, which comes after a second.
LONGEST_ROUND_SECONDS = 1.5
LONGEST_START_SECONDS = 0.05


def is_ahead(client: Client, table: Table) -> bool:
    """Whether the table's last draw landed though its reply never came."""
    return len(client.events(table.game["id"])) > int(table.game["version"])


def crash(binary: Path, folder: Path, rounds: int, chance: random.Random) -> str:
    def launch() -> Server:
        return Server(["--data", folder / "data", "--log", "warn"], folder / "log", [binary])

    load, retried, landed = Load(TABLES), 0, 0
    for number in range(rounds + 1):
        # Making a store and recovering one must bear a kill too.
        if number % 4 == 0:
            with launch():
                time.sleep(chance.uniform(0, LONGEST_START_SECONDS))
        with launch() as server:
            server.ready()
            cut_off = [table for table in load.tables if table.in_flight]
            retried += len(cut_off)
            landed += sum(is_ahead(server, table) for table in cut_off)
            if number == rounds:
                load.check_all(server)
                break
            load.settle(server)
            with load.running([server]):
                time.sleep(chance.uniform(0, LONGEST_ROUND_SECONDS))
                assert server.process.poll() is None, "the server ended by itself"
                server.kill()
    games = sum(len(table.promised) for table in load.tables)
    return (
        f"{rounds} kills, {load.draws} acknowledged draws in {games} games, none lost, every log audits; "
        f"{retried} requests retried ({landed} had landed), none doubled"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100, help="how many kills under load (default: 100)")
    parser.add_argument("--seed", type=int, default=1, help="decides when the kills come (default: 1)")
    parser.add_argument("--binary", type=Path, default=BINARY, help="default: $MEKURI_BIN, or the debug build")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    if not options.binary.is_file():
        parser.error(f"there is no binary at {options.binary}")
    if not __debug__:
        parser.error("the checks are assertions, which -O turns off")
    folder = Path(tempfile.mkdtemp(prefix="mekuri-crash-"))
    try:
        summary = crash(options.binary.absolute(), folder, options.rounds, random.Random(options.seed))
    except BaseException:
        print(f"the store and the last log are kept in {folder}", file=sys.stderr)
        raise
    shutil.rmtree(folder)
    print(f"seed {options.seed}: {summary}")


if __name__ == "__main__":
    main()
