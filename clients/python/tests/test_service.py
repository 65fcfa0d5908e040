"""Against a real service, which test/full/python.full-spec.ts starts."""

import os
from itertools import islice

import httpx
import pytest

import footnote
from footnote import errors, operations

SCOPES = ["public-engineering-docs"]
QUESTION = "How much memory does Tern need?"
ANSWER = "Tern ships as a single binary and needs 256 MB of memory."


class Network(httpx.BaseTransport, httpx.AsyncBaseTransport):
    """Reaches the service, and lets `spoil` change or lose each reply on its way back."""

    def __init__(self, spoil=lambda request, body: body):
        self.requests, self._spoil = [], spoil

    def handle_request(self, request):
        self.requests.append(request)
        with httpx.HTTPTransport() as transport:
            reply = transport.handle_request(request)
            body = self._spoil(request, reply.read())
        headers = {"content-type": reply.headers.get("content-type", "")}
        return httpx.Response(reply.status_code, headers=headers, content=body)

    async def handle_async_request(self, request):
        return self.handle_request(request)


def test_asks_and_gets_a_citation_that_is_the_stored_text(client):
    report = client.ask(QUESTION, scopes=SCOPES)

    cited = report.claims[0].citations[0]
    text = client.send(
        operations.document_text(cited.scope, cited.document_id, cited.document_version)
    )
    assert report.answer.startswith(ANSWER)
    assert text[cited.start_offset : cited.end_offset] == cited.quote


def test_a_follow_up_keeps_the_scopes_of_the_report_before(client):
    first = client.ask(QUESTION, SCOPES)

    task = client.task(client.ask("And how do I start it?", follow_up_to=first).task_id)

    assert (task.follow_up_to, [it.scope for it in task.corpora]) == (first.task_id, SCOPES)


def test_a_question_with_no_answer_gives_a_report_that_can_be_rated(client, scope):
    client.upload(b"The proxy listens on port 8443.", scope, document_id="proxy.md")

    report = client.ask("Who won the cup in Paris?", [scope])

    assert (report.status, report.answer) == ("no_answer", None)
    assert client.rate(report.task_id, "unhelpful", "没有答案").comment == "没有答案"
    assert client.task(report.task_id).feedback.rating == "unhelpful"


def test_lists_a_gap(client):
    [gap] = client.gaps("sparse")

    assert (gap.count, gap.questions) == (1, ["Who won the cup in Paris?"])


def test_searches_within_a_filter(client):
    found = client.search("server", SCOPES, filter={"path": "en/configuration.md"}, limit=1)

    assert [passage.document_id for passage in found.passages] == ["en/configuration.md"]


def test_checks_a_statement(client):
    assert client.check(ANSWER, SCOPES).verdict == "supported"
    assert client.check(ANSWER.replace("256", "512"), SCOPES).verdict == "contradicted"


@pytest.mark.parametrize("question", [QUESTION, "How do I install Tern?", "备份保留多久？"])
def test_verifies_the_evidence_of_a_new_answer(client, question):
    report = client.ask(question, SCOPES)

    bundle = footnote.verify(client.evidence(report.task_id), client.signing_keys())

    assert (bundle.status, bundle.question, bundle.answer) == ("completed", question, report.answer)


def test_makes_one_task_when_the_first_reply_is_lost(connect, key):
    def lose_the_first(request, body):
        if len(network.requests) == 1:
            raise httpx.ReadError("Connection reset")
        return body

    network = Network(lose_the_first)
    client = connect(api_key=key, transport=network)

    report = client.ask(QUESTION, SCOPES)

    assert [request.method for request in network.requests[:2]] == ["POST", "POST"]
    assert [task.task_id for task in client.tasks()] == [report.task_id]


def test_hears_each_event_once_though_every_stream_is_cut_inside_its_second(connect, key):
    def cut(request, body):
        return (
            body[: body.index(b"\n\n", body.index(b"data:")) + 60] if b"\ndata:" in body else body
        )

    client, heard = connect(api_key=key, transport=Network(cut)), []

    task = client.task(client.ask(QUESTION, SCOPES, on_event=heard.append).task_id)

    assert [event.version for event in heard] == list(range(task.version + 1))
    assert (heard[0].type, heard[-1].type) == ("task.created", "task.completed")


