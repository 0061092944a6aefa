"""Waiting for a condition, never for a fixed time."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Far longer than anything should take, so that a busy machine fails nothing.
PATIENCE_SECONDS = 45


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    """The first true value that `look` gives."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        if time.monotonic() > give_up_at:
            raise TimeoutError(f"waited {PATIENCE_SECONDS} s for {what}")
        time.sleep(0.02)
    return found
