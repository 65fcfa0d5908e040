"""Failures that a healthy service does not give on demand. The clock moves only in sleeps."""

import asyncio
import pickle
import ssl
import threading
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import httpx
import pytest

import footnote
from footnote import _refusal, _retry, errors, models, operations
from footnote._async import runtime as async_runtime
from footnote._sync import runtime as sync_runtime

KEY_SET = httpx.Response(200, json={"keys": []})
NEW_PROJECT = operations.create_project(models.CreateProjectInput(project_id="new"))


def problem(status, code, retry_after=None):
    fields = {"type": "", "title": "", "detail": "No.", "traceId": "1"}
    headers = {"retry-after": retry_after} if retry_after else {}
    return httpx.Response(status, headers=headers, json={**fields, "status": status, "code": code})


@pytest.fixture(autouse=True)
def sleeps(monkeypatch):
    slept = []

    async def sleep(seconds):
        slept.append(seconds)

    clock = SimpleNamespace(monotonic=lambda: sum(slept), time=lambda: sum(slept))
    monkeypatch.setattr(_retry, "time", clock)
    monkeypatch.setattr(_refusal, "time", clock)
    monkeypatch.setattr(sync_runtime, "sleep", slept.append)
    monkeypatch.setattr(async_runtime, "sleep", sleep)
    return slept


@pytest.fixture
def meeting(connect):
    """A client that meets these outcomes in turn, and the last one from then on."""

    def meeting(*outcomes, key="key"):
        requests = []

        def answer(request):
            outcome = outcomes[min(len(requests), len(outcomes) - 1)]
            requests.append(request)
            if isinstance(outcome, Exception):
                raise outcome
            return httpx.Response(
                outcome.status_code, headers=outcome.headers, content=outcome.content
            )

        return connect(
            "http://footnote.test/base", key, transport=httpx.MockTransport(answer)
        ), requests

    return meeting


@pytest.mark.parametrize("header", ["7", formatdate(7, usegmt=True)])
def test_waits_as_long_as_retry_after_asks(meeting, sleeps, header):
    client, _ = meeting(problem(429, "RATE_LIMITED", header), KEY_SET)

    assert client.signing_keys() == {"keys": []}
    assert sleeps == [pytest.approx(7.075, abs=0.025)]


def test_waits_for_a_retry_after_that_is_just_its_patience(meeting, sleeps):
    client, _ = meeting(problem(429, "RATE_LIMITED", "60"), KEY_SET)

    assert (client.signing_keys(), sleeps) == ({"keys": []}, [60])


def test_backs_off_when_retry_after_is_no_possible_date(meeting):
    client, _ = meeting(problem(429, "RATE_LIMITED", "1 Jan 99999 00:00:00 GMT"), KEY_SET)

    assert client.signing_keys() == {"keys": []}


def test_raises_at_once_when_retry_after_is_beyond_its_patience(meeting, sleeps):
    client, _ = meeting(problem(429, "BACKLOG_FULL", "3600"))

    with pytest.raises(errors.RateLimited) as refused:
        client.signing_keys()

    copy = pickle.loads(pickle.dumps(refused.value))
    assert (copy.code, copy.retry_after, str(copy)) == ("BACKLOG_FULL", 3600, "No. (BACKLOG_FULL)")
    assert sleeps == []


def test_backs_off_until_its_patience_ends_and_asks_for_the_key_each_time(meeting, sleeps):
    keys = map(str, range(100))
    client, requests = meeting(httpx.Response(502, text="<html>"), key=lambda: next(keys))

    with pytest.raises(errors.ServerError, match="HTTP_502"):
        client.signing_keys()

    assert sleeps[0] <= 0.1 < 2.5 <= sleeps[-1] <= 5
    assert 55 <= sum(sleeps) <= 60
    assert [it.headers["authorization"] for it in requests[:2]] == ["Bearer 0", "Bearer 1"]
    assert requests[0].url == "http://footnote.test/base/.well-known/jwks.json"


@pytest.mark.parametrize(
    ("outcome", "attempts"),
    [
        (httpx.ConnectError("Refused"), 2),
        (problem(429, "RATE_LIMITED"), 2),
        (httpx.ReadError("Reset"), 1),
        (httpx.Response(504), 1),
    ],
)
def test_repeats_a_creation_only_if_it_cannot_have_happened(meeting, outcome, attempts):
    client, requests = meeting(outcome, problem(403, "FORBIDDEN"))

    with pytest.raises(errors.FootnoteError):
        client.send(NEW_PROJECT)

    assert len(requests) == attempts


def untrusted():
    error = httpx.ConnectError("Certificate verify failed")
    error.__cause__ = ssl.SSLCertVerificationError()
    return error


@pytest.mark.parametrize(
    ("outcome", "code"),
    [
        (problem(503, "EVIDENCE_DAMAGED"), "EVIDENCE_DAMAGED"),
        (problem(500, "INTERNAL_ERROR"), "INTERNAL_ERROR"),
        (httpx.Response(302, headers={"location": "http://other.test/"}), "HTTP_302"),
        (httpx.Response(200, text="<html>Sign in"), "UNEXPECTED_REPLY"),
        (untrusted(), "UNREACHABLE"),
    ],
)
def test_does_not_repeat_what_would_fail_again(meeting, outcome, code):
    client, requests = meeting(outcome)

    with pytest.raises(errors.FootnoteError) as failed:
        client.signing_keys()

    assert (failed.value.code, len(requests)) == (code, 1)


