import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import ontoloupe
from ontoloupe.errors import DownloadError, FileError, LimitError
from ontoloupe.formats import downloads
from ontoloupe.ontology import limits
from tests.samples import GARDEN, PREFIXES


class Handler(BaseHTTPRequestHandler):
    """Plays each path's replies in turn, and then repeats the last."""

    def do_GET(self):
        self.server.asked.append(self.path)
        replies = self.server.replies.get(self.path, [404])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        if reply == "silence":
            return time.sleep(0.5)
        self.send_response(reply if isinstance(reply, int) else 302 if reply[0] == "/" else 200)
        body = b"" if isinstance(reply, int) else reply.encode()
        self.send_header("Location", str(reply).partition("\n")[0])
        self.send_header("Content-Length", len(body) + 100 * (reply == "cut short"))
        self.end_headers()
        self.wfile.write(body)
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def web(monkeypatch):
    monkeypatch.setattr(downloads, "PAUSES", (0, 0))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.asked = {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(downloads, "OBO", f"{server.url}/obo/")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_an_obo_id_is_fetched_by_its_purl_and_says_so(web, caplog):
    web.replies = {"/obo/garden.owl": ["/releases/g"], "/releases/g": [GARDEN]}
    assert (ontoloupe.add("GARDEN").name, len(ontoloupe.open("garden"))) == ("garden", 9)
    assert caplog.messages == [f"Downloading {web.url}/obo/garden.owl"]
    assert len(web.asked) == 2


@pytest.mark.parametrize("fault", [503, "cut short", "silence"])
def test_a_passing_fault_is_tried_again(web, fault, monkeypatch):
    monkeypatch.setattr(downloads, "SILENCE_SECONDS", 0.25)
    web.replies = {"/g.obo": [fault, GARDEN], "/never.obo": [fault]}
    assert len(ontoloupe.add(f"{web.url}/g.obo")) == 9
    with pytest.raises(DownloadError):
        ontoloupe.add(f"{web.url}/never.obo")
    assert web.asked.count("/never.obo") == 3


def test_a_refusal_is_final(web, run):
    result = run("add", f"{web.url}/gone.owl")
    assert (result.exit_code, "404" in result.stderr, len(web.asked)) == (2, True, 1)


def test_adding_again_takes_the_new_release_unless_it_is_broken(web, home):
    url = f"{web.url}/g.obo"
    web.replies = {"/g.obo": [GARDEN, "<html>Moved</html>", GARDEN.replace("2027-01", "2027-02")]}
    ontoloupe.add(url)
    with pytest.raises(FileError, match=f"{url}.*HTML"):
        ontoloupe.add(url)
    assert ontoloupe.open("g").info.version == "2027-01-01"
    ontoloupe.add(url)
    assert [(entry.name, entry.version) for entry in ontoloupe.entries()] == [("g", "2027-02-01")]
    assert len(list(home.glob("files/*"))) == 1


def test_a_download_past_the_limit_is_refused(web, monkeypatch, home):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100)
    web.replies = {"/g.obo": [GARDEN]}
    with pytest.raises(LimitError):
        ontoloupe.add(f"{web.url}/g.obo")
    assert list(home.glob("files/*")) == []


def test_imports_are_fetched_only_when_asked_for(web, write):
    web.replies = {"/g.obo": [GARDEN]}
    imports = f"<urn:m> a owl:Ontology ; owl:imports <{web.url}/g.obo> , <{web.url}/gone> ."
    path = write("main.ttl", PREFIXES + imports)
    assert (len(ontoloupe.open(path)), web.asked) == (0, [])

    fetched = ontoloupe.add(path, fetch_imports=True)
    assert (len(fetched), len(fetched.info.warnings), len(web.asked)) == (9, 1, 2)
    path.write_text(PREFIXES + imports + ":A a owl:Class .")
    assert (len(ontoloupe.open(path)), len(web.asked)) == (10, 2)
