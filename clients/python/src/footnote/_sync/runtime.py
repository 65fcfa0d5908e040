"""What the blocking client does in another way than the asynchronous one."""

import inspect
import time
from pathlib import Path


def sleep(seconds: float) -> None:
    time.sleep(seconds)


def read_file(path: Path) -> bytes:
    return path.read_bytes()


def finish(result: object) -> None:
    """Takes what a listener gave, since one that is a coroutine would never run."""
    if inspect.iscoroutine(result):
        result.close()
        raise ValueError("An asynchronous on_event needs an AsyncClient.")
