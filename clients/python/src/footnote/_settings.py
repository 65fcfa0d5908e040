"""Where the service is and who calls it, from arguments or the environment."""

import os
import re
from collections.abc import Callable

import httpx

Key = str | Callable[[], str]


def service_url(url: str | None) -> httpx.URL:
    text = url or os.environ.get("FOOTNOTE_URL") or "http://127.0.0.1:3000"
    if not re.match(r"https?://[^/]", text, re.IGNORECASE):
        raise ValueError("The URL, or FOOTNOTE_URL, must begin with http:// or https://.")
    try:
        parsed = httpx.URL(text)
    except httpx.InvalidURL:
        # Its message may quote a password.
        raise ValueError("The URL, or FOOTNOTE_URL, has a malformed host or port.") from None
    # httpx would send a name and password in place of the key, and put each route in the query.
    if parsed.userinfo or parsed.query:
        raise ValueError("The URL, or FOOTNOTE_URL, must have no name, password or query.")
    return parsed


def unproxied(url: httpx.URL) -> dict[str, None]:
    """httpx's `mounts`. It would send even a request for this machine, key and all, to a proxy."""
    local = re.fullmatch(r"localhost|127(\.\d+){3}|::1", url.host)
    return {f"{url.scheme}://{url.netloc.decode()}": None} if local else {}


def api_key(key: Key | None) -> Callable[[], str]:
    if callable(key):
        return lambda: _checked(key())
    # An empty argument is a mistake, and must not pass for whoever owns the environment's key.
    fixed = _checked(os.environ.get("FOOTNOTE_API_KEY", "") if key is None else key)
    return lambda: fixed


def _checked(key: str) -> str:
    # httpx would refuse such a header too, in a message that shows the key.
    if not re.fullmatch(r"[!-~]+", key.strip()):
        raise ValueError(
            "Pass api_key or set FOOTNOTE_API_KEY, to a key from `footnote key create NAME`."
        )
    return key.strip()
