"""One `mekuri serve` process."""

import os
import select
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from .client import Client
from .waiting import PATIENCE_SECONDS

BINARY = Path(os.environ.get("MEKURI_BIN") or Path(__file__).resolve().parents[3] / "target/debug/mekuri").absolute()
# The caller's own settings must not point a test at a real store.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("MEKURI_")}


class StartError(Exception):
    """The server ended without listening. The message is its exit status and its log."""


class Server(Client):
    """Starts at once, and is a client of itself after `ready`. Leaving a `with` block kills it."""

    def __init__(
        self, options: Sequence[str | Path], log: Path, program: Sequence[str | Path] = (BINARY,), port: int = 0
    ) -> None:
        super().__init__(port)
        self.log = log
        with log.open("wb") as stderr:
            self.process = subprocess.Popen(
                [*program, "serve", "--listen", f"127.0.0.1:{port}", *options],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=stderr,
                cwd=log.parent,
                env=ENVIRONMENT,
            )

    def ready(self) -> Self:
        stdout = self.process.stdout
        assert stdout is not None
        if not select.select([stdout], [], [], PATIENCE_SECONDS)[0]:
            raise TimeoutError(f"the server did not start: {self.log.read_text()}")
        line = stdout.readline()
        if not line.startswith(b"listening on http://"):
            raise StartError(f"exit {self.process.wait(PATIENCE_SECONDS)}: {self.log.read_text()}")
        self.port = int(line.rpartition(b":")[2])
        return self

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Gives the exit status."""
        self.process.send_signal(how)
        self.process.communicate(timeout=PATIENCE_SECONDS)
        return self.process.returncode

    def kill(self) -> None:
        self.stop(signal.SIGKILL)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.returncode is None:
            self.kill()
