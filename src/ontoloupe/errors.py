"""Every error that Ontoloupe raises on purpose. Each message is one line, fit to show a user."""

import sys
import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path


class OntoloupeError(Exception):
    """The base of all errors below."""


class OptionError(OntoloupeError, ValueError):
    """An argument has a value that is not allowed."""


class SourceNotFoundError(OntoloupeError, LookupError):
    """Neither a file nor an entry of the library has this name."""


class FileError(OntoloupeError):
    """A file cannot be read or written."""

    def __init__(self, path: str | PathLike[str], cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path = path
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        where = f", line {self.line}" if self.line else ""
        return f"{self.path}{where}: {self.cause}"


class LimitError(OntoloupeError):
    """The input is past one of the stated limits."""


class LibraryError(OntoloupeError):
    """The library cannot be read or changed as asked."""


class DownloadError(OntoloupeError):
    """A file could not be fetched."""


class NoAnswerError(OntoloupeError):
    """The reasoner ran out of time, failed, or is not installed."""


class InconsistentError(OntoloupeError):
    """The work needs a consistent ontology."""


class MissingPackageError(OntoloupeError):
    """A feature needs a package that is not installed."""


class MissingExtraError(MissingPackageError):
    """A feature needs packages that the default install leaves out."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(feature, extra)
        self.feature = feature
        self.extra = extra

    def __str__(self) -> str:
        from importlib.metadata import requires

        # Ontoloupe is not on PyPI, so the command names the extra's own packages.
        stated = (line.partition(";") for line in requires("ontoloupe") or ())
        packages = [package.strip() for package, _, marker in stated if self.extra in marker]
        return f"{self.feature} needs the extra '{self.extra}'. Run: {install_command(*packages)}"


def install_command(*requirements: str) -> str:
    """What installs packages beside Ontoloupe, also where pipx or uv made its environment."""
    from importlib.util import find_spec
    from shutil import which

    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if (found := which("python")) and Path(found).parent == Path(sys.executable).parent:
        python = "python"
    command = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
    return " ".join([command, *(f'"{requirement}"' for requirement in requirements)])


class CancelledError(OntoloupeError):
    """The user stopped a long job."""


class QueryError(OntoloupeError):
    """A query cannot be answered. `position` counts the characters before the fault."""

    def __init__(self, cause: str, position: int | None = None) -> None:
        super().__init__(cause, position)
        self.cause = cause
        self.position = position

    def __str__(self) -> str:
        if self.position is None:
            return self.cause
        return f"position {self.position + 1}: {self.cause}"


class QuerySyntaxError(QueryError):
    """The text is not a query."""


class ConceptError(QueryError, KeyError):
    """A name does not lead to one live concept. `candidates` holds (CURIE, label) pairs."""

    def __init__(
        self, cause: str, position: int | None = None, candidates: Sequence[tuple[str, str]] = ()
    ) -> None:
        super().__init__(cause, position)
        self.candidates = tuple(candidates)

    def __str__(self) -> str:
        offers = " or ".join(f'{curie} "{label}"' for curie, label in self.candidates)
        return super().__str__() + (f" Did you mean {offers}?" if offers else "")


class UnknownConceptError(ConceptError):
    """Nothing in the ontology has this name."""


class AmbiguousConceptError(ConceptError):
    """Several concepts have this name."""


class ObsoleteConceptError(ConceptError):
    """The concept is retired and has no single successor."""


class OntoloupeWarning(UserWarning):
    """Something that the user should know, such as that an identifier was replaced."""


def warn(message: str) -> None:
    warnings.warn(message, OntoloupeWarning, stacklevel=3)
