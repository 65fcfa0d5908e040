"""Checks 4 and 5: the events tell one lawful history, and the runs are those that it names."""

from .fault import InvalidBundle, require
from .hashing import canonical_json, sha256
from .payload import Payload

_TERMINAL = ("completed", "no_answer", "failed", "cancelled")

# For each event, the statuses that it may follow and the status that it gives.
_TRANSITIONS: dict[str, tuple[tuple[str | None, ...], str]] = {
    "task.created": ((None,), "queued"),
    "task.claimed": (("queued",), "running"),
    "task.stage_changed": (("running",), "running"),
    "task.requeued": (("running", "needs_human"), "queued"),
    "task.cancelling": (("running",), "cancelling"),
    "task.needs_human": (("running", "cancelling"), "needs_human"),
    "task.completed": (("running",), "completed"),
    "task.no_answer": (("running",), "no_answer"),
    "task.failed": (("running", "needs_human"), "failed"),
    "task.cancelled": (("queued", "cancelling", "needs_human"), "cancelled"),
}


def check_events(payload: Payload) -> None:
    task, status = payload.task, None
    for version, event in enumerate(payload.events):
        before, status = status, _status_after(event.type, status)
        for holds, fault in (
            (event.data.version == version, "is missing or out of order"),
            (_canonical_hash(event.whole_data) == event.payload_sha256, "does not match its hash"),
            (event.data.task_id == task.task_id, "is of another task"),
            (status and event.data.status == status, f"cannot follow {before or 'nothing'}"),
        ):
            require(holds, "EVENT_MISMATCH", f"Event {version} {fault}.")
    require(status in _TERMINAL, "EVENT_MISMATCH", "The last event does not end the task.")
    require(
        (len(payload.events) - 1, status, payload.events[-1].data.artifact_sha256)
        == (task.version, task.status, task.report_sha256),
        "EVENT_MISMATCH",
        "The last event does not have the task's version, status and report.",
    )


def _status_after(event_type: str, before: str | None) -> str | None:
    """None if the event may not follow that status."""
    if event_type not in _TRANSITIONS:
        return None if before in _TERMINAL else before
    follows, gives = _TRANSITIONS[event_type]
    return gives if before in follows else None


def check_runs(payload: Payload) -> None:
    task = payload.task
    claimed = [event.data.run_id for event in payload.events if event.type == "task.claimed"]
    run_ids = [run.run_id for run in payload.runs]
    require(run_ids == claimed, "RUN_MISMATCH", "The runs are not those that the events name.")
    last = run_ids[-1] if run_ids else None
    require(last == task.run_id, "RUN_MISMATCH", "The last run is not the task's.")
    releases = {(release.release_id, release.policy_bundle_id) for release in payload.releases}
    for run in payload.runs:
        for holds, fault in (
            (run.corpus_version == task.corpus_version, "read another corpus version"),
            ((run.release_id, run.policy_bundle_id) in releases, "has no release with its policy"),
        ):
            require(holds, "RUN_MISMATCH", f"The run {run.run_id} {fault}.")
    for release in payload.releases:
        require(
            release.abridged
            or release.policy_bundle_id == f"policy-{_canonical_hash(release.policy_bundle)}",
            "RUN_MISMATCH",
            f"The policy bundle of {release.release_id} does not match its id.",
        )


def _canonical_hash(value: object) -> str:
    try:
        return sha256(canonical_json(value))
    except (ValueError, OverflowError, RecursionError) as error:
        raise InvalidBundle("FILE_MALFORMED", "A hashed value has no canonical form.") from error
