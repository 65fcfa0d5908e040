"""Checks 6 and 7: the report is this task's, and every quote is the stored text."""

from functools import cache

from .bag import Bag
from .fault import require
from .hashing import sha256
from .markdown import says_just_the_claims
from .payload import Citation, Payload, Report, Task, read_json

REPORT = "data/report.json"


def check_report(bag: Bag, payload: Payload) -> Report | None:
    task = payload.task
    if task.status not in ("completed", "no_answer"):
        require(
            REPORT not in bag.files,
            "REPORT_MISMATCH",
            f"A task that is {task.status} has no report.",
        )
        return None
    require(
        sha256(bag.read(REPORT)) == task.report_sha256,
        "REPORT_MISMATCH",
        "The report is not the one that the task ended with.",
    )
    report = read_json(bag, REPORT, Report)
    require(
        (report.task_id, report.run_id, report.corpus_version, report.question)
        == (task.task_id, task.run_id, task.corpus_version, payload.request.question),
        "REPORT_MISMATCH",
        "The report is of another task, run, corpus version or question.",
    )
    answered = task.status == "completed"
    require(
        (report.status, report.answer is not None, bool(report.claims))
        == ("answered" if answered else "no_answer", answered, answered),
        "REPORT_MISMATCH",
        f"The report does not fit a task that is {task.status}.",
    )
    require(all(c.citations for c in report.claims), "REPORT_MISMATCH", "A claim has no citation.")
    markdown = report.answer_markdown
    require(
        markdown is None
        or (isinstance(markdown, str) and says_just_the_claims(markdown, report.claims)),
        "REPORT_MISMATCH",
        "The Markdown does not say just what the claims do.",
    )
    return report


def check_citations(bag: Bag, task: Task, report: Report) -> list[Citation]:
    """Gives the citations and leads that it checked."""
    citations = [citation for claim in report.claims for citation in claim.citations] + report.leads
    scopes = {corpus.scope for corpus in task.corpora}
    text_of = cache(bag.text)
    for citation in citations:
        require(
            citation.scope in scopes,
            "CITATION_MISMATCH",
            f"{citation.document_id} is from a scope that the task did not search.",
        )
        check_quote(citation, text_of(f"data/documents/{citation.document_version}.txt"))
    return citations


def check_quote(citation: Citation, text: str) -> None:
    """Offsets count code points, as Python's strings do."""
    start, end = citation.start_offset, citation.end_offset
    where = f"The quote of {citation.document_id} at {start}"
    require(
        end <= len(text) and text[start:end] == citation.quote,
        "CITATION_MISMATCH",
        f"{where} is not the document's text.",
    )
    require(
        sha256(citation.quote) == citation.quote_sha256,
        "CITATION_MISMATCH",
        f"{where} does not match its hash.",
    )
    require(
        text.endswith(citation.prefix, 0, start) and text.startswith(citation.suffix, end),
        "CITATION_MISMATCH",
        f"{where} has other text around it.",
    )
