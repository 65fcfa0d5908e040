"""Reads server-sent events."""

import json
from collections.abc import Iterator

from .errors import UnexpectedReply
from .models import TaskEvent

ENDED = ("completed", "no_answer", "failed", "cancelled")
SETTLED = (*ENDED, "needs_human")


class EventParser:
    """For one connection. An event that was cut short is left for the next."""

    def __init__(self) -> None:
        self._rest = b""
        self._fields: dict[bytes, list[bytes]] = {}

    def feed(self, chunk: bytes) -> Iterator[TaskEvent]:
        *lines, self._rest = (self._rest + chunk).split(b"\n")
        for line in (line.removesuffix(b"\r") for line in lines):
            if line:
                name, _, value = line.partition(b":")
                self._fields.setdefault(name, []).append(value.removeprefix(b" "))
                continue
            fields, self._fields = self._fields, {}
            if b"data" in fields:
                yield _event(fields)


def _event(fields: dict[bytes, list[bytes]]) -> TaskEvent:
    try:
        data = json.loads(b"\n".join(fields[b"data"]))
        return TaskEvent.model_validate({**data, "type": fields[b"event"][-1].decode()})
    except (ValueError, KeyError, TypeError) as error:
        raise UnexpectedReply("The stream holds something that is not a task's event.") from error
