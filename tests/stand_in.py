"""An OpenAI-compatible server on the loopback interface, whose replies a test decides."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Asked:
    # Counts from 0, in order of arrival.
    number: int
    path: str
    headers: object
    body: dict
    at: float

    @property
    def text(self):
        return self.body["messages"][-1]["content"]

    @property
    def data(self):
        """The JSON that ends a judge's prompt."""
        return json.loads(self.text.rpartition("\n")[2])


@dataclass
class Reply:
    # Bytes go as they are, anything else as JSON.
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


def completion(text):
    return Reply({"choices": [{"message": {"role": "assistant", "content": text}}]})


def refusal(status, message="no", **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Reply({"error": {"message": message}}, status, headers)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        with self.server.lock:
            asked = Asked(len(self.server.asked), self.path, self.headers, body, time.time())
            self.server.asked.append(asked)
        reply = self.server.answer(asked)
        if reply is None:
            return
        if isinstance(reply, str):
            reply = completion(reply)
        data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(data), **reply.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    def do_GET(self):
        self.do_POST()

    def log_message(self, *_):
        pass


@contextmanager
def serving(answer):
    """`answer` turns an `Asked` into a `Reply`, the text of a completion, or None to hang up.

    The server has `url`, the list `asked`, and the event `closing`, on which a reply can hang.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.answer, server.asked = answer, []
        server.lock, server.closing = threading.Lock(), threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
