"""Every test of a client runs twice, once for each form of it."""

import asyncio
import inspect
import os
import uuid

import pytest

import footnote
from footnote import models, operations


class Driven:
    """Lets a test call an AsyncClient as it would a Client."""

    def __init__(self, client, loop):
        self._client, self._loop = client, loop

    def __getattr__(self, name):
        def call(*args, **kwargs):
            result = getattr(self._client, name)(*args, **kwargs)
            if inspect.isasyncgen(result):
                return self._items(result)
            return self._loop.run_until_complete(result)

        return call

    def _items(self, generator):
        while item := self._loop.run_until_complete(anext(generator, None)):
            yield item

    def close(self):
        self.aclose()


@pytest.fixture(params=["blocking", "asynchronous"])
def connect(request):
    loop, clients = asyncio.new_event_loop(), []

    def connect(*args, **kwargs):
        if request.param == "blocking":
            clients.append(footnote.Client(*args, **kwargs))
        else:
            clients.append(Driven(footnote.AsyncClient(*args, **kwargs), loop))
        return clients[-1]

    yield connect
    for client in clients:
        client.close()
    loop.run_until_complete(loop.shutdown_asyncgens())
    loop.close()


@pytest.fixture(scope="session")
def admin():
    if "TEST_WEBSITE" not in os.environ:
        pytest.fail("This test needs a service. Run `npm run test:full -- python`.")
    with footnote.Client() as client:
        yield client


@pytest.fixture
def key(admin):
    """Of a new subject, who sees no other test's tasks."""
    body = models.CreateApiKeyInput(subject=uuid.uuid4().hex, roles=["asker", "curator"])
    return admin.send(operations.create_api_key(body)).key


@pytest.fixture
def client(connect, key):
    return connect(api_key=key)


@pytest.fixture
def scope():
    return f"scope-{uuid.uuid4().hex}"
