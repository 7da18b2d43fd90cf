"""Ctrl-C, a closed pipe and a full standard output end without a traceback."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.faults.libraries import refusal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")

INTERRUPTED_AT_IMPORT = """
import signal, sys
from ontoloupe.cli.main import main

signal.signal(signal.SIGINT, signal.default_int_handler)
module = sys.argv.pop(1)
def interrupt(event, details):
    if event == "import" and details[0] == module:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
main()
"""


def run(*arguments, **streams):
    return subprocess.run(
        [sys.executable, *arguments], stderr=subprocess.PIPE, text=True, **streams
    )


@pytest.mark.parametrize(
    ("module", "arguments"),
    [
        ("click", ["list"]),
        ("ontoloupe.cli.mappings", ["--help"]),
        ("numpy._core._exceptions", ["query", "garden", "leaf"]),
        ("uvicorn", ["serve", "--no-browser", "--port", "0"]),
    ],
)
def test_ctrl_c_during_imports(library, module, arguments):
    ending = run("-c", INTERRUPTED_AT_IMPORT, module, *arguments, timeout=60)
    assert (ending.returncode, ending.stderr) == (128 + signal.SIGINT, "")


def test_ctrl_c_that_a_library_swallows(library):
    raising = "signal.raise_signal(signal.SIGINT)"
    script = INTERRUPTED_AT_IMPORT.replace(raising, f"with suppress(BaseException): {raising}")
    script = f"from contextlib import suppress{script}"
    ending = run("-c", script, "uvicorn", "serve", "--no-browser", "--port", "0", timeout=60)
    assert (ending.returncode, "Traceback" in ending.stderr) == (128 + signal.SIGINT, False)


@pytest.mark.parametrize("arguments", [["--help"], ["list"], ["show", "garden", "leaf"]])
def test_a_closed_pipe(library, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed:
        ending = run("-m", "ontoloupe", *arguments, stdout=closed)
    assert (ending.returncode, ending.stderr) == (128 + signal.SIGPIPE, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_standard_output(library):
    with Path("/dev/full").open("w") as full:
        ending = run("-m", "ontoloupe", "list", stdout=full)
    assert (ending.returncode, refusal(ending.stderr)) == (2, "Error: No space left on device")
