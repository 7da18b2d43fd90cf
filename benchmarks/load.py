"""The server under 32 clients that never pause, and while it indexes: `python -m benchmarks.load`."""

import asyncio
import json
import random
import sys
import time
from collections.abc import Callable
from urllib.parse import urlencode, urlsplit

import numpy as np

import ontoloupe
from benchmarks.explorer import CHEBI, serving
from benchmarks.harness import HPO, scratch

SECONDS = int(sys.argv[1]) if sys.argv[1:] else 60
BASE = "/api/ontologies/hp"


class Client:
    """Bare HTTP/1.1, since a full client would take the cores from the server."""

    async def connect(self, address: str) -> "Client":
        url = urlsplit(address)
        self.host = url.netloc
        self.reader, self.writer = await asyncio.open_connection(url.hostname, url.port)
        return self

    async def ask(self, path: str, body: bytes | None = None) -> tuple[int, bytes]:
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: {self.host}\r\n"
        head += f"Content-Type: application/json\r\nContent-Length: {len(body or b'')}\r\n\r\n"
        self.writer.write(head.encode() + (body or b""))
        answer = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        length = int(answer.partition(b"content-length:")[2].split()[0])
        return int(answer.split()[1]), await self.reader.readexactly(length)


def request(rng: random.Random, concepts: list[ontoloupe.Concept]) -> tuple[str, bytes | None]:
    """A third each of search, browsing and queries."""
    a, b, c = rng.sample(concepts, 3)
    match rng.randrange(6):
        case 0 | 1:
            return f"{BASE}/search?{urlencode({'text': a.label[: rng.randint(3, 20)]})}", None
        case 2:
            return f"{BASE}/details?{urlencode({'concept': a.id})}", None
        case 3:
            return f"{BASE}/branches", json.dumps({"wants": [{"parent": a.id}]}).encode()
    return f"{BASE}/query", json.dumps({"text": f"{a.id} and {b.id} and not {c.id}"}).encode()


async def crowd(
    what: str, address: str, clients: int, pause: float, go_on: Callable[[], bool]
) -> None:
    times, errors, concepts = [], [], list(ontoloupe.open(HPO))

    async def use(rng: random.Random) -> None:
        client = await Client().connect(address)
        while go_on():
            start = time.perf_counter()
            status, _ = await client.ask(*request(rng, concepts))
            times.append(1e3 * (time.perf_counter() - start))
            errors.append(status != 200)
            await asyncio.sleep(pause)

    await asyncio.gather(*(use(random.Random(seed)) for seed in range(clients)))
    median, slow = np.percentile(times, [50, 95])
    print(
        f"{what}: {len(times):,} requests, {sum(errors)} errors, median {median:.0f} ms, "
        f"95th percentile {slow:.0f} ms",
        flush=True,
    )


async def index_chebi(address: str) -> None:
    client = await Client().connect(address)
    job = json.loads(
        (await client.ask(f"/api/uploads?filename={CHEBI.name}", CHEBI.read_bytes()))[1]
    )
    while job["status"] == "running":
        await asyncio.sleep(0.25)
        job = json.loads((await client.ask(f"/api/jobs/{job['id']}"))[1])
    assert job["status"] == "done", job


async def main(address: str) -> None:
    end = time.monotonic() + SECONDS
    await crowd(f"32 clients for {SECONDS} s", address, 32, 0, lambda: time.monotonic() < end)
    if CHEBI.exists():
        indexing = asyncio.create_task(index_chebi(address))
        await crowd(
            "4 clients while ChEBI is indexed", address, 4, 0.1, lambda: not indexing.done()
        )
        await indexing


if __name__ == "__main__":
    with scratch():
        ontoloupe.open(HPO)
        with serving() as served:
            asyncio.run(main(served))
