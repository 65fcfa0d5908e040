"""What the retrievers have in common."""

from typing import Any

from . import Client
from .models import SearchPassage


def blocking(client: Client | None) -> Client:
    """The environment's key must not stand in for an `async_client`, whose access may be less."""
    if client is None:
        raise ValueError("This retriever has only an async_client. Await it, or pass a client too.")
    return client


def metadata_of(passage: SearchPassage) -> dict[str, Any]:
    """The passage's citation, with its score and the `source` that both frameworks show."""
    citation = passage.model_dump(exclude={"text", "explanation", "quote", "prefix", "suffix"})
    return {"source": passage.url or passage.document_id, **citation}


def id_of(passage: SearchPassage) -> str:
    """A chunk's id comes from its content, which two documents may share."""
    return f"{passage.scope}/{passage.document_id}#{passage.chunk_id}"
