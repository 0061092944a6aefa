"""SIGKILL under load."""

import sys
from pathlib import Path

from blackbox.server import BINARY
from commands import run


def test_three_kills_lose_and_double_nothing():
    summary = run(sys.executable, Path(__file__).with_name("crash.py"), "--rounds", "3", "--binary", BINARY)
    assert summary.startswith("seed 1: 3 kills, ")
    assert "\n" not in summary
