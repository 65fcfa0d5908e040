"""A retriever for LangChain. It needs the extra `langchain`."""

from typing import Any

from langchain_core.callbacks import (
    AsyncCallbackManagerForRetrieverRun,
    CallbackManagerForRetrieverRun,
)
from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever
from langchain_core.runnables.config import run_in_executor
from pydantic import ConfigDict, Field, model_validator

from . import AsyncClient, Client
from ._passages import blocking, id_of, metadata_of
from .models import SearchResult


class FootnoteRetriever(BaseRetriever):
    """Gives the `k` best passages, each with its citation as metadata.

    Without an `async_client`, `ainvoke` runs `client` in a thread.
    """

    # A misspelt `scopes` would otherwise be dropped, and every scope searched.
    model_config = ConfigDict(extra="forbid")

    client: Client | None = Field(default=None, exclude=True)
    async_client: AsyncClient | None = Field(default=None, exclude=True)
    scopes: list[str] | None = None
    filter: dict[str, Any] | None = None
    k: int = 4

    @model_validator(mode="after")
    def _default_client(self) -> "FootnoteRetriever":
        if not self.client and not self.async_client:
            self.client = Client()
        return self

    def _get_relevant_documents(
        self, query: str, *, run_manager: CallbackManagerForRetrieverRun, k: int | None = None
    ) -> list[Document]:
        return _documents(blocking(self.client).search(query, **self._options(k)))

    async def _aget_relevant_documents(
        self, query: str, *, run_manager: AsyncCallbackManagerForRetrieverRun, k: int | None = None
    ) -> list[Document]:
        options = self._options(k)
        if self.async_client:
            return _documents(await self.async_client.search(query, **options))
        search = blocking(self.client).search
        return _documents(await run_in_executor(None, search, query, **options))

    def _options(self, k: int | None) -> dict[str, Any]:
        return {"scopes": self.scopes, "filter": self.filter, "limit": self.k if k is None else k}


def _documents(result: SearchResult) -> list[Document]:
    return [
        Document(passage.text, id=id_of(passage), metadata=metadata_of(passage))
        for passage in result.passages
    ]
