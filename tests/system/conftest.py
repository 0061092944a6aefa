"""Servers, databases and proxies that last as long as a test."""

import itertools
from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("blackbox", "playing")

from blackbox.server import Server  # noqa: E402
from cluster import Cluster  # noqa: E402
from commands import ADMIN_TOKEN  # noqa: E402
from proxy import nginx, plain_site  # noqa: E402


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def launch(tmp_path, cleanup):
    """Starts a server without waiting for it."""
    numbers = itertools.count(1)

    def launch(*options, **more):
        log = tmp_path / f"server-{next(numbers)}.log"
        return cleanup.enter_context(Server([*options, "--admin-token", ADMIN_TOKEN], log, **more))

    return launch


@pytest.fixture
def serve(launch):
    return lambda *options, **more: launch(*options, **more).ready()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def key_file(tmp_path):
    return tmp_path / "keys.json"


@pytest.fixture(scope="session")
def cluster():
    with Cluster.temporary() as cluster:
        yield cluster


@pytest.fixture
def database(cluster):
    return cluster.new_database()


@pytest.fixture
def shared(database, key_file):
    """The options that instances on one database have in common."""
    return ["--database-url", database.url, "--key-file", key_file]


@pytest.fixture
def pair(serve, shared):
    return serve(*shared), serve(*shared)


@pytest.fixture
def front(pair, cleanup):
    """nginx, taking the two instances in turn."""
    return cleanup.enter_context(nginx(lambda port: plain_site(port, pair)))
