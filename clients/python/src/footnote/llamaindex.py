"""A retriever for LlamaIndex. It needs the extra `llamaindex`."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

from llama_index.core.callbacks import CallbackManager
from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import NodeWithScore, QueryBundle, TextNode

from . import AsyncClient, Client
from ._passages import blocking, id_of, metadata_of
from .models import SearchPassage

# LlamaIndex puts metadata into prompts, where hashes and offsets only cost tokens.
_SHOWN_TO_MODELS = ("source", "title", "headings")


class FootnoteRetriever(BaseRetriever):
    """Gives the best passages, each with its citation as metadata.

    Without an `async_client`, `aretrieve` runs `client` in a thread.
    """

    def __init__(
        self,
        *,
        client: Client | None = None,
        async_client: AsyncClient | None = None,
        scopes: Sequence[str] | None = None,
        filter: Mapping[str, object] | None = None,
        similarity_top_k: int = 4,
        callback_manager: CallbackManager | None = None,
    ) -> None:
        super().__init__(callback_manager=callback_manager)
        self._client = client if client or async_client else Client()
        self._async_client = async_client
        self._options: dict[str, Any] = {
            "scopes": scopes,
            "filter": filter,
            "limit": similarity_top_k,
        }

    def _retrieve(self, query_bundle: QueryBundle) -> list[NodeWithScore]:
        result = blocking(self._client).search(query_bundle.query_str, **self._options)
        return [_node(passage) for passage in result.passages]

    async def _aretrieve(self, query_bundle: QueryBundle) -> list[NodeWithScore]:
        if not self._async_client:
            return await asyncio.to_thread(self._retrieve, query_bundle)
        result = await self._async_client.search(query_bundle.query_str, **self._options)
        return [_node(passage) for passage in result.passages]


def _node(passage: SearchPassage) -> NodeWithScore:
    metadata = metadata_of(passage)
    # A node's hash covers its metadata, and fusion finds a passage again by that hash.
    score = metadata.pop("score")
    hidden = [name for name in metadata if name not in _SHOWN_TO_MODELS]
    node = TextNode(
        id_=id_of(passage),
        text=passage.text,
        metadata=metadata,
        excluded_llm_metadata_keys=hidden,
        excluded_embed_metadata_keys=hidden,
    )
    return NodeWithScore(node=node, score=score)