def task(status, **fields):
    """A task with the status given, and any value that fits in its other fields."""
    sample = {
        "version": 0,
        "attempt": 0,
        "corpora": [],
        "progress": {"completedSteps": 0, "maximumSteps": 8},
    }
    sample |= dict.fromkeys(("createdAt", "updatedAt"), "2026-01-01T00:00:00Z")
    for field in models.ResearchTask.model_fields.values():
        sample.setdefault(
            field.alias,
            None
            if "None" in str(field.annotation) or "Optional" in str(field.annotation)
            else "task-1",
        )
    return httpx.Response(200, json={**sample, "status": status, **fields})


def test_stops_waiting_at_its_timeout_and_names_the_task(connect, sleeps):
    def answer(request):
        if not request.url.path.endswith("/events"):
            return task("queued")
        sleeps.append(request.extensions["timeout"]["read"])
        raise httpx.ReadTimeout("")

    client = connect("http://footnote.test", "key", transport=httpx.MockTransport(answer))

    with pytest.raises(errors.WaitTimeout) as late:
        client.ask("Why?", timeout=50)

    assert (late.value.id, sum(sleeps)) == ("task-1", pytest.approx(50))


def test_stops_at_the_end_of_a_task_whose_status_it_does_not_know(meeting):
    ended = task("expired")
    client, _ = meeting(ended, httpx.Response(204), ended, problem(404, "REPORT_NOT_FOUND"))

    with pytest.raises(errors.NotFound, match="REPORT_NOT_FOUND"):
        client.ask("Why?")


def test_raises_the_code_of_a_failed_task(meeting):
    client, _ = meeting(task("failed", error={"code": "ATTEMPTS_EXHAUSTED", "message": "No."}))

    with pytest.raises(errors.TaskFailed) as failed:
        client.ask("Why?")

    assert failed.value.code == "ATTEMPTS_EXHAUSTED"


@pytest.mark.parametrize(
    "call",
    [
        lambda client: client.task(".."),
        lambda client: client.ask("Why?", scopes="docs"),
        lambda client: client.search("Why?", filter={"paht": "a"}),
        lambda client: client.upload(b"a", "docs"),
        lambda client: client.upload(b"a", "docs", document_id="a.md", acl="staff"),
        lambda client: client.upload(b"a", "docs", document_id="a.md", acl=[""]),
        lambda client: client.upload(b"a", "docs", document_id="a.md", labels={"a=b": "c"}),
    ],
)
def test_sends_nothing_that_would_mean_something_else(meeting, call):
    client, requests = meeting(KEY_SET)

    with pytest.raises(ValueError):
        call(client)

    assert requests == []


@pytest.mark.parametrize("key", ["", "secret\nX-Other: 1"])
def test_refuses_an_unusable_key_without_showing_it(connect, monkeypatch, key):
    monkeypatch.setenv("FOOTNOTE_API_KEY", "someone-elses")

    with pytest.raises(ValueError, match="FOOTNOTE_API_KEY") as refused:
        connect(api_key=key)

    assert "secret" not in str(refused.value)


def test_keeps_an_access_list_that_can_be_read_only_once(meeting):
    client, requests = meeting(problem(403, "FORBIDDEN"))

    with pytest.raises(errors.Forbidden):
        client.upload(b"a", "docs", document_id="a.md", acl=map(str.lower, ["HR", "Legal"]))

    assert requests[0].url.params["acl"] == "hr,legal"


def test_awaits_a_listener_that_is_a_coroutine_or_says_that_it_cannot():
    heard = []

    async def listener(event):
        heard.append(event.type)

    def answer(request):
        if not request.url.path.endswith("/events"):
            return task("cancelled")
        data = '{"taskId": "task-1", "version": 0, "status": "cancelled", "stage": "done"}'
        text = f"event: task.cancelled\ndata: {data}\n\n"
        return httpx.Response(200, headers={"content-type": "text/event-stream"}, text=text)

    options = {"api_key": "key", "transport": httpx.MockTransport(answer)}
    with pytest.raises(errors.TaskCancelled):
        asyncio.run(footnote.AsyncClient(**options).wait("task-1", on_event=listener))
    with pytest.raises(ValueError, match="AsyncClient"):
        footnote.Client(**options).wait("task-1", on_event=listener)

    assert heard == ["task.cancelled"]


@pytest.mark.parametrize(
    "url", ["http://me:secret@a.test", "http://me:secret/@a.test", "http://a.test/?secret"]
)
def test_refuses_a_url_that_would_misdirect_requests(connect, url):
    with pytest.raises(ValueError, match="FOOTNOTE_URL") as refused:
        connect(url, "key")

    assert "secret" not in str(refused.value)


def test_sends_no_key_for_this_machine_through_a_proxy(connect, monkeypatch):
    targets = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            targets.append(self.path)
            self.send_error(404)

    # One server plays both parts: a proxy is sent a whole URL, and a service only a path.
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("http_proxy", url)
        monkeypatch.setenv("no_proxy", "")
        threading.Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(errors.NotFound):
            connect(url, "key").signing_keys()

    assert targets == ["/.well-known/jwks.json"]
