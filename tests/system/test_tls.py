"""TLS between an instance and PostgreSQL."""

import shutil
from urllib.parse import urlsplit

import pytest
from blackbox.server import BINARY, StartError
from cluster import Cluster
from commands import certificate, run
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


def test_hostaddr_says_where_to_connect_and_host_whose_certificate_to_expect(connect):
    verified = "hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert={ours}.crt"
    assert connect(verified, host="").get("/ready").is_ok
    with pytest.raises(StartError, match=r"exit 1: .*not valid for name"):
        connect(verified, host="localhost")


@pytest.fixture(scope="module")
def changing_cluster():
    with Cluster.temporary() as cluster:
        yield cluster


@pytest.fixture
def openssl(tmp_path):
    return lambda command: run("openssl", *command.split(), cwd=tmp_path)


@pytest.fixture
def show(changing_cluster, serve, tmp_path):
    """Shows server.crt from now on, and gives a way to log in with a password."""

    def show():
        changing_cluster.demand_tls(tmp_path / "server", login="scram-sha-256")
        database = changing_cluster.new_database()
        changing_cluster.admin.sql(f"ALTER USER {urlsplit(database.url).username} PASSWORD 'hunter2'")
        return lambda query: serve("--database-url", f"{database.url}?password=hunter2&{query}")

    return show


@pytest.mark.parametrize("version", [1, 3])
def test_the_certificates_of_postgresqls_manual_serve_where_no_check_is_asked_for(show, openssl, version):
    openssl("req -new -x509 -nodes -text -out root.crt -keyout root.key -subj /CN=root")
    if version == 1:
        openssl("req -new -nodes -text -out server.csr -keyout server.key -subj /CN=db")
        openssl("x509 -req -in server.csr -text -CA root.crt -CAkey root.key -CAcreateserial -out server.crt")
    else:
        openssl("req -new -x509 -nodes -text -out server.crt -keyout server.key -subj /CN=db")
    if f"Version: {version}" not in openssl("x509 -in server.crt -text"):
        pytest.skip("OpenSSL 3.2 and later make only version 3")
    connect = show()
    for query in ("", "sslmode=require&channel_binding=require", "ssl_max_protocol_version=TLSv1.2"):
        assert connect(query).get("/ready").is_ok
    with pytest.raises(StartError, match=r"exit 1: .*use sslmode=require without sslrootcert"):
        connect("sslmode=verify-ca&sslrootcert=root.crt")


@pytest.mark.parametrize(
    ("authority", "digest", "leaf"),
    [
        ("P-521", "sha256", "P-521"),
        ("P-521", "sha384", "P-256"),
        ("P-384", "sha512", "P-384"),
        ("P-256", "sha512", "P-256"),
    ],
)
def test_every_curve_is_checked_with_every_digest(show, openssl, authority, digest, leaf):
    new = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve"
    for name in ("root", "impostor"):
        openssl(f"{new}:{authority} -out {name}.crt -keyout {name}.key -subj /CN=root")
    openssl(
        f"{new}:{leaf} -{digest} -out server.crt -keyout server.key -subj /CN=db -CA root.crt -CAkey root.key "
        "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    )
    connect = show()
    assert connect("sslmode=verify-full&sslrootcert=root.crt").get("/ready").is_ok
    with pytest.raises(StartError, match=r"exit 1: .*BadSignature"):
        connect("sslmode=verify-full&sslrootcert=impostor.crt")


def test_the_authorities_in_the_home_folder_are_checked_against(serve, tls_cluster, authorities, tmp_path):
    (tmp_path / ".postgresql").mkdir()
    url, at_home = tls_cluster.new_database().url, ["env", f"HOME={tmp_path}", BINARY]
    shutil.copy(f"{authorities['another']}.crt", tmp_path / ".postgresql/root.crt")
    with pytest.raises(StartError, match="certificate"):
        serve("--database-url", f"{url}?sslmode=require", program=at_home)
    shutil.copy(f"{authorities['ours']}.crt", tmp_path / ".postgresql/root.crt")
    assert serve("--database-url", f"{url}?sslmode=verify-full", program=at_home).get("/ready").is_ok


@pytest.mark.parametrize("query", ["sslmode=require", "sslmode=verify-full", "sslrootcert=system"])
def test_a_database_without_tls_is_refused_and_the_password_is_not_shown(serve, database, query):
    url = database.url.replace("@", ":hunter2@")
    with pytest.raises(StartError, match=r"exit 1: .*does not support TLS") as refusal:
        serve("--database-url", f"{url}?{query}")
    assert "hunter2" not in str(refusal.value)
