"""One request to a server that the user has named, and what may be said about its failure."""

import ipaddress
import json
import os
import re
import socket
import ssl
import time
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC
from email.utils import parsedate_to_datetime
from http.client import HTTPException, HTTPResponse, IncompleteRead
from typing import Literal
from urllib.error import HTTPError, URLError
from urllib.parse import parse_qsl, quote, unquote, urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from ontoloupe.errors import OptionError

MAX_REPLY_BYTES = 64 * 2**20
# A shorter key is a placeholder such as "1", and hiding it would garble the replies.
_SHORTEST_SECRET = 6
_URL_MARKS = "%/:=&?~+!$,;'@()*[]"


@dataclass(frozen=True)
class Fault:
    """Why a request has no reply. `cause` holds no secret."""

    kind: Literal["fatal", "unreachable", "passing", "limited", "rejected", "malformed"]
    cause: str
    # The seconds that the server asks us to wait.
    wait: float | None = None


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would take the key and the user's text to an address that nobody named."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


class Transport:
    """The only object that sees the key and the credentials in the URL."""

    def __init__(self, url: str, key_variable: str, timeout: float) -> None:
        try:
            parts = urlsplit(url.strip())
            host, _ = parts.hostname, parts.port
        except ValueError:
            host = None
        # An @ further on means that a password with a / ? or # in it was taken for the host.
        if not host or parts.scheme not in ("http", "https") or "@" in "".join(parts[2:]):
            raise OptionError("The endpoint must be a URL such as http://localhost:8000/v1.")
        path = re.sub(r"/(chat/completions|embeddings)$", "", parts.path.rstrip("/"))
        self._base = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{quote(path, _URL_MARKS)}"
        self._query = f"?{quote(parts.query, _URL_MARKS)}" if parts.query else ""
        self._key_variable = key_variable
        self._timeout = timeout
        self._headers = {"Content-Type": "application/json", "User-Agent": "Ontoloupe"}

        key = os.environ.get(key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise OptionError(f"{key_variable} has a character that no key can have.")
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        login = b64encode(f"{user}:{password}".encode()).decode() if user or password else ""
        if key or login:
            self._headers["Authorization"] = f"Bearer {key}" if key else f"Basic {login}"
        in_query = [value for _, value in parse_qsl(parts.query)]
        secrets = {key, login, password or user, parts.query, *in_query}
        self._secrets = sorted(
            (s for s in secrets if len(s) >= _SHORTEST_SECRET), key=len, reverse=True
        )

        # Fit to show and to store.
        self.address = self.without_secrets(self._base)
        self.is_in_the_clear = parts.scheme == "http" and not is_loopback(host)
        proxies = ProxyHandler({} if is_loopback(host) else None)
        self._opener = build_opener(proxies, _NoRedirects)

    def without_secrets(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text

    def post(self, route: str, body: object) -> bytes | Fault:
        url = f"{self._base}/{route}{self._query}"
        try:
            request = Request(url, json.dumps(body).encode(), self._headers)
            try:
                with self._opener.open(request, timeout=self._timeout) as response:
                    return self._read(response)
            except HTTPError as refusal:
                with refusal:
                    return self._fault(refusal)
        except (OSError, HTTPException, ValueError) as error:
            cause = error.reason if isinstance(error, URLError) else error
            if isinstance(cause, TimeoutError):
                return Fault("passing", f"no reply within {self._timeout:g} s")
            is_unreachable = isinstance(
                cause, ConnectionRefusedError | socket.gaierror | ssl.SSLError | ValueError
            )
            return Fault("unreachable" if is_unreachable else "passing", self._quoted(str(cause)))

    def _read(self, response: HTTPResponse) -> bytes | Fault:
        deadline = time.monotonic() + self._timeout
        body = bytearray()
        while chunk := response.read1(2**16):
            body += chunk
            if len(body) > MAX_REPLY_BYTES:
                return Fault("malformed", f"a reply has more than {MAX_REPLY_BYTES:,} bytes")
            if time.monotonic() > deadline:
                raise TimeoutError
        if response.length:
            raise IncompleteRead(b"")
        return bytes(body)

    def _fault(self, refusal: HTTPError) -> Fault:
        status = refusal.code
        cause = f"the server answered {status}"
        if status in (401, 403):
            # Its own words are left out, since some servers quote part of the key.
            is_sent = "Authorization" in self._headers
            advice = "check the key in" if is_sent else "it wants a key in the variable"
            return Fault("fatal", f"{cause}; {advice} {self._key_variable}")
        if status < 400:
            return Fault("fatal", f"{cause}, a redirect, which is not followed; name the final URL")
        said = refusal.read(2**16)
        if message := self._quoted(_message(said)):
            cause += f" ({message})"
        wait = _seconds(refusal.headers.get("Retry-After", ""))
        if status in (404, 405):
            return Fault("fatal", f"{cause}; check the model, and the URL, which often ends in /v1")
        if status == 429 and b"insufficient_quota" not in said:
            return Fault("limited", cause, wait)
        if status in (408, 409) or (status >= 500 and status != 501):
            return Fault("passing", cause, wait)
        return Fault("rejected" if status in (400, 413, 422) else "fatal", cause)

    def _quoted(self, text: str) -> str:
        """A stranger's words as one short line that cannot steer a terminal."""
        printable = "".join(c if c.isprintable() else " " for c in self.without_secrets(text))
        return " ".join(printable.split())[:200]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _message(body: bytes) -> str:
    """The explanation in an error's body, wherever the common servers put it."""
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        return ""
    for name in ("error", "detail", "message"):
        if isinstance(found, dict):
            found = found.get(name, found)
    return found if isinstance(found, str) else ""


def _seconds(retry_after: str) -> float | None:
    if re.fullmatch(r"\d+(\.\d+)?", retry_after.strip(), re.ASCII):
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(retry_after)
        return max(0.0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time())
    return None
