"""What the asynchronous client does in another way than the blocking one."""

import asyncio
import inspect
from pathlib import Path


async def sleep(seconds: float) -> None:
    await asyncio.sleep(seconds)


async def read_file(path: Path) -> bytes:
    return await asyncio.to_thread(path.read_bytes)


async def finish(result: object) -> None:
    """Takes what a listener gave, since one that is a coroutine has not run yet."""
    if inspect.isawaitable(result):
        await result
