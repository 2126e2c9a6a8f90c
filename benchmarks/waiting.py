"""Times and waits."""

import time
from collections.abc import Callable
from datetime import datetime


def when(timestamp: str) -> float:
    return datetime.fromisoformat(timestamp).timestamp()


def until(holds: Callable[[], object], seconds: float) -> None:
    give_up = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > give_up:
            raise TimeoutError(f"not within {seconds} s")
        time.sleep(0.05)
