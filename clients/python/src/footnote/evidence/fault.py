"""Why a bundle does not hold."""

from typing import Literal

Reason = Literal[
    "ZIP_UNREADABLE",
    "ZIP_UNSAFE",
    "ZIP_TOO_LARGE",
    "KEY_UNKNOWN",
    "SIGNATURE_INVALID",
    "FILE_MISSING",
    "FILE_MALFORMED",
    "FILE_ALTERED",
    "FILE_UNSIGNED",
    "VERSION_UNSUPPORTED",
    "EVENT_MISMATCH",
    "RUN_MISMATCH",
    "REPORT_MISMATCH",
    "CITATION_MISMATCH",
]


class InvalidBundle(Exception):
    """The first check that a bundle failed. Programs read `reason`, and people the message."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message


def require(holds: object, reason: Reason, message: str) -> None:
    if not holds:
        raise InvalidBundle(reason, message)
