"""What an asker does: questions, checks, searches, feedback and evidence."""

import uuid
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import aclosing
from typing import Literal

from .. import models, operations
from .._events import SETTLED
from .._request import given
from .._retry import Deadline
from ..errors import NeedsHuman, TaskCancelled, TaskFailed
from . import runtime
from .connection import AsyncConnection

Filter = models.DocumentFilterInput | Mapping[str, object]
Listener = Callable[[models.TaskEvent], object]

# Below the idle limit of common proxies. A longer task is followed by its events.
_WAIT_SECONDS = 20
_WITHOUT_REPORT = {"failed": TaskFailed, "cancelled": TaskCancelled, "needs_human": NeedsHuman}


class AsyncAsking(AsyncConnection):
    async def ask(
        self,
        question: str,
        scopes: Sequence[str] | None = None,
        *,
        filter: Filter | None = None,
        queries: Sequence[str] | None = None,
        follow_up_to: str | models.Report | None = None,
        idempotency_key: str | None = None,
        on_event: Listener | None = None,
        timeout: float | None = None,
    ) -> models.Report:
        """Makes one task, however often the request has to be sent, and gives its report.

        If the documents hold no answer, the report's `answer` is None. With your own
        `idempotency_key`, asking again after a crash finds the first task.
        """
        body = _question(question, scopes, filter, queries, follow_up_to)
        return await self._run(body, idempotency_key, on_event, Deadline(timeout))

    async def check(
        self,
        statement: str,
        scopes: Sequence[str] | None = None,
        *,
        filter: Filter | None = None,
        exclude_documents: Sequence[str] | None = None,
        idempotency_key: str | None = None,
        timeout: float | None = None,
    ) -> models.Report:
        """The report's `verdict` says whether the documents support the statement."""
        body = given(
            models.CreateResearchTaskInput,
            question=statement,
            corpus_scope=scopes,
            filter=filter,
            exclude_documents=exclude_documents,
            output={"format": "claim-check-v1"},
        )
        return await self._run(body, idempotency_key, None, Deadline(timeout))

    async def submit(
        self,
        question: str,
        scopes: Sequence[str] | None = None,
        *,
        filter: Filter | None = None,
        queries: Sequence[str] | None = None,
        follow_up_to: str | models.Report | None = None,
        idempotency_key: str | None = None,
    ) -> models.ResearchTask:
        """As `ask`, without the wait. Pass the task's id to `wait`, `events` or `cancel`."""
        body = _question(question, scopes, filter, queries, follow_up_to)
        key = idempotency_key or str(uuid.uuid4())
        return await self.send(operations.create_research_task(body, idempotency_key=key))

    async def wait(
        self, task_id: str, *, on_event: Listener | None = None, timeout: float | None = None
    ) -> models.Report:
        """The task's report, once it has one."""
        deadline = Deadline(timeout)
        task = await self._send(operations.research_task(task_id), deadline)
        return await self._report_of(task, on_event, deadline)

    async def task(self, task_id: str) -> models.ResearchTask:
        return await self.send(operations.research_task(task_id))

    def tasks(
        self, *, scope: str | None = None, search: str | None = None
    ) -> AsyncIterator[models.ResearchTask]:
        """Newest first. `search` keeps the questions that hold all of its words."""
        return self.pages(operations.research_tasks(limit=100, scope=scope, search=search))

    async def cancel(self, task_id: str) -> models.ResearchTask:
        return await self.send(operations.cancel_research_task(task_id))

    async def search(
        self,
        query: str,
        scopes: Sequence[str] | None = None,
        *,
        filter: Filter | None = None,
        queries: Sequence[str] | None = None,
        limit: int | None = None,
    ) -> models.SearchResult:
        """The best passages, without making a task."""
        body = given(
            models.SearchInput,
            query=query,
            corpus_scope=scopes,
            filter=filter,
            queries=queries,
            limit=limit,
        )
        return await self.send(operations.search(body))

    async def rate(
        self, task_id: str, rating: Literal["helpful", "unhelpful"], comment: str | None = None
    ) -> models.Feedback:
        """Rates the report of a task that you asked. A later rating replaces an earlier one."""
        body = given(models.FeedbackInput, rating=rating, comment=comment)
        return await self.send(operations.set_feedback(task_id, body))

    async def evidence(self, task_id: str) -> bytes:
        """The signed zip of a task that has ended, for `footnote.verify`."""
        return await self.send(operations.evidence(task_id))

    async def signing_keys(self) -> dict[str, object]:
        """The service's public keys, as a JSON Web Key Set."""
        return (await self.send(operations.signing_keys())).model_dump(by_alias=True)

    async def _run(
        self,
        body: models.CreateResearchTaskInput,
        idempotency_key: str | None,
        on_event: Listener | None,
        deadline: Deadline,
    ) -> models.Report:
        seconds = 0 if on_event else int(min(_WAIT_SECONDS, deadline.left()))
        request = operations.create_research_task(
            body,
            idempotency_key=idempotency_key or str(uuid.uuid4()),
            prefer=f"wait={seconds}" if seconds else None,
        )
        return await self._report_of(await self._send(request, deadline), on_event, deadline)

    async def _report_of(
        self, task: models.ResearchTask, on_event: Listener | None, deadline: Deadline
    ) -> models.Report:
        # A listener hears every event from the first, even those of a task that has settled.
        heard = None if on_event else task.version
        ended = False
        while not ended and (task.status not in SETTLED or heard is None or heard < task.version):
            async with aclosing(self._events(task.task_id, heard, deadline)) as events:
                async for event in events:
                    heard = event.version
                    if on_event:
                        await runtime.finish(on_event(event))
                    if heard >= task.version and event.status in SETTLED:
                        break
                else:
                    # The stream is over, whatever a later release calls the status.
                    ended = True
            task = await self._send(operations.research_task(task.task_id), deadline)
        if task.status in _WITHOUT_REPORT:
            raise _WITHOUT_REPORT[task.status](task)
        return await self._send(operations.report(task.task_id), deadline)


def _question(
    question: str,
    scopes: Sequence[str] | None,
    filter: Filter | None,
    queries: Sequence[str] | None,
    earlier: str | models.Report | None,
) -> models.CreateResearchTaskInput:
    return given(
        models.CreateResearchTaskInput,
        question=question,
        corpus_scope=scopes,
        filter=filter,
        queries=queries,
        follow_up_to=earlier.task_id if isinstance(earlier, models.Report) else earlier,
    )
