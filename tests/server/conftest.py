import socket
import threading
import time

import httpx2
import pytest
import uvicorn

from ontoloupe.server.app import create_app


@pytest.fixture
def client(home):
    """A client of a real server on loopback. No answer may hold a path of that server."""

    def check(response):
        assert str(home.parent) not in response.read().decode()

    server = uvicorn.Server(uvicorn.Config(create_app(), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        hooks = {"response": [check]}
        with httpx2.Client(
            base_url=address, trust_env=False, verify=False, timeout=60, event_hooks=hooks
        ) as client:
            client.get("/api/jobs")
            yield client
        server.should_exit = True
        thread.join()


@pytest.fixture
def until():
    """Polls a condition, and returns its first true value."""

    def until_(condition):
        for _ in range(6000):
            if value := condition():
                return value
            time.sleep(0.01)
        pytest.fail("the condition never held")

    return until_


@pytest.fixture
def ended(client, until):
    def ended_(job):
        address = f"/api/jobs/{job['id']}"
        until(lambda: client.get(address).json()["status"] != "running")
        return client.get(address).json()

    return ended_
