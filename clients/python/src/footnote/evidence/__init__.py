"""Verifies evidence bundles offline.

This follows the format's description in docs/evidence.md, and shares no code with the service.
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from .archive import MAX_ZIP_BYTES, read_bag
from .bag import Bag
from .fault import InvalidBundle, Reason
from .history import check_events, check_runs
from .keys import load_keys, read_keys
from .payload import read_payload
from .report import check_citations, check_report

__all__ = ["InvalidBundle", "Reason", "VerifiedBundle", "verify"]


@dataclass(frozen=True)
class VerifiedBundle:
    key_id: str
    task_id: str
    status: str
    question: str
    answer: str | None
    citations: int
    """How many citations and leads were checked."""


def verify(
    bundle: bytes | str | os.PathLike[str], keys: Mapping[str, object] | str | os.PathLike[str]
) -> VerifiedBundle:
    """Checks a bundle against a JSON Web Key Set. Each may be given as a path.

    Raises InvalidBundle at the first fault, and ValueError if `keys` is not a key set.
    """
    trusted = read_keys(keys) if isinstance(keys, Mapping) else load_keys(Path(keys))
    if not isinstance(bundle, bytes):
        with Path(bundle).open("rb") as file:
            bundle = file.read(MAX_ZIP_BYTES + 1)

    bag = Bag(read_bag(bundle))
    key_id = bag.check_signature(trusted)
    bag.check_hashes()
    payload = read_payload(bag)
    check_events(payload)
    check_runs(payload)
    report = check_report(bag, payload)
    citations = check_citations(bag, payload.task, report) if report else []
    return VerifiedBundle(
        key_id=key_id,
        task_id=payload.task.task_id,
        status=payload.task.status,
        question=payload.request.question,
        answer=report.answer if report else None,
        citations=len(citations),
    )
