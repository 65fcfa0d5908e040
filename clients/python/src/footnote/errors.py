"""What the clients raise. Every error has a `code` for programs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .models import Ingestion, ResearchTask


class FootnoteError(Exception):
    code: str

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets an error cross to another process, whatever its constructor takes."""
        return type(self).__new__, (type(self), *self.args), self.__dict__


class Unreachable(FootnoteError):
    """No whole reply came."""

    code = "UNREACHABLE"


class UnexpectedReply(FootnoteError):
    """A success that is not what the API describes, such as a proxy's sign-in page."""

    code = "UNEXPECTED_REPLY"


class WaitTimeout(FootnoteError):
    """The wait is over, and the work goes on. `id` is that of the task or the ingestion."""

    code = "WAIT_TIMEOUT"

    def __init__(self, id: str) -> None:
        super().__init__(f"{id} did not finish in time. It goes on in the service.")
        self.id = id


class ApiError(FootnoteError):
    """The service refused or failed. `retry_after` is in seconds."""

    def __init__(
        self,
        status: int,
        code: str,
        detail: str,
        trace_id: str | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(f"{detail} ({code})")
        self.status = status
        self.code = code
        self.detail = detail
        self.trace_id = trace_id
        self.retry_after = retry_after


class InvalidRequest(ApiError):
    """400, 413, 414, 415, 422, 428 or 431."""


class Unauthenticated(ApiError):
    """401."""


class Forbidden(ApiError):
    """403."""


class NotFound(ApiError):
    """404."""


class Conflict(ApiError):
    """409 or 412."""


class Withdrawn(ApiError):
    """410: a quoted document is erased, or closed to the caller."""


class RateLimited(ApiError):
    """429."""


class ServerError(ApiError):
    """500 and above."""


class TaskError(FootnoteError):
    """The task has no report."""

    def __init__(self, task: ResearchTask) -> None:
        reason = f" {task.error.message}" if task.error else ""
        self.code = task.error.code if task.error else task.status.upper()
        super().__init__(f"{task.task_id} has the status {task.status}.{reason} ({self.code})")
        self.task = task


class TaskFailed(TaskError):
    pass


class TaskCancelled(TaskError):
    pass


class NeedsHuman(TaskError):
    """A reviewer has to decide. Wait again once they have."""


class IngestionError(FootnoteError):
    """An upload or a sync failed, was cancelled or needs confirmation."""

    def __init__(self, ingestion: Ingestion) -> None:
        error = ingestion.error
        self.code = error.code if error else ingestion.status.upper()
        reason = error.message if error else f"It has the status {ingestion.status}."
        super().__init__(f"{ingestion.ingestion_id} published nothing. {reason} ({self.code})")
        self.ingestion = ingestion
