"""A server in a process of its own, on a free port of loopback."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx2


@contextmanager
def server():
    """Gives the process and a client. What it logs goes to this process's standard error."""
    command = [sys.executable, "-m", "ontoloupe", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        relay = threading.Thread(target=sys.stderr.writelines, args=(process.stderr,))
        try:
            address = next(
                m[0] for line in process.stderr if (m := re.search(r"http://\S+/", line))
            )
            relay.start()
            with httpx2.Client(base_url=address, trust_env=False, timeout=60) as client:
                yield process, client
        finally:
            process.kill()
            if relay.is_alive():
                relay.join()
