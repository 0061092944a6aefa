"""TLS between an instance and PostgreSQL."""

import pytest
from blackbox.server import StartError
from cluster import Cluster
from commands import certificate
from playing import Game


@pytest.fixture(scope="module")
def authorities(tmp_path_factory):
    folder = tmp_path_factory.mktemp("authorities")
    return {name: certificate(folder / name, name) for name in ("ours", "another")}


@pytest.fixture(scope="module")
def tls_cluster(authorities):
    with Cluster.temporary() as cluster:
        ours = authorities["ours"]
        cluster.demand_tls(certificate(ours.with_name("server"), "IP:127.0.0.1", issuer=ours))
        yield cluster


@pytest.fixture
def connect(serve, tls_cluster, authorities):
    def connect(query, host="127.0.0.1"):
        url = tls_cluster.new_database().url.replace("127.0.0.1", host)
        return serve("--database-url", f"{url}?{query.format(**authorities)}")

    return connect


@pytest.mark.parametrize(
    "query",
    ["", "sslmode=require", "sslmode=verify-ca&sslrootcert={ours}.crt", "sslmode=verify-full&sslrootcert={ours}.crt"],
)
def test_a_game_is_played_on_a_database_that_demands_tls(connect, query):
    server = connect(query)
    assert server.send(Game.create(server).draw()).is_ok


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("sslmode=verify-full", "certificate"),
        ("sslmode=verify-full&sslrootcert={another}.crt", "certificate"),
        ("sslmode=require&sslrootcert={another}.crt", "certificate"),
        ("sslmode=verify-full&sslrootcert={ours}.missing", "cannot read the sslrootcert file"),
        ("sslmode=disable", "no encryption"),
    ],
)
def test_a_connection_that_cannot_be_trusted_is_refused(connect, query, reason):
    with pytest.raises(StartError, match=f"exit 1: .*{reason}"):
        connect(query)


@pytest.mark.parametrize("mode", ["verify-ca", "verify-full"])
def test_a_certificate_for_another_name_is_refused(connect, mode):
    with pytest.raises(StartError, match=r"exit 1: .*not valid for name"):
        connect(f"sslmode={mode}&sslrootcert={{ours}}.crt", host="localhost")


@pytest.mark.parametrize("mode", ["require", "verify-full"])
def test_a_database_without_tls_is_refused_and_the_password_is_not_shown(serve, database, mode):
    url = database.url.replace("@", ":hunter2@")
    with pytest.raises(StartError, match=r"exit 1: .*does not support TLS") as refusal:
        serve("--database-url", f"{url}?sslmode={mode}")
    assert "hunter2" not in str(refusal.value)
