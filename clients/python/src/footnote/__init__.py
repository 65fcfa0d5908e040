"""The Python client of Footnote, and a verifier of its evidence bundles."""

from . import errors, models, operations
from ._async.client import AsyncClient
from ._sync.client import Client
from .errors import FootnoteError
from .evidence import InvalidBundle, VerifiedBundle, verify

__all__ = [
    "AsyncClient",
    "Client",
    "FootnoteError",
    "InvalidBundle",
    "VerifiedBundle",
    "errors",
    "models",
    "operations",
    "verify",
]
