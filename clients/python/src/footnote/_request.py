"""A request as plain data, which either client can send."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, TypeVar, cast
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError

from ._model import Input
from .errors import UnexpectedReply

T_co = TypeVar("T_co", covariant=True)
InputT = TypeVar("InputT", bound=Input)

# These change nothing, or nothing more when they are sent again.
_REPEATABLE_POSTS = ("/v1/search", "/start", "/cancellation")


@dataclass(frozen=True)
class Request(Generic[T_co]):
    method: str
    path: str
    reply: type[T_co]
    query: Mapping[str, object] = field(default_factory=dict)
    headers: Mapping[str, object] = field(default_factory=dict)
    body: Input | bytes | None = field(default=None, repr=False)

    @property
    def repeatable(self) -> bool:
        """Whether it may be sent again when there is no telling if it took effect."""
        if self.method == "POST":
            return bool(self.headers.get("idempotency-key")) or self.path.endswith(
                _REPEATABLE_POSTS
            )
        return self.method in ("GET", "PUT")

    def arguments(self) -> dict[str, Any]:
        """For httpx's `build_request`."""
        headers = {name: str(value) for name, value in self.headers.items() if value is not None}
        content = self.body
        if isinstance(content, Input):
            content = content.model_dump_json(by_alias=True, exclude_unset=True).encode()
            headers["content-type"] = "application/json"
        elif content is not None:
            headers["content-type"] = "application/octet-stream"
        params = {
            name: value.astimezone().isoformat() if isinstance(value, datetime) else value
            for name, value in self.query.items()
            if value is not None
        }
        return {"params": params, "headers": headers, "content": content}

    def read(self, response: httpx.Response) -> T_co:
        if not issubclass(self.reply, BaseModel):
            return cast(T_co, response.text if self.reply is str else response.content)
        try:
            return cast(T_co, self.reply.model_validate_json(response.content))
        except ValidationError as error:
            raise UnexpectedReply(
                f"The reply to {self.method} {self.path} is not a {self.reply.__name__}. "
                "Check that the URL is Footnote's, and that the service is as new as this client."
            ) from error


def route(template: str, *segments: str) -> str:
    """Each value stays one segment of the path, whatever it holds."""
    for segment in segments:
        if segment in ("", ".", ".."):
            raise ValueError(f"{segment!r} is not an id or a name.")
    return template.format(*(quote(segment, safe="") for segment in segments))


def given(model: type[InputT], **fields: object) -> InputT:
    """An input that leaves out the fields that are None, so that they take their defaults."""
    return model.model_validate({name: it for name, it in fields.items() if it is not None})
