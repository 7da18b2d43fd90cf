import signal
import socket
import subprocess
import sys
import threading
import traceback
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import numpy as np
import pytest

from ontoloupe import progress
from ontoloupe.errors import CancelledError, DownloadError, FileError, LimitError, OptionError
from ontoloupe.text import dispatch, transport
from ontoloupe.text.endpoint import HOPELESS_REPLIES, TEXTS_PER_REQUEST, Endpoint, Prompt
from tests.stand_in import Reply, completion, refusal, serving

KEY = "sk-made-up-0123456789"


@pytest.fixture(autouse=True)
def _short_pauses_and_no_key(monkeypatch):
    shorter = {kind: tuple(p / 1e6 for p in pauses) for kind, pauses in dispatch.PAUSES.items()}
    monkeypatch.setattr(dispatch, "PAUSES", shorter)
    monkeypatch.delenv("ONTOLOUPE_API_KEY", raising=False)


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache" / "replies.sqlite"


def square(asked):
    return str(int(asked.text.split()[-1]) ** 2)


def ask(endpoint, count, **options):
    prompts = [Prompt("Square this.", str(number), **options) for number in range(count)]
    return endpoint.chat(prompts, lambda _, text: int(text) if text.isdigit() else None)


def squares(count):
    return [number**2 for number in range(count)]


def vectors(asked):
    rows = [{"index": i, "embedding": [len(t), 1]} for i, t in enumerate(asked.body["input"])]
    return Reply({"data": rows[::-1]})


def test_the_number_of_uncached_requests_is_stated_first(cache, caplog):
    stated = []

    def answer(asked):
        stated.append(caplog.messages[-1])
        return square(asked)

    with serving(answer) as server:
        for count in (5, 8, 8):
            assert ask(Endpoint(server.url, "m", cache=cache), count) == squares(count)
    assert [message.split()[1] for message in stated] == ["5"] * 5 + ["3"] * 3
    assert len(caplog.messages) == 2
    assert {asked.path for asked in server.asked} == {"/v1/chat/completions"}


def test_models_trials_and_servers_are_cached_apart(cache):
    with serving(square) as one, serving(square) as other:
        for server, model, trial in [(one, "a", 0), (one, "b", 0), (one, "a", 1), (other, "a", 0)]:
            ask(Endpoint(server.url, model, cache=cache), 1, trial=trial)
    assert (len(one.asked), len(other.asked)) == (3, 1)


def test_work_past_the_budget_is_refused_before_any_request():
    with serving(square) as server:
        endpoint = Endpoint(server.url, "m", budget=5)
        with pytest.raises(LimitError, match="6 requests, and the budget is 5"):
            ask(endpoint, 6)
        assert not server.asked
        ask(endpoint, 3)
        with pytest.raises(LimitError, match="3 are spent"):
            ask(endpoint, 3)


def test_retries_count_against_the_budget_and_the_next_run_goes_on(cache):
    with serving(lambda a: refusal(503) if a.number in (1, 2, 3) else square(a)) as server:
        with pytest.raises(LimitError, match="3 still to be answered"):
            ask(Endpoint(server.url, "m", cache=cache, budget=10), 10)
        assert len(server.asked) == 10
        assert ask(Endpoint(server.url, "m", cache=cache, budget=3), 10) == squares(10)


def test_as_many_requests_run_at_once_as_allowed():
    full, running, peaks = threading.Event(), set(), []

    def answer(asked):
        running.add(asked.number)
        peaks.append(len(running))
        if len(running) == 3:
            full.set()
        if asked.number >= 4:
            full.wait(10)
        running.remove(asked.number)
        return square(asked)

    shares = []
    with serving(answer) as server, progress.listening(lambda _, done: shares.append(done)):
        assert ask(Endpoint(server.url, "m", concurrency=3), 20) == squares(20)
    assert max(peaks) == 3
    assert (shares[0], shares[-1]) == (0, 1)
    assert shares == sorted(shares)


@pytest.mark.parametrize("as_date", [False, True])
def test_nothing_is_sent_before_the_time_that_a_429_names(as_date):
    def answer(asked):
        if asked.number:
            return square(asked)
        server.earliest = int(asked.at) + 2 if as_date else asked.at + 0.3
        return refusal(
            429, Retry_After=formatdate(server.earliest, usegmt=True) if as_date else 0.3
        )

    with serving(answer) as server:
        assert ask(Endpoint(server.url, "m"), 3) == squares(3)
    assert server.asked[1].at >= server.earliest - 0.01


