"""What a curator does: uploads, sources and gaps."""

import os
from collections.abc import AsyncIterator, Mapping, Sequence
from pathlib import Path

from .. import models, operations
from .._request import given
from .._retry import Deadline
from ..errors import IngestionError, WaitTimeout
from . import runtime
from .connection import AsyncConnection

File = bytes | str | os.PathLike[str]
"""The content as bytes, or the path of a file."""

_FIRST_POLL = 0.05
_LONGEST_POLL = 2.0


class AsyncCurating(AsyncConnection):
    async def upload(
        self,
        file: File,
        scope: str,
        *,
        document_id: str | None = None,
        labels: Mapping[str, str] | None = None,
        acl: Sequence[str] | None = None,
        url: str | None = None,
        encoding: str | None = None,
    ) -> models.StoredDocument:
        """Stores one document and publishes it. Its id is by default the file's name.

        `acl` names the groups that may read it, and `url` the page that citations link to.
        """
        if document_id is None:
            if isinstance(file, bytes):
                raise ValueError("Bytes need a document_id, whose extension gives their format.")
            document_id = Path(file).name
        groups = None if acl is None else list(acl)
        # The groups travel joined by commas, so either mistake would open it to other groups.
        if isinstance(acl, str) or any(not group or "," in group for group in groups or ()):
            raise ValueError("acl must be a list of groups' names.")
        if any("=" in name for name in labels or ()):
            raise ValueError("A label's name cannot hold '='.")
        request = operations.put_document(
            scope,
            document_id,
            await _content(file),
            label=[f"{name}={value}" for name, value in labels.items()] if labels else None,
            acl=None if groups is None else ",".join(groups),
            url=url,
            encoding=encoding,
        )
        return await self.send(request)

    async def upload_many(
        self,
        files: Mapping[str, File],
        scope: str,
        *,
        labels: Mapping[str, str] | None = None,
        acl: Sequence[str] | None = None,
        encoding: str | None = None,
        timeout: float | None = None,
    ) -> models.Ingestion:
        """Publishes files, by document id, as one version of the scope.

        One that cannot be read is counted in `counts.failed`, and `ingestion_files` says why.
        """
        body = given(
            models.CreateIngestionInput, scope=scope, labels=labels, acl=acl, encoding=encoding
        )
        ingestion_id = (await self.send(operations.create_ingestion(body))).ingestion_id
        for document_id, file in files.items():
            content = await _content(file)
            await self.send(operations.put_ingestion_file(ingestion_id, document_id, content))
        await self.send(operations.start_ingestion(ingestion_id))
        return await self.wait_for_ingestion(ingestion_id, timeout=timeout)

    async def wait_for_ingestion(
        self, ingestion_id: str, *, timeout: float | None = None
    ) -> models.Ingestion:
        """Gives an upload or a sync once it has succeeded, and raises if it ends otherwise."""
        deadline, pause = Deadline(timeout), _FIRST_POLL
        while True:
            ingestion = await self._send(operations.ingestion(ingestion_id), deadline)
            if ingestion.status == "succeeded":
                return ingestion
            if ingestion.status in ("failed", "cancelled", "needs_confirmation"):
                raise IngestionError(ingestion)
            if not deadline.left():
                raise WaitTimeout(ingestion_id)
            await runtime.sleep(min(pause, deadline.left()))
            pause = min(pause * 1.5, _LONGEST_POLL)

    def ingestion_files(self, ingestion_id: str) -> AsyncIterator[models.IngestionFile]:
        """What became of each file, but for those that did not change."""
        return self.pages(operations.ingestion_files(ingestion_id, limit=100))

    async def add_source(
        self,
        url: str,
        scope: str,
        *,
        kind: str | None = None,
        options: models.SourceOptionsInput | Mapping[str, object] | None = None,
        credentials: models.SourceCredentialsInput | Mapping[str, object] | None = None,
        labels: Mapping[str, str] | None = None,
        acl: Sequence[str] | None = None,
        schedule: str | None = None,
    ) -> models.SavedSource:
        """Adds a git remote, a website or a bucket. `wait_for_source` awaits its first sync."""
        body = given(
            models.CreateSourceInput,
            url=url,
            scope=scope,
            kind=kind,
            options=options,
            credentials=credentials,
            labels=labels,
            acl=acl,
            schedule=schedule,
        )
        return await self.send(operations.create_source(body))

    async def wait_for_source(
        self, source_id: str, *, timeout: float | None = None
    ) -> models.Ingestion:
        """Waits for the source's newest sync, as `wait_for_ingestion` does."""
        source = await self.send(operations.source(source_id))
        sync = source.active_sync or source.last_sync
        if not sync:
            return await self.sync_source(source_id, timeout=timeout)
        return await self.wait_for_ingestion(sync.ingestion_id, timeout=timeout)

    def sources(self, scope: str | None = None) -> AsyncIterator[models.Source]:
        return self.pages(operations.sources(limit=100, scope=scope))

    async def sync_source(
        self, source_id: str, *, confirm_retirement: bool = False, timeout: float | None = None
    ) -> models.Ingestion:
        """Syncs now, and waits. A sync that would retire most documents needs confirming."""
        body = models.SyncSourceInput(confirm_retirement=confirm_retirement)
        sync = await self.send(operations.sync_source(source_id, body))
        return await self.wait_for_ingestion(sync.ingestion_id, timeout=timeout)

    async def remove_source(
        self, source_id: str, *, keep_documents: bool = False
    ) -> models.RemovedSource:
        return await self.send(operations.delete_source(source_id, keep_documents=keep_documents))

    def gaps(self, scope: str) -> AsyncIterator[models.Gap]:
        """What people ask and the documents do not answer, most asked first."""
        return self.pages(operations.gaps(scope, limit=100))


async def _content(file: File) -> bytes:
    return file if isinstance(file, bytes) else await runtime.read_file(Path(file))