def test_follows_a_submitted_task_and_resumes_after_a_version(client):
    task_id = client.submit(QUESTION, SCOPES).task_id

    events = list(client.events(task_id))

    assert list(client.events(task_id, after=0)) == events[1:]
    assert list(client.events(task_id, after=events[-1].version)) == []
    assert client.wait(task_id).answer.startswith(ANSWER)


def test_raises_for_a_task_that_needs_a_person_and_then_for_its_cancellation(client):
    with pytest.raises(errors.NeedsHuman) as waiting:
        client.ask("Which port does the proxy listen on?", ["legal"], on_event=lambda _: None)

    client.cancel(waiting.value.task.task_id)

    with pytest.raises(errors.TaskCancelled):
        client.wait(waiting.value.task.task_id)


def test_fetches_a_page_only_when_it_is_needed(connect, key):
    network = Network()
    client = connect(api_key=key, transport=network)

    documents = client.pages(operations.documents(SCOPES[0], limit=2))
    assert network.requests == []
    first = list(islice(documents, 2))
    assert len(network.requests) == 1
    everything = client.send(operations.documents(SCOPES[0])).items
    assert len(everything) > 4
    assert [*first, *documents] == everything


def test_raises_refusals_with_their_codes(client, connect):
    client.ask(QUESTION, SCOPES, idempotency_key="mine")
    for call, kind, code in [
        (lambda: client.ask("?"), errors.InvalidRequest, "INVALID_QUESTION_LENGTH"),
        (lambda: client.task("../../caller?"), errors.NotFound, "TASK_NOT_FOUND"),
        (lambda: client.send(operations.api_keys()), errors.Forbidden, "FORBIDDEN"),
        (lambda: connect(api_key="wrong").search("a b"), errors.Unauthenticated, "UNAUTHENTICATED"),
        (
            lambda: client.ask("Why?", SCOPES, idempotency_key="mine"),
            errors.InvalidRequest,
            "IDEMPOTENCY_KEY_REQUEST_CONFLICT",
        ),
    ]:
        with pytest.raises(kind) as refused:
            call()
        assert (refused.value.code, len(refused.value.trace_id)) == (code, 32)


def test_uploads_a_file_with_labels_and_an_access_list(client, scope, tmp_path):
    file = tmp_path / "端口 #1?.md"
    file.write_text("The proxy listens on port 8443.")

    client.upload(file, scope, labels={"team_name": "a&b=c"})
    client.upload(b"The proxy listens on port 1.", scope, document_id="a/b.md", acl=["staff"])

    [passage] = client.search("proxy port", [scope]).passages
    assert (passage.document_id, passage.labels) == (file.name, {"team_name": "a&b=c"})


def test_uploads_many_files_as_one_version(client, scope):
    files = {"a/one.md": b"One is here.", "two.md": b"Two is here.", "bad.pdf": b"No PDF."}

    ingestion = client.upload_many(files, scope)

    outcomes = {it.document_id: it.status for it in client.ingestion_files(ingestion.ingestion_id)}
    assert outcomes == {"a/one.md": "added", "two.md": "added", "bad.pdf": "failed"}
    assert len(client.send(operations.corpus_versions(scope)).items) == 1


def test_adds_syncs_and_removes_a_source(client, scope):
    source = client.add_source(os.environ["TEST_WEBSITE"], scope, credentials={"token": "secret"})

    assert client.wait_for_source(source.source_id).counts.added == 1
    assert client.sync_source(source.source_id).counts.unchanged == 1
    assert [it.credentials for it in client.sources(scope)] == [["token"]]
    client.remove_source(source.source_id, keep_documents=True)
    assert list(client.sources(scope)) == []
    assert "Lighthouses" in client.search("lighthouses", [scope]).passages[0].text


def test_raises_for_a_source_that_cannot_be_read(client, scope):
    source = client.add_source(f"{os.environ['TEST_WEBSITE']}/absent/", scope)

    with pytest.raises(errors.IngestionError) as failed:
        client.wait_for_source(source.source_id)

    assert failed.value.code == failed.value.ingestion.error.code
