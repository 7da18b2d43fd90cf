import re
import signal
import subprocess
import sys

import httpx2

from ontoloupe.server.guard import MAX_BODY_BYTES


def test_only_loopback_names_and_its_own_pages_are_served(client):
    def status(**headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return client.get("/api/library", headers=headers).status_code

    for host in ("localhost:1", "127.0.0.1", "[::1]:80"):
        assert status(host=host) == status(host=host, origin=f"http://{host}") == 200
    for host in ("example.org", "localhost.example.org", "127.0.0.1.example.org:80"):
        assert status(host=host) == status(host=host, origin=f"http://{host}") == 403
    for origin in ("https://example.org", "null", "http://127.0.0.1:1"):
        assert status(origin=origin) == 403
    assert status(sec_fetch_site="cross-site", sec_fetch_mode="no-cors") == 403
    assert status(sec_fetch_site="cross-site", sec_fetch_mode="navigate") == 200


def test_every_answer_has_a_strict_content_security_policy(client):
    answers = [client.get(path) for path in ("/", "/openapi.json", "/api/jobs/none")]
    for answer in [*answers, client.get("/", headers={"host": "example.org"})]:
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'; script-src 'self';" in policy
        assert not re.search(r"unsafe|http|\*", policy)
        assert answer.headers["x-content-type-options"] == "nosniff"


def test_a_body_is_limited_and_must_state_its_length(client):
    address = "/api/ontologies/garden/query"
    assert client.post(address, content=b" " * (MAX_BODY_BYTES + 1)).status_code == 413
    assert client.post(address, content=iter([b"{}"])).status_code == 411


def test_another_host_needs_the_printed_token(garden_file):
    options = ["--host", "0.0.0.0", "--port", "0", "--no-browser"]
    command = [sys.executable, "-m", "ontoloupe", "serve", garden_file, *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            line = next(line for line in server.stderr if "Ontoloupe is at" in line)
            port, token = re.search(r":(\d+)/\?token=(\S+)", line).groups()
            address = f"http://127.0.0.1:{port}"
            with httpx2.Client(base_url=address, trust_env=False, timeout=60) as client:
                for path in ("/", "/api/library", "/openapi.json", "/?token=", "/?token=é"):
                    assert client.get(path).status_code == 401
                bearer = {"authorization": f"Bearer {token}"}
                assert client.get("/api/library", headers=bearer).status_code == 200
                entry = client.get("/", params={"token": token})
                assert entry.headers["location"] == "/"
                assert "HttpOnly" in entry.headers["set-cookie"]
                assert client.get("/api/library").json()["start_with"] == ["garden"]
                foreign = {"origin": "https://example.org"}
                assert client.get("/api/library", headers=foreign).status_code == 403
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()
    assert server.returncode == 0
