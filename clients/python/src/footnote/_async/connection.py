"""Sends requests, pages and streams, and tries again where that is safe."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from ssl import SSLContext
from typing import Protocol, TypeVar

import httpx

from .. import operations
from .._events import ENDED, EventParser
from .._refusal import refusal
from .._request import Request
from .._retry import NEVER, BackOff, Deadline
from .._settings import Key, service_url, unproxied
from .._settings import api_key as read_api_key
from ..errors import FootnoteError, UnexpectedReply, Unreachable, WaitTimeout
from ..models import TaskEvent
from . import runtime

T = TypeVar("T")
Self = TypeVar("Self", bound="AsyncConnection")

_HEARTBEAT = 15.0
# A connection can die with no word to either end.
_SILENCE = 3 * _HEARTBEAT
# The service reads a large document before it answers an upload.
_REPLY = 300.0
_CONNECT = 10.0


class Page(Protocol[T]):
    items: list[T]
    next_cursor: str | None


class AsyncConnection:
    def __init__(
        self,
        url: str | None = None,
        api_key: Key | None = None,
        *,
        patience: float = 60,
        verify: SSLContext | bool = True,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        """`url` and `api_key` default to FOOTNOTE_URL and FOOTNOTE_API_KEY.

        A key that is a function is called before each request. `patience` is how many seconds to
        keep trying through one outage. `verify` and `transport` go to httpx.
        """
        self._key = read_api_key(api_key)
        self._patience = patience
        base_url = service_url(url)
        self._http = httpx.AsyncClient(
            base_url=base_url, verify=verify, transport=transport, mounts=unproxied(base_url)
        )

    async def __aenter__(self: Self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        await self._http.aclose()

    async def send(self, request: Request[T]) -> T:
        """Calls any route. `footnote.operations` makes the requests."""
        return await self._send(request, NEVER)

    async def pages(self, request: Request[Page[T]]) -> AsyncIterator[T]:
        """The items of a list. A page is fetched only when its first item is needed."""
        while True:
            page = await self.send(request)
            for item in page.items:
                yield item
            if page.next_cursor is None:
                return
            request = replace(request, query={**request.query, "cursor": page.next_cursor})

    def events(self, task_id: str, *, after: int | None = None) -> AsyncGenerator[TaskEvent, None]:
        """A task's events up to its last, with no gap or repeat however often the stream drops.

        `after` is the last version that you have seen.
        """
        return self._events(task_id, after, NEVER)

    async def _send(self, request: Request[T], deadline: Deadline) -> T:
        back_off = BackOff(self._patience, deadline, repeatable=request.repeatable)
        limit = _SILENCE if request.method == "GET" or "prefer" in request.headers else _REPLY
        while True:
            try:
                # Past the deadline, a request still gets the time to tell how things stand.
                async with self._open(request, min(limit, deadline.left() + _CONNECT)) as response:
                    await response.aread()
                    return request.read(response)
            except FootnoteError as error:
                await runtime.sleep(back_off.delay_after(error))

    async def _events(
        self, task_id: str, after: int | None, deadline: Deadline
    ) -> AsyncGenerator[TaskEvent, None]:
        back_off = BackOff(self._patience, deadline, repeatable=True)
        while silence := min(_SILENCE, deadline.left()):
            try:
                request = operations.task_events(task_id, after=after)
                async with self._open(request, silence) as response:
                    if response.status_code == httpx.codes.NO_CONTENT:
                        return
                    if "event-stream" not in response.headers.get("content-type", ""):
                        raise UnexpectedReply(f"{request.path} did not give a stream of events.")
                    parser = EventParser()
                    async for chunk in response.aiter_bytes():
                        back_off.reset()
                        for event in parser.feed(chunk):
                            after = event.version
                            yield event
                            if event.status in ENDED:
                                return
                        # A read keeps the time-out that it began with, so a new one is needed.
                        if deadline.left() < min(silence - 1, _HEARTBEAT):
                            break
                    else:
                        raise Unreachable(f"The events of {task_id} stopped before its end.")
            except FootnoteError as error:
                if deadline.left():
                    await runtime.sleep(back_off.delay_after(error))
        raise WaitTimeout(task_id)

    @asynccontextmanager
    async def _open(
        self, request: Request[object], silence: float
    ) -> AsyncIterator[httpx.Response]:
        """One attempt. It gives only a success, whose body is yet to be read."""
        timeout = httpx.Timeout(silence, connect=min(silence, _CONNECT))
        built = self._http.build_request(
            request.method, request.path, timeout=timeout, **request.arguments()
        )
        built.headers["authorization"] = f"Bearer {self._key()}"
        try:
            async with aclosing(await self._http.send(built, stream=True)) as response:
                if not response.is_success:
                    await response.aread()
                    raise refusal(response)
                yield response
        except httpx.LocalProtocolError as error:
            raise ValueError(f"The request cannot be sent: {error}") from error
        except httpx.RequestError as error:
            where, why = built.url.netloc.decode(), str(error).rstrip(".") or type(error).__name__
            raise Unreachable(f"Footnote at {where} gave no whole reply: {why}.") from error
