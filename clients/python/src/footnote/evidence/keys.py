"""The trusted keys, from a JSON Web Key Set."""

import base64
import json
import re
from collections.abc import Mapping
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from .hashing import canonical_json, sha256


def load_keys(path: Path) -> dict[str, Ed25519PublicKey]:
    try:
        return read_keys(json.loads(path.read_bytes()))
    except RecursionError as error:
        raise ValueError("The keys are nested too deeply to be a JSON Web Key Set.") from error


def read_keys(key_set: object) -> dict[str, Ed25519PublicKey]:
    """The set's Ed25519 keys by thumbprint, which is worked out here so that no `kid` can lie."""
    keys = key_set.get("keys") if isinstance(key_set, Mapping) else None
    if not isinstance(keys, list):
        raise ValueError("The keys are not a JSON Web Key Set.")
    return {
        _thumbprint(key["x"]): Ed25519PublicKey.from_public_bytes(
            base64.urlsafe_b64decode(key["x"] + "=")
        )
        for key in keys
        if isinstance(key, Mapping)
        and (key.get("kty"), key.get("crv")) == ("OKP", "Ed25519")
        and isinstance(key.get("x"), str)
        and re.fullmatch(r"[\w-]{43}", key["x"], re.ASCII)
    }


def _thumbprint(x: str) -> str:
    digest = sha256(canonical_json({"crv": "Ed25519", "kty": "OKP", "x": x}))
    return base64.urlsafe_b64encode(bytes.fromhex(digest)).decode().rstrip("=")
