"""A private PostgreSQL."""

import itertools
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from blackbox.waiting import wait_for
from commands import SCRIPTS, run


@dataclass
class Database:
    url: str

    def sql(self, statement):
        return run("psql", "--no-psqlrc", "--tuples-only", "--no-align", "--command", statement, self.url)

    def wait_until(self, condition):
        wait_for(condition, lambda: self.sql(f"SELECT {condition}") == "t")

    @contextmanager
    def holding(self, statement):
        """Keeps a transaction open, with the locks that `statement` takes."""
        command = ["psql", "--no-psqlrc", "--quiet", "--set", "ON_ERROR_STOP=1", self.url]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as session:
            print(f"BEGIN; {statement};\n\\echo held", file=session.stdin, flush=True)
            assert "held\n" in session.stdout
            yield

    def wait_to_hear(self, write):
        """Calls `write` until an instance announces something, and gives what was heard."""
        heard = []
        command = ["psql", "--no-psqlrc", "--quiet", self.url]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as session:

            def has_heard():
                write()
                print("LISTEN mekuri;\n\\echo done", file=session.stdin, flush=True)
                heard.extend(iter(session.stdout.readline, "done\n"))
                return bool(heard)

            wait_for("an announcement", has_heard)
        return "".join(heard)

    def blocked(self):
        """How many of this user's sessions wait for a lock."""
        return int(self.sql("SELECT count(*) FROM pg_stat_activity WHERE usename = user AND wait_event_type = 'Lock'"))

    def rows(self):
        """How many rows there are in every table but `mekuri_meta`."""
        tables = self.sql("SELECT tablename FROM pg_tables WHERE schemaname = user AND tablename <> 'mekuri_meta'")
        assert tables
        return sum(int(self.sql(f"SELECT count(*) FROM {table}")) for table in tables.split())


class Cluster:
    def __init__(self, folder, primary=None):
        self.folder = folder
        self.numbers = itertools.count(1)
        self.admin = Database(self.control("start", *([primary.admin.url] if primary else [])))
        self.address = urlsplit(self.admin.url).netloc.removeprefix("postgres@")

    @classmethod
    @contextmanager
    def temporary(cls, primary=None):
        """With `primary`, a streaming replica of that cluster."""
        # pytest's own folders are closed to the `postgres` user.
        with tempfile.TemporaryDirectory(prefix="mekuri-postgres-") as folder:
            cluster = cls(Path(folder), primary)
            try:
                yield cluster
            finally:
                cluster.control("crash")

    def control(self, action, *more):
        return run(SCRIPTS / "postgres.sh", action, self.folder, *more)

    def configure(self, **settings):
        for name, value in settings.items():
            self.admin.sql(f"ALTER SYSTEM SET {name} = '{value}'")
        self.admin.sql("SELECT pg_reload_conf()")
        for name, value in settings.items():
            self.admin.wait_until(f"current_setting('{name}') = '{value}'")
        # The checkpointer is the one that tells commits to wait for a standby.
        self.admin.sql("CHECKPOINT")

    def wait_to_match(self, primary):
        position = primary.admin.sql("SELECT pg_current_wal_lsn()")
        self.admin.wait_until(f"pg_last_wal_replay_lsn() >= '{position}'")

    @contextmanager
    def stopped(self):
        self.control("stop")
        try:
            yield
        finally:
            self.control("start")

    def new_database(self):
        """A plain user with an empty schema of their own, which costs far less than CREATE DATABASE."""
        user = f"test_{next(self.numbers)}"
        self.admin.sql(f"CREATE USER {user}; CREATE SCHEMA AUTHORIZATION {user}")
        return Database(self.admin.url.replace("//postgres@", f"//{user}@"))

    def demand_tls(self, stem, login="trust"):
        """From now on it shows the certificate STEM.crt, and refuses connections without TLS."""
        data = self.folder / "data"
        for kind in ("crt", "key"):
            copy = Path(shutil.copy(f"{stem}.{kind}", data / f"server.{kind}"))
            copy.chmod(0o600)
            shutil.chown(copy, data.owner())
        (data / "pg_hba.conf").write_text(f"hostssl all postgres all trust\nhostssl all all all {login}\n")
        self.admin.sql("ALTER SYSTEM SET ssl = on")
        self.control("restart")