@pytest.mark.parametrize(
    "fault",
    [
        refusal(500),
        refusal(429),
        refusal(429, Retry_After="soon"),
        Reply(b"<html>Bad gateway</html>", 502),
        Reply(b"<html>"),
        Reply(b"\xff\xfe"),
        Reply(b"[" * 5000),
        Reply({"choices": []}),
        Reply({"choices": [{"message": 3}]}),
        Reply(b'{"choi', headers={"Content-Length": 100}),
        completion("1" * 10_000),
        None,
    ],
)
def test_a_passing_fault_is_retried(fault, monkeypatch):
    monkeypatch.setattr(transport, "MAX_REPLY_BYTES", 6000)
    with serving(lambda a: fault if a.number in (0, 1, 4) else square(a)) as server:
        assert ask(Endpoint(server.url, "m"), 6) == squares(6)
    assert len(server.asked) == 9


def test_a_silent_server_is_asked_again():
    with serving(lambda a: square(a) if a.number else server.closing.wait() and None) as server:
        assert ask(Endpoint(server.url, "m", timeout=0.5), 2) == squares(2)


@pytest.mark.parametrize(
    ("fault", "words", "requests"),
    [
        (refusal(401), "401; it wants a key in the variable ONTOLOUPE_API_KEY", 1),
        (refusal(404, "no such\nmodel\x1b"), r"404 \(no such model\); check the model", 1),
        (refusal(429, "insufficient_quota"), "insufficient_quota", 1),
        (refusal(429, Retry_After=86400), "asks to wait 86,400 s", 1),
        (refusal(429), "429", 12),
        (refusal(500), "500", 8),
        (refusal(400, "too long"), "too long", 9),
        (Reply(b"<html>"), "not a chat completion", 20),
    ],
)
def test_a_lasting_fault_ends_the_run_early(fault, words, requests):
    with serving(lambda _: fault) as server, pytest.raises(DownloadError, match=words):
        ask(Endpoint(server.url, "m"), 100)
    assert len(server.asked) == requests


def test_a_server_that_is_not_running_is_reported_at_once():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        endpoint = Endpoint(f"http://127.0.0.1:{unused.getsockname()[1]}", "m")
        with pytest.raises(DownloadError, match="refused"):
            ask(endpoint, 5)
    assert endpoint.requests_sent == 1


def test_a_model_that_says_nothing_usable_is_not_given_the_whole_budget():
    with serving(lambda _: "Hello!") as server, pytest.raises(DownloadError, match="usable"):
        ask(Endpoint(server.url, "m", concurrency=1), 100)
    assert len(server.asked) == HOPELESS_REPLIES


@pytest.mark.parametrize("fault", ["Hello!", completion(None), refusal(400), refusal(500)])
def test_one_hopeless_prompt_spoils_no_other_and_is_asked_again_next_time(fault, cache):
    with serving(lambda a: fault if square(a) == "4" else square(a)) as server:
        for _ in range(2):
            assert ask(Endpoint(server.url, "m", cache=cache), 4) == [0, 1, None, 9]
        server.answer = square
        assert ask(Endpoint(server.url, "m", cache=cache, budget=1), 4) == squares(4)


@pytest.mark.parametrize(
    ("message", "kept"), [("Unknown: response_format", {"max_tokens"}), ("Bad request", set())]
)
def test_parameters_that_a_server_rejects_are_left_out(message, kept):
    with serving(
        lambda a: refusal(400, message) if "response_format" in a.body else square(a)
    ) as s:
        assert ask(Endpoint(s.url, "m"), 3, schema={"type": "integer"}) == squares(3)
    assert [set(asked.body) for asked in s.asked[1:]] == [{"model", "messages", *kept}] * 3


def test_cancelling_does_not_wait_for_replies_and_keeps_those_that_came(cache):
    def cancel(*_):
        if len(server.asked) == 4:
            raise CancelledError

    with serving(
        lambda a: server.closing.wait() and None if a.number == 3 else square(a)
    ) as server:
        with progress.listening(cancel), pytest.raises(CancelledError):
            ask(Endpoint(server.url, "m", cache=cache, concurrency=1), 10)
        assert ask(Endpoint(server.url, "m", cache=cache), 10) == squares(10)
    assert len(server.asked) == 11


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_the_process_while_a_reply_is_awaited():
    script = (
        "import signal, sys; from ontoloupe.text.endpoint import Endpoint;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "Endpoint(sys.argv[1], 'm').embed(['a'])"
    )

    def answer(_):
        child.send_signal(signal.SIGINT)
        server.closing.wait()

    with serving(answer) as server:
        child = subprocess.Popen([sys.executable, "-c", script, server.url], stderr=subprocess.PIPE)
        assert b"KeyboardInterrupt" in child.communicate(timeout=60)[1]


def test_runs_share_a_cache(cache):
    with serving(square) as server, ThreadPoolExecutor(3) as pool:
        runs = [pool.submit(ask, Endpoint(server.url, "m", cache=cache), 20) for _ in range(3)]
        assert [run.result() for run in runs] == [squares(20)] * 3
        assert ask(Endpoint(server.url, "m", cache=cache, budget=0), 20) == squares(20)


