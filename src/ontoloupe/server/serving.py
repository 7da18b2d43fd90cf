"""Starting the server, and the browser on it."""

import os
import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

import uvicorn

import ontoloupe
from ontoloupe.api.reviewing.review import Review
from ontoloupe.errors import OptionError
from ontoloupe.server.app import PAGE, create_app
from ontoloupe.server.turns import Turns
from ontoloupe.text.transport import is_loopback

DEFAULT_PORT = 8437


def serve(
    *sources: str | os.PathLike[str],
    host: str = "127.0.0.1",
    port: int | None = None,
    browser: bool = True,
    review: Review | None = None,
) -> None:
    """Serve the explorer until interrupted, with a tab for each source and for a review.

    Port 0 takes any free one. A host other than loopback gets a token, printed with the address.
    """
    token = None if is_loopback(host) else secrets.token_urlsafe(24)
    with _listen(host, port) as listener:
        # Otherwise each small answer waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        app = create_app([ontoloupe.open(source).name for source in sources], token, review)
        name = socket.gethostname() if host in ("0.0.0.0", "::") else host
        address = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
        address += f"?token={token}" if token else ""
        if not PAGE.is_dir():
            print(
                "The page is not built, so only the API is served. Run: make page", file=sys.stderr
            )
        print(f"Ontoloupe is at {address} (Ctrl-C stops it)", file=sys.stderr, flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        config = uvicorn.Config(Turns(app), log_level="warning", timeout_graceful_shutdown=2)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, DEFAULT_PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        raise OptionError(f"Cannot listen on {host}, port {port or 0}: {error.strerror}") from error
