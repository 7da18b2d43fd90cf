"""Runs a check under atheris. Arguments on the command line go to libFuzzer."""

import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path


def fuzz(check: Callable[[bytes], None], seeds: Iterable[str], package: str) -> None:
    """Mutate the seeds, guided by the coverage of the loaded modules of `package`."""
    import atheris

    for function in _functions(package):
        atheris.instrument_func(function)
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_text(seed, encoding="utf-8")
        atheris.Setup([sys.argv[0], "-timeout=5", *sys.argv[1:], corpus], check)
        atheris.Fuzz()


def _functions(package: str) -> set[Callable[..., object]]:
    """The checks are imported before atheris is, so that the tests can use them without it."""
    modules = [module for name, module in sys.modules.items() if name.startswith(package)]
    members = [member for module in modules for member in vars(module).values()]
    members += [m for owner in members if isinstance(owner, type) for m in vars(owner).values()]
    return {m for m in members if hasattr(m, "__code__") and m.__module__.startswith(package)}
