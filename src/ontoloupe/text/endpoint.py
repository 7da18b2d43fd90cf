"""Embeddings and chat completions from an OpenAI-compatible server that the user has named."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np

from ontoloupe import progress
from ontoloupe.errors import OptionError
from ontoloupe.ontology.arrays import Vector
from ontoloupe.text import replies
from ontoloupe.text.dispatch import Body, Budget, Dispatch
from ontoloupe.text.transport import Fault, Transport

Answer = TypeVar("Answer")

TEXTS_PER_REQUEST = 32
# A model whose first replies are all unusable is not given the rest of the budget.
HOPELESS_REPLIES = 20


@dataclass(frozen=True)
class Prompt:
    instructions: str
    question: str
    # The JSON Schema of a reply, for the servers that can enforce one.
    schema: Body | None = None
    # Prompts that differ only in this are asked, and cached, apart.
    trial: int = 0


class _Embedding(msgspec.Struct):
    embedding: list[float]
    index: int | None = None


class _Embeddings(msgspec.Struct):
    data: list[_Embedding]


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class Endpoint:
    """`url` is the server's base, such as `http://localhost:8000/v1`.

    `budget` bounds the requests of all calls together, retries included. `cache` is an SQLite file.
    The key, if the server wants one, is read from the environment variable `key_variable`.
    """

    def __init__(
        self,
        url: str,
        model: str,
        *,
        cache: Path | None = None,
        budget: int = 2000,
        concurrency: int = 4,
        key_variable: str = "ONTOLOUPE_API_KEY",
        timeout: float = 180.0,
        max_tokens: int = 4096,
    ) -> None:
        if not model or not model.strip():
            raise OptionError("Name the model that the endpoint should use.")
        if budget < 0:
            raise OptionError("The budget cannot be negative.")
        if not 1 <= concurrency <= 256:
            raise OptionError("concurrency must be from 1 to 256.")
        if not (0 < timeout <= 86_400 and max_tokens > 0):
            raise OptionError("timeout must be from 0 to 86,400 s, and max_tokens above 0.")
        self._transport = Transport(url or "", key_variable, timeout)
        # The URL without credentials or query, which is safe to show and to store.
        self.address = self._transport.address
        self.model = model
        self._cache = Path(cache) if cache else None
        self._budget = Budget(budget)
        self._concurrency = concurrency
        self._max_tokens = max_tokens

    def __repr__(self) -> str:
        return f"Endpoint({self.address!r}, {self.model!r})"

    @property
    def requests_sent(self) -> int:
        return self._budget.spent

    def check_budget(self, requests: int) -> None:
        """Refuse work that is too large whatever is cached, before its prompts are written."""
        with replies.opened(self._cache) as cache:
            self._budget.require(requests - len(cache))

    def embed(self, texts: Sequence[str]) -> Vector:
        """A row of unit length for each text. Each distinct text is sent, and cached, once."""
        # Servers reject an empty input.
        texts = [text.strip() or "?" for text in texts]
        keys = {text: self._key("embeddings", text) for text in texts}
        with replies.opened(self._cache) as cache:
            found = {text: row for text, key in keys.items() if (row := cache.get(key))}
            missing = [text for text in keys if text not in found]
            size = TEXTS_PER_REQUEST
            batches = [missing[start : start + size] for start in range(0, len(missing), size)]

            def accept(number: int, reply: bytes) -> Fault | None:
                batch = batches[number]
                rows = _unit_rows(reply, len(batch))
                if rows is None:
                    return Fault("malformed", "a reply does not hold a vector for each text")
                if found and len(rows[0]) != len(next(iter(found.values()))):
                    return Fault("malformed", "the vectors differ in length from earlier ones")
                found.update(zip(batch, rows, strict=True))
                cache.put((keys[text], found[text]) for text in batch)
                return None

            dispatch = self._begin("embeddings", len(batches), len(found), "texts")
            bodies: list[Body] = [{"model": self.model, "input": batch} for batch in batches]
            fault = dispatch.run(bodies, accept)
        if fault and len(found) < len(keys):
            raise dispatch.error(fault.cause)
        if len({len(row) for row in found.values()}) > 1:
            raise dispatch.error(f"the vectors cached in {self._cache} differ in length")
        rows = [np.frombuffer(found[text], "<f4") for text in texts]
        return np.stack(rows) if rows else np.empty((0, 0), np.float32)

    def chat(
        self, prompts: Sequence[Prompt], read: Callable[[int, str], Answer | None]
    ) -> list[Answer | None]:
        """What `read` makes of each prompt's number and reply; None where nothing usable came.

        Only usable replies are cached, so another run asks again for the others.
        """
        keys = [self._key("chat", p.instructions, p.question, p.trial) for p in prompts]
        with replies.opened(self._cache) as cache:
            answers = [
                None if text is None else read(number, text.decode())
                for number, text in enumerate(map(cache.get, keys))
            ]
            missing = [number for number, answer in enumerate(answers) if answer is None]
            cached = usable = len(prompts) - len(missing)
            received = 0

            def accept(place: int, reply: bytes) -> Fault | None:
                nonlocal usable, received
                if (text := _content(reply)) is None:
                    return Fault("malformed", "a reply is not a chat completion")
                number, text = missing[place], self._transport.without_secrets(text)
                answers[number] = read(number, text)
                received += 1
                if answers[number] is not None:
                    usable += 1
                    cache.put([(keys[number], text.encode())])
                elif not usable and received >= HOPELESS_REPLIES:
                    cause = f"none of the first {received} replies of {self.model} was usable"
                    return Fault("fatal", f"{cause}; try a larger model")
                return None

            dispatch = self._begin("chat/completions", len(missing), cached, "replies")
            fault = dispatch.run([self._body(prompts[number]) for number in missing], accept)
        if fault and not (cached or received):
            raise dispatch.error(fault.cause)
        return answers

    def _body(self, prompt: Prompt) -> Body:
        # One message, since some models' templates have no system role.
        message = {"role": "user", "content": f"{prompt.instructions}\n\n{prompt.question}"}
        body: Body = {"model": self.model, "messages": [message], "max_tokens": self._max_tokens}
        if prompt.schema:
            schema = {"name": "reply", "strict": True, "schema": prompt.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body

    def _key(self, *request: object) -> bytes:
        return hashlib.sha256(json.dumps([self.address, self.model, *request]).encode()).digest()

    def _begin(self, route: str, requests: int, cached: int, things: str) -> Dispatch:
        self._budget.require(requests)
        if requests:
            progress.announce(
                f"Sending {requests:,} request{'s' * (requests > 1)} to {self.model} at {self.address}"
                + (", unencrypted" if self._transport.is_in_the_clear else "")
                + (f" (cached {things}: {cached:,})" if cached else "")
                + f". The budget, retries included, is {self._budget.limit:,}."
            )
        step = f"Asking {self.model}"
        return Dispatch(self._transport, route, self._budget, self._concurrency, step)


def _content(reply: bytes) -> str | None:
    try:
        return msgspec.json.decode(reply, type=_Completion).choices[0].message.content or ""
    except (msgspec.DecodeError, ValueError, IndexError, RecursionError):
        return None


def _unit_rows(reply: bytes, count: int) -> list[bytes] | None:
    try:
        data = msgspec.json.decode(reply, type=_Embeddings).data
        vectors = np.array([item.embedding for item in data], dtype=np.float64)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    places = [place if item.index is None else item.index for place, item in enumerate(data)]
    if sorted(places) != list(range(count)):
        return None
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    if not (np.isfinite(lengths) & (lengths > 0)).all():
        return None
    return [row.tobytes() for row in (vectors / lengths)[np.argsort(places)].astype("<f4")]
