"""The Windows build, which MEKURI_WINDOWS_BIN names, under Wine. Wine is not Windows: its locks are laxer, for one."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from blackbox.client import Client
from blackbox.load import Load
from blackbox.server import ENVIRONMENT
from commands import ADMIN_TOKEN, SCRIPTS, run
from playing import Game
from stores import RELEASED, logs_in, logs_of

EXE = os.environ.get("MEKURI_WINDOWS_BIN")
FIXTURES = RELEASED.parent
DLLS_OF_WINDOWS_10 = (
    "advapi32 api-ms-win-core-synch-l1-2-0 bcryptprimitives combase crypt32 iphlpapi kernel32 msvcrt ncrypt ntdll "
    "ole32 secur32 shell32 userenv ws2_32"
)

pytestmark = pytest.mark.skipif(not EXE, reason="MEKURI_WINDOWS_BIN is not set")


@pytest.fixture(scope="module")
def wine():
    with tempfile.TemporaryDirectory() as prefix:
        environment = ["env", f"WINEPREFIX={prefix}", "WINEDEBUG=-all", "LC_ALL=C.UTF-8"]
        quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "check": True}
        # Wine's own processes start here and stay, so that none inherits a test's pipes.
        subprocess.run([*environment, "wineserver", "--persistent"], **quietly)
        subprocess.run([*environment, "wine", "wineboot", "--init"], **quietly)
        library = Path(prefix, "drive_c/windows/system32/bcryptprimitives.dll")
        run("x86_64-w64-mingw32-gcc", "-shared", "-o", library, Path(__file__).with_name("bcryptprimitives.c"))
        yield [*environment, "wine"]
        subprocess.run([*environment, "wineserver", "--kill"], **quietly)
        subprocess.run([*environment, "wineserver", "--wait"], **quietly)


@pytest.fixture
def program(wine):
    return [*wine, Path(EXE).absolute()]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "3年 1組" / "百人一首 の ゲーム"


def test_it_needs_no_other_dll_than_windows_has():
    needed = re.findall(r"dll name: (\S+)\.dll", run("x86_64-w64-mingw32-objdump", "-p", EXE).lower())
    assert "kernel32" in needed
    assert set(needed) <= set(DLLS_OF_WINDOWS_10.split())


def test_the_game_in_the_readme_is_played(serve, program, folder):
    server = serve("--data", folder, program=program)
    blocks = re.findall(r"```sh\n(.*?)```", (SCRIPTS.parent / "README.md").read_text(), re.DOTALL)
    script = next(block for block in blocks if "MEKURI_URL" in block)
    *draws, played, replayed = run("env", f"MEKURI_URL=http://127.0.0.1:{server.port}", "bash", "-c", script).split(
        "\n"
    )
    assert (len(draws), json.loads(played)) == (101, json.loads(replayed))


def test_a_kill_loses_nothing_and_a_backup_restores(serve, program, folder):
    load = Load(4)
    for _ in range(2):
        server = serve("--data", folder, program=program)
        load.settle(server)
        with load.running([server]):
            load.play_on(300)
            server.kill()
    with serve("--data", folder, program=program) as server:
        load.check_all(server)

    export, restored = folder.with_name("バックアップ 1.export"), ["--data", folder.with_name("復元 先")]
    restored += ["--key-file", folder / "keys.json"]
    run(*program, "compact", "--data", folder)
    run(*program, "export", export, "--data", folder)
    run(*program, "import", "--resume", export, *restored)
    assert run(*program, "check", *restored).startswith("the store is sound")
    load.check_all(serve(*restored, program=program))


@pytest.mark.parametrize(
    "store", ["format-1", "format-2/stopped", "format-2/killed", "format-3/stopped", "format-3/killed"]
)
def test_a_released_store_opens_whole(serve, program, folder, store):
    release = FIXTURES / store.split("/")[0]
    shutil.copytree(FIXTURES / store, folder)
    if store == "format-1":
        # There it is a store of its own.
        (folder / "journal").unlink()
    options = ["--data", folder, "--key-file", release / "keys.json"]
    assert run(*program, "check", *options).startswith("the store is sound")
    server = serve(*options, program=program)
    assert logs_of(server) == logs_in((release / "export.jsonl").read_text())
    assert not (folder / "replaced").exists()
    assert server.get("/v1/games", ADMIN_TOKEN).ok()["games"]


def test_the_file_to_double_click_hosts_from_a_folder_with_a_japanese_name(wine, folder, cleanup):
    folder.mkdir(parents=True)
    shutil.copy(EXE, folder / "mekuri.exe")
    shutil.copy(SCRIPTS / "dist/play.cmd", folder)
    command = [*wine, "cmd", "/c", "play.cmd", "--port", "0", "--no-browser"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    process = cleanup.enter_context(subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, text=True, **pipes))
    cleanup.callback(run, *wine, "taskkill", "/f", "/im", "mekuri.exe")
    window = ""
    while "To stop" not in window:
        window += (line := process.stdout.readline())
        assert line, window
    assert "AppData\\Local\\mekuri" in window
    client = Client(int(re.search(r"http://localhost:(\d+)/", window)[1]))
    Game.create(client).finish(client)
