"""A private PostgreSQL."""

import itertools
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from commands import SCRIPTS, run


@dataclass
class Database:
    url: str

    def sql(self, statement):
        return run("psql", "--no-psqlrc", "--tuples-only", "--no-align", "--command", statement, self.url)

    @contextmanager
    def holding(self, statement):
        """Keeps a transaction open, with the locks that `statement` takes."""
        command = ["psql", "--no-psqlrc", "--quiet", "--set", "ON_ERROR_STOP=1", self.url]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as session:
            print(f"BEGIN; {statement};\n\\echo held", file=session.stdin, flush=True)
            assert "held\n" in session.stdout
            yield

    def blocked(self):
        """How many of this user's sessions wait for a lock."""
        return int(self.sql("SELECT count(*) FROM pg_stat_activity WHERE usename = user AND wait_event_type = 'Lock'"))

    def rows(self):
        """How many rows there are in every table but `mekuri_meta`."""
        tables = self.sql("SELECT tablename FROM pg_tables WHERE schemaname = user AND tablename <> 'mekuri_meta'")
        assert tables
        return sum(int(self.sql(f"SELECT count(*) FROM {table}")) for table in tables.split())


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.numbers = itertools.count(1)
        self.admin = Database(self.control("start"))

    @classmethod
    @contextmanager
    def temporary(cls):
        # pytest's own folders are closed to the `postgres` user.
        with tempfile.TemporaryDirectory(prefix="mekuri-postgres-") as folder:
            cluster = cls(Path(folder))
            try:
                yield cluster
            finally:
                cluster.control("stop")

    def control(self, action):
        return run(SCRIPTS / "postgres.sh", action, self.folder)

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

    def demand_tls(self, stem):
        """From now on it shows the certificate STEM.crt, and refuses connections without TLS."""
        data = self.folder / "data"
        for kind in ("crt", "key"):
            copy = Path(shutil.copy(f"{stem}.{kind}", data / f"server.{kind}"))
            copy.chmod(0o600)
            shutil.chown(copy, data.owner())
        (data / "pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 trust\n")
        self.admin.sql("ALTER SYSTEM SET ssl = on")
        self.control("restart")
