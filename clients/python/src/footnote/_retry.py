"""Decides whether a request is sent again, and when."""

import logging
import math
import random
import ssl
import time

import httpx

from .errors import ApiError, FootnoteError, Unreachable

_FIRST_DELAY = 0.1
_LONGEST_DELAY = 5.0
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
# These come as 503, and last until an operator acts.
_LASTING = ("ARTIFACT_DAMAGED", "EVIDENCE_DAMAGED", "SIGNING_KEY_UNAVAILABLE")

_log = logging.getLogger("footnote")


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        self._at = math.inf if seconds is None else time.monotonic() + seconds

    def left(self) -> float:
        return max(0.0, self._at - time.monotonic())


NEVER = Deadline()


class BackOff:
    """Spaces out attempts, for as long as one spell of trouble stays within `patience`."""

    def __init__(self, patience: float, deadline: Deadline, *, repeatable: bool) -> None:
        self._patience = patience
        self._deadline = deadline
        self._repeatable = repeatable
        self.reset()

    def reset(self) -> None:
        self._ceiling = _FIRST_DELAY
        self._spell: Deadline | None = None

    def delay_after(self, error: FootnoteError) -> float:
        """Seconds until the next attempt. Raises the error if there should be none."""
        if not self._may_pass(error):
            raise error
        first = self._spell is None
        left = min(self._spell.left() if self._spell else self._patience, self._deadline.left())
        self._spell = self._spell or Deadline(self._patience)
        asked = error.retry_after if isinstance(error, ApiError) else None
        # Jitter keeps the clients that one restart dropped from all coming back together.
        delay = (asked or 0) + self._ceiling * random.uniform(0.5, 1)
        self._ceiling = min(self._ceiling * 2, _LONGEST_DELAY)
        # The jitter alone must not put a wait that the service asked for out of reach.
        if (asked or delay) > left:
            raise error
        if first:
            _log.warning("%s Trying again for up to %g seconds.", error, self._patience)
        return min(delay, left)

    def _may_pass(self, error: FootnoteError) -> bool:
        if isinstance(error, Unreachable):
            safe = self._repeatable or isinstance(error.__cause__, _NEVER_SENT)
            return safe and not _is_untrusted(error)
        if not isinstance(error, ApiError) or error.code in _LASTING:
            return False
        return error.status == 429 or (self._repeatable and error.status in (502, 503, 504))


def _is_untrusted(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None
