"""Kinds of arguments and options, and what a shell offers for each."""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from ontoloupe.errors import OntoloupeError

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]

# Whoever opens a path reports what is wrong with it, so click checks nothing.
PATH = click.Path(readable=False, path_type=Path)


def files(_context: click.Context, _parameter: click.Parameter, start: str) -> list[CompletionItem]:
    return [CompletionItem(start, type="file")]


def entries(
    _context: click.Context, _parameter: click.Parameter, start: str
) -> list[CompletionItem]:
    from ontoloupe.library.library import Library

    with suppress(OntoloupeError):
        return [CompletionItem(e.name) for e in Library().entries() if e.name.startswith(start)]
    return []


def sources(context: click.Context, parameter: click.Parameter, start: str) -> list[CompletionItem]:
    """Names in the library, and files."""
    names = entries(context, parameter, start)
    if not names:
        return files(context, parameter, start)
    # Bash looks for files only where it is offered no word, so those nearby go as words too.
    nearby = [path.name + "/" * path.is_dir() for path in Path().glob(f"{start or '[!.]'}*")]
    return names + [CompletionItem(name) for name in sorted(nearby)]


def one_of(*words: str) -> Completer:
    """For words that are checked by code which is slow to import."""
    return lambda _context, _parameter, start: [
        CompletionItem(word) for word in words if word.startswith(start)
    ]


logics = one_of("product", "lukasiewicz", "godel")
similarities = one_of("cosine", "euclidean", "dot")
source_argument = click.argument("source", shell_complete=sources)
target_argument = click.argument("target", shell_complete=sources)


def together(*options: Decorator) -> Decorator:
    """Several options as one decorator."""
    return lambda command: reduce(lambda done, option: option(done), reversed(options), command)
