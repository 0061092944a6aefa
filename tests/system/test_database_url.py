"""URLs and variables that libpq takes."""

import ctypes
import itertools
import socket

import pytest
from blackbox.server import BINARY, StartError
from commands import mekuri


@pytest.mark.parametrize(
    "query",
    [
        "target_session_attrs=primary&load_balance_hosts=random",
        "target_session_attrs=prefer-standby",
        "gssencmode=disable&client_encoding=LATIN1&keepalives_count=3&keepalives_idle=99999",
    ],
)
def test_a_url_with_libpqs_parameters_is_served(serve, cluster, database, query):
    host, port = cluster.address.split(":")
    server = serve("--database-url", f"{database.url.replace(cluster.address, host)}?port={port}&{query}")
    assert server.get("/ready").is_ok


def libpq_parameters():
    class Option(ctypes.Structure):
        _fields_ = [("keyword", ctypes.c_char_p), ("more", ctypes.c_char_p * 5), ("size", ctypes.c_int)]

    parse = ctypes.CDLL("libpq.so.5").PQconninfoParse
    parse.restype = ctypes.POINTER(Option)
    return [option.keyword.decode() for option in itertools.takewhile(lambda option: option.keyword, parse(b"", None))]


def test_every_parameter_of_the_installed_libpq_is_known(tmp_path):
    names = libpq_parameters()
    assert "sslmode" in names
    url = "postgres://?" + "".join(f"{name}=&" for name in names) + "sslmode=the-end"
    assert "sslmode must be" in mekuri("export", tmp_path / "export", "--database-url", url, status=2)


def test_a_password_comes_from_its_variable_or_its_file_and_is_never_shown(serve, cluster, database, tmp_path):
    def serve_with(variable):
        return serve("--database-url", database.url, program=["env", f"HOME={tmp_path}", variable, BINARY])

    user, rules = database.sql("SELECT user"), cluster.folder / "data/pg_hba.conf"
    database.sql("ALTER USER current_user PASSWORD 'hunter2'")
    rules.write_text(f"host all {user} all scram-sha-256\n{rules.read_text()}")
    cluster.control("restart")
    assert serve_with("PGPASSWORD=hunter2").get("/ready").is_ok
    with pytest.raises(StartError, match="password authentication failed") as refusal:
        serve_with("PGPASSWORD=hunter3")
    assert "hunter" not in str(refusal.value)

    (tmp_path / ".pgpass").touch(0o600)
    (tmp_path / ".pgpass").write_text(f"{cluster.address}:postgres:{user}:hunter2\n")
    server = serve_with("PGSERVICE=of-another-program")
    assert server.get("/ready").is_ok
    assert "PGSERVICE is not supported" in server.log.read_text()


def test_a_silent_host_is_waited_for_once_and_the_next_is_tried(serve, database):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = database.url.replace("@", f"@127.0.0.1:{silent.getsockname()[1]},")
        assert serve("--database-url", f"{url}?connect_timeout=3").get("/ready").is_ok
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()
