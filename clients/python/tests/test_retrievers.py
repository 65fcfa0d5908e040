"""The retrievers, inside the real frameworks and against a real service."""

import asyncio
import hashlib

import httpx
import pytest
from langchain_core.prompts import PromptTemplate
from langchain_core.tools import create_retriever_tool
from llama_index.core.llms import MockLLM
from llama_index.core.query_engine import RetrieverQueryEngine

import footnote
from footnote import langchain, llamaindex, operations

SCOPES = ["public-engineering-docs"]
QUESTION = "How much memory does Tern need?"


def assert_cites_the_stored_text(admin, metadata):
    where = (metadata[name] for name in ("scope", "document_id", "document_version"))
    text = admin.send(operations.document_text(*where))
    quote = text[metadata["start_offset"] : metadata["end_offset"]]
    assert "256 MB" in quote
    assert hashlib.sha256(quote.encode()).hexdigest() == metadata["quote_sha256"]
    assert metadata["source"] == "en/getting-started.md"


async def with_async_client(retrieve):
    async with footnote.AsyncClient() as client:
        # The blocking client's key is wrong, so only the asynchronous one can succeed.
        return await retrieve(client=footnote.Client(api_key="wrong"), async_client=client)


def test_langchain_documents_carry_their_citations(admin):
    retriever = langchain.FootnoteRetriever(scopes=SCOPES, k=2)

    def natively(**clients):
        return langchain.FootnoteRetriever(scopes=SCOPES, k=2, **clients).ainvoke(QUESTION)

    documents = retriever.invoke(QUESTION)

    assert len(documents) == 2
    assert_cites_the_stored_text(admin, documents[0].metadata)
    assert retriever.invoke(QUESTION, k=1) == documents[:1]
    assert asyncio.run(retriever.ainvoke(QUESTION)) == documents
    assert asyncio.run(with_async_client(natively)) == documents


def test_langchain_refuses_a_misspelt_option():
    with pytest.raises(ValueError, match="scope"):
        langchain.FootnoteRetriever(scope=SCOPES)


@pytest.mark.usefixtures("admin")
def test_langchain_makes_a_tool_of_it():
    retriever = langchain.FootnoteRetriever(scopes=SCOPES, filter={"path": "zh"}, k=1)
    prompt = PromptTemplate.from_template("{source}: {page_content}")
    tool = create_retriever_tool(retriever, "docs", "The manual.", document_prompt=prompt)

    assert tool.invoke({"query": "备份保留多久？"}).startswith("zh/backup.md: ")


def test_llamaindex_nodes_carry_their_citations(admin):
    options = {"scopes": SCOPES, "similarity_top_k": 2}
    retriever = llamaindex.FootnoteRetriever(**options)

    def natively(**clients):
        return llamaindex.FootnoteRetriever(**options, **clients).aretrieve(QUESTION)

    nodes = retriever.retrieve(QUESTION)

    assert len(nodes) == 2
    assert nodes[0].score > nodes[1].score
    assert_cites_the_stored_text(admin, nodes[0].metadata)
    assert asyncio.run(retriever.aretrieve(QUESTION)) == nodes
    assert asyncio.run(with_async_client(natively)) == nodes


@pytest.mark.usefixtures("admin")
def test_llamaindex_prompts_with_the_passage_and_its_source_but_no_hashes():
    retriever = llamaindex.FootnoteRetriever(scopes=SCOPES, similarity_top_k=1)

    # This model replies with its prompt.
    response = RetrieverQueryEngine.from_args(retriever, llm=MockLLM()).query(QUESTION)

    assert "256 MB" in str(response)
    assert "source: en/getting-started.md" in str(response)
    assert response.source_nodes[0].metadata["quote_sha256"] not in str(response)


@pytest.mark.parametrize(("module", "method"), [(langchain, "invoke"), (llamaindex, "retrieve")])
def test_an_async_client_is_never_swapped_for_the_environments_key(monkeypatch, module, method):
    monkeypatch.delenv("FOOTNOTE_API_KEY", raising=False)
    refusing = httpx.MockTransport(lambda _: httpx.Response(403))
    client = footnote.AsyncClient(api_key="key", transport=refusing)
    retriever = module.FootnoteRetriever(async_client=client)

    with pytest.raises(footnote.errors.Forbidden):
        asyncio.run(getattr(retriever, f"a{method}")(QUESTION))
    with pytest.raises(ValueError, match="only an async_client"):
        getattr(retriever, method)(QUESTION)
    # With neither client, the environment's key is what it looks for.
    with pytest.raises(ValueError, match="FOOTNOTE_API_KEY"):
        module.FootnoteRetriever()
