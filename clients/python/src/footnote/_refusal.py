"""Turns a reply that is no success into the error to raise."""

import time
from email.utils import mktime_tz, parsedate_tz

import httpx
from pydantic import ValidationError

from . import errors
from .models import Problem

_BY_STATUS: dict[int, type[errors.ApiError]] = {
    **dict.fromkeys((400, 413, 414, 415, 422, 428, 431), errors.InvalidRequest),
    401: errors.Unauthenticated,
    403: errors.Forbidden,
    404: errors.NotFound,
    409: errors.Conflict,
    410: errors.Withdrawn,
    412: errors.Conflict,
    429: errors.RateLimited,
}


def refusal(response: httpx.Response) -> errors.ApiError:
    status = response.status_code
    kind = _BY_STATUS.get(status, errors.ServerError if status >= 500 else errors.ApiError)
    wait = _seconds(response.headers.get("retry-after", ""))
    try:
        problem = Problem.model_validate_json(response.content)
    except ValidationError:
        # A proxy answers in words of its own.
        return kind(status, f"HTTP_{status}", f"{response.url.host} answered {status}.", None, wait)
    return kind(status, problem.code, problem.detail, problem.trace_id, wait)


def _seconds(retry_after: str) -> float | None:
    """The header holds a number of seconds or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    date = parsedate_tz(retry_after)
    try:
        return max(0.0, mktime_tz(date) - time.time()) if date else None
    except (ValueError, OverflowError):
        return None
