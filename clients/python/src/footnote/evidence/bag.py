"""Checks 1 and 2: a trusted key signed the tag manifest, and that leads to every file."""

import base64
import re
from collections.abc import Mapping

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from .fault import InvalidBundle, require
from .hashing import sha256

DECLARATION = "bagit.txt"
SIGNATURE = "signature.txt"
TAG_MANIFEST = "tagmanifest-sha256.txt"
MANIFEST = "manifest-sha256.txt"

# The last digit before the padding has four spare bits, which canonical base64 leaves at zero.
_SIGNATURE_LINE = re.compile(rb"([\w-]{43}) ([A-Za-z0-9+/]{85}[AQgw]==)\n")
_MANIFEST_LINE = re.compile(r"([0-9a-f]{64}) +(.+)")


class Bag:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files

    def read(self, path: str) -> bytes:
        require(path in self.files, "FILE_MISSING", f"{path} is missing.")
        return self.files[path]

    def text(self, path: str) -> str:
        try:
            return self.read(path).decode()
        except UnicodeDecodeError as error:
            raise InvalidBundle("FILE_MALFORMED", f"{path} is not UTF-8.") from error

    def check_signature(self, keys: Mapping[str, Ed25519PublicKey]) -> str:
        """Gives the id of the key that signed."""
        self.read(DECLARATION)
        signed = self.read(TAG_MANIFEST)
        line = _SIGNATURE_LINE.fullmatch(self.read(SIGNATURE))
        if not line:
            raise InvalidBundle(
                "SIGNATURE_INVALID", f"{SIGNATURE} is not a key id and a signature."
            )
        key_id = line[1].decode()
        require(key_id in keys, "KEY_UNKNOWN", f"The key {key_id} is not among the trusted keys.")
        try:
            keys[key_id].verify(base64.b64decode(line[2]), signed)
        except InvalidSignature as error:
            raise InvalidBundle("SIGNATURE_INVALID", "The signature does not verify.") from error
        return key_id

    def check_hashes(self) -> None:
        signed = {SIGNATURE, TAG_MANIFEST, *self._check_manifest(TAG_MANIFEST)}
        require(MANIFEST in signed, "FILE_UNSIGNED", f"{MANIFEST} is not signed.")
        signed.update(self._check_manifest(MANIFEST))
        for path in self.files:
            require(path in signed, "FILE_UNSIGNED", f"{path} is not signed.")

    def _check_manifest(self, manifest: str) -> list[str]:
        paths = []
        for text in self.text(manifest).rstrip().split("\n"):
            line = _MANIFEST_LINE.fullmatch(text)
            if not line:
                raise InvalidBundle("FILE_MALFORMED", f"{manifest} has a malformed line.")
            digest, path = line.groups()
            require(sha256(self.read(path)) == digest, "FILE_ALTERED", f"{path} was altered.")
            paths.append(path)
        return paths
