"""SHA-256, and the canonical JSON of RFC 8785."""

import hashlib
import json
import math
from decimal import Decimal


def sha256(content: bytes | str) -> str:
    """The hash in lower-case hex. Text is hashed as UTF-8."""
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


def canonical_json(value: object) -> bytes:
    """Raises ValueError for what the RFC forbids: a lone surrogate, NaN or an infinity."""
    return _serialise(value).encode()


def _serialise(value: object) -> str:
    if isinstance(value, dict):
        # The RFC sorts by UTF-16 code unit, which puts an emoji before U+FFFD.
        names = sorted(value, key=lambda name: name.encode("utf-16-be"))
        return "{" + ",".join(f"{_serialise(n)}:{_serialise(value[n])}" for n in names) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_serialise, value)) + "]"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(float(value))
    return json.dumps(value, ensure_ascii=False)


def _number(value: float) -> str:
    """Python and ECMAScript choose the same digits, but switch to an exponent at other sizes."""
    if not math.isfinite(value):
        raise ValueError(f"{value} is not a JSON number.")
    if value == 0:
        return "0"
    if 1e-6 <= abs(value) < 1e21:
        return format(Decimal(repr(value)), "f").removesuffix(".0")
    digits, exponent = repr(value).split("e")
    return f"{digits}e{int(exponent):+d}"
