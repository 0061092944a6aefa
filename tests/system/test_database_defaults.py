"""What other roles learn from a database, poolers in front of it, and its outages."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from blackbox.client import Request
from blackbox.server import StartError
from blackbox.waiting import wait_for
from playing import Game, assert_store_unavailable, at_once


def test_another_role_reads_no_row_and_hears_no_id(serve, shared, cluster, database, key_file):
    stranger, owner = cluster.new_database(), urlsplit(database.url).username
    database.sql(f"GRANT USAGE ON SCHEMA {owner} TO PUBLIC; ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO PUBLIC")
    server = serve(*shared)
    games = []
    heard = stranger.wait_to_hear(lambda: games.append(Game.create(server)))
    assert not any(game.id in heard or game.id.encode().hex() in heard for game in games)
    tables = database.sql("SELECT tablename FROM pg_tables WHERE schemaname = user").split()
    assert {stranger.sql(f"SELECT count(*) FROM {owner}.{table}") for table in tables} == {"0"}

    database.sql(f"GRANT CREATE ON SCHEMA {owner} TO PUBLIC")
    with pytest.raises(StartError, match="connect as the owner"):
        serve("--database-url", f"{stranger.url}?options=-csearch_path%3D{owner}", "--key-file", key_file)


@pytest.fixture
def pgbouncer(cluster, database, cleanup):
    def start(mode, *more):
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        with socket.create_server(("127.0.0.1", 0)) as unused:
            port = unused.getsockname()[1]
        (folder / "users").write_text(f'"{urlsplit(database.url).username}" ""\n')
        settings = [f"listen_port={port}", "listen_addr=127.0.0.1", "unix_socket_dir=", f"pool_mode={mode}", *more]
        settings += ["auth_type=trust", f"auth_file={folder / 'users'}"]
        databases = f"*=host=127.0.0.1 port={urlsplit(database.url).port}"
        (folder / "ini").write_text("\n".join(["[databases]", databases, "[pgbouncer]", *settings, ""]))
        program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
        user = ["--user", "nobody"] if os.geteuid() == 0 else []
        process = cleanup.enter_context(subprocess.Popen([program, *user, folder / "ini"], stderr=subprocess.DEVNULL))
        cleanup.callback(process.kill)

        def is_listening():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        wait_for("PgBouncer", is_listening)
        return database.url.replace(cluster.address, f"127.0.0.1:{port}")

    return start


@pytest.mark.parametrize("settings", [["transaction"], ["transaction", "server_round_robin=1"], ["statement"]])
def test_a_pooler_that_shares_sessions_is_refused_by_name(serve, pgbouncer, database, settings):
    with pytest.raises(StartError, match="PgBouncer"):
        serve("--database-url", pgbouncer(*settings))
    assert database.sql("SELECT count(*) FROM pg_tables WHERE schemaname = user") == "0"


def test_a_pooler_in_session_mode_is_served(serve, pgbouncer):
    server = serve("--database-url", pgbouncer("session"))
    assert server.send(Game.create(server).draw()).is_ok


@pytest.mark.parametrize("bound_by", ["role", "pooler"])
def test_sixty_tables_share_six_connections(serve, pgbouncer, cluster, database, bound_by):
    if bound_by == "role":
        cluster.admin.sql(f"ALTER ROLE {urlsplit(database.url).username} CONNECTION LIMIT 6")
    server = serve(
        "--database-url", database.url if bound_by == "role" else pgbouncer("session", "default_pool_size=6")
    )

    def table():
        game = Game.create(server)
        # A repeated draw and a list each take a connection to themselves.
        requests = [game.draw(key=str(number // 2)) for number in range(20)] + [Request("GET", "/v1/games")]
        return {server.send(request).status for request in requests}

    assert set().union(*at_once(*[table] * 60)) == {200}


def test_a_turn_that_ran_out_while_the_database_was_down_is_given_again(serve, shared, cluster):
    server = serve(*shared)
    time.sleep(4)
    game = Game.create(server, turn_seconds=4)
    with cluster.stopped():
        assert_store_unavailable(server.send(game.draw()))
        time.sleep(4)
    wait_for("the database", lambda: server.get("/ready").is_ok)
    time.sleep(1.5)
    server.send(game.draw()).ok()
    assert next(event["by"] for event in server.events(game.id) if event["type"] == "drew") == "host"
