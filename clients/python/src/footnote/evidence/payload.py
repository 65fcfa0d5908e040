"""Check 3: the payload's files, with just the fields that the checks read.

These are not the API's generated models, which follow today's service. A bundle of any release
must keep fitting these.
"""

import json
from dataclasses import dataclass
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from .bag import Bag
from .fault import InvalidBundle, require

T = TypeVar("T")


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, strict=True)


class Versioned(_Record):
    bundle_version: NonNegativeInt


class Corpus(_Record):
    scope: str


class Task(_Record):
    task_id: str
    status: str
    version: NonNegativeInt
    terminal_code: str
    run_id: str | None
    release_id: str
    ended_at: str
    corpus_version: str
    corpora: list[Corpus]
    report_sha256: str | None


class Request(_Record):
    question: str


class EventData(_Record):
    task_id: str
    version: NonNegativeInt
    status: str
    run_id: object = None
    artifact_sha256: object = None


class Event(_Record):
    type: str
    data: EventData
    whole_data: object = Field(validation_alias="data")
    """With the fields that a later release may add, which the hash covers too."""
    payload_sha256: str


class Run(_Record):
    run_id: str
    release_id: str
    policy_bundle_id: str
    corpus_version: str


class Decision(_Record):
    decision_id: str
    status: str


class Release(_Record):
    release_id: str
    policy_bundle_id: str
    abridged: bool
    policy_bundle: dict[str, object]
    decision: Decision | None


class Citation(_Record):
    scope: str
    document_id: str
    document_version: str
    start_offset: NonNegativeInt
    end_offset: NonNegativeInt
    quote: str = Field(min_length=1)
    quote_sha256: str
    prefix: str
    suffix: str
    url: str | None = None


class Claim(_Record):
    claim_id: str
    text: str
    citations: list[Citation]


class Report(_Record):
    task_id: str
    run_id: str
    corpus_version: str
    status: str
    question: str
    answer: str | None
    answer_markdown: object = None
    claims: list[Claim]
    leads: list[Citation]


@dataclass(frozen=True)
class Payload:
    task: Task
    request: Request
    events: list[Event]
    runs: list[Run]
    releases: list[Release]


def read_payload(bag: Bag) -> Payload:
    version = read_json(bag, "data/task.json", Versioned).bundle_version
    require(
        version == 1,
        "VERSION_UNSUPPORTED",
        f"This verifier reads bundles of version 1, not {version}.",
    )
    payload = Payload(
        task=read_json(bag, "data/task.json", Task),
        request=read_json(bag, "data/request.json", Request),
        events=read_json(bag, "data/events.json", list[Event]),
        runs=read_json(bag, "data/runs.json", list[Run]),
        releases=read_json(bag, "data/releases.json", list[Release]),
    )
    for name in ("trace", "tool-receipts", "handoffs"):
        bag.read(f"data/{name}.json")
    return payload


def read_json(bag: Bag, path: str, shape: type[T]) -> T:
    try:
        value = json.loads(bag.text(path), parse_float=_number, parse_constant=_refuse)
        return TypeAdapter(shape).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise InvalidBundle("FILE_MALFORMED", f"{path} at {where}: {first['msg']}.") from error
    except (ValueError, RecursionError) as error:
        raise InvalidBundle("FILE_MALFORMED", f"{path} is not JSON.") from error


def _number(text: str) -> float:
    """JSON has one kind of number, so 2.0 is as whole as 2."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _refuse(constant: str) -> None:
    raise ValueError(constant)
