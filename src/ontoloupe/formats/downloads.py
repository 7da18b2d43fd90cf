"""Fetching a file that the user has asked for."""

import hashlib
import re
import tempfile
import time
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from typing import IO
from urllib.error import HTTPError
from urllib.parse import quote, unquote, urlsplit
from urllib.request import Request, urlopen

from ontoloupe import progress
from ontoloupe.errors import DownloadError, LimitError
from ontoloupe.ontology import limits
from ontoloupe.ontology.vocabulary import OBO

SILENCE_SECONDS = 30.0
TOTAL_SECONDS = 3600.0
# The pauses before the second and the third attempt.
PAUSES = (1.0, 4.0)

_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}
_HEADERS = {
    "Accept": "application/rdf+xml, text/turtle;q=0.9, application/ld+json;q=0.8, */*;q=0.1",
    "User-Agent": "Ontoloupe",
}


def address_of(source: str) -> str | None:
    """The web address that a URL, or an OBO Foundry id such as `hp`, stands for."""
    if re.match(r"https?://", source, re.IGNORECASE):
        return source
    return f"{OBO}{source.lower()}.owl" if re.fullmatch(r"[A-Za-z]\w*", source, re.ASCII) else None


def file_name(url: str) -> str:
    return safe_name(
        unquote(url.partition("?")[0].partition("#")[0].rstrip("/").rpartition("/")[2])
    )


def safe_name(name: str) -> str:
    """A stranger's name for a file, fit for any file system."""
    name = re.sub(r"[^\w.+-]+", "-", name)[-60:].strip(".-") or "ontology"
    # Windows takes these for devices, whatever their suffix.
    return re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", name)


def download_path(url: str, folder: Path) -> Path:
    return folder / hashlib.sha256(url.encode()).hexdigest()[:16] / file_name(url)


def download(url: str, target: Path) -> Path:
    """Save an address as a file, which appears whole or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        partial = Path(scratch, "partial")
        for pause in [*PAUSES, None]:
            try:
                with partial.open("wb") as file:
                    _receive(url, file)
                break
            except (OSError, HTTPException, ValueError) as error:
                is_final = isinstance(error, ValueError) or (
                    isinstance(error, HTTPError) and error.code not in _PASSING_STATUSES
                )
                if pause is None or is_final:
                    raise DownloadError(f"Cannot download {url}: {_cause(error)}") from error
                progress.report(f"Trying {file_name(url)} again")
                time.sleep(pause)
        return partial.replace(target)


def _receive(url: str, file: IO[bytes]) -> None:
    step = f"Downloading {file_name(url)} from {urlsplit(url).hostname}"
    progress.report(step)
    deadline = time.monotonic() + TOTAL_SECONDS
    request = Request(quote(url, safe="%/:=&?~#+!$,;'@()*[]"), headers=_HEADERS)
    with urlopen(request, timeout=SILENCE_SECONDS) as response:
        total = response.length or 0
        while chunk := response.read1(2**18):
            file.write(chunk)
            if max(total, file.tell()) > limits.MAX_UNPACKED_BYTES:
                raise LimitError(f"{url} has more than {limits.MAX_UNPACKED_BYTES:,} bytes.")
            if time.monotonic() > deadline:
                raise DownloadError(f"Cannot download {url}: it took over {TOTAL_SECONDS:g} s")
            progress.report(step, file.tell() / total if total else None)
        if file.tell() < total:
            raise IncompleteRead(b"")


def _cause(error: Exception) -> str:
    if isinstance(error, HTTPError):
        error.close()
        return f"the server answered {error.code} {error.reason}"
    if isinstance(error, IncompleteRead):
        return "the connection ended before the file did"
    return str(getattr(error, "reason", error))
