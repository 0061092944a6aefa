"""Damage to the data folder is never silent, never a panic, and costs only the games that it touches."""

import json
import random
import re
import shutil
import subprocess
import time

import pytest
from blackbox.client import Request
from blackbox.server import BINARY, ENVIRONMENT, Server, StartError
from commands import ADMIN_TOKEN, mekuri
from stores import SCALE, copy_released, files_in, logs_in, logs_of, play


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """One store at three ages, with the games that it had: stopped early, stopped late, and killed later."""
    home, ages = tmp_path_factory.mktemp("history"), {}
    for age, rounds in [("early", 1), ("stopped", 3), ("killed", 1)]:
        with Server(["--data", home / "data", "--admin-token", ADMIN_TOKEN], home / "log").ready() as server:
            for number in range(rounds):
                # Past a checkpoint, so that the file holds older states of the games too.
                time.sleep(1.1 * bool(number))
                games = play(server, 6 + SCALE // 4, ends=lambda number: number % 3)
            assert server.send(Request("DELETE", f"/v1/games/{games[1]}", token=ADMIN_TOKEN)).is_ok
            ages[age] = home / age, logs_of(server)
            if age == "killed":
                [last] = play(server, 1, scripted=0, ends=lambda _: False)
                ages[age][1][last] = [event["hash"] for event in server.events(last)]
                server.kill()
            else:
                server.stop()
        shutil.copytree(home / "data", home / age)
    return ages


def check(folder):
    done = subprocess.run(
        [BINARY, "check", "--json", "--data", folder], capture_output=True, env=ENVIRONMENT, check=False
    )
    assert done.stderr == b""
    return done.returncode, json.loads(done.stdout)


def meet(serve, folder, logs):
    """Does as an operator would. Gives None if all is served, or else the report and the games that were saved."""
    before = files_in(folder)
    status, report = check(folder)
    assert files_in(folder) == before
    try:
        with serve("--data", folder) as server:
            assert (logs_of(server), status) == (logs, 0)
            return None
    except StartError as error:
        refusal = str(error)
    assert re.fullmatch(
        r"exit 1: (.*upgrading the store.*\n)?mekuri: the store in .* is damaged: .*--skip-damaged.*\n", refusal
    )
    saved = logs_in(mekuri("export", "--skip-damaged", "--data", folder))
    assert (status, files_in(folder) == before) == (1, True)
    assert report["sound"] == {"games": len(saved), "events": sum(map(len, saved.values()))}
    return report, saved


def hurt(logs, saved):
    return {game for game in logs if saved.get(game) != logs[game]}


def flip(path, chance):
    content = bytearray(path.read_bytes())
    content[chance.choice([offset for offset, byte in enumerate(content) if byte])] ^= 1 << chance.randrange(8)
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("age", "pattern", "trials"),
    [
        ("stopped", "db", 4),
        ("killed", "db", 4),
        ("killed", "journal", 3),
        ("stopped", "journal", 1),
        ("stopped", "snap.*", 1),
        ("stopped", "conf", 1),
    ],
)
def test_a_flipped_bit_costs_one_game_at_most_and_names_it(history, folder, serve, age, pattern, trials):
    source, logs = history[age]
    for seed in range(trials * SCALE):
        shutil.copytree(source, folder)
        flip(next(folder.glob(pattern)), random.Random(seed))
        if found := meet(serve, folder, logs):
            report, saved = found
            assert len(hurt(logs, saved)) <= 1
            assert hurt(logs, saved) == {each["game"] for each in report["damaged"]}
            # A deleted game comes back only if the bit was in the note of its deletion, and is then named or counted.
            assert saved.keys() <= logs.keys() or report["sound"] != report["counted"]
        print("refused" if found else "served")
        shutil.rmtree(folder)


@pytest.mark.parametrize("name", ["db", "journal"])
@pytest.mark.parametrize("share", [0, 0.5, 0.9])
def test_a_cut_tail_is_refused_and_what_went_with_it_is_counted(history, folder, serve, name, share):
    source, logs = history["killed"]
    shutil.copytree(source, folder)
    content = (folder / name).read_bytes().rstrip(b"\0")
    (folder / name).write_bytes(content[: int(len(content) * share)])
    report, saved = meet(serve, folder, logs)
    assert all(events == logs[game][: len(events)] for game, events in saved.items() if game in logs)
    if name == "db":
        assert report["counted"] == {"games": len(logs), "events": sum(map(len, logs.values()))}
    else:
        assert not hurt(history["stopped"][1], saved)


@pytest.mark.parametrize(
    ("name", "cause"), [("journal", "journal is older than the file db"), ("db", "is older than the file journal")]
)
def test_files_of_different_ages_are_refused(history, folder, serve, name, cause):
    source, logs = history["stopped"]
    shutil.copytree(source, folder)
    shutil.copy(history["early"][0] / name, folder)
    if name == "db":
        next(folder.glob("snap.*")).unlink()
    report, saved = meet(serve, folder, logs)
    assert cause in report["files"]
    assert saved == (logs if name == "journal" else history["early"][1])


@pytest.mark.parametrize("names", [["db"], ["journal"], ["db", "journal"]])
def test_a_missing_file_is_not_taken_for_a_new_store(history, folder, serve, names):
    source, logs = history["stopped"]
    shutil.copytree(source, folder)
    for name in names:
        (folder / name).unlink()
    assert meet(serve, folder, logs)[1] == ({} if "db" in names else logs)


def test_the_sound_games_play_on_in_a_new_folder(history, folder, tmp_path, serve):
    source, logs = history["stopped"]
    shutil.copytree(source, folder)
    victim = min(logs)
    (folder / "db").write_bytes((folder / "db").read_bytes().replace(victim.encode(), b"?" + victim[1:].encode()))
    assert "the store is damaged" in subprocess.getoutput(f"{BINARY} check --data {folder}")

    options = ["--data", tmp_path / "mended", "--key-file", folder / "keys.json"]
    mekuri("export", "--skip-damaged", tmp_path / "saved", "--data", folder)
    mekuri("import", "--resume", tmp_path / "saved", *options)
    assert mekuri("check", *options).startswith("the store is sound")
    assert hurt(logs, logs_of(serve(*options))) == {victim}


def test_a_released_store_that_sled_cannot_read_is_not_upgraded_to_an_empty_one(folder, serve):
    copy_released(folder, "keys.json", "conf", "db")
    (folder / "db").write_bytes(b"?" + (folder / "db").read_bytes()[1:])
    assert meet(serve, folder, {})
