"""The files in scripts/deploy, and nginx without them."""

import json
import re
import resource
import shutil
import ssl
from contextlib import closing
from http.client import HTTPSConnection

import pytest
from blackbox.client import Client, Request
from blackbox.server import BINARY
from blackbox.waiting import PATIENCE_SECONDS, wait_for
from commands import SCRIPTS, certificate, run
from playing import Game, Stream
from proxy import nginx, plain_site


def filled_in(name, replacements):
    text = (SCRIPTS / "deploy" / name).read_text()
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


class TlsClient(Client):
    def __init__(self, port, authority):
        super().__init__(port)
        self.context = ssl.create_default_context(cafile=f"{authority}.crt")
        self.context.verify_flags &= ~ssl.VERIFY_X509_STRICT

    def connect(self):
        return HTTPSConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS, context=self.context)


@pytest.fixture
def server(serve, folder):
    return serve("--data", folder, "--behind-proxy", "--rate-limit", "2")


@pytest.fixture
def site(server, tmp_path):
    """nginx, set up as the comments in nginx.conf say."""
    authority = certificate(tmp_path / "authority", "authority")
    ours = {
        "127.0.0.1:8080": f"127.0.0.1:{server.port}",
        "/etc/ssl/mekuri": certificate(tmp_path / "site", "IP:127.0.0.1", issuer=authority),
        "/var/log/nginx": tmp_path,
    }
    conf = filled_in("nginx.conf", ours)
    main = " ".join(re.findall(r"^#     (.*)", conf, re.MULTILINE))
    error_log = tmp_path / "error.log"
    with nginx(lambda port: conf.replace("listen 443", f"listen 127.0.0.1:{port}"), main, error_log) as proxy:
        yield TlsClient(proxy.port, authority)


def test_the_site_streams_and_takes_a_large_record(site):
    game = Game.create(site)
    stream = Stream(site, game.id)
    [event] = site.send(game.draw()).ok()["events"]
    assert stream.wait_for_event(3) == event
    assert site.send(Request("POST", "/v1/audits", {"events": "x" * 4_000_000})).json()["code"] == "unreadable_record"


def test_the_site_carries_thousands_of_streams(site, cleanup):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    game, streams = Game.create(site), []
    for _ in range(2000):
        connection = cleanup.enter_context(closing(site.connect()))
        connection.request("GET", f"{game.path}/stream?after=2")
        streams.append(connection.getresponse())
        assert streams[-1].status == 200, f"stream {len(streams)}"
    site.send(game.draw()).ok()
    assert all(b"id: 3\n" in stream for stream in streams)


def test_the_site_logs_a_failure_without_the_games_id(site, server, tmp_path):
    game = Game.create(site)
    server.kill()
    assert site.get(game.path).status == 502
    failures = wait_for("the failure to be logged", (tmp_path / "mekuri.log").read_text)
    assert failures.count("\n") == 1
    assert "GET 502" in failures
    assert game.id not in failures + (tmp_path / "error.log").read_text()


def test_the_site_is_named_in_the_openapi_document(site):
    assert site.get("/openapi.json").ok()["servers"] == [{"url": f"https://127.0.0.1:{site.port}"}]


def test_the_site_hides_the_metrics(site):
    for path in ("/metrics", "/metrics?", "/metrics/", "//metrics", "/%6detrics"):
        assert site.get(path).status == 404


def test_the_site_does_not_let_a_client_choose_its_address(site):
    def create_as(address):
        with closing(site.connect()) as connection:
            connection.request("POST", "/v1/games", json.dumps({"players": 3}), {"X-Forwarded-For": address})
            return connection.getresponse().status

    assert 429 in [create_as(f"192.0.2.{number}") for number in range(1, 6)]


def test_a_bare_proxy_carries_what_curl_sends(serve, folder):
    server = serve("--data", folder)
    game = Game.create(server)
    with nginx(lambda port: plain_site(port, [server])) as proxy:

        def curl(path, *options):
            return json.loads(run("curl", "-fsS", "--noproxy", "*", f"http://127.0.0.1:{proxy.port}{path}", *options))

        drawn = curl(f"{game.path}/draws", "-X", "POST", "-H", f"Authorization: Bearer {game.token}")
        assert drawn["game"]["version"] == 3
        assert curl("/v1/deals?seed=桜") == server.get("/v1/deals?seed=%E6%A1%9C").ok()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
@pytest.mark.parametrize("name", ["mekuri.service", "mekuri-backup.timer", "mekuri-backup.service"])
def test_the_unit_is_valid(tmp_path, name):
    for file in (SCRIPTS / "deploy").glob("mekuri*"):
        (tmp_path / file.name).write_text(re.sub(r"/usr/local/bin/\S+", str(BINARY), file.read_text()))
    unit = tmp_path / name
    # Without this option a mistyped setting is only a warning.
    run("systemd-analyze", "verify", "--recursive-errors=no", unit)