def test_a_file_that_is_no_cache_is_left_alone(write):
    notes = write("notes.txt", "Not a database. " * 20)
    with serving(square) as server, pytest.raises(FileError, match="cache"):
        ask(Endpoint(server.url, "m", cache=notes), 1)
    assert notes.read_text() == "Not a database. " * 20
    assert not server.asked


@pytest.mark.parametrize("status", [401, 404, 500])
@pytest.mark.parametrize("place", ["variable", "password", "query"])
def test_a_secret_is_sent_but_never_shown_or_stored(place, status, cache, caplog, monkeypatch):
    def echo(asked):
        said = f"{asked.headers['Authorization']} {asked.path} {KEY}"
        return refusal(status, said) if asked.number else said

    login = b64encode(f"me:{KEY}".encode()).decode()
    with serving(echo) as server:
        url = {
            "password": server.url.replace("//", f"//me:{KEY}@"),
            "query": f"{server.url}?k={KEY}",
        }
        if place == "variable":
            monkeypatch.setenv("ONTOLOUPE_API_KEY", f"{KEY}\n")
        endpoint = Endpoint(url.get(place, server.url), "m", cache=cache)
        [reply] = endpoint.chat([Prompt("Say", "it")], lambda _, text: text)
        with pytest.raises(DownloadError) as caught:
            ask(endpoint, 1)
    assert (server.asked[0].headers["Authorization"], server.asked[0].path) == {
        "variable": (f"Bearer {KEY}", "/v1/chat/completions"),
        "password": (f"Basic {login}", "/v1/chat/completions"),
        "query": (None, f"/v1/chat/completions?k={KEY}"),
    }[place]
    stored = [path.read_text("latin-1") for path in cache.parent.iterdir()]
    error = traceback.format_exception(caught.value)
    written = " ".join([reply, repr(endpoint), repr(vars(endpoint)), caplog.text, *stored, *error])
    assert KEY not in written
    assert login not in written


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_is_not_followed(status, monkeypatch):
    monkeypatch.setenv("ONTOLOUPE_API_KEY", KEY)
    with (
        serving(square) as elsewhere,
        serving(lambda _: refusal(status, Location=elsewhere.url)) as server,
        pytest.raises(DownloadError, match="redirect"),
    ):
        ask(Endpoint(server.url, "m"), 1)
    assert not elsewhere.asked


def test_a_local_server_is_not_reached_through_a_proxy(monkeypatch):
    with serving(square) as proxy, serving(square) as server:
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        ask(Endpoint(server.url, "m"), 1)
    assert (len(proxy.asked), len(server.asked)) == (0, 1)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "localhost:80",
        "file:///v1",
        "http://[",
        f"http://a:{KEY}",
        f"http://me:1/{KEY}@a.invalid",
    ],
)
def test_an_address_that_is_no_url_is_refused_without_being_repeated(url):
    with pytest.raises(OptionError, match="must be a URL") as caught:
        Endpoint(url, "m")
    assert KEY not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    "options", [{"model": " "}, {"budget": -1}, {"concurrency": 0}, {"timeout": 0}]
)
def test_options_are_checked(options):
    with pytest.raises(OptionError):
        Endpoint("http://a.invalid", **{"model": "m", **options})


def test_embeddings_are_unit_rows_in_order_and_each_text_is_sent_once(cache):
    texts = ["é" * length for length in [*range(1, 2 * TEXTS_PER_REQUEST + 2), 1, 2]]
    with serving(vectors) as server:
        endpoint = Endpoint(f"{server.url}/embeddings/", "m", cache=cache)
        endpoint.embed(texts[5:9])
        rows = endpoint.embed(texts)
        assert len(endpoint.embed([])) == 0
    expected = np.array([[len(text), 1] for text in texts])
    np.testing.assert_allclose(rows, expected / np.hypot(*expected.T)[:, None], rtol=1e-6)
    assert sorted(text for a in server.asked for text in a.body["input"]) == sorted(set(texts))
    assert [asked.path for asked in server.asked] == ["/v1/embeddings"] * 3


@pytest.mark.parametrize(
    "rows", [[], [[1, 2]], [[1, 2], [1]], [[1, 2], [0, 0]], [[], []], [[1, 2], [1, None]]]
)
def test_malformed_embeddings_are_never_returned(rows):
    bad = Reply({"data": [{"embedding": row} for row in rows]})
    with serving(lambda _: bad) as server:
        with pytest.raises(DownloadError, match="a vector for each text"):
            Endpoint(server.url, "m").embed(["a", "b"])
        server.answer = lambda a: vectors(a) if a.number > dispatch.ATTEMPTS else bad
        assert Endpoint(server.url, "m").embed(["a", "b"]).shape == (2, 2)
